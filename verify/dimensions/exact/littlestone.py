"""The Littlestone dimension of a table: the depth of its deepest complete mistake tree.

A subclass is the bitset of its members. When more than the answer is shown, a *sight* of a prompt
is the set of members that show the same there. A node of a tree offers two sights, one for each
answer. Fewer members never force more mistakes, so a third would be of no use to the adversary.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count

import numpy as np

from verify.enumeration.chains import label_table
from verify.enumeration.table import tabulate
from verify.runtime.bounds import Evidence, upper_bound
from verify.runtime.updates import Progress, Updates
from verify.trusted.concepts import Concepts
from verify.trusted.core.errors import check_limit
from verify.trusted.core.finding import Certificate
from verify.trusted.core.sauer import floor_log2
from verify.trusted.dimensions.supervision import Supervision
from verify.trusted.iteration import MAX_HYPOTHESES

MEMORY = 2**29  # bytes for the subclasses that the search remembers

Column = tuple[int, int, Sequence[int]]  # a point, the members that answer yes, and its sights


def littlestone_engine(concepts: Concepts) -> Updates:
    """Bounds for a learner that is shown only the answers."""
    table = tabulate(concepts)
    check_limit(len(table), MAX_HYPOTHESES, f"mistake trees of {concepts} range over", "functions")

    def witness(points: list[int], leaves: list[int]) -> Certificate:
        rows = (members.bit_length() - 1 for members in leaves)
        return table.witness("mistake_tree", [table.points[x] for x in points], rows)

    packed = np.packbits(table.matrix().T, axis=1, bitorder="little")
    point_of = {int.from_bytes(yes.tobytes(), "little"): x for x, yes in enumerate(packed)}
    everything = [(1 << len(table)) - 1]
    columns = [(x, yes, everything) for yes, x in point_of.items()]
    yield from _deepen(len(table), columns, witness)


def supervised_engine(concepts: Concepts, supervision: str) -> Updates:
    """Bounds for a learner that is shown some steps of each chain as well."""
    table = label_table(Supervision(concepts, supervision), answers=True)
    columns = []
    for x, sights in enumerate(table.columns):
        yes = sum(members for (_, answer), members in sights.items() if answer)
        columns.append((x, yes, list(sights.values())))
    yield from _deepen(len(table), columns, partial(table.witness, "supervised_tree"))


def _deepen(
    size: int, columns: Sequence[Column], witness: Callable[[list[int], list[int]], Certificate]
) -> Updates:
    """Deeper and deeper trees as certificates, and then the depth that no tree has."""
    reason = f"a tree has a leaf for at most {size:,} functions"
    yield upper_bound(floor_log2(size), Evidence.SEARCH, reason)
    trees = _MistakeTrees(size)
    for depth in count():
        yield Progress(f"looking for a mistake tree of depth {depth}")
        points, level = [], [(1 << size) - 1]
        if not trees.deep_part(level[0], level, depth, columns):
            yield upper_bound(depth - 1, Evidence.SEARCH, f"no mistake tree has depth {depth}")
            return
        for left in range(depth, 0, -1):
            nodes = [node for members in level if (node := trees.root(members, left, columns))]
            points += [x for x, _, _ in nodes]
            level = [part for _, *parts in nodes for part in parts]
        yield witness(points, level)


class _MistakeTrees:
    """A memoised search for the mistake trees of subclasses."""

    def __init__(self, size: int) -> None:
        self.capacity = MEMORY // (200 + size // 7)
        self.known: dict[tuple[int, int], bool] = {}  # whether a subclass has a tree of a depth

    def deep_part(
        self, members: int, sights: Sequence[int], depth: int, columns: Sequence[Column]
    ) -> int:
        """The members in the first sight where they have a tree of this depth, or else 0."""
        for sight in sights:
            part = members & sight
            if part.bit_count() >> depth:
                if (has_tree := not depth or self.known.get((part, depth))) is None:
                    if len(self.known) >= self.capacity:
                        self.known.clear()
                    has_tree = self.known[part, depth] = bool(self.root(part, depth, columns))
                if has_tree:
                    return part
        return 0

    def root(self, members: int, depth: int, columns: Sequence[Column]) -> tuple[int, ...] | None:
        """The point at the root of a tree, and its subclasses for no and yes, if there is one."""
        size, splits = members.bit_count(), []
        for column in columns:
            yes = (members & column[1]).bit_count()
            if 0 < yes < size:
                splits.append((min(yes, size - yes), 2 * yes < size, column))
                if depth == 1:
                    break
        splits.sort(key=lambda split: -split[0])  # the most even first
        live = [column for _, _, column in splits]
        for fewer, yes_is_fewer, (x, yes, sights) in splits:
            if fewer < 1 << depth - 1:
                break
            smaller = members & yes if yes_is_fewer else members & ~yes
            first = self.deep_part(smaller, sights, depth - 1, live)
            if first and (second := self.deep_part(members ^ smaller, sights, depth - 1, live)):
                return (x, second, first) if yes_is_fewer else (x, first, second)
        return None
