"""Learning a sparse threshold from chains, which is a MILP, by Benders's decomposition.

A SAT solver chooses k lags, and an exact LP looks for weights on them. If there are none, its
Farkas multipliers leave some other lags over, and any solution has to use one of those. So there
are at most C(d, k) LPs, and the multipliers make up the proof of a "no".
"""

from collections.abc import Iterator

import numpy as np
from pysat.solvers import Cadical195

from verify.fitting.chains import Conflict, Inequalities, inequalities
from verify.solvers.simplex import Infeasible
from verify.trusted.classes.linear import Weights
from verify.trusted.core.formula import Formula
from verify.trusted.fitting.sample import Sample

CUTS_A_ROUND = 16


def by_decomposition(sample: Sample) -> Weights | Conflict:
    """Weights on at most k lags that write every chain, or the examples in conflict."""
    (system,) = inequalities(sample)
    d, k = sample.base.params["d"], sample.base.params["k"]
    if guess := _by_pruning(system, d, k):
        return guess
    choice = Formula()
    choice.limit_true(k, [choice.var(lag) for lag in range(1, d + 1)])  # lag l is variable l
    refutations: list[dict[int, int]] = []
    with Cadical195(bootstrap_with=choice.clauses) as solver:
        while solver.solve():
            columns = [0, *(lag for lag in solver.get_model() if 0 < lag <= d)]
            cuts = list(_clashes(system, columns))
            if not cuts:
                weights = system.solve(columns)
                if not isinstance(weights, Infeasible):
                    return weights
                cuts = [weights.multipliers]
            for multipliers in cuts:
                refutations.append(multipliers)
                if not (lags := list(system.left_over(multipliers))):
                    return system.conflict([multipliers])
                solver.add_clause(lags)
    return system.conflict(refutations)


def _by_pruning(system: Inequalities, d: int, k: int) -> Weights | None:
    """Weights on k lags, if fitting and dropping the weakest lags in turn finds some."""
    lags = list(range(1, d + 1))
    while not isinstance(weights := system.solve([0, *lags]), Infeasible):
        lags = sorted((lag for lag in lags if weights[lag]), key=lambda lag: -abs(weights[lag]))
        if len(lags) <= k:
            return weights
        lags = lags[: k + (len(lags) - k) // 2]
    return None


def _clashes(system: Inequalities, columns: list[int]) -> Iterator[dict[int, int]]:
    """Pairs of steps that look alike on the columns and write opposite tokens. They need no LP.

    The pairs that differ in the fewest lags give the shortest clauses, and come first.
    """
    rows = system.rows[:, columns]
    order = np.lexsort((rows * rows[:, :1]).T)
    first, second = order[:-1], order[1:]
    clashing = ~(rows[first] + rows[second]).any(axis=1)
    first, second = first[clashing], second[clashing]
    differences = np.count_nonzero(system.rows[first] + system.rows[second], axis=1)
    for i in np.argsort(differences, kind="stable")[:CUTS_A_ROUND]:
        yield {int(first[i]): 1, int(second[i]): 1}
