"""Buckets on few candidates, as sets of corners of a cube: bit i says whether pattern i occurs.

Choosing the top candidate then takes half of the words, and dropping it ORs the two halves, which
loses every repeat. The six lowest candidates lie within a word, and are settled by look-ups.

The sets of candidates that are still `alive` form a binary tree, stored in order. A leaf has a bit
for each set of the lowest six. An inner node is 0 once no set below it is alive.
"""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy import uint64 as u
from numpy.typing import NDArray

from verify.dimensions.exact.buckets import Counts
from verify.dimensions.exact.vectors import leading_zeros, ones_in, pattern, rank_of
from verify.listing.table import Words, pack
from verify.runtime.kernels import inlined

FEW = 13  # candidates. More make the tree smaller, and the cubes emptier
_WORDS = 1 << FEW - 6


class Cube(NamedTuple):
    corners: Words  # a set of n words starts at word n
    alive: Words
    sets: Words  # by size: the tree in which all sets of that size are alive
    shattered: NDArray[np.uint16]  # by set of corners of four candidates: the sets that it shatters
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
def _shattered() -> NDArray[np.uint16]:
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
    return _strike_all(c, length, length, length, count, 1 << missing)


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
    return 1 << max(candidates - 6, 0)


@inlined
def _of_five(c: Cube, corners: np.uint64) -> np.uint64:
    low, high = corners & u(0xFFFF), corners >> u(16) & u(0xFFFF)
    return u(c.shattered[low | high]) | u(c.shattered[low] & c.shattered[high]) << u(16)


@inlined
def _strike_word(c: Cube, length: int, at: int, node: int, count: int, needed: int) -> int:
    low, high = c.corners[u(at)], c.corners[u(at)] >> u(32)
    c.alive[u(node)] &= _of_five(c, low | high) | (_of_five(c, low) & _of_five(c, high)) << u(32)
    return 1


def _striker(half: int) -> Callable[[Cube, int, int, int, int, int], int]:
    """The recursion on the 2·half words from `at` on, which hold `count` corners.

    Each level has machine code of its own, and passes on a cube whose `length` is less.
    """
    below = _striker(half // 2) if half > 1 else _strike_word

    @inlined
    def strike_words(c: Cube, length: int, at: int, node: int, count: int, needed: int) -> int:
        low = work = 0
        if length > half and c.alive[u(node + half)]:
            for i in range(half):
                low += ones_in(c.corners[u(at + i)])
        for step in range(3):  # the smaller half, the larger one, and their union
            child, start, size, least = node + half, at, count, needed >> 1
            if length <= half:
                if step < 2:
                    continue
                child, least = node, needed
            elif step < 2:
                if not c.alive[u(child)]:
                    continue
                is_high = (2 * low > count) ^ step
                start, size = at + half * is_high, count - low if is_high else low
            else:
                child, start, size, least = node - half, half, 0, needed
                if not c.alive[u(child)]:
                    continue
                for i in range(half):
                    word = c.corners[u(at + i)] | c.corners[u(at + half + i)]
                    c.corners[u(half + i)] = word
                    size += ones_in(word)
            if size < least:
                c.alive[u(child)] = 0
            else:
                work += below(c, length, start, child, size, least)
        if length > half:
            c.alive[u(node)] = c.alive[u(node - half)] | c.alive[u(node + half)]
        return work + 1

    return strike_words


_strike_all = _striker(_WORDS // 2)
