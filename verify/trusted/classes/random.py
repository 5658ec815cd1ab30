"""Seeded random classes, the same on every machine."""

from collections.abc import Sequence
from hashlib import sha256
from itertools import product

from verify.trusted.core.named import integer
from verify.trusted.iteration import BaseClass, String, strip


class Random(BaseClass):
    """`size` random Boolean functions of the last d tokens, which are 0 and 1."""

    name = "random"
    supports = BaseClass.supports | {"window"}
    d: int = integer(1, 16)
    size: int = integer(1, 10**5, 32)
    seed: int = integer(0, 2**32, 0)

    def hypotheses(self) -> range:
        return range(self.size)

    def next_token(self, h: int, string: Sequence[int]) -> int:
        return sha256(repr((self.seed, h, strip(string[-self.d :]))).encode()).digest()[0] & 1

    def domain(self) -> list[String]:
        return list(product((0, 1), repeat=self.d))

    def size_bound(self) -> int:
        return self.size
