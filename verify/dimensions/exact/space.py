"""What a search runs on: a table without repeated points, and the symmetries that it has."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from verify.dimensions.exact.buckets import Numbers, mask_of, restricted
from verify.enumeration.table import Table, distinct_rows, pack, tabulate, unpack
from verify.trusted.compiled.kernels import Words
from verify.trusted.concepts import Concepts
from verify.trusted.core.finding import Certificate
from verify.trusted.iteration import String, Token

MAX_GROUP_ENTRIES = 2**22  # elements times points. Any part of a group is sound to use
MAX_LAG = 8  # of the tokens that a rewriting swaps or flips


@dataclass(frozen=True, eq=False)
class Space:
    """A table's distinct points. `rows[w, i]` has function i's labels of 64 points from 64w on."""

    table: Table
    points: list[String]
    alike: list[list[String]]  # by point: the prompts that no function tells from it
    rows: Words
    symmetries: list[dict[str, Any]]  # as a certificate lists them
    group: NDArray[np.int32]  # each row permutes the points
    products: list[list[int]]  # each row of the group as a product of the symmetries

    def witness(self, kind: str, points: Sequence[int]) -> Certificate:
        """Some points, and one hypothesis for each labelling that they take."""
        labellings, height = restricted(self.rows, points), len(self.table)
        if 1 << len(points) <= height:  # a place for each labelling is quicker than sorting
            first = np.full(1 << len(points), height)
            np.minimum.at(first, labellings[0].view(np.int64), np.arange(height))
            first = first[first < height]
        else:
            _, first = distinct_rows(labellings.T)
        return self.table.witness(kind, [self.points[x] for x in points], first.tolist())


@lru_cache(maxsize=2)
def search_space(concepts: Concepts) -> Space:
    """Tabulates a class, merges equal points, and keeps the rewritings that are symmetries."""
    table = tabulate(concepts)
    kept, number = np.unique(_first_equal_columns(table), return_inverse=True)
    points = [table.points[x] for x in kept]
    rows = restricted(np.array(table.rows.T, order="C"), kept)
    place = dict(zip(table.points, number.tolist(), strict=True))
    alike: list[list[String]] = [[] for _ in points]
    for prompt, point in place.items():
        alike[point].append(prompt)
    symmetries: list[dict[str, Any]] = []
    group = _closure(len(points), symmetries)
    for rewrite in _rewritings(concepts.base.tokens):
        images = np.array([place.get(rewrite(x), -1) for x in points], dtype=np.int32)
        if np.array_equal(np.sort(images), range(len(points))) and images.tobytes() not in group:
            for negates in (False, True):
                if _is_symmetry(rows, images, negates):
                    symmetries.append({"points": images.tolist(), "negates": negates})
                    group = _closure(len(points), symmetries)
                    break
    elements = np.frombuffer(bytearray().join(group), np.int32).reshape(len(group), len(points))
    return Space(table, points, alike, rows, symmetries, elements, [*group.values()])


def _rewritings(tokens: Sequence[Token]) -> Iterator[Callable[[String], String]]:
    """Maps of prompts that may be symmetries: flip all tokens, swap two neighbours, flip one."""
    flipped = dict(zip(tokens, reversed(tokens), strict=True))

    def flip(lag: int | None, x: String) -> String:
        return tuple(flipped.get(t, t) if lag in (None, len(x) - i) else t for i, t in enumerate(x))

    def swap(lag: int, x: String) -> String:
        i = len(x) - lag
        return (*x[: i - 1], x[i], x[i - 1], *x[i + 1 :]) if i > 0 else x

    yield partial(flip, None)
    yield from (partial(move, lag) for move in (swap, flip) for lag in range(1, MAX_LAG + 1))


def _first_equal_columns(table: Table) -> Numbers:
    """For each point, the first point that no function tells apart from it."""
    width = len(table.points)
    first, batches = np.zeros(width, dtype=np.int64), 1 + len(table) * width // 2**20
    for batch in range(batches):
        if np.array_equal(first, range(width)):
            break
        columns = pack(unpack(table.rows[batch::batches], width).T)
        found: dict[tuple[int, bytes], int] = {}
        keys = zip(first.tolist(), map(bytes, columns), strict=True)
        first = np.array([found.setdefault(key, x) for x, key in enumerate(keys)])
    return first


def _is_symmetry(rows: Words, images: NDArray[Any], negates: bool) -> bool:
    """Whether permuting the points, and perhaps negating all labels, keeps the set of rows."""
    negation = mask_of(np.arange(len(images) * negates), len(rows))[:, None]
    sample = restricted(np.array(rows[:, :: 1 + rows.shape[1] // 16]), images) ^ negation
    if not all((rows == row[:, None]).all(axis=0).any() for row in sample.T):
        return False
    return np.array_equal(_ordered(restricted(rows, images) ^ negation), _ordered(rows))


def _ordered(rows: Words) -> Words:
    return np.sort(rows) if len(rows) == 1 else rows[:, np.lexsort(rows)]


def _closure(width: int, symmetries: list[dict[str, Any]]) -> dict[bytes, list[int]]:
    """The permutations that the symmetries generate, each with a shortest product that gives it."""
    generators = [np.array(symmetry["points"], dtype=np.int32) for symmetry in symmetries]
    reached = [np.arange(width, dtype=np.int32)]
    products: dict[bytes, list[int]] = {reached[0].tobytes(): []}
    for element in reached:
        if len(reached) * width > MAX_GROUP_ENTRIES:
            break
        for number, generator in enumerate(generators):
            if (key := (image := generator[element]).tobytes()) not in products:
                products[key] = [*products[element.tobytes()], number]
                reached.append(image)
    return products
