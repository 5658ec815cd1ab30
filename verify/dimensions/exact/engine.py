"""Engines that settle the VC dimension and the growth function of a tabulated class.

Budgets count rows handled, a few 10^8 a second, so that every run takes the same steps.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from operator import itemgetter
from random import Random
from typing import Any

from verify.dimensions.exact.growth import richer_sets
from verify.dimensions.exact.space import Space, search_space
from verify.dimensions.exact.swaps import climb
from verify.dimensions.exact.tree import UNLIMITED, Branch, Search
from verify.enumeration.table import tabulate
from verify.enumeration.thresholds import embedded_enumeration, threshold_weights
from verify.errors import Contradiction
from verify.runtime.bounds import Evidence, upper_bound
from verify.runtime.updates import Progress, Split, Updates
from verify.trusted.concepts import Concepts
from verify.trusted.core.finding import certificate
from verify.trusted.core.sauer import floor_log2
from verify.trusted.iteration import MAX_HYPOTHESES

BUDGETS = (2 * 10**7, 10**9)  # for the tree and for swaps in turn. What is left open is split
UNSPLIT = 2 * 10**8  # the most for the tree: a longer search loses little by being split
PROOF_BUDGET = 2 * 10**9  # checking takes about a hundred times as long as proving
PARTS = 256
CUT = 2  # the chosen points of each goal of a recipe
MAX_SPLIT_POINTS = 4096  # a branch lists its candidates, so a wider class stays in one piece


def search_vc(concepts: Concepts, proofs: bool = False, known: int = 0) -> Updates:
    """Bounds on the VC dimension until they meet. `known` is a lower bound certified elsewhere."""
    count = len(tabulate(concepts))
    yield upper_bound(floor_log2(count), Evidence.SEARCH, f"log₂ of its {count:,} functions")
    space, value, found = search_space(concepts), known, list[int]()
    while _has_room(space, value + 1):  # of the sets that come quickly, only the last is certified
        if not (larger := _attempt(Search(space, value + 1), found, BUDGETS[:1])):
            break
        value, found = value + 1, larger
    if found or not known:
        yield space.witness("shattering", found)
    yield from _go_beyond(concepts, proofs, value, found)


def search_growth(concepts: Concepts, m: int) -> Updates:
    """Bounds on the most labellings of m points, until they meet."""
    space = search_space(concepts)
    count, size = len(space.table), min(m, len(space.points))
    ceiling = min(count, 1 << size)
    yield upper_bound(ceiling, Evidence.SEARCH, f"it has {count:,} functions")
    most, points = 0, list(range(size))
    if size in (0, len(space.points)):
        most = ceiling
    elif size <= floor_log2(count) + 2:  # `climb` needs memory for all 2^size labellings
        most, points = climb(space, [], size, BUDGETS[0])
    if most:
        yield space.witness("labellings", points)
    richer = richer_sets(space, size, most)
    while most < ceiling:
        yield Progress(f"looking for more than {most:,} labellings")
        if not (better := next(richer, None)):
            break
        most, points = better
        yield space.witness("labellings", points)
    yield upper_bound(most, Evidence.SEARCH, f"no {m} points have more labellings")


def _go_beyond(concepts: Concepts, proofs: bool, value: int, found: list[int]) -> Updates:
    """Looks for one more point than `value`, again and again. `found` is a set to start from."""
    space = search_space(concepts)
    while _has_room(space, value + 1):
        search = Search(space, value + 1)
        yield Progress(f"looking for {search.size} shattered points")
        larger = _attempt(search, found, BUDGETS)
        if larger is None and (branches := _cover(search)):
            yield _Parts(concepts, proofs, search.size, branches).split()
            return
        if larger is None:
            larger = search.run(search.root, UNLIMITED).found
        if not larger:
            break
        value, found = search.size, larger
        yield space.witness("shattering", found)
    yield from _conclude(concepts, proofs, value)


def _has_room(space: Space, size: int) -> bool:
    """Whether the class has enough functions to shatter so many points."""
    return 1 << size <= len(space.table)


def _attempt(search: Search, start: list[int], budgets: Sequence[int]) -> list[int] | None:
    """A shattered set, or the empty list if there is none, or None if the budgets run out."""
    for budget in budgets:
        if (run := search.run(search.root, min(budget, UNSPLIT))).complete:
            return run.found or []
        count, points = climb(search.space, start, search.size, budget)
        if count == 1 << search.size:
            return points
    return None


def _cover(search: Search) -> list[Branch] | None:
    """Enough branches to share out, at the least depth that has them, shuffled."""
    branches = None
    if len(search.space.points) <= MAX_SPLIT_POINTS:
        for depth in range(1, search.size):
            branches = search.branches(search.root, depth) or branches
            if branches and 2 * len(branches) >= PARTS:
                break
    return branches and Random(0).sample(branches, len(branches))


def _conclude(concepts: Concepts, proofs: bool, value: int) -> Updates:
    yield upper_bound(value, Evidence.SEARCH, f"no {value + 1} points are shattered")
    if proofs:
        yield from prove_vc(concepts, value)


def prove_vc(concepts: Concepts, value: int) -> Updates:
    """A proof that no more are shattered, or a recipe if it is too large for the plain checker."""
    yield Progress("writing a proof")
    space, core = search_space(concepts), concepts.base.threshold_core()
    search, fields = Search(space, value + 1), {"value": value, "symmetries": space.symmetries}
    header = embedded_enumeration(concepts.base) | concepts.describe() | fields
    if not core or len(threshold_weights(core)) <= MAX_HYPOTHESES:
        tree = search.proof(PROOF_BUDGET) if _has_room(space, search.size) else []
        if tree is not None:
            yield header | certificate("exhaustion", tree=tree)
            return
    if len(space.points) <= 64 and search.size > CUT:
        tree = search.proof(UNLIMITED, CUT) if _has_room(space, search.size) else []
        if tree is not None:
            yield header | certificate("exhaustion_recipe", cut=CUT, tree=tree)


@dataclass(frozen=True)
class _Parts:
    """The branches of a search, shared evenly among parts that take about equally long."""

    concepts: Concepts
    proofs: bool
    size: int
    branches: list[Branch]

    @property
    def shares(self) -> list[list[Branch]]:
        return [self.branches[first::PARTS] for first in range(min(PARTS, len(self.branches)))]

    def split(self) -> Split:
        parts = [partial(_search_part, self.concepts, self.size, share) for share in self.shares]
        name = f"shatter {self.size}, cover {_digest(self.size, self.branches)} in {len(parts)}"
        return Split(name, parts, self.finish, itemgetter("found"))

    def finish(self, results: Mapping[int, Any]) -> Updates:
        """Goes on from a set that was found, or checks that every share was searched."""
        if finds := [result["found"] for result in results.values() if result["found"]]:
            yield search_space(self.concepts).witness("shattering", finds[0])
            yield from _go_beyond(self.concepts, self.proofs, self.size, finds[0])
            return
        for number, share in enumerate(self.shares):
            if results.get(number) != {"searched": _digest(self.size, share), "found": None}:
                raise Contradiction(
                    f"part {number} of the search for {self.size} points is missing"
                )
        yield from _conclude(self.concepts, self.proofs, self.size - 1)


def _search_part(concepts: Concepts, size: int, branches: list[Branch]) -> dict[str, Any]:
    """The digest of the branches, and the first shattered set in them, if any."""
    search = Search(search_space(concepts), size)
    finds = (search.run(branch).found for branch in branches)
    return {"searched": _digest(size, branches), "found": next(filter(None, finds), None)}


def _digest(size: int, branches: Sequence[Branch]) -> str:
    return sha256(repr((size, [tuple(branch) for branch in branches])).encode()).hexdigest()[:16]
