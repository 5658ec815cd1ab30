"""A Turing machine's tape look-up as one attention head, in integers and fractions.

L bounds the length of the history, p is the head's position and q that of token i.
"""

from collections.abc import Sequence
from fractions import Fraction
from math import floor
from operator import mul

from verify.trusted.classes.turing import Action, positions

Interval = tuple[Fraction, Fraction]

EXACT_GAP = 8  # softmax weights further below the best score than this are bounded, not computed


def key(i: int, q: int) -> tuple[int, int, int]:
    return i, q, q * q


def query(p: int, L: int) -> tuple[int, int, int]:
    """Its product with a key is i − L·(p − q)² + L·p²: the nearest cell, then the latest visit."""
    return 1, 2 * L * p, -L


def transcribed_query(p: int, L: int) -> tuple[Fraction, int, int]:
    """The query in the transcript of the talk. It cannot tell p from −p."""
    return Fraction(1, 100 * L**4), p * p, L * L - p * p


def score(i: int, q: int, p: int, L: int) -> int:
    return sum(map(mul, key(i, q), query(p, L)))


def averaged_position(history: Sequence[Action]) -> Fraction:
    """The head's position from uniform attention: the length times the average move."""
    return len(history) * sum((Fraction(move, len(history)) for *_, move in history), Fraction())


def hard_read(history: Sequence[Action], L: int) -> int:
    """The bit under the head, by hard attention with values (q, bit)."""
    if not history:
        return 0
    p, scores, values = _head(history, L)
    q, bit = values[scores.index(max(scores))]
    return bit if q == p else 0


def soft_read(history: Sequence[Action], L: int, base: int | Fraction) -> int | None:
    """The same by softmax at inverse temperature ln(base), and rounding to the nearest integer.

    None means that the bounds on the softmax do not settle the rounding.
    """
    if not history:
        return 0
    p, scores, values = _head(history, L)
    q, bit = (_rounded(softmax(scores, column, base)) for column in zip(*values, strict=True))
    if q is None or bit is None:
        return None
    return bit if q == p else 0


def softmax(scores: Sequence[int], values: Sequence[int], base: int | Fraction) -> Interval:
    """Rational bounds on the average of the values with weights base^score, for base ≥ 1."""
    best = max(scores)
    gaps = [(best - s, value) for s, value in zip(scores, values, strict=True)]
    near = [(Fraction(base) ** -gap, value) for gap, value in gaps if gap <= EXACT_GAP]
    mean = sum((weight * value for weight, value in near), Fraction()) / sum(w for w, _ in near)
    # The total weight is at least 1, so a far value shifts the mean by at most weight·distance.
    shifts = [(value - mean) / base**EXACT_GAP for gap, value in gaps if gap > EXACT_GAP]
    return mean + sum(s for s in shifts if s < 0), mean + sum(s for s in shifts if s > 0)


def _head(history: Sequence[Action], L: int) -> tuple[int, list[int], list[tuple[int, int]]]:
    """The head's position, and each token's score and value."""
    *written_at, p = positions(history)
    scores = [score(i, q, p, L) for i, q in enumerate(written_at)]
    return p, scores, [(q, bit) for q, (_, bit, _) in zip(written_at, history, strict=True)]


def _rounded(bounds: Interval) -> int | None:
    low, high = (floor(bound + Fraction(1, 2)) for bound in bounds)
    return low if low == high else None
