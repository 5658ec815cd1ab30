"""Branch and bound for the m points with the most labellings."""

from collections.abc import Iterator

import numpy as np

from verify.dimensions.exact.buckets import (
    HASH_BITS,
    SPARE,
    Numbers,
    copy_half,
    count_ones,
    mask_of,
    project,
)
from verify.dimensions.exact.space import Space
from verify.trusted.compiled.kernels import Words, jit


def richer_sets(space: Space, m: int, known: int) -> Iterator[tuple[int, list[int]]]:
    """Ever higher counts of labellings above `known`, each with its m points. The last is the most.

    A bucket gives no more labellings than it has patterns on the candidates, nor than the points
    still missing can take.
    """
    words, width = len(space.rows), len(space.points)
    root = (np.pad(space.rows, ((0, 0), (0, SPARE))), np.array([[0, len(space.table)]]))
    stack = [(list[int](), np.arange(width), np.arange(len(space.group)), *root)]
    while stack:
        chosen, candidates, fixing, rows, buckets = stack.pop()
        missing = m - len(chosen)
        if len(candidates) < missing:
            continue
        mask, cap = mask_of(candidates, words), 1 << min(missing - 1, 32)
        bounds = _bounds(rows, buckets, candidates, mask, cap)
        candidates = candidates[bounds[candidates] > known]
        if len(candidates) < missing:
            continue
        if missing == 1:
            point = int(candidates[bounds[candidates].argmax()])
            known = int(bounds[point])
            yield known, [*chosen, point]
            continue
        point = int(candidates[bounds[candidates].argmin()])
        images, outside = space.group[fixing, point], np.ones(width, dtype=bool)
        outside[images] = False
        stack.append((chosen, candidates[outside[candidates]], fixing, rows, buckets))
        split, halves = _split(rows, buckets, point)
        others = candidates[candidates != point]
        stack.append(([*chosen, point], others, fixing[images == point], split, halves))


@jit
def _bounds(rows: Words, buckets: Numbers, candidates: Numbers, mask: Words, cap: int) -> Numbers:
    """For each candidate, the most labellings of a set that holds it."""
    ones, seen = np.empty(64 * len(rows), np.int32), np.empty(1 << HASH_BITS, np.uint64)
    bounds = np.zeros(len(ones), np.int64)
    for bucket in buckets:
        start = bucket[0]
        size = bucket[1] = project(rows, len(rows), start, start + bucket[1], mask, seen)
        count_ones(rows, len(rows), start, start + size, ones)
        for x in candidates:
            bounds[x] += min(ones[x], cap) + min(size - ones[x], cap)
    return bounds


@jit
def _split(rows: Words, buckets: Numbers, point: int) -> tuple[Words, Numbers]:
    """The rows of the buckets' halves, and the start and size of each half that is not empty."""
    out = np.empty((len(rows), buckets[:, 1].sum() + SPARE), np.uint64)
    halves, count, at = np.empty((2 * len(buckets), 2), np.int64), 0, 0
    for start, size in buckets:
        for label in range(2):
            kept = copy_half(rows, len(rows), start, start + size, point, label, out, at)
            halves[count, 0], halves[count, 1] = at, kept
            count += kept > 0
            at += kept
    return out, halves[:count]
