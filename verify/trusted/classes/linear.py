"""Linear thresholds L_d: every weight vector on a window of d tokens."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from verify.trusted.classes.weighted import Weighted, Weights
from verify.trusted.core.base import BaseClass, String
from verify.trusted.core.errors import InputError, brief
from verify.trusted.core.named import choice, integer, optional
from verify.trusted.core.sauer import sauer

MAX_PLAIN_STEPS = 2**18  # a larger witness is replayed by `lanes`


@dataclass(frozen=True)
class Linear(Weighted):
    """Linear thresholds of the last d tokens, which are ±1.

    With `max_weight`, the weights and the bias are integers of at most that size. With no `bias`,
    w_0 = 0. These variants are listed as finite classes, and what they need is in `bounded`.
    """

    name = "linear"
    supports = Weighted.supports | {"window"}
    d: int = integer(1, 10**6)
    prompts: str = choice("full", "short")
    max_weight: int | None = optional(integer(0, 10**9, None))
    bias: str = optional(choice("yes", "no"))

    @property
    def learner(self) -> str:  # type: ignore[override]
        return "linear" if self.threshold_core() else "bounded"

    def threshold_core(self) -> "Linear | None":
        return self if self.max_weight is None and self.bias == "yes" else None

    def hypotheses(self) -> Iterable[Weights]:
        from verify.trusted.classes.bounded import smallest_weights

        return super().hypotheses() if self.threshold_core() else smallest_weights(self)

    def constrain(self, formula: Any, weights: list[int]) -> None:
        from verify.trusted.classes.bounded import constrain

        constrain(self, formula, weights)

    def read_hypothesis(self, data: object) -> Weights:
        w: Weights = super().read_hypothesis(data)
        large = self.max_weight is not None and max(map(abs, w)) > self.max_weight
        if large or (w[0] and self.bias == "no"):
            raise InputError(f"{brief(data)} is not a hypothesis of {self}")
        return w

    def answers(
        self, hypotheses: Sequence[Weights], prompts: Sequence[String], T: int
    ) -> list[bytes]:
        if len(hypotheses) * len(prompts) * min(T, 2**self.d) <= MAX_PLAIN_STEPS:
            return super().answers(hypotheses, prompts, T)
        from verify.trusted.classes.lanes import answers

        return answers(self.d, hypotheses, prompts, T)

    def size_bound(self) -> int:
        """Schläfli's bound on the regions that one hyperplane for each window cuts out."""
        return 2 * sauer(self.d, self.domain_size() - 1)

    def vc_bound(self) -> int:
        return self.d + (self.bias == "yes")


def as_linear(base: BaseClass) -> Linear | None:
    """The class itself, if it holds every threshold of its window and nothing else."""
    return core if (core := base.threshold_core()) == base else None
