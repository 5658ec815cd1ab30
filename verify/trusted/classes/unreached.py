"""Iteration can remove a VC dimension: Theorem 43 of Joshi et al., COLT 2025."""

from verify.trusted.classes.indexed import Bits, OfBits
from verify.trusted.iteration import String


class Unreached(OfBits):
    """VC dimension D, and 0 end to end: a rule writes b_i after x_i + [1], which none reaches."""

    name = "unreached"

    def after(self, h: Bits, i: int, u: String) -> int:
        return h[i] if u == (1,) else 0

    @property
    def _steps(self) -> int:
        return 2
