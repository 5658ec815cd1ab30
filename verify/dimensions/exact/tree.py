"""Runs of the compiled search: on one branch, cut into independent branches, or as a proof."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from math import comb, isqrt
from random import Random
from typing import Any, NamedTuple

import numpy as np

from verify.dimensions.exact import branching
from verify.dimensions.exact.branching import BUCKET, CANDIDATE, ENTER, LEAVE, MIRROR, POSTPONE
from verify.dimensions.exact.buckets import Counts
from verify.dimensions.exact.space import Space
from verify.dimensions.exact.stack import State, new_state, set_root

UNLIMITED = 2**62
MAX_EVENTS = 2**27
# The share of the work that goes into new buckets: little is fastest, and more gives smaller trees.
SEARCHING, PROVING = 0.08, 0.3


class Branch(NamedTuple):
    """The sets that hold the chosen points, and otherwise only candidates."""

    chosen: tuple[int, ...]
    candidates: int  # bit x stands for point x


@dataclass(frozen=True)
class Run:
    complete: bool
    found: list[int] | None
    work: int
    log: Counts


@dataclass(frozen=True)
class Search:
    """The search for `size` shattered points. The class has at least 2^size functions."""

    space: Space
    size: int

    @property
    def root(self) -> Branch:
        return Branch((), (1 << len(self.space.points)) - 1)

    @cached_property
    def _state(self) -> State:
        return new_state(self.space.rows, self.space.group, self.size)

    def run(
        self,
        branch: Branch,
        budget: int = UNLIMITED,
        cut: int = 0,
        logging: bool = False,
        eagerness: float = SEARCHING,
    ) -> Run:
        """Only the root uses symmetries, so that what is shown of a branch stands alone."""
        digits = reversed(f"{branch.candidates:b}")
        points = [*branch.chosen, *(x for x, digit in enumerate(digits) if digit == "1")]
        events = MAX_EVENTS * bool(cut or logging)
        state = self._state._replace(log=np.empty(events, np.int32))
        symmetries = len(self.space.group) * (branch == self.root)
        set_root(state, self.space.rows, np.array(points, np.int64), symmetries)
        outcome = branching.explore(
            state, np.array(branch.chosen, np.int64), cut, budget, eagerness
        )
        work, logged = state.tally[0].tolist()
        complete = outcome != branching.GAVE_UP and (not events or logged <= events)
        found = state.nodes["point"].tolist() if outcome == branching.FOUND else None
        return Run(complete, found, work, state.log[: logged * complete])

    def branches(self, branch: Branch, depth: int) -> list[Branch] | None:
        """Branches with `depth` chosen points that cover a branch, unless they are too many."""
        run = self.run(branch, cut=depth)
        path, leaves = list[int](), list[Branch]()
        for value, kind in _events(run):
            if kind == ENTER:
                path.append(value)
            elif kind == LEAVE:
                path.pop()
            elif kind == POSTPONE:
                leaves.append(Branch((*path, value), 0))
            elif kind == CANDIDATE:
                leaves[-1] = Branch(leaves[-1].chosen, leaves[-1].candidates | 1 << value)
        return leaves if run.complete else None

    def proof(self, budget: int, cut: int = 0) -> list[Any] | None:
        """The tree of an exhaustion, open at `cut` points, if there is one within the budget."""
        run = self.run(self.root, budget, cut, True, SEARCHING if cut else PROVING)
        path: list[list[Any]] = [[]]
        for value, kind in _events(run):
            if kind == BUCKET:
                path[-1].append(value)
            elif kind == MIRROR:
                path[-1].append({"product": self.space.products[value]})
            elif kind == POSTPONE:
                path[-1].append([value])
            elif kind == ENTER:
                path[-1].append([value])
                path.append(path[-1][-1])
            elif kind == LEAVE:
                path.pop()
        return path[0] if run.complete and not run.found else None

    def probe(self, branches: list[Branch], budget: int, random: Random) -> float:
        """Knuth's estimate of the work in some branches: follow one until it fits the budget.

        A branch with more sets in it is more likely to be followed, and then counts for less.
        """
        scale = 1.0
        while branches:
            missing = self.size - len(branches[0].chosen)
            weights = [1 + isqrt(comb(b.candidates.bit_count(), missing)) for b in branches]
            [(branch, weight)] = random.choices(list(zip(branches, weights, strict=True)), weights)
            scale *= sum(weights) / weight
            if (run := self.run(branch, budget)).complete or missing == 1:
                return scale * run.work
            branches = self.branches(branch, len(branch.chosen) + 1) or []
        return scale * budget


def _events(run: Run) -> Iterator[tuple[int, int]]:
    return (divmod(event, 8) for event in run.log.tolist())
