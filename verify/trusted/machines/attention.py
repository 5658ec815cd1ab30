"""A Turing machine's tape look-up as one attention head, in integers.

L bounds the length of the history, p is the head's position and q that of token i.
"""

from collections.abc import Sequence
from operator import mul

from verify.trusted.classes.turing import Action, positions


def key(i: int, q: int) -> tuple[int, int, int]:
    return i, q, q * q


def query(p: int, L: int) -> tuple[int, int, int]:
    """Its product with a key is i − L·(p − q)² + L·p²: the nearest cell, then the latest visit."""
    return 1, 2 * L * p, -L


def score(i: int, q: int, p: int, L: int) -> int:
    return sum(map(mul, key(i, q), query(p, L)))


def hard_read(history: Sequence[Action], L: int) -> int:
    """The bit under the head, by hard attention with values (q, bit)."""
    if not history:
        return 0
    p, scores, values = attended(history, L)
    q, bit = values[scores.index(max(scores))]
    return bit if q == p else 0


def attended(history: Sequence[Action], L: int) -> tuple[int, list[int], list[tuple[int, int]]]:
    """The head's position, and each token's score and value."""
    *written_at, p = positions(history)
    scores = [score(i, q, p, L) for i, q in enumerate(written_at)]
    return p, scores, [(q, bit) for q, (_, bit, _) in zip(written_at, history, strict=True)]
