"""Many linear inequalities, row·x ≥ bound: floats propose, and integers decide.

Few rows matter, so both GLOP and the exact simplex method work on a growing set of violated
rows. A point from floats is rounded and replayed on every row. The multipliers of a "no" are
found in integers. The exact method takes over where floats fail, as on exponentially large points.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import gcd
from operator import mul
from typing import Any

import numpy as np
from numpy.typing import NDArray
from ortools.linear_solver import pywraplp

from verify.solvers.simplex import Infeasible, solve_inequalities
from verify.trusted.core.formula import integer_multiple

FEWEST_NEW_ROWS = 24
Bytes = NDArray[np.int8]
Vector = tuple[int, ...]


def small_weights(rows: Bytes, bounds: Bytes) -> Vector | Infeasible:
    """An integer solution with a small Σ|x_j|, unless there is no real one. Each bound is 0 or 1.

    It comes from rounding, so there may be a smaller one.
    """
    if ((bounds != 0) & (bounds != 1)).any():
        raise ValueError("a negative bound, or one above 1, is outside this method")
    system = _System(rows, bounds)
    if isinstance(x := system.propose_then_decide(), Infeasible):
        return x
    return system.shrink(system.first_solution(_roundings(x, max(map(abs, x)))) or x)


@dataclass
class _System:
    """The inequalities rows·x ≥ bounds, in integers."""

    rows: Bytes
    bounds: Bytes

    @property
    def width(self) -> int:
        return int(self.rows.shape[1])

    def slack(self, x: Vector, among: Any = slice(None)) -> NDArray[Any]:
        """row·x − bound, in machine words only where they cannot overflow."""
        rows, bounds = self.rows[among], self.bounds[among]
        if sum(map(abs, x)) < 2**55:  # An entry of a row is at most 2^7 in size.
            return np.asarray(np.einsum("ij,j->i", rows, np.array(x, dtype=np.int64)) - bounds)
        return np.asarray(rows.dot(np.array(x, dtype=object)) - bounds.astype(object))

    def most_violated(self, slack: NDArray[Any], below: float = 0) -> list[int]:
        """A few of the rows whose slack is too small, the worst first."""
        violated = np.flatnonzero(slack < below)
        worst = violated[np.argsort(slack[violated], kind="stable")]
        return [int(i) for i in worst[: max(self.width, FEWEST_NEW_ROWS)]]

    def propose_then_decide(self) -> Vector | Infeasible:
        """Takes GLOP's answer if integers confirm it, and otherwise runs the exact method."""
        # Rounding breaks ties at random, so first ask for a point that needs none.
        point, active = self.propose()
        if point is not None:
            safe = (max(map(abs, point)) + 1) * self.width
            if found := self.first_solution(_roundings(integer_multiple(point), safe)):
                return found
        elif multipliers := _dependency(self.rows[active]):
            bounds = self.bounds[active].tolist()
            if min(multipliers) >= 0 and sum(map(mul, multipliers, bounds)) > 0:
                pairs = sorted(zip(active, multipliers, strict=True))
                return Infeasible({row: y for row, y in pairs if y})
        return self.decide(active)

    def propose(self) -> tuple[list[Fraction] | None, list[int]]:
        """GLOP's solution of least Σ|x_j|, if it finds one, and the rows with a dual price.

        It maximises t with row·x ≥ t and Σ|x_j| ≤ 1. That always has an optimum, and at
        t = 0 the rows with a price are in conflict.
        """
        solver = pywraplp.Solver.CreateSolver("GLOP")
        solver.SetSolverSpecificParametersAsString(
            "use_dual_simplex: true use_preprocessing: false "
            f"max_number_of_iterations: {100 * self.width + 1000}"
        )
        *parts, margin = (solver.NumVar(0, 1, "") for _ in range(2 * self.width + 1))
        solver.Add(solver.Sum(parts) <= 1)
        solver.Maximize(margin)
        constraints: dict[int, Any] = {}
        priced: list[int] = []
        x = np.zeros(self.width)
        while violated := self.most_violated(np.einsum("ij,j->i", self.rows, x) - 1, -1e-3):
            if violated[0] in constraints:
                return None, priced
            for i in (i for i in violated if i not in constraints):
                constraints[i] = solver.Constraint(0, solver.infinity())
                row = self.rows[i].astype(float)
                entries = [*row.tolist(), *(-row).tolist(), -1.0]
                for variable, entry in zip([*parts, margin], entries, strict=True):
                    constraints[i].SetCoefficient(variable, entry)
            if solver.Solve() != solver.OPTIMAL:
                return None, priced
            priced = [i for i, constraint in constraints.items() if constraint.dual_value()]
            if margin.solution_value() < 1e-10:
                return None, priced
            up, down = np.split(np.array([part.solution_value() for part in parts]), 2)
            x = (up - down) / margin.solution_value()
        return [Fraction(value) for value in x], priced

    def decide(self, active: list[int]) -> Vector | Infeasible:
        """The exact method, on the given rows and then on those that its solutions violate."""
        x = (0,) * self.width
        while True:
            if active:
                answer = solve_inequalities(self.rows[active], self.bounds[active])
                if isinstance(answer, Infeasible):
                    found = {active[i]: y for i, y in answer.multipliers.items()}
                    return Infeasible(dict(sorted(found.items())))
                x = integer_multiple(answer)
            if not (violated := self.most_violated(self.slack(x))):
                return x
            active = active + violated

    def first_solution(self, candidates: Iterator[Vector]) -> Vector | None:
        """The first candidate that meets every row."""
        telling: list[int] = []  # rows that refuted earlier candidates, and so are tried first
        for x in candidates:
            if (self.slack(x, among=telling) >= 0).all():
                violated = self.most_violated(self.slack(x))
                if not violated:
                    return x
                telling += violated
        return None

    def shrink(self, solution: Vector) -> Vector:
        """Moves each entry as far towards 0 as the rows allow, in a few sweeps."""
        x, slack = list(solution), self.slack(solution)
        tight = self.rows[slack == 0]
        for j in [*range(self.width)] * 3:
            direction = 1 if x[j] > 0 else -1
            if not x[j] or (direction * np.sign(tight[:, j]) > 0).any():
                continue
            cost = direction * self.rows[:, j].astype(slack.dtype)
            if step := int((slack[cost > 0] // cost[cost > 0]).min(initial=abs(x[j]))):
                x[j] -= direction * step
                slack = slack - step * cost
                tight = self.rows[slack == 0]
        return tuple(x)


def _dependency(rows: NDArray[Any]) -> list[int] | None:
    """Integer multipliers under which the rows sum to 0, if there are any, by elimination."""
    matrix, pivot = rows.T.astype(object), 1
    for i in range(len(rows)):
        below = np.flatnonzero(matrix[i:, i])
        if not len(below):  # row i depends on the earlier ones, which are now triangular
            y = [0] * i + [abs(pivot)]
            for j in reversed(range(i)):
                y[j] = -sum(map(mul, matrix[j, j + 1 : i + 1], y[j + 1 :])) // matrix[j, j]
            divisor = gcd(*y)
            return [value // divisor for value in y] + [0] * (len(rows) - i - 1)
        matrix[[i, i + below[0]]] = matrix[[i + below[0], i]]
        rest = matrix[i + 1 :, i:]
        rest[:] = (rest * matrix[i, i] - np.outer(rest[:, 0], matrix[i, i:])) // pivot
        pivot = matrix[i, i]
    return None


def _roundings(whole: Vector, limit: int | Fraction) -> Iterator[Vector]:
    """Ever longer integer vectors in about this one's direction, until past the limit."""
    longest = max(map(abs, whole)) or 1
    size = 0
    while size <= 2 * limit:
        yield tuple((2 * value * size + longest) // (2 * longest) for value in whole)
        size += 1 + size // 128 if size < 2**12 else size // 2
