"""The binary concept classes that a base class gives rise to. Quantities measure these."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

from verify.trusted.core.errors import InputError, brief, check_allowed, frozen
from verify.trusted.iteration import BaseClass, Hypothesis, String, bitset, read_string

STEPS = range(1, 10**6 + 1)
ANY_STEPS = range(1, 10**18 + 1)  # for the answers of a rule on a window, which are periodic


@dataclass(frozen=True)
class Concepts:
    """Each hypothesis of `base`, run for T steps, labels each point yes or no."""

    view: ClassVar[str]
    base: BaseClass
    T: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "T", frozen(self.T))
        if not isinstance(self.base, BaseClass):
            raise InputError(f"{brief(self.base)} is not a class, such as Linear(3)")
        periodic = self.view == EndToEnd.view and "window" in self.base.supports
        check_allowed("T", self.T, ANY_STEPS if periodic else STEPS)
        if self.view != EndToEnd.view:
            self.base.require(self.view, f"the {self.view} view")
        if self.base.params.get("T", self.T) != self.T:
            raise InputError(f"{self.base} is made for its own T, not for T={self.T}")

    def label(self, h: Hypothesis, point: String) -> bool:
        raise NotImplementedError

    def labels(self, hypotheses: Sequence[Hypothesis], points: Sequence[String]) -> list[bytes]:
        """For each of the points, each hypothesis's label."""
        return [bytes(self.label(h, x) for h in hypotheses) for x in points]

    def columns(self, hypotheses: Sequence[Hypothesis]) -> dict[String, int]:
        """For each point, the set of hypotheses that label it yes.

        A point that all the hypotheses label alike may be left out.
        """
        raise NotImplementedError

    def read_point(self, data: object) -> String:
        """Untrusted data as a point."""
        raise NotImplementedError

    def as_end_to_end(self, purpose: str) -> "EndToEnd":
        """These concepts, if they are end to end. Otherwise the purpose is refused."""
        if not isinstance(self, EndToEnd):
            raise InputError(f"{purpose} is about a class end to end, not about {self}")
        return self

    def describe(self) -> dict[str, Any]:
        """The fields that name these concepts in a certificate."""
        view = {} if self.view == EndToEnd.view else {"view": self.view}
        return {"class": self.base.name, "params": self.base.params | {"T": self.T}, **view}


class EndToEnd(Concepts):
    """H^e2e(T): the label of a prompt is the answer that the T-th generated token gives."""

    view = "e2e"

    def label(self, h: Hypothesis, point: String) -> bool:
        return self.base.answer(self.base.last_token(h, point, self.T))

    def labels(self, hypotheses: Sequence[Hypothesis], points: Sequence[String]) -> list[bytes]:
        return self.base.answers(hypotheses, points, self.T)

    def columns(self, hypotheses: Sequence[Hypothesis]) -> dict[String, int]:
        answers = self.base.answer_columns(hypotheses, self.T)
        return dict(zip(self.base.domain(), answers, strict=True))

    def read_point(self, data: object) -> String:
        return self.base.read_prompt(data)

    def __str__(self) -> str:
        return f"{self.base} end to end at T={self.T}"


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
    """The base class with no iteration, as functions of all strings, for `vc` and its kin."""
    return NextToken(base, base.params.get("T", 1))


def read_concepts(description: Mapping[str, Any]) -> Concepts:
    """The inverse of `Concepts.describe`, for untrusted data."""
    views = {view.view: view for view in (EndToEnd, NextToken, ChainLoss)}
    name = description.get("view", EndToEnd.view)
    check_allowed("view", name, tuple(views))
    params = description.get("params")
    if not isinstance(params, dict) or "T" not in params:
        raise InputError("params must be an object that gives T")
    kind = BaseClass.find(description.get("class"))
    own = {key: value for key, value in params.items() if key != "T" or key in kind.parameters()}
    return views[name](kind.from_params(own), params["T"])
