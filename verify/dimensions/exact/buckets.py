"""Compiled loops over a bucket: the functions that give some chosen points one labelling.

Rows are stored by word, so `rows[w, i]` holds the labels that function i gives to the points from
64w on, and a bucket is a range of i. The inner loops have no branches, and the compiler turns them
into whatever vector instructions the processor has. Unsigned indices spare them a test of sign.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from verify.listing.table import Words, word_count
from verify.runtime.kernels import inlined, kernel

Numbers = NDArray[np.int64]

HASH_BITS = 17  # a table of this size stays in the second-level cache
_ONE = np.uint64(1)
_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_BYTE_LANES = np.uint64(0x0101010101010101)


@inlined
def copy_half(
    rows: Words, start: int, stop: int, point: int, label: int, out: Words, at: int
) -> int:
    """Copies the rows that give a point a label, and counts them. It needs one spare place."""
    deciding, shift = rows[point >> 6], np.uint64(point & 63)
    unwanted, end = np.uint64(1 - label), np.uint64(at)
    for w in range(len(rows)):
        source, target, end = rows[w], out[w], np.uint64(at)
        for i in range(np.uint64(start), np.uint64(stop)):
            wanted = (deciding[i] >> shift & _ONE) ^ unwanted
            target[end] = source[i]
            end += wanted
    return int(np.int64(end) - at)


@inlined
def project(rows: Words, start: int, stop: int, mask: Words, seen: Words) -> int:
    """Keeps only the labels in a mask, drops most repeated rows, and counts those that are left.

    A hash collision can keep a repeat, but cannot lose a row: the count is an upper bound.
    """
    if start == stop:
        return 0
    bits = 2
    while bits < HASH_BITS and 1 << bits <= 2 * (stop - start):
        bits += 1
    shift, end = np.uint64(64 - bits), np.uint64(start + 1)
    for w in range(len(rows)):
        rows[w, start] &= mask[w]
    if len(rows) == 1:  # `seen` holds rows
        words, kept, first = rows[0], mask[0], rows[0, start]
        for slot in range(np.uint64(1 << bits)):
            seen[slot] = first
        for i in range(np.uint64(start + 1), np.uint64(stop)):
            row = words[i] & kept
            slot = row * _GOLDEN >> shift
            words[end] = row
            end += np.uint64(seen[slot] != row)
            seen[slot] = row
    else:  # `seen` holds their places
        for slot in range(np.uint64(1 << bits)):
            seen[slot] = start
        for i in range(np.uint64(start + 1), np.uint64(stop)):
            hashed, differs = np.uint64(0), np.uint64(0)
            for w in range(len(rows)):
                rows[w, end] = rows[w, i] & mask[w]
                hashed = (hashed ^ rows[w, end] ^ hashed >> np.uint64(32)) * _GOLDEN
            for w in range(len(rows)):
                differs |= rows[w, end] ^ rows[w, seen[hashed >> shift]]
            if differs:
                seen[hashed >> shift] = end
                end += _ONE
    return int(np.int64(end) - start)


@inlined
def count_ones(
    rows: Words, start: int, stop: int, points: Numbers, ones: Numbers, lanes: Words
) -> None:
    """Sets `ones[x]` to the number of rows that label x yes, for each of the points.

    Byte b of `lanes[8w + s]` counts bit 8b + s of word w, for as many rows as a byte can count.
    """
    for x in points:
        ones[x] = 0
    while start < stop:
        end = min(start + 224, stop)
        for w in range(len(rows)):
            words = rows[w]
            a = b = c = d = e = f = g = h = np.uint64(0)
            for i in range(np.uint64(start), np.uint64(end)):
                row = words[i]
                a += row & _BYTE_LANES
                b += row >> np.uint64(1) & _BYTE_LANES
                c += row >> np.uint64(2) & _BYTE_LANES
                d += row >> np.uint64(3) & _BYTE_LANES
                e += row >> np.uint64(4) & _BYTE_LANES
                f += row >> np.uint64(5) & _BYTE_LANES
                g += row >> np.uint64(6) & _BYTE_LANES
                h += row >> np.uint64(7) & _BYTE_LANES
            for s, lane in enumerate((a, b, c, d, e, f, g, h)):
                lanes[np.uint64(8 * w + s)] = lane
        for x in points:
            lane = lanes[np.uint64(x >> 6 << 3 | x & 7)]
            ones[np.uint64(x)] += np.int64(lane >> np.uint64(x & 56) & np.uint64(255))
        start = end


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
