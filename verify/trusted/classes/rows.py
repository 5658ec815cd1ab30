"""The class that shows the bound T·VC(H) to be tight."""

from verify.trusted.classes.indexed import Bits, OfBits
from verify.trusted.core.named import integer
from verify.trusted.iteration import String


class Rows(OfBits):
    """VC dimension D, and DT end to end: a rule recites a row of its D × T bits, then answers."""

    name = "rows"
    D: int = integer(1, 64)
    T: int = integer(1, 64)

    @property
    def prompt_count(self) -> int:
        return self.D * self.T

    def after(self, h: Bits, i: int, u: String) -> int:
        row = h[i - i % self.T :][: self.T]
        if u != row[: len(u)]:
            return 0
        return row[len(u)] if len(u) < self.T - 1 else h[i]
