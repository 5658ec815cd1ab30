"""Linear thresholds L_d: the next token is sign(w_0 + Σ w_l·Z[-l]), with sign(0) = +1."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product
from math import gcd, lcm
from operator import mul
from typing import ClassVar

from verify.trusted.core.base import BaseClass, String, bitset
from verify.trusted.core.errors import InputError, brief
from verify.trusted.core.named import choice, integer, integers
from verify.trusted.core.sauer import sauer

Weights = tuple[int, ...]  # (w_0, w_1, …, w_d): the bias, then the weight at each lag


def sign(total: int) -> int:
    return 1 if total >= 0 else -1


def integer_multiple(point: Sequence[Fraction]) -> tuple[int, ...]:
    """The least positive multiple of a rational vector that is a vector of integers."""
    scale = lcm(*(value.denominator for value in point))
    scaled = [int(value * scale) for value in point]
    divisor = gcd(*scaled) or 1
    return tuple(value // divisor for value in scaled)


@dataclass(frozen=True)
class Linear(BaseClass):
    """Linear thresholds of the last d tokens, which are ±1.

    Weights are real. On finitely many windows, integer weights give the same functions.
    Full prompts have d tokens; short prompts have at most d, and missing tokens count as 0.
    """

    name: ClassVar[str] = "linear"
    strings_are: ClassVar[str] = "its windows"
    d: int = integer(1, 10**6)
    prompts: str = choice("full", "short")

    @property
    def tokens(self) -> tuple[int, int]:
        return (-1, 1)

    @property
    def prompt_lengths(self) -> range:
        return range(self.d if self.prompts == "full" else 0, self.d + 1)

    def next_token(self, h: Weights, string: Sequence[int]) -> int:
        return sign(h[0] + sum(map(mul, h[1:], reversed(string))))

    def threshold_core(self) -> "Linear":
        return self

    def hypotheses_from(self, thresholds: Sequence[Weights]) -> Sequence[Weights]:
        return thresholds

    def features(self, string: Sequence[int]) -> tuple[int, ...]:
        """The vector that the weights multiply: 1, then the token at each lag."""
        window = string[-self.d :]
        return (1, *reversed(window), *[0] * (self.d - len(window)))

    def shift(self, window: String, token: int) -> String:
        return (*window, token)[-self.d :]

    def domain(self) -> list[String]:
        """Shorter prompts come first. Full prompt i is i in binary, lag l at bit l − 1."""
        self.check_domain_size()
        return [p for n in self.prompt_lengths for p in product(self.tokens, repeat=n)]

    def domain_size(self) -> int:
        return (2 << self.d) - (1 << self.prompt_lengths[0])

    def answers(
        self, hypotheses: Sequence[Weights], prompts: Sequence[String], T: int
    ) -> list[bytes]:
        """All hypotheses step at once, each in a lane of one long integer.

        A lane holds `offset` + weight·token for each lag, which is never negative. Their sum starts
        from so much that its top bit is set exactly when the hypothesis's own sum is at least 0.
        """
        offset = max((max(map(abs, h)) for h in hypotheses), default=0)
        size = (2 * offset * (self.d + 1)).bit_length() // 8 + 1  # of a lane, in bytes

        def lanes(values: Iterable[int]) -> int:
            return int.from_bytes(b"".join([v.to_bytes(size, "little") for v in values]), "little")

        ones, top = lanes([1] * len(hypotheses)), 8 * size - 1
        bias, *plus = (lanes(offset + h[lag] for h in hypotheses) for lag in range(self.d + 1))
        minus = [2 * offset * ones - lane for lane in plus]
        start, found = bias + ((1 << top) - offset * (self.d + 1)) * ones, []
        for prompt in prompts:
            window = [-(token > 0) for token in reversed(prompt)]  # by lag: the lanes that hold +1
            for _ in range(T):
                terms = [
                    m ^ (m ^ p) & mask for m, p, mask in zip(minus, plus, window, strict=False)
                ]
                yes = (start + sum(terms) + (self.d - len(terms)) * offset * ones) >> top & ones
                window = [(yes << top + 1) - yes, *window[: self.d - 1]]
            found.append(yes.to_bytes(size * len(hypotheses), "little")[::size])
        return found

    def answer_columns(self, hypotheses: Sequence[Weights], T: int) -> list[int]:
        """All hypotheses step at once: T steps from a window are one step, then T − 1 more."""
        plus = {x: bitset(self.next_token(h, x) > 0 for h in hypotheses) for x in self.domain()}
        yes = plus
        for _ in range(T - 1):
            yes = {
                x: (up & yes[self.shift(x, 1)]) | (~up & yes[self.shift(x, -1)])
                for x, up in plus.items()
            }
        return list(yes.values())

    def size_bound(self) -> int:
        """Schläfli's bound on the regions that one hyperplane for each window cuts out."""
        return 2 * sauer(self.d, self.domain_size() - 1)

    def vc_bound(self) -> int:
        return self.d + 1

    def read_hypothesis(self, data: object) -> Weights:
        return integers(data, self.d + 1, f"a hypothesis of {self}")

    def read_prompt(self, data: object) -> String:
        prompt = integers(data, None, "a prompt")
        if len(prompt) not in self.prompt_lengths or not set(prompt) <= set(self.tokens):
            raise InputError(f"{brief(data)} is not a prompt of {self}")
        return prompt
