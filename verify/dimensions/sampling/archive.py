"""What is known about the labellings of one set of prompts, and the random walk that adds to it.

Each labelling that has been met keeps one walker: weights that give it. A walker's stride that
lands on another labelling replaces the walker there. Walkers are drawn equally often, so a rare
labelling gets as much attention as a common one.
"""

from collections.abc import Sequence

import numpy as np

from verify.enumeration.batch import BATCH, LARGEST, WIDTH, Bytes, Indices, Runner, Shorts
from verify.trusted.compiled.kernels import Words, jit

MAX_NOVEL = 2**23  # weight vectors kept for having shown a new answer
_MOVES = 2**15
_NEVER = 2**15 - 1  # the norm of a labelling that has not been met


class Archive:
    """The labellings met on the `chosen` prompts, and with each, the answers met on `others`."""

    def __init__(self, runner: Runner, chosen: list[int], others: list[int]) -> None:
        self.chosen, self.others = chosen, others
        self.runner, self._size = runner, len(chosen)
        self._watched = np.array(chosen + others)
        labellings = 1 << len(chosen)
        self._walker, self._smallest = np.zeros((2, labellings, 2), np.uint64)
        self._norm = np.full(labellings, _NEVER, np.int16)  # of the smallest weights
        # By labelling and answer: the watched prompts that have had this answer with it.
        self._seen = np.zeros((labellings, 2, (len(self._watched) + 63) // 64), np.uint64)
        self._novel: list[Words] = []
        self._room = MAX_NOVEL

    def add(self, weights: Bytes) -> None:
        for first in range(0, len(weights), BATCH):
            batch = weights[first : first + BATCH]
            rows = self.runner.rows(batch, self._watched)
            words = batch.view(np.uint64)
            novel = _file(words, rows, self._walker, self._smallest, self._norm, self._seen)
            if self._room:
                self._novel.append(novel[: self._room])
                self._room -= len(self._novel[-1])

    def walk(
        self, labellings: Indices, strides: int, moves: Bytes, rng: np.random.Generator
    ) -> None:
        """Takes strides from the walkers of these labellings, which have been met."""
        for _ in range(0, strides, BATCH):
            self.add(_stride(self._walker, labellings, moves, rng.bit_generator.random_raw(BATCH)))

    def shrink(self, strides: int, moves: Bytes, rng: np.random.Generator) -> None:
        """Takes strides from the smallest weights of each labelling, to find smaller ones."""
        met = self.met()
        for _ in range(0, strides, BATCH):
            self.add(_stride(self._smallest, met, moves, rng.bit_generator.random_raw(BATCH)))

    def met(self) -> Indices:
        return np.flatnonzero(self._norm != _NEVER)

    def missing(self) -> Indices:
        return np.flatnonzero(self._norm == _NEVER)

    def near_misses(self) -> Indices:
        """The labellings met that differ from a missing one at one prompt, once for each."""
        neighbours = (self.missing()[:, None] ^ 1 << np.arange(self._size)).ravel()
        near: Indices = neighbours[self._norm[neighbours] != _NEVER]
        return near

    def smallest(self) -> Bytes:
        """For each labelling met, the weights with the least sum of absolute values."""
        return self._smallest[self.met()].view(np.int8)

    def worth_keeping(self) -> Bytes:
        """Weights for the next archive: late finds, which are the rare ones, come early."""
        met = self.met()
        kept = np.concatenate([self._smallest[met], self._walker[met], *self._novel[::-1]])
        return kept.view(np.int8)

    def missing_after(self, place: int) -> Indices:
        """For each other prompt, the number of labellings not met if it takes this place."""
        counts = _count_unseen(self._seen, (1 << place) % (1 << self._size))
        return counts[self._size : len(self._watched)]

    def rarest_first(self, place: int) -> Indices:
        """The labellings met without the prompt at a place, by falling norm of their weights.

        Their bit at that place is 0. The place after the last stands for no prompt.
        """
        norms = self._norm
        if place < self._size:
            pairs = norms.reshape(-1, 2, 1 << place)
            norms = np.full_like(pairs, _NEVER)
            norms[:, 0] = pairs.min(axis=1)
        met = np.flatnonzero(norms != _NEVER)
        return met[np.argsort(-norms.ravel()[met], kind="stable")]

    def unseen(self, labellings: Indices, place: int, other: int) -> Indices:
        """Their extensions that have not been met, if this other prompt takes the place."""
        return _unseen(self._seen, labellings, 1 << place, self._size + other)


def packed(hypotheses: Sequence[Sequence[int]]) -> Bytes:
    """Weights as bytes. Larger ones are scaled down, and the walk finds what that loses."""
    rows = np.zeros((len(hypotheses), WIDTH), np.int8)
    for row, w in zip(rows, hypotheses, strict=True):
        largest = max(LARGEST, max(w), -min(w))
        row[: len(w)] = w if largest == LARGEST else [v * LARGEST // largest for v in w]
    return rows


def random_moves(d: int, rng: np.random.Generator) -> Bytes:
    """Small changes to the weights, from a single ±1 to a few units at every lag."""
    moves = np.zeros((_MOVES, WIDTH), np.int8)
    moves[:, : d + 1] = np.rint(rng.normal(0, rng.uniform(0.3, 1.3, (_MOVES, 1)), (_MOVES, d + 1)))
    return moves


@jit
def _stride(walker: Words, labellings: Indices, moves: Bytes, random: Words) -> Bytes:
    """One stride from each of a batch of random walkers. An eighth of them also change scale."""
    drawn = np.empty((BATCH, 2), np.uint64)
    for k in range(BATCH):
        start = labellings[np.int64(random[k] >> np.uint64(33)) * len(labellings) >> 31]
        drawn[k, 0], drawn[k, 1] = walker[start, 0], walker[start, 1]
    weights = drawn.view(np.int8).reshape(-1)
    scale = np.int16(40 + np.int64(random[0]) % 64)
    for i in range(len(weights) // 8):
        weights[i] = max(-LARGEST, min(LARGEST, weights[i] * scale + 32 >> 6))
    changes = moves[np.int64(random[1]) % (len(moves) - BATCH) :].reshape(-1)
    for i in range(len(weights)):
        weights[i] = max(-LARGEST, min(LARGEST, weights[i] + changes[i]))
    return weights.reshape((BATCH, WIDTH))


@jit
def _file(
    weights: Words, rows: Words, walker: Words, smallest: Words, norm: Shorts, seen: Words
) -> Words:
    """Files weights under their labellings. Returns those that showed something new."""
    last = np.uint64(len(norm) - 1)
    news = np.zeros(len(weights), np.uint64)
    for word in range(len(rows)):
        for k in range(len(weights)):
            slot, yes = rows[0, k] & last, rows[word, k]
            news[k] |= ~yes & ~seen[slot, 0, word] | yes & ~seen[slot, 1, word]
            seen[slot, 0, word] |= ~yes
            seen[slot, 1, word] |= yes
    sizes = np.abs(weights.view(np.int8)).view(np.uint64)
    novel, found = np.empty_like(weights), 0
    for k in range(len(weights)):
        slot, size = rows[0, k] & last, _sum_bytes(sizes[k, 0] + sizes[k, 1])
        if size < norm[slot]:
            norm[slot], smallest[slot, 0], smallest[slot, 1] = size, weights[k, 0], weights[k, 1]
        if size <= 50 + 3 * norm[slot] // 2:  # large weights would hardly move
            walker[slot, 0], walker[slot, 1] = weights[k, 0], weights[k, 1]
        novel[found, 0], novel[found, 1] = weights[k, 0], weights[k, 1]
        found += news[k] != 0
    return novel[:found].copy()


@jit
def _sum_bytes(word: np.uint64) -> np.int64:
    even = np.uint64(0x00FF00FF00FF00FF)
    pairs = (word & even) + (word >> np.uint64(8) & even)
    return np.int64(pairs * np.uint64(0x0001000100010001) >> np.uint64(48))


@jit
def _count_unseen(seen: Words, ignored: int) -> Indices:
    """For each prompt, the pairs of a labelling and an answer not seen, with one bit ignored."""
    counts = np.zeros((seen.shape[2], 64), np.int64)
    for slot in range(len(seen)):
        if not slot & ignored:
            for answer in range(2):
                for word in range(seen.shape[2]):
                    unseen = ~(seen[slot, answer, word] | seen[slot | ignored, answer, word])
                    for bit in range(64):
                        counts[word, bit] += np.int64(unseen >> np.uint64(bit) & np.uint64(1))
    return counts.ravel()


@jit
def _unseen(seen: Words, labellings: Indices, place: int, watched: int) -> Indices:
    word, bit = watched >> 6, np.uint64(1) << np.uint64(watched & 63)
    found, count = np.empty(2 * len(labellings), np.int64), 0
    for slot in labellings:
        twin = (slot | place) % len(seen)
        for answer in range(2):
            found[count] = slot + answer * place
            count += not (seen[slot, answer, word] | seen[twin, answer, word]) & bit
    return found[:count]
