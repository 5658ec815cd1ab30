"""Weights that fit end-to-end examples, proposed by local search and replayed exactly."""

from collections.abc import Sequence

import numpy as np
from numba import njit
from numpy.typing import NDArray

from verify.models.base import String
from verify.models.concepts import end_to_end
from verify.models.linear import Linear, Weights

Floats = NDArray[np.float32]


def propose_weights(
    base: Linear,
    T: int,
    examples: Sequence[tuple[String, bool]],
    seed: int = 0,
    effort: int | None = None,
) -> Weights | None:
    """Integer weights with all the given answers, or None, which does not mean that none exist.

    `effort` counts the passes over the examples. The default takes a few seconds.
    """
    concepts = end_to_end(base, T)
    tokens = np.zeros((base.d + T, len(examples)), np.float32)
    for i, (prompt, _) in enumerate(examples):
        tokens[: base.d, i] = base.features(prompt)[:0:-1]
    answers = np.array([1 if yes else -1 for _, yes in examples], np.float32)
    if effort is None:
        effort = 10**10 // ((len(examples) + 100) * T * (base.d + 5))
    w = _anneal(tokens, answers, base.d, effort, np.random.default_rng(seed))
    for power in range(60):
        rounded = tuple(round(float(value) * 1.4**power) for value in w)
        if all(concepts.label(rounded, prompt) == yes for prompt, yes in examples):
            return rounded
    return None


@njit(cache=True)
def _errors(w: Floats, tokens: Floats, answers: Floats) -> int:
    d = len(w) - 1
    for t in range(d, len(tokens)):
        total = tokens[t]
        total[:] = w[0]
        for lag in range(1, d + 1):
            earlier, weight = tokens[t - lag], w[lag]
            for i in range(len(total)):
                total[i] += weight * earlier[i]
        for i in range(len(total)):
            total[i] = 1 if total[i] >= 0 else -1
    return int((tokens[-1] != answers).sum())


@njit(cache=True)
def _anneal(
    tokens: Floats, answers: Floats, d: int, effort: int, rng: np.random.Generator
) -> Floats:
    w, errors = np.zeros(d + 1, np.float32), len(answers) + 1
    for step in range(effort):
        trial = w + (rng.standard_normal(d + 1) * 0.01 ** rng.random() / d**0.5).astype(np.float32)
        trial /= np.sqrt((trial * trial).sum())
        found = _errors(trial, tokens, answers)
        if found <= errors - 2 * (1 - step % 20000 / 20000) * np.log(rng.random()):
            w, errors = trial, found
            if not errors:
                break
    return w
