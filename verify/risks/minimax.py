"""The minimax learner and a least favourable prior, from one small linear program, as certificates.

Targets that the decisions cannot tell apart share a row, and decisions that weigh the rows alike
share a column. Colour refinement finds them, so every symmetry is used and none is searched for.
It compares hashes: a collision could leave a gap between the bounds, which the checker would show.
"""

from collections.abc import Iterator
from fractions import Fraction
from itertools import chain, compress
from math import lcm
from typing import Any

import numpy as np
from numpy.typing import NDArray

from verify.enumeration.table import members
from verify.enumeration.thresholds import embedded_enumeration
from verify.runtime.updates import Progress, Updates
from verify.solvers.minimax import Losses, Strategies, minimax, sums_at
from verify.trusted.core.finding import Certificate, certificate
from verify.trusted.iteration import elements
from verify.trusted.risks.decisions import Game, Task, largest_sample

SLOW = 200  # targets from which an interval is worth certifying ahead of the exact value

Indices = NDArray[np.intp]
Hashes = NDArray[np.int64]


class MinimaxLearner:
    """The best learner of a task. Its bounds are certificates for both players of the game."""

    def __init__(self, task: Task) -> None:
        targets = task.targets(members(task.concepts.base))
        self.task, self.hypotheses = task, list(targets.values())
        self.game = Game(list(targets), task.weights)
        self.enumeration = embedded_enumeration(task.concepts.base)

    def risk(self, m: int) -> Updates:
        """Yields a prior and a learner, which bound the minimax error from below and above."""
        yield Progress(f"solving the game among {len(self.hypotheses):,} targets")
        solutions = solve_game(self.game, m)
        for solution in solutions if len(self.hypotheses) >= SLOW else list(solutions)[-1:]:
            yield self._prior(solution, m=m)
            yield self._learner(solution, m=m)

    def samples(self, epsilon: Fraction) -> Updates:
        """Bounds m(ε) by doubling m and then bisecting, since more samples never hurt."""
        fields = {"epsilon": [epsilon.numerator, epsilon.denominator]}
        too_few, enough, m = -1, None, 0
        while m != enough:
            yield Progress(f"solving the game with m={m}")
            for solution in solve_game(self.game, m):
                if solution.lower > epsilon:
                    too_few = m
                    yield self._prior(solution, m=m, **fields)
                    break
                if solution.upper <= epsilon:
                    enough = m
                    yield self._learner(solution, m=m, **fields)
                    break
            else:
                return  # ε lies inside an interval that cannot be closed
            if enough is None:
                m = max(m + 1, min(2 * m, largest_sample(self.task.weights)))
            else:
                m = (too_few + enough + 1) // 2 if enough > too_few + 1 else enough

    def _prior(self, solution: Strategies, **fields: Any) -> Certificate:
        weights = solution.prior
        fields["hypotheses"] = list(compress(self.hypotheses, weights))
        fields["prior"] = list(filter(None, weights))
        return certificate("risk", **self.task.describe(), **fields)

    def _learner(self, solution: Strategies, **fields: Any) -> Certificate:
        scale = lcm(*{chance.denominator for chance in solution.point})
        learner = [p.numerator * (scale // p.denominator) for p in solution.point]
        fields |= {"scale": scale, "learner": learner}
        return self.enumeration | certificate("risk", **self.task.describe(), **fields)


def solve_game(game: Game, m: int) -> Iterator[Strategies]:
    """Ever better strategies for m samples. The last are optimal, unless the program is too large.

    The prior weighs each target. The point gives each decision the chance to err on its first side.
    """
    decisions = game.decisions(m)
    if not decisions:
        yield Strategies([1] * len(game.targets), [], Fraction(0), Fraction(0))
        return
    entries = _Entries(decisions, len(game.targets))
    row_of, balance = entries.refined()
    _, leader, column_of = np.unique(abs(balance), return_index=True, return_inverse=True)
    turned = np.sign(balance)
    losses = entries.losses(row_of, column_of, leader, turned)
    unit = 2 * game.total ** (m + 1)
    for found in minimax(losses):
        halves = {point: (1 + Fraction(point)) / 2 for point in set(found.point)}
        first = [halves[point] for point in found.point]
        chances = {1: first, -1: [1 - p for p in first], 0: [Fraction(1, 2)] * len(first)}
        learner = [chances[s][j] for s, j in zip(turned.tolist(), column_of.tolist(), strict=True)]
        prior = found.prior[row_of].tolist()
        yield Strategies(prior, learner, found.lower / unit, found.upper / unit)


class _Entries:
    """Entry n says that `target[n]` is on `side[n]` of `decision[n]`: +1 is the first side."""

    def __init__(self, decisions: dict[tuple[int, int], int], targets: int) -> None:
        sides = list(chain.from_iterable(decisions))
        sizes = [side.bit_count() for side in sides]
        self.targets = targets
        self.weights = np.array(list(decisions.values()), dtype=object)
        self.target = np.fromiter(chain.from_iterable(map(elements, sides)), dtype=np.intp)
        self.decision, second = np.divmod(np.repeat(np.arange(len(sides)), sizes), 2)
        self.side = 1 - 2 * second

    def refined(self) -> tuple[Indices, Hashes]:
        """The colour of each target, and a hash of each decision's first side minus its second."""
        weights = _mixed(np.unique(self.weights, return_inverse=True)[1] + 1)[self.decision]
        colours = np.zeros(self.targets, dtype=np.intp)
        while True:
            own = _mixed(colours + 1)
            balance = sums_at(self.decision, own[self.target] * self.side, len(self.weights))
            roles = _mixed(balance[self.decision] * self.side + weights)
            seen = own + sums_at(self.target, roles, self.targets)
            finer = np.unique(seen, return_inverse=True)[1]
            if finer.max() <= colours.max():
                return colours, balance
            colours = finer

    def losses(self, row_of: Indices, column_of: Indices, leader: Indices, turned: Any) -> Losses:
        """The program with its rows and columns merged. Its losses are twice the errors."""
        sizes, row = np.bincount(row_of), row_of[self.target]
        base = sums_at(row, self.weights[self.decision], len(sizes))
        leads = leader[column_of[self.decision]] == self.decision
        decision = self.decision[leads]
        places, place_of = np.unique(
            column_of[decision] * len(sizes) + row[leads], return_inverse=True
        )
        entries = sums_at(place_of, self.side[leads] * turned[decision], len(places))
        columns, rows = np.divmod(places[entries != 0], len(sizes))
        widths = sums_at(column_of, self.weights, len(leader))
        entries = entries[entries != 0].astype(object)
        return Losses(base, sizes.astype(object), widths, rows, columns, entries)


def _mixed(values: NDArray[Any]) -> Hashes:
    """Hashes, by multiplying and folding in the manner of SplitMix."""
    for multiplier in (0x2545F4914F6CDD1D, 0x5851F42D4C957F2D, 0x27BB2EE687B0B0FD):
        values = values.astype(np.int64) * multiplier
        values ^= values >> 31 & 2**33 - 1
    return values
