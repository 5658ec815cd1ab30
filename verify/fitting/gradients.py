"""Two gradients of the likelihood of end-to-end answers, when tokens are noisy.

A token with total h is +1 with probability (1 + s(βh))/2, where s(z) = z/√(1 + z²). In `tokens`
each column is an example: d rows hold its prompt, and T rows are overwritten with its chain.
Each function returns the work that it did, in units of about one scalar multiplication.
"""

import numpy as np
from numpy.typing import NDArray

from verify.trusted.compiled.kernels import jit

Floats = NDArray[np.floating]
_ONE = np.float32(1)


@jit
def run_chains(w: Floats, tokens: Floats, totals: Floats, beta: float) -> int:
    """Writes the chains and their totals. If β is not 0, a token is replaced by its mean."""
    d, sharpness = len(w) - 1, np.float32(beta)
    for t in range(len(totals)):
        total, written = totals[t], tokens[d + t]
        total[:] = w[0]
        for lag in range(1, d + 1):
            earlier, weight = tokens[d + t - lag], w[lag]
            for i in range(len(total)):
                total[i] += weight * earlier[i]
        if beta:
            for i in range(len(total)):
                z = sharpness * total[i]
                written[i] = z / np.sqrt(_ONE + z * z)
        else:
            for i in range(len(total)):
                written[i] = _ONE if total[i] >= 0 else -_ONE
    return len(totals) * (d + 8) * (len(tokens[0]) // 10 + 6)


@jit
def mean_field(w: Floats, tokens: Floats, answers: Floats, beta: float, gradient: Floats) -> int:
    """Adds an approximate gradient to `gradient`, by back-propagation through mean tokens."""
    d, T = len(w) - 1, len(tokens) - len(w) + 1
    pulls = np.empty((T, len(answers)), np.float32)
    work = 3 * run_chains(w, tokens, pulls, beta)
    pulls[:] = 0
    for i in range(len(answers)):
        pulls[T - 1, i] = answers[i] / (np.float32(1.02) + answers[i] * tokens[-1, i])
    for t in range(T - 1, -1, -1):
        pull, mean = pulls[t], tokens[d + t]
        for i in range(len(pull)):
            variance = abs(_ONE - mean[i] * mean[i])
            pull[i] *= np.float32(beta) * variance * np.sqrt(variance)
        gradient[0] += pull.sum()
        for lag in range(1, d + 1):
            earlier, weight, product = tokens[d + t - lag], w[lag], np.float32(0)
            for i in range(len(pull)):
                product += pull[i] * earlier[i]
            gradient[lag] += product
            if lag <= t:
                passed = pulls[t - lag]
                for i in range(len(pull)):
                    passed[i] += weight * pull[i]
    return work


@jit
def single_flips(
    w: Floats, tokens: Floats, totals: Floats, answers: Floats, beta: float, gradient: Floats
) -> int:
    """Adds to `gradient` for each token of the true chains whose flip would change the answer.

    This is a perceptron step on those tokens: towards the flip if the answer is wrong, and away
    from it if the answer is right.
    """
    d, T, work = len(w) - 1, len(totals), 3 * totals.size
    chance, change = np.empty(T), np.empty(T, np.float32)
    for i in range(len(answers)):
        right, any_flip = tokens[-1, i] == answers[i], 0.0
        for t in range(T):
            chance[t], z = 0, abs(beta * totals[t, i])
            if z > (3 if right else 8):
                continue
            change[t], changed_at = -2 * tokens[d + t, i], t
            for later in range(t + 1, T):
                if later > changed_at + d:  # the two chains have merged
                    break
                total = totals[later, i]
                for earlier in range(max(t, later - d), changed_at + 1):
                    total += w[later - earlier] * change[earlier]
                change[later] = (1 if total >= 0 else -1) - tokens[d + later, i]
                changed_at = later if change[later] else changed_at
                work += 10 + min(d, changed_at - t)
            if changed_at == T - 1:
                chance[t] = 0.5 - 0.5 * z / np.sqrt(1 + z * z)
                any_flip += chance[t]
        for t in range(T if any_flip else 0):
            if chance[t]:
                variance = chance[t] * (1 - chance[t])
                likelihood = max(0.5, 1 - any_flip) if right else -min(0.5, any_flip) - 0.01
                pull = tokens[d + t, i] * variance * np.sqrt(variance) / likelihood
                gradient[0] += pull
                for lag in range(1, d + 1):
                    gradient[lag] += pull * tokens[d + t - lag, i]
                work += 20 + d
    return work
