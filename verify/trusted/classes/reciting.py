"""Iteration can reach the Littlestone dimension: Theorem 42 of Joshi et al., COLT 2025."""

from collections.abc import Sequence

from verify.trusted.classes.indexed import Bits, OfBits
from verify.trusted.iteration import String, strip


class Reciting(OfBits):
    """VC dimension 1, and D end to end once T > D: on x_i a rule recites b, then b_i for ever."""

    name = "reciting"

    def after(self, h: Bits, i: int, u: String) -> int:
        return (*h, h[i])[len(u)] if u == h[: len(u)] else 0

    def next_token(self, h: Bits, string: Sequence[int]) -> int:
        """Past the recital, b_i repeats: a longer string acts as its start, or else gives 0."""
        stripped, end = strip(string), self._width + self.D
        return super().next_token(h, stripped[:end]) if all(stripped[end:]) else 0

    @property
    def _steps(self) -> int:
        return self.D + 1
