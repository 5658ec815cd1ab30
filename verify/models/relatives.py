"""Two classes whose VC dimension says nothing about the one end to end, in either direction.

They are those of Theorems 42 and 43 of Joshi et al., COLT 2025. Each has a rule for every b in
{0,1}^D, and one prompt x_i for each bit.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import ClassVar

from verify.models.base import String, strip
from verify.models.indexed import Indexed
from verify.models.named import integer

Bits = tuple[int, ...]


@dataclass(frozen=True)
class _OfBits(Indexed):
    D: int = integer(1, 20)

    @property
    def prompt_count(self) -> int:
        return self.D

    def hypotheses(self) -> Iterable[Bits]:
        return product((0, 1), repeat=self.D)

    def size_bound(self) -> int:
        return 1 << self.D


@dataclass(frozen=True)
class Reciting(_OfBits):
    """VC dimension 1, and D end to end once T > D: on x_i a rule recites b, then b_i for ever."""

    name: ClassVar[str] = "reciting"

    def after(self, h: Bits, i: int, u: String) -> int:
        return (*h, h[i])[len(u)] if u == h[: len(u)] else 0

    def next_token(self, h: Bits, string: Sequence[int]) -> int:
        """A longer string repeats the first b_i or is off the path, so it shows nothing new."""
        stripped, end = strip(string), self._width + self.D
        return super().next_token(h, stripped[:end]) if all(stripped[end:]) else 0

    @property
    def _steps(self) -> int:
        return self.D + 1


@dataclass(frozen=True)
class Unreached(_OfBits):
    """VC dimension D, and 0 end to end: a rule writes b_i after x_i + [1], which none reaches."""

    name: ClassVar[str] = "unreached"

    def after(self, h: Bits, i: int, u: String) -> int:
        return h[i] if u == (1,) else 0

    @property
    def _steps(self) -> int:
        return 2
