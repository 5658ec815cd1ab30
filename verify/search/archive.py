"""What is known about the labellings of one set of prompts, and the random walk that adds to it.

Each labelling that has been met keeps one walker: weights that give it. A walker's step that
lands on another labelling replaces the walker there. Walkers are drawn equally often, so a rare
labelling gets as much attention as a common one.
"""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from verify.search.batch import BATCH, Bytes, Indices, Runner, Words

WIDTH = 16  # bytes in a weight vector, whatever d is
LARGEST = 127
MAX_NOVEL = 2**23
_MOVES = 2**14
_NEVER = 2**15 - 1  # the norm of a labelling that has not been met
P = dict(slack=30, steps=30, noise=1.0, focus=1.0, tabu=3, gain=0.9, temp=1.0, watched=256, far=4)


class _Cells(NamedTuple):
    """Arrays with an entry for each labelling."""

    walker: Bytes
    smallest: Bytes
    norm: NDArray[np.int16]  # of the smallest weights
    seen: Words  # by labelling and answer: the watched prompts that have had this answer with it


class Archive:
    """The labellings met on the `chosen` prompts, and with each, the answers met on `others`."""

    def __init__(self, runner: Runner, chosen: list[int], others: list[int]) -> None:
        self._runner, self._size = runner, len(chosen)
        self._watched = np.array(chosen + others)
        labellings = 1 << len(chosen)
        self._cells = _Cells(
            np.zeros((labellings, WIDTH), np.int8),
            np.zeros((labellings, WIDTH), np.int8),
            np.full(labellings, _NEVER, np.int16),
            np.zeros((labellings, 2, (len(self._watched) + 63) // 64), np.uint64),
        )
        self._novel: list[Bytes] = []
        self._room = MAX_NOVEL

    def add(self, weights: Bytes) -> None:
        for first in range(0, len(weights), BATCH):
            batch = weights[first : first + BATCH]
            novel = _file(batch, self._runner.rows(batch, self._watched), P["slack"], *self._cells)
            if self._room:
                self._novel.append(batch[novel][: self._room])
                self._room -= len(self._novel[-1])

    def walk(self, labellings: Indices, steps: int, moves: Bytes, rng: np.random.Generator) -> None:
        """Takes steps from the walkers of these labellings, which have been met."""
        for _ in range(0, steps, BATCH):
            random = rng.bit_generator.random_raw(BATCH)
            self.add(_step(self._cells.walker, labellings, moves, random))

    def met(self) -> Indices:
        return np.flatnonzero(self._cells.norm != _NEVER)

    def missing(self) -> Indices:
        return np.flatnonzero(self._cells.norm == _NEVER)

    def near_misses(self) -> Indices:
        """The labellings met that differ from a missing one at one prompt, once for each."""
        near: Indices = (self.missing()[:, None] ^ 1 << np.arange(self._size)).ravel()
        return near[self._cells.norm[near] != _NEVER]

    def smallest(self) -> Bytes:
        """For each labelling met, the weights with the least sum of absolute values."""
        return self._cells.smallest[self.met()]

    def worth_keeping(self) -> Bytes:
        """Weights for the next archive: late finds, which are the rare ones, come early."""
        return np.concatenate([self.smallest(), self._cells.walker[self.met()], *self._novel[::-1]])

    def missing_after(self, dropped: int | None = None) -> Indices:
        """For each other prompt, the labellings not met if it joins the set, less `dropped`."""
        counts: Indices = _count_unseen(self._cells.seen, 0 if dropped is None else 1 << dropped)
        return counts[self._size : len(self._watched)]


def random_moves(d: int, rng: np.random.Generator) -> Bytes:
    """Small changes to the weights, from a single ±1 to a few units at every lag."""
    moves = np.zeros((_MOVES, WIDTH), np.int8)
    moves[:, : d + 1] = np.rint(
        rng.normal(size=(_MOVES, d + 1)) * rng.uniform(0.4, 1.6, (_MOVES, 1)) * P["noise"]
    )
    return moves


@njit(cache=True)
def _step(walker: Bytes, labellings: Indices, moves: Bytes, random: Words) -> Bytes:
    """Each random word picks a walker, a move and, one time in eight, a change of scale."""
    moved = np.empty((len(random), WIDTH), np.int8)
    for k in range(len(random)):
        bits = np.int64(random[k] >> np.uint64(1))
        start = labellings[(bits >> 32) * len(labellings) >> 31]
        scale = 64 if bits >> 16 & 7 else 40 + (bits >> 20 & 63)
        for lag in range(WIDTH):
            weight = (walker[start, lag] * scale + 32 >> 6) + moves[bits % _MOVES, lag]
            moved[k, lag] = max(-LARGEST, min(LARGEST, weight))
    return moved


@njit(cache=True)
def _file(
    weights: Bytes,
    rows: Words,
    slack: int,
    walker: Bytes,
    smallest: Bytes,
    norm: NDArray[np.int16],
    seen: Words,
) -> NDArray[np.bool_]:
    """Files weights under their labellings. Returns which of them showed something new."""
    novel = np.empty(len(weights), np.bool_)
    for k in range(len(weights)):
        cell = rows[0, k] & np.uint64(len(norm) - 1)
        new = np.uint64(0)
        for word in range(len(rows)):
            yes = rows[word, k]
            new |= ~yes & ~seen[cell, 0, word] | yes & ~seen[cell, 1, word]
            seen[cell, 0, word] |= ~yes
            seen[cell, 1, word] |= yes
        novel[k] = new != 0
        size = 0
        for lag in range(WIDTH):
            size += abs(weights[k, lag])
        if size < norm[cell]:
            norm[cell] = size
            for lag in range(WIDTH):
                smallest[cell, lag] = weights[k, lag]
        if size <= slack + 1.5 * norm[cell]:  # large weights would hardly move
            for lag in range(WIDTH):
                walker[cell, lag] = weights[k, lag]
    return novel


@njit(cache=True)
def _count_unseen(seen: Words, ignored: int) -> Indices:
    """For each prompt, the pairs of a labelling and an answer not seen, with one bit ignored."""
    counts = np.zeros((seen.shape[2], 64), np.int64)
    for cell in range(len(seen)):
        if not cell & ignored:
            for answer in range(2):
                for word in range(seen.shape[2]):
                    unseen = ~(seen[cell, answer, word] | seen[cell | ignored, answer, word])
                    for bit in range(64):
                        counts[word, bit] += np.int64(unseen >> np.uint64(bit) & np.uint64(1))
    return counts.ravel()
