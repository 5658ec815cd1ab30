"""End-to-end answers of a batch of threshold functions, one function to a bit."""

import numpy as np
from numpy.typing import NDArray

from verify.trusted.classes.linear import Linear
from verify.trusted.compiled.kernels import Words, jit

WIDTH = 16  # bytes in a weight vector, whatever d is: it is copied as two words
LARGEST = 127  # absolute value of a weight
BATCH = 2048  # weight vectors run side by side
_SHORTS = BATCH // 16
_WORDS = BATCH // 64

Bytes = NDArray[np.int8]
Shorts = NDArray[np.int16]
Indices = NDArray[np.int64]


class Runner:
    """Runs weights on all prompts at once. Columns of weights past the lag d are ignored."""

    def __init__(self, base: Linear, T: int) -> None:
        self.d, self.T = base.d, T
        self.prompts = base.domain()
        self.number = {prompt: i for i, prompt in enumerate(self.prompts)}
        self.features = np.array([base.features(prompt) for prompt in self.prompts], np.int16)
        newer = self.features * (np.arange(self.d + 1) <= self.d // 2)
        both = np.concatenate([newer, self.features - newer])
        self._halves, numbers = np.unique(both, axis=0, return_inverse=True)
        self._pairs = numbers.reshape(2, -1).T
        self.after = np.array(
            [[self.number[base.shift(x, token)] for token in base.tokens] for x in self.prompts]
        )
        self._plus = np.empty((len(self.prompts), _WORDS), np.uint64)
        self._scratch = np.empty((2, *self._plus.shape), np.uint64)

    def rows(self, weights: Bytes, prompts: Indices) -> Words:
        """Bit j of entry [i, k] is the answer of weights[k] to prompts[64·i + j]."""
        _first_tokens(weights, self._halves, self._pairs, self._plus.view(np.uint16))
        yes = _iterate(self._plus, self.after, self.T, self._scratch)
        return _transpose(yes, prompts)

    def labellings(self, weights: Bytes, prompts: Indices) -> Words:
        """For each of any number of weight vectors, its answers to at most 64 prompts."""
        batches = (weights[first : first + BATCH] for first in range(0, len(weights), BATCH))
        rows: Words = np.concatenate([self.rows(batch, prompts)[0] for batch in batches])
        return rows[: len(weights)] & np.uint64((1 << len(prompts)) - 1)


@jit
def _first_tokens(weights: Bytes, halves: Shorts, pairs: Indices, plus: NDArray[np.uint16]) -> None:
    """Bit k of plus[x] says whether weights[k] write +1 after prompt x.

    The features of prompt x are the sum of the two `halves` whose numbers are `pairs[x]`.
    """
    lanes = np.zeros((halves.shape[1], BATCH), np.int16)
    for lag in range(len(lanes)):
        for k in range(len(weights)):
            lanes[lag, np.uint64(k % 16 * _SHORTS + k // 16)] = weights[k, lag]
    sums = np.zeros((len(halves), BATCH), np.int16)
    for half, lag in np.argwhere(halves):
        token, total, lane = halves[half, lag], sums[half], lanes[lag]
        for k in range(BATCH):
            total[k] += token * lane[k]
    for x in range(len(pairs)):
        newer, older = sums[pairs[x, 0]], sums[pairs[x, 1]]
        for j in range(_SHORTS):
            negative = np.uint16(0)
            for bit in range(16):  # The sign bits are shifted in from the top.
                k = bit * _SHORTS + j
                negative = np.uint16(negative >> 1 | np.int16(newer[k] + older[k]) & 0x8000)
            plus[x, j] = ~negative


@jit
def _iterate(plus: Words, after: Indices, T: int, scratch: Words) -> Words:
    """The answers after T steps: one step, and then T − 1 from the prompt that it leads to."""
    yes = plus
    for t in range(T - 1):
        longer = scratch[t % 2]
        for x in range(len(plus)):
            down, up = np.uint64(after[x, 0]), np.uint64(after[x, 1])
            for j in range(_WORDS):
                longer[x, j] = plus[x, j] & yes[up, j] | ~plus[x, j] & yes[down, j]
        yes = longer
    return yes


@jit
def _transpose(yes: Words, prompts: Indices) -> Words:
    """Transposes 64 × 64 blocks of bits, by swapping ever smaller quarters."""
    rows = np.empty(((len(prompts) + 63) // 64, BATCH), np.uint64)
    block = np.empty((64, _WORDS), np.uint64)
    for word in range(len(rows)):
        for i in range(64):
            x = prompts[min(64 * word + i, len(prompts) - 1)]
            for j in range(_WORDS):
                block[i, j] = yes[x, j]
        width, mask = np.uint64(32), np.uint64(2**32 - 1)
        while width:
            for i in range(64):
                if not np.uint64(i) & width:
                    low, high = block[i], block[np.uint64(i) + width]
                    for j in range(_WORDS):
                        swapped = (low[j] >> width ^ high[j]) & mask
                        low[j] ^= swapped << width
                        high[j] ^= swapped
            width >>= np.uint64(1)
            mask ^= mask << width
        for j in range(_WORDS):
            for i in range(64):
                rows[word, 64 * j + i] = block[i, j]
    return rows
