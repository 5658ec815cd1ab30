"""What the talk's constructions share: a few short prompts, each a number in binary."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import product

from verify.trusted.core.errors import check_limit
from verify.trusted.core.named import integer
from verify.trusted.core.sauer import ceil_log2
from verify.trusted.iteration import (
    MAX_HYPOTHESES,
    MAX_PROMPTS,
    BaseClass,
    Hypothesis,
    String,
    bits,
    strip,
)


class Indexed(BaseClass):
    """Prompt x_i is 1, then i in binary. A rule reads x_i + u with |u| < T, and is 0 elsewhere."""

    @property
    def prompt_count(self) -> int:
        raise NotImplementedError

    def after(self, h: Hypothesis, i: int, u: String) -> int:
        """The token that follows x_i + u."""
        raise NotImplementedError

    def next_token(self, h: Hypothesis, string: Sequence[int]) -> int:
        stripped = strip(string)
        prompt, u = stripped[: self._width], stripped[self._width :]
        if prompt not in self._index or len(u) >= self._steps:
            return 0
        return self.after(h, self._index[prompt], u)

    def domain(self) -> list[String]:
        return list(self._index)

    def strings(self) -> list[String]:
        """Every stripped string that is not longer than those which a rule reads."""
        count = 1 << self._width + self._steps - 1
        check_limit(count, MAX_PROMPTS, f"{self} reads", "strings")
        return [bits(number, number.bit_length()) for number in range(count)]

    @cached_property
    def _steps(self) -> int:
        return int(self.params["T"])

    @cached_property
    def _width(self) -> int:
        return 1 + ceil_log2(self.prompt_count)

    @cached_property
    def _index(self) -> dict[String, int]:
        return {(1, *bits(i, self._width - 1)): i for i in range(self.prompt_count)}


Bits = tuple[int, ...]


class OfBits(Indexed):
    """A rule for each b in {0,1}^m, and a prompt x_i for each of the m bits. By default, m = D."""

    D: int = integer(1, 20)

    @property
    def prompt_count(self) -> int:
        return self.D

    def hypotheses(self) -> Iterable[Bits]:
        check_limit(self.size_bound(), MAX_HYPOTHESES, f"{self} has", "hypotheses")
        return product((0, 1), repeat=self.prompt_count)

    def size_bound(self) -> int:
        return 1 << self.prompt_count
