"""Seeded samples that a known threshold has written, for claims and benchmarks."""

from random import Random

from verify import Linear
from verify.trusted.classes.linear import Weights
from verify.trusted.fitting.sample import Sample


def planted_weights(d: int, seed: int = 0, k: int | None = None) -> Weights:
    """A small bias and weights up to d in size; or, given k, weights ±1 on k lags alone."""
    rng = Random(f"weights {seed}")
    if k is None:
        return (rng.randint(-1, 1), *(rng.randint(-d, d) for _ in range(d)))
    lags = rng.sample(range(1, d + 1), k)
    return tuple(rng.choice((-1, 1)) if lag in lags else 0 for lag in range(d + 1))


def planted_chains(weights: Weights, T: int, m: int, seed: int = 0, noise: float = 0) -> Sample:
    """Chains on m uniform prompts. With probability `noise` a token is flipped, and then read."""
    base, rng = Linear(len(weights) - 1), Random(seed)
    examples = []
    for _ in range(m):
        string = rng.choices(base.tokens, k=base.d)
        for _ in range(T):
            string.append(base.next_token(weights, string) * (-1 if rng.random() < noise else 1))
        examples.append((tuple(string[: base.d]), tuple(string[base.d :])))
    return Sample(base, T, tuple(examples))
