"""Examples of what a hypothesis should write, and its three losses on them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from verify.trusted.concepts import EndToEnd
from verify.trusted.core.errors import InputError, brief, check_allowed, check_limit, frozen, items
from verify.trusted.iteration import BaseClass, Hypothesis, String

LOSSES = ("token", "chain", "answer")
MAX_STEPS = 2**22  #: examples × T in a fit
Example = tuple[String, String | bool]  # a prompt with its chain of T tokens, or with its label


@dataclass(frozen=True)
class Sample:
    """Examples for a class that runs for T steps. Either all have chains, or all have labels."""

    base: BaseClass
    T: int
    examples: tuple[Example, ...]

    def __post_init__(self) -> None:
        EndToEnd(self.base, self.T)
        check_limit(len(self.examples) * self.T, MAX_STEPS, "the examples take", "steps in all")

    @property
    def has_chains(self) -> bool:
        return any(type(target) is not bool for _, target in self.examples)

    @property
    def chains(self) -> list[tuple[String, String]]:
        return [(x, target) for x, target in self.examples if not isinstance(target, bool)]

    @property
    def labels(self) -> list[tuple[String, bool]]:
        """Each prompt with its label, or with the answer that its chain ends in."""
        return [
            (x, target if isinstance(target, bool) else self.base.answer(self.base.last_of(target)))
            for x, target in self.examples
        ]

    @property
    def natural_loss(self) -> str:
        """The loss that counts the examples which are not reproduced in full."""
        return "chain" if self.has_chains else "answer"

    def check_loss(self, loss: object) -> None:
        """Refuses a loss that is unknown, or that these examples cannot have."""
        check_allowed("the loss", loss, LOSSES)
        if loss != "answer" and not self.has_chains:
            raise InputError(f"the {loss} loss needs chains; labels have an answer loss only")
        if loss == "token" and self.T > 1:
            self.base.require("any-string", "the token loss")

    def errors(self, h: Hypothesis, loss: str) -> list[int]:
        """The loss of h on each example.

        token: the steps at which h, reading the example's own tokens so far, writes another.
        chain: 1 if there is such a step. answer: 1 if h, left to itself, gives the wrong answer.
        """
        if loss == "answer":
            concepts = EndToEnd(self.base, self.T)
            return [int(concepts.label(h, x) != label) for x, label in self.labels]
        wrong = [self.base.chain(h, x, self.T) != chain for x, chain in self.chains]
        if loss == "chain":
            return list(map(int, wrong))
        return [
            sum(self.base.next_token(h, s) != token for s, token in self.steps(*example))
            if differs
            else 0
            for example, differs in zip(self.chains, wrong, strict=True)
        ]

    def steps(self, prompt: String, chain: String) -> Iterable[tuple[String, Any]]:
        """Each token of a chain, after the string that the rule reads to write it."""
        prompt = self.base.start(prompt)
        return ((prompt + chain[:t], token) for t, token in enumerate(chain))

    def only(self, rows: Iterable[int]) -> "Sample":
        """The sample of the examples with these numbers."""
        return replace(self, examples=tuple(self.examples[row] for row in rows))

    def __str__(self) -> str:
        noun = "chain" if self.has_chains else "label"
        return f"{len(self.examples):,} {noun}{'s' * (len(self.examples) != 1)} at T={self.T}"


def sample_of(base: BaseClass, examples: object, T: int) -> Sample:
    """Untrusted pairs (prompt, chain) or (prompt, label) as a sample. A label is a Boolean."""
    spelled = set(map(repr, base.tokens))
    read: list[Example] = []
    for number, pair in enumerate(items(examples, None, "the examples")):
        prompt, given = items(pair, 2, f"example {number}, a prompt and its chain or label,")
        target = frozen(given)
        is_chain = isinstance(target, tuple) and len(target) == T
        if type(target) is not bool and not (is_chain and set(map(repr, target)) <= spelled):
            wanted = f"true, false or {T} tokens of {base}"
            raise InputError(f"example {number} needs {wanted}, not {brief(target)}")
        if read and type(target) is not type(read[0][1]):
            raise InputError(f"examples 0 and {number} mix a chain and a label")
        read.append((base.read_prompt(prompt), target))
    return Sample(base, T, tuple(read))
