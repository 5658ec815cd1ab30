"""Linear thresholds L_d: every weight vector on a window of d tokens."""

from collections.abc import Sequence
from dataclasses import dataclass

from verify.trusted.classes.weighted import Weighted, Weights
from verify.trusted.core.base import BaseClass, String
from verify.trusted.core.named import choice, integer
from verify.trusted.core.sauer import sauer

MAX_PLAIN_STEPS = 2**18  # a larger witness is replayed by `lanes`


@dataclass(frozen=True)
class Linear(Weighted):
    """Linear thresholds of the last d tokens, which are ±1."""

    name = learner = "linear"
    supports = Weighted.supports | {"window"}
    d: int = integer(1, 10**6)
    prompts: str = choice("full", "short")

    def threshold_core(self) -> "Linear":
        return self

    def answers(self, rules: Sequence[Weights], prompts: Sequence[String], T: int) -> list[bytes]:
        if len(rules) * len(prompts) * min(T, 2**self.d) <= MAX_PLAIN_STEPS:
            return super().answers(rules, prompts, T)
        from verify.trusted.classes.lanes import answers

        return answers(self.d, rules, prompts, T)

    def size_bound(self) -> int:
        """Schläfli's bound on the regions that one hyperplane for each window cuts out."""
        return 2 * sauer(self.d, self.domain_size() - 1)

    def vc_bound(self) -> int:
        return self.d + 1


def as_linear(base: BaseClass) -> Linear | None:
    """The class itself, if it holds every threshold of its window and nothing else."""
    return core if (core := base.threshold_core()) == base else None
