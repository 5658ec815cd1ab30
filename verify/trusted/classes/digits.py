"""Real tokens: a class of subgraph dimension 1 whose iterates have infinite dimension."""

from collections.abc import Sequence
from fractions import Fraction

from verify.trusted.core.named import integer
from verify.trusted.iteration import BaseClass, String, strip


class Digits(BaseClass):
    """θ + g for each θ of n binary digits: on the prompt [j] it writes θ, then its j-th digit.

    A hypothesis is θ as (numerator, denominator). The answer is whether the token is at least ½,
    so that shattered prompts are also shattered by the subgraphs.
    """

    name = "digits"
    supports = BaseClass.supports - {"next-token", "chain-loss"}
    n: int = integer(1, 16)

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
        return [(numerator, 1 << self.n) for numerator in range(1 << self.n)]
