"""The most that iteration can raise a VC dimension."""

from dataclasses import dataclass
from typing import Any, ClassVar

from verify.bounds import Bounds, Evidence, at_most
from verify.encodings.extremal import ExtremalClass
from verify.encodings.question import Question
from verify.measures.quantity import Quantity
from verify.measures.run import measure
from verify.models.named import integer
from verify.models.sauer import shatter_limit


@dataclass(frozen=True)
class Extremal(Quantity):
    """The largest end-to-end VC dimension of any class of VC dimension D. It takes no class."""

    name: ClassVar[str] = "extremal"
    D: int = integer(1, 8)
    T: int = integer(1, 8, 1)

    def theorems(self) -> Bounds:
        queries = 2**self.T - 1
        reason = f"Sauer's lemma, s({self.D}, {queries})"
        return at_most(shatter_limit(self.D, queries), Evidence.THEOREM, reason)

    def question(self, k: int) -> Question:
        return ExtremalClass(self.D, self.T, k)


def extremal(D: int, T: int, **settings: Any) -> Bounds:
    return measure(Extremal(D, T), **settings)
