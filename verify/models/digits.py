"""Real tokens: a class of subgraph dimension 1 whose iterates have infinite dimension."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import ClassVar

from verify.errors import InputError, brief
from verify.models.base import BaseClass, String, strip
from verify.models.named import integer, integers


@dataclass(frozen=True)
class Digits(BaseClass):
    """h_θ = θ + g for θ in [0, 1). On the prompt [j] it writes θ, then θ's j-th binary digit.

    A hypothesis is θ as (numerator, denominator). The answer is whether the token is at least ½,
    so that shattered prompts are also shattered by the subgraphs.
    """

    name: ClassVar[str] = "digits"
    n: int = integer(1, 20)

    def next_token(self, h: tuple[int, int], string: Sequence[Fraction]) -> Fraction:
        return Fraction(*h) + self.offset(strip(string))

    def offset(self, string: String) -> Fraction:
        """The function g, which is the same for every θ."""
        if len(string) < 2 or string[0] < 1 or string[0] % 1:
            return Fraction(0)
        j, z = string[:2]
        return Fraction(z * 2 ** int(j) // 1 % 2 - z)

    def answer(self, token: Fraction) -> bool:
        return token >= Fraction(1, 2)

    def domain(self) -> list[String]:
        return [(j,) for j in range(1, self.n + 1)]

    def hypotheses(self) -> list[tuple[int, int]]:
        """The θ of n binary digits: on these prompts, later digits change no answer."""
        return [(numerator, 1 << self.n) for numerator in range(1 << self.n)]

    def read_hypothesis(self, data: object) -> tuple[int, ...]:
        numerator, denominator = integers(data, 2, "θ")
        if not 0 <= numerator < denominator:
            raise InputError(f"θ = {brief(data)} is not a fraction in [0, 1)")
        return numerator, denominator
