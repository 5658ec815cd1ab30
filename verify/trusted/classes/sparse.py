"""Sparse thresholds L_{d,k}: linear thresholds that read at most k of the last d tokens."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from math import comb
from typing import Any

from verify.trusted.classes.linear import Linear, Weighted, Weights
from verify.trusted.core.errors import InputError, brief, check_limit
from verify.trusted.core.named import choice, integer
from verify.trusted.core.sauer import floor_log2
from verify.trusted.iteration import MAX_HYPOTHESES


def on_lags(threshold: Sequence[int], lags: Sequence[int], d: int) -> Weights:
    """A threshold of a few tokens, as one of d tokens that reads them at these lags."""
    weight = dict(zip((0, *lags), threshold, strict=True))
    return tuple(weight.get(lag, 0) for lag in range(d + 1))


class Sparse(Weighted):
    """Linear thresholds of the last d tokens with at most k non-zero weights besides the bias."""

    name = "sparse"
    supports = Weighted.supports | {"window"}
    d: int = integer(1, 10**6)
    k: int = integer(1, 10**6)
    prompts: str = choice("full", "short")

    def threshold_core(self) -> Linear:
        return Linear(min(self.k, self.d), self.prompts)

    def hypotheses_from(self, thresholds: Sequence[Weights]) -> Iterator[Weights]:
        """Each function on each set of lags. The order of the lags is kept, and so is padding."""
        self.check_domain_size()
        k = min(self.k, self.d)
        check_limit(comb(self.d, k) * len(thresholds), MAX_HYPOTHESES, f"{self} has", "hypotheses")
        for lags in combinations(range(1, self.d + 1), k):
            for threshold in thresholds:
                yield on_lags(threshold, lags, self.d)

    def constrain(self, formula: Any, weights: list[int]) -> None:
        used = [formula.var("real variable {} may be non-zero", weight) for weight in weights[1:]]
        for weight, is_used in zip(weights[1:], used, strict=True):
            formula.implies(-is_used, [(weight, 1)], 0)
            formula.implies(-is_used, [(weight, -1)], 0)
        formula.limit_true(self.k, used)

    def size_bound(self) -> int:
        core = self.threshold_core()
        return comb(self.d, core.d) * core.size_bound()

    def vc_bound(self) -> int:
        return min(self.d + 1, floor_log2(self.size_bound()))

    def read_hypothesis(self, data: object) -> Weights:
        weights: Weights = super().read_hypothesis(data)
        if (used := sum(weight != 0 for weight in weights[1:])) > self.k:
            raise InputError(f"{brief(data)} reads {used} tokens, too many for {self}")
        return weights
