"""Two more concept classes of a base class: its next tokens, and the loss of its chains."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from verify.trusted.core.base import BaseClass, Hypothesis, String, bitset, read_string
from verify.trusted.core.concepts import Concepts
from verify.trusted.core.errors import InputError, brief, frozen


@dataclass(frozen=True)
class NextToken(Concepts):
    """H itself, on the strings that it reads rather than the prompts alone."""

    view = "next-token"

    def label(self, h: Hypothesis, point: String) -> bool:
        return self.base.answer(self.base.next_token(h, point))

    def columns(self, hypotheses: Sequence[Hypothesis]) -> dict[String, int]:
        return {x: bitset(self.label(h, x) for h in hypotheses) for x in self.base.strings()}

    def read_point(self, data: object) -> String:
        return read_string(data, self._spelled_strings, f"a string of {self.base}")

    @cached_property
    def _spelled_strings(self) -> set[str]:
        return set(map(repr, self.base.strings()))

    def __str__(self) -> str:
        return f"{self.base} over {self.base.strings_are}"


@dataclass(frozen=True)
class ChainLoss(Concepts):
    """The loss class: a point is a prompt followed by T tokens, and yes means h writes others."""

    view = "chain-loss"

    def label(self, h: Hypothesis, point: String) -> bool:
        return self.base.chain(h, point[: -self.T], self.T) != point[-self.T :]

    def columns(self, hypotheses: Sequence[Hypothesis]) -> dict[String, int]:
        columns = {}
        for prompt in self.base.domain():
            chains = [self.base.chain(h, prompt, self.T) for h in hypotheses]
            for written in sorted(set(chains)):
                columns[prompt + written] = bitset(chain != written for chain in chains)
        return columns

    def read_point(self, data: object) -> String:
        point: String = frozen(data)
        if not isinstance(point, tuple) or len(point) < self.T:
            raise InputError(f"{brief(data)} is not a prompt followed by {self.T} tokens")
        if not set(map(repr, point[-self.T :])) <= set(map(repr, self.base.tokens)):
            raise InputError(f"{brief(data)} does not end in {self.T} tokens of {self.base}")
        self.base.read_prompt(point[: -self.T])
        return point

    def __str__(self) -> str:
        return f"the chain loss of {self.base} at T={self.T}"


def over_all_strings(base: BaseClass) -> NextToken:
    """The class of next tokens itself, on all the strings that it reads."""
    return NextToken(base, base.params.get("T", 1))


def chain_loss(base: BaseClass, T: int) -> ChainLoss:
    return ChainLoss(base, T)
