"""Sauer's lemma and the bound on iterated classes that follows from it, in integers."""

from itertools import count
from math import comb


def sauer(D: int, N: int) -> int:
    """Φ_D(N): the most labellings that a class of VC dimension D gives to N points."""
    return sum(comb(N, i) for i in range(min(D, N) + 1))


def shatter_limit(D: int, K: int) -> int:
    """s(D, K): the most prompts shattered if K queries to a class of dimension D decide each."""
    return next(m for m in count(1) if 2**m > sauer(D, m * K)) - 1


def floor_log2(n: int) -> int:
    """⌊log₂ n⌋, in integers."""
    return n.bit_length() - 1


def ceil_log2(n: int) -> int:
    return (n - 1).bit_length()
