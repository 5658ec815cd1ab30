"""Buckets on few candidates, as sets of corners of a cube: bit i says whether pattern i occurs.

Choosing the top candidate then takes half of the words, and dropping it ORs the two halves, which
loses every repeat. The six lowest candidates lie within a word, and are settled by look-ups.

The sets of candidates that are still `alive` form a binary tree, stored in order. A leaf has a bit
for each set of the lowest six. An inner node is 0 once no set below it is alive.
"""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy import uint64 as u
from numpy.typing import NDArray

from verify.dimensions.exact.buckets import Counts
from verify.dimensions.exact.vectors import leading_zeros, ones_in, pattern, rank_of
from verify.listing.table import Words, pack
from verify.runtime.kernels import inlined, kernel

FEW = 13  # candidates. More make the tree smaller, and the cubes emptier
_WORDS = 1 << FEW - 6
_Shorts = NDArray[np.uint16]


class Cube(NamedTuple):
    corners: Words  # a set of n words starts at word n
    alive: Words
    sets: Words  # by size: the tree in which all sets of that size are alive
    shattered: _Shorts  # by set of corners of four candidates: the sets that it shatters
    keys: Counts
    points: Counts  # the candidates, from the lowest up
    picks: NDArray[np.uint8]  # by word of a row: each candidate's byte, then its bit in that byte


def new_cube(words: int) -> Cube:
    corners, alive = np.zeros((2, 2 * _WORDS), np.uint64)
    keys, points = np.zeros((2, 16), np.int32)
    return Cube(
        corners, alive, _sets(), _shattered(), keys, points, np.zeros((words, 32), np.uint8)
    )


@cache
def _sets() -> Words:
    sizes = np.array([number.bit_count() for number in range(1 << FEW)])
    trees = np.zeros((FEW + 1, 2 * _WORDS), np.uint64)
    trees[:, 1::2] = pack(sizes == np.arange(FEW + 1)[:, None])
    for node in sorted(range(2, 2 * _WORDS, 2), key=lambda node: node & -node):
        half = (node & -node) // 2
        trees[:, node] = trees[:, node - half] | trees[:, node + half]
    return trees


@cache
def _shattered() -> _Shorts:
    """A set with the top candidate is shattered if both halves shatter the rest of it."""
    table = np.arange(2)
    for width in 1, 2, 4, 8:
        high, low = np.divmod(np.arange(1 << 2 * width), 1 << width)
        table = table[low | high] | (table[low] & table[high]) << width
    return table.astype(np.uint16)


@inlined
def set_up(c: Cube, mask: Words, words: int, ones: Counts, size: int, missing: int) -> None:
    """Makes all sets of `missing` candidates alive. The least balanced candidate goes on top."""
    count = 0
    for j in range(16):
        c.keys[j] = -1
    for w in range(words):
        left = mask[w]
        for j in range(16, 32):
            c.picks[w, j] = 0
        while left:
            x = 64 * w + ones_in(~left & left - u(1))
            c.keys[u(count)] = 16 * min(ones[u(x)], size - ones[u(x)]) + count
            count, left = count + 1, left & left - u(1)
    count = 0
    for w in range(words):
        left = mask[w]
        while left:
            x, rank = ones_in(~left & left - u(1)), rank_of(c.keys, 0, c.keys[u(count)])
            c.points[u(rank)] = 64 * w + x
            c.picks[w, u(rank)], c.picks[w, u(16 + rank)] = x >> 3, 1 << (x & 7)
            count, left = count + 1, left & left - u(1)
    for node in range(u(2 * _length(count))):
        c.alive[node] = c.sets[u(missing), node]


@inlined
def strike(c: Cube, rows: Words, words: int, start: int, stop: int, left: int, missing: int) -> int:
    """Keeps alive the sets that a bucket shatters. Returns the number of steps."""
    length, count = _length(left), 0
    for i in range(u(length), u(2 * length)):
        c.corners[i] = 0
    for i in range(u(start), u(stop)):
        corner = 0
        for w in range(words):
            corner |= pattern(rows[w, i], c.picks, 32 * w)
        c.corners[u(length + (corner >> 6))] |= u(1) << u(corner & 63)
    for i in range(u(length), u(2 * length)):
        count += ones_in(c.corners[i])
    return _strike(c.corners, c.alive, c.shattered, length, length, count, 1 << missing)


@inlined
def any_alive(c: Cube, left: int) -> bool:
    return bool(c.alive[u(_length(left))])


@inlined
def first_alive(c: Cube, left: int) -> int:
    """A set that is alive, with bit j for `points[j]`."""
    node = _length(left)
    while not node & 1:
        half = (node & -node) >> 1
        node += -half if c.alive[node - half] else half
    return int(64 * (node >> 1) + 63 - leading_zeros(c.alive[node]))


@inlined
def _length(candidates: int) -> int:
    return 1 << max(candidates - 6, 1)


@kernel
def _strike(
    corners: Words, alive: Words, shattered: _Shorts, node: int, at: int, count: int, needed: int
) -> int:
    """Strikes out sets below a node, by the `count` corners in the words from `at` on."""
    half, steps = (node & -node) >> 1, 1
    dropped, chosen = node - half, node + half
    if count < needed:
        alive[u(node)] = 0
        return 0
    if half == 1:
        low, high = corners[u(at)], corners[u(at + 1)]
        alive[u(chosen)] &= _of_six(shattered, low) & _of_six(shattered, high)
        alive[u(dropped)] &= _of_six(shattered, low | high)
        steps = 3
    else:
        if alive[u(chosen)]:
            no = 0
            for i in range(u(at), u(at + half)):
                no += ones_in(corners[i])
            for label in 2 * no > count, 2 * no <= count:  # the smaller half first
                if alive[u(chosen)]:
                    start, size = at + half * label, count - no if label else no
                    steps += _strike(corners, alive, shattered, chosen, start, size, needed >> 1)
        if alive[u(dropped)]:
            size = 0
            for i in range(half):
                word = corners[u(half + i)] = corners[u(at + i)] | corners[u(at + half + i)]
                size += ones_in(word)
            steps += _strike(corners, alive, shattered, dropped, half, size, needed)
    alive[u(node)] = alive[u(dropped)] | alive[u(chosen)]
    return steps


@inlined
def _of_six(shattered: _Shorts, corners: np.uint64) -> np.uint64:
    low, high = corners, corners >> u(32)
    both = _of_five(shattered, low) & _of_five(shattered, high)
    return _of_five(shattered, low | high) | both << u(32)


@inlined
def _of_five(shattered: _Shorts, corners: np.uint64) -> np.uint64:
    low, high = corners & u(0xFFFF), corners >> u(16) & u(0xFFFF)
    return u(shattered[low | high]) | u(shattered[low] & shattered[high]) << u(16)
