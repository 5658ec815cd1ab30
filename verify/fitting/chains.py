"""Learning weights from chains of thought: each token is one linear inequality."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, cast

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from verify.solvers.lp import small_weights
from verify.solvers.simplex import Infeasible
from verify.trusted.classes.linear import Weighted, Weights
from verify.trusted.core.errors import check_limit
from verify.trusted.core.formula import Terms
from verify.trusted.fitting.encode_small_fitting import largest_weight
from verify.trusted.fitting.sample import Sample
from verify.trusted.iteration import Hypothesis

MAX_ENTRIES = 2**28  #: coefficients of a fit's LP: examples × T × (d + 1)

Combination = dict[tuple[Terms, int], int]  # a Farkas multiplier for each (terms, bound)


@dataclass(frozen=True)
class Conflict:
    """Rows of a sample that no hypothesis fits. Any `lemmas` refute them with no LP solver."""

    rows: tuple[int, ...]
    lemmas: tuple[Combination, ...] | None = None

    def within(self, rows: Sequence[int]) -> "Conflict":
        """The same conflict, in a sample from which these rows were taken."""
        return replace(self, rows=tuple(sorted(rows[i] for i in self.rows)))


@dataclass(frozen=True)
class Inequalities:
    """What one weight vector must do: row·w ≥ 0 to write +1, and row·w ≥ 1 to write −1.

    A row is the token times the features. Scaling real weights makes "> 0" into "≥ 1".
    """

    rows: NDArray[np.int8]
    examples: NDArray[np.intp]  # the example that each row comes from
    first_variable: int = 0  # the number of its bias among the reals of a formula

    @property
    def bounds(self) -> NDArray[np.int8]:
        return (self.rows[:, 0] < 0).astype(np.int8)

    def only(self, kept: NDArray[Any]) -> "Inequalities":
        return Inequalities(self.rows[kept], self.examples[kept], self.first_variable)

    def solve(self, columns: Sequence[int]) -> Weights | Infeasible:
        """Small integer weights that are 0 outside the columns."""
        weights = dict.fromkeys(range(self.rows.shape[1]), 0)
        if len(self.rows):
            found = small_weights(self.rows.take(columns, axis=1), self.bounds)
            if isinstance(found, Infeasible):
                return found
            weights.update(zip(columns, found, strict=True))
        return tuple(weights.values())

    def left_over(self, multipliers: Mapping[int, int]) -> dict[int, int]:
        """The coefficient of each weight that does not cancel in a combination of rows."""
        factors = np.array(list(multipliers.values()), dtype=object)
        return {j: c for j, c in enumerate(factors @ self.rows[list(multipliers)]) if c}

    def conflict(self, refutations: Sequence[Mapping[int, int]]) -> Conflict:
        """The examples behind some Farkas combinations, with a lemma for each combination.

        A weight that does not cancel is assumed to be 0, as it is on a lag that was not chosen.
        """
        lemmas, first = [], self.first_variable
        for multipliers in refutations:
            lemma: Combination = {}
            for i, multiplier in multipliers.items():
                terms = tuple((first + j, a) for j, a in enumerate(self.rows[i].tolist()) if a)
                lemma[terms, int(self.rows[i, 0] < 0)] = multiplier
            for j, coefficient in self.left_over(multipliers).items():
                at_zero = ((first + j, -1 if coefficient > 0 else 1),), 0
                lemma[at_zero] = lemma.get(at_zero, 0) + abs(coefficient)
            lemmas.append(lemma)
        rows = {int(self.examples[i]) for multipliers in refutations for i in multipliers}
        return Conflict(tuple(sorted(rows)), tuple(lemmas))


def inequalities(sample: Sample) -> list[Inequalities]:
    """One system for each weight vector of a hypothesis. Attention steps give no row."""
    base, T, count = cast(Weighted, sample.base), sample.T, len(sample.examples)
    d = base.d
    check_limit(count * T * (d + 1), MAX_ENTRIES, "the LP needs", "coefficients")
    padded = [((0,) * d + prompt)[-d:] + chain for prompt, chain in sample.chains]
    strings = np.array(padded, dtype=np.int8).reshape(count, d + T)
    tokens = strings[:, d:, None]
    lags = sliding_window_view(strings[:, :-1], d, axis=1)[:, :, ::-1]
    rows = np.concatenate([tokens, tokens * lags], axis=2)
    if "one-rule" not in base.supports:
        return [Inequalities(rows[:, t], np.arange(count), t * (d + 1)) for t in range(T)]
    system = Inequalities(rows.reshape(-1, d + 1), np.arange(count).repeat(T))
    if "attention" in base.supports:
        steps = (step for example in sample.chains for step in sample.steps(*example))
        system = system.only(np.array([not base.forced(string) for string, _ in steps], bool))
    return [system]


def by_lp(sample: Sample) -> Hypothesis | Conflict:
    """Fits real weights to chains, with one LP for each weight vector."""
    base, found = cast(Weighted, sample.base), []
    for row, example in enumerate(sample.chains if "attention" in base.supports else ()):
        if any(base.forced(string) == -token for string, token in sample.steps(*example)):
            return Conflict((row,), ())
    for system in inequalities(sample):
        if isinstance(weights := system.solve(_free_columns(base)), Infeasible):
            return system.conflict([weights.multipliers])
        found.append(weights)
    return found[0] if "one-rule" in base.supports else tuple(found)


def smaller_weights(sample: Sample, h: Hypothesis, loss: str) -> Hypothesis:
    """Small weights that write the right token wherever h does, and so have no larger loss."""
    base, found = cast(Weighted, sample.base), []
    if loss == "answer":
        own = ((x, base.chain(h, x, sample.T)) for x, _ in sample.examples)
        sample = replace(sample, examples=tuple(own))
    vectors = [h] if "one-rule" in base.supports else h
    for system, w in zip(inequalities(sample), vectors, strict=True):
        right = system.rows @ np.array(w, dtype=object) >= system.bounds
        columns = [j for j in _free_columns(base) if w[j] or not j or base.name != "sparse"]
        smaller = cast(Weights, system.only(right).solve(columns))  # w shows that there is one
        found.append(min(smaller, w, key=largest_weight))
    return found[0] if "one-rule" in base.supports else tuple(found)


def _free_columns(base: Weighted) -> range:
    """The lags, and 0 if the class has a bias."""
    return range(0 if base.features(())[0] else 1, base.d + 1)
