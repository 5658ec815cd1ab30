"""The two constructions with one label a lag: a single step, and a step that is then repeated."""

from dataclasses import dataclass

from verify.dimensions.constructions.family import Family
from verify.trusted.core.finding import Certificate


@dataclass(frozen=True)
class OneStep:
    """The empty prompt, and a lone 1 at each lag, are shattered at T = 1."""

    d: int

    @property
    def size(self) -> int:
        return self.d + 1

    @property
    def work(self) -> int:
        return self.d**2

    def certificate(self) -> Certificate:
        lags, family = range(1, self.d + 1), Family({0: -1})
        family.add([], {0: 1} | dict.fromkeys(lags, -1))
        for lag in lags:
            family.add([lag], {lag: 1})
        return family.certificate(self.d, 1)

    def __str__(self) -> str:
        return "one step"


@dataclass(frozen=True)
class Latch:
    """A 1 at lag 2 frees the first step, which reads a label. Later steps repeat the last token."""

    d: int
    T: int

    @property
    def size(self) -> int:
        return self.d - 1

    @property
    def work(self) -> int:
        return self.d * (self.d + 10 * min(self.T, 3 * self.d))

    def certificate(self) -> Certificate:
        d, lags = self.d, range(3, self.d + 1)
        family = Family({0: -d - 1, 1: 2 * d, 2: d})
        family.add([2], {0: 1} | dict.fromkeys(lags, -1))
        for lag in lags:
            family.add([2, lag], {lag: 1})
        return family.certificate(d, self.T)

    def __str__(self) -> str:
        return "the latch"
