"""Compiled loops over a bucket: the functions that give some chosen points one labelling.

Rows are stored by word, so `rows[w, i]` holds the labels that function i gives to the points from
64w on, and a bucket is a range of i. The inner loops have no branches. Unsigned indices spare them
a test of sign.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from verify.dimensions.exact.vectors import compress, fill, having, ones_in, tally_bits
from verify.listing.table import Words, word_count
from verify.runtime.kernels import inlined, kernel

Numbers = NDArray[np.int64]
Counts = NDArray[np.int32]

HASH_BITS = 17  # a table of this size stays in the second-level cache
SPARE = 8  # places past a bucket that `copy_half` reads, and past its half that it writes
_ONE = np.uint64(1)
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)


@inlined
def copy_half(
    rows: Words, words: int, start: int, stop: int, point: int, label: int, out: Words, at: int
) -> int:
    """Copies the rows that give a point a label, and counts them."""
    deciding, end = (point >> 6 if words > 1 else 0) * rows.shape[1], at
    for w in range(words):
        i, end = start, at
        while i < stop:
            wanted = having(rows, deciding + i, 1 << (point & 63)) ^ label - 1 & 255
            wanted &= (1 << min(stop - i, 8)) - 1
            compress(rows, w * rows.shape[1] + i, wanted, out, w * out.shape[1] + end)
            i, end = i + 8, end + ones_in(wanted)
    return end - at


@inlined
def project(rows: Words, words: int, start: int, stop: int, mask: Words, seen: Words) -> int:
    """Keeps only the labels in a mask, drops most repeated rows, and counts those that are left.

    A hash collision can keep a repeat, but cannot lose a row: the count is an upper bound.
    """
    if start == stop:
        return 0
    bits = 6
    while bits < HASH_BITS and 1 << bits <= 2 * (stop - start):
        bits += 1
    shift, end = np.uint64(64 - bits), np.uint64(start + 1)
    for w in range(words):
        rows[w, np.uint64(start)] &= mask[w]
    if words == 1:  # `seen` holds rows
        table, kept, first = rows[0], mask[0], rows[0, np.uint64(start)]
        for slot in range(0, 1 << bits, 64):
            fill(seen, slot, first)
        for i in range(np.uint64(start + 1), np.uint64(stop)):
            row = table[i] & kept
            place = row * _GOLDEN >> shift
            old, seen[place] = seen[place], row
            table[end] = row
            end += np.uint64(old != row)
    else:  # `seen` holds their places
        for slot in range(np.uint64(1 << bits)):
            seen[slot] = start
        for i in range(np.uint64(start + 1), np.uint64(stop)):
            hashed, differs = np.uint64(0), np.uint64(0)
            for w in range(words):
                rows[w, end] = rows[w, i] & mask[w]
                hashed = (hashed ^ rows[w, end] ^ hashed >> np.uint64(32)) * _GOLDEN
            for w in range(words):
                differs |= rows[w, end] ^ rows[w, seen[hashed >> shift]]
            if differs:
                seen[hashed >> shift] = end
                end += _ONE
    return int(np.int64(end) - start)


@inlined
def count_ones(rows: Words, words: int, start: int, stop: int, ones: Counts, at: int) -> None:
    """From place `at` on, `ones` gets for each point the rows that label it yes. There are some."""
    for w in range(words):
        i, keep = start, 0
        while i < stop:
            tally_bits(rows, w * rows.shape[1] + i, min(stop - i, 248), ones, at + 64 * w, keep)
            i, keep = i + 248, -1


@kernel
def _gather(rows: Words, points: Numbers, out: Words) -> None:
    """Adds the labels of the j-th point to `out` as those of point j, a cache-full at a time."""
    for start in range(0, rows.shape[1], 2048):
        for j in range(len(points)):
            source, target = rows[points[j] >> 6], out[j >> 6]
            down, up = np.uint64(points[j] & 63), np.uint64(j & 63)
            for i in range(np.uint64(start), np.uint64(min(start + 2048, rows.shape[1]))):
                target[i] |= (source[i] >> down & _ONE) << up


def restricted(rows: Words, points: Sequence[int] | Numbers) -> Words:
    """The labels that each function gives to these points, in this order."""
    out = np.zeros((word_count(len(points)), rows.shape[1]), dtype=np.uint64)
    _gather(rows, np.array(points, dtype=np.int64), out)
    return out


def mask_of(points: Numbers, words: int) -> Words:
    mask = np.zeros(words, dtype=np.uint64)
    np.bitwise_or.at(mask, points >> 6, _ONE << (points & 63).astype(np.uint64))
    return mask
