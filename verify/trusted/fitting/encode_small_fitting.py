"""Fitting with bounded integer weights."""

from typing import Any

from verify.trusted.classes.bounded import make_integers
from verify.trusted.core.formula import Formula
from verify.trusted.core.named import integer
from verify.trusted.core.question import Decoder
from verify.trusted.fitting.encode_fitting import Fitting


class SmallFitting(Fitting):
    """Fitting with integer weights from −`largest` to `largest`, the bias included."""

    name = "small-fitting"
    largest: int = integer(0, 2**62, default=1)

    def statement(self) -> str:
        return f"{super().statement()} with integer weights of size at most {self.largest:,}"

    def encode(self, formula: Formula) -> Decoder:
        decode = super().encode(formula)
        make_integers(formula, list(formula.reals.values()), self.largest)
        return decode

    def replay(self, witness: Any) -> bool:
        return super().replay(witness) and largest_weight(witness) <= self.largest

    def __post_init__(self) -> None:
        super().__post_init__()
        self.concepts.base.require("weights", self.name)


def largest_weight(weights: Any) -> int:
    """The largest absolute value in a weight vector, or in a tuple of them."""
    return abs(weights) if isinstance(weights, int) else max(map(largest_weight, weights))
