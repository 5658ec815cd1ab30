"""Programs that store m labels in a weight, as binary digits, and read one by binary search.

The proof is in docs/theory/lower-bounds.md, whose letters these are.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import count, product, takewhile
from math import isqrt
from typing import Self

from verify.dimensions.constructions.family import Code, Vector


@dataclass(frozen=True)
class DigitReader:
    """A prompt shows a stored number once a period. A subclass recalls the digits found so far."""

    m: int
    longest: int  # the longest period in use
    L: int  # the number of places in a segment, which follows from the periods

    @property
    def stride(self) -> int:
        """A divisor of every period. A segment interleaves that many smaller segments."""
        return 1

    def periods(self) -> Iterator[int]:
        """The periods that this way of recalling digits can use, in ascending order."""
        raise NotImplementedError

    def copy_lags(self) -> list[int]:
        """The lags from which a step copies an earlier token."""
        raise NotImplementedError

    def digit_lags(self) -> dict[int, int]:
        """For each lag at which a read may find a copy of a digit, the index of that digit."""
        raise NotImplementedError

    def copies(self, i: int, period: int) -> list[int]:
        """The steps that copy digits between reads i and i + 1, counted from read i."""
        raise NotImplementedError

    @classmethod
    def ladder(cls, m: int) -> Iterator[Self]:
        """The programs for m digits that use one period, two, and so on without end."""
        bare, orders, L = cls(m, 0, 0), set[int](), 0
        for period in bare.periods():
            new = set(divisors(period // bare.stride)) - orders
            orders, L = orders | new, L + bare.stride * sum(map(totient, new))
            yield cls(m, period, L)

    @property
    def P(self) -> int:
        return (self.m - 1) * self.longest + 1

    def segments(self, places: int) -> range:
        """The first place of each segment. Before each lie P − 1 places with one label each."""
        return range(self.m + self.P, places - self.L + 1, self.L + self.P - 1)

    def size(self, places: int) -> int:
        return max(0, places - self.m - 1) + len(self.segments(places)) * self.L * (self.m - 1)

    def work(self, places: int, steps: int) -> int:
        rows, chains = self.L // self.stride, self.size(places) * (2 << self.m) // self.m
        return rows**3 + chains * (4 * steps + 10 * self.m * rows)

    def code(self, places: int) -> Code:
        """The weights and the prompts of Lemma 3."""
        from sympy import Matrix

        m, P, n, code = self.m, self.P, self.stride, Code(0, {}, {})
        value = {i: places << m - i for i in range(1, m + 1)} | {m + 1: 1}
        period: dict[int, int] = {}  # that serves each order
        for q in takewhile(lambda q: q <= self.longest, self.periods()):
            period = dict.fromkeys(divisors(q // n), q) | period
        rows = [(e, c) for e in sorted(period) for c in range(totient(e))]
        trains = Matrix([[int(i % e == c) for i in range(len(rows))] for e, c in rows])
        duals = [list(map(int, dual)) for dual in trains.inv().T.tolist()]  # its determinant is ±1
        single = set(range(m + 1, places))
        for s, u in product(self.segments(places), range(n)):
            single -= set(range(s + u, s + self.L, n))
            for ((e, c), dual), j in product(zip(rows, duals, strict=True), range(1, m + 1)):
                reads = {i: P - 1 - (j - i) * period[e] for i in range(1, j + 1)}
                copies = [reads[i] + r for i in range(1, j) for r in self.copies(i, period[e])]
                train = range(s - P + 1 + u + n * c, s + self.L, n * e)
                marks = [m + 1 - i - r for i, r in reads.items()] + list(train)
                direction = {s + u + n * i: value[j] * x for i, x in enumerate(dual) if x}
                code.add([*reads.values(), *copies], marks, direction)
        for place in sorted(single):
            code.add([P - 1], [1 - P, place + 1 - P], {place: 1})
        recalled = {lag: -value[i] for lag, i in self.digit_lags().items()}
        small = [recalled, *code.terms.values()]
        C = code.threshold = 1 + sum(abs(weight) for v in small for weight in v.values())
        code.feedback = recalled | dict.fromkeys(self.copy_lags(), 2 * C)
        code.fixed = {m + 1 - i: C - v for i, v in value.items()}
        return code


class Resting(DigitReader):
    """Digit i is copied once, i steps after its read. Its lag modulo m + 1 names it ever after."""

    @property
    def stride(self) -> int:
        return self.m + 1

    def periods(self) -> Iterator[int]:
        return count(2 * self.stride, self.stride)

    def copy_lags(self) -> list[int]:
        return list(range(1, self.m + 1))

    def digit_lags(self) -> Vector:
        n = self.stride
        return {lag: -lag % n for lag in range(n, self.P) if lag % n}

    def copies(self, i: int, period: int) -> list[int]:
        return [i]

    def __str__(self) -> str:
        return f"resting digits, with m = {self.m} and periods up to {self.longest}"


class Hopping(DigitReader):
    """All the digits found are copied from one read to the next, in hops of O(log m) lengths."""

    @cached_property
    def W(self) -> int:
        """The least power of two that is at least m."""
        return 1 << (self.m - 1).bit_length()

    @cached_property
    def hops(self) -> list[int]:
        """The lengths of a hop: A, and then one for each power of two below W."""
        k, W = self.W.bit_length() - 1, self.W
        return [(k + 6) * W, *((k + 11 + b) * W + 2**b for b in range(k))]

    def routes(self) -> Iterator[tuple[int, list[int]]]:
        """Each period, with hops that add up to it: the merge, any others, and the longest."""
        merge, last = self.hops[0] + 4 * self.W, self.hops[-1]
        middles: dict[int, list[int]] = {0: []}
        while True:
            middle = middles.pop(total := min(middles))
            yield merge + total + last, [merge, *middle, last]
            middles = {total + hop: [*middle, hop] for hop in self.hops} | middles

    def periods(self) -> Iterator[int]:
        return (period for period, _ in self.routes())

    def copy_lags(self) -> list[int]:
        return [*range(self.W + 1, 2 * self.W + 1), self.hops[0] + 4 * self.W, *self.hops]

    def digit_lags(self) -> Vector:
        return {3 * self.W - i: i for i in range(1, self.m)}

    def copies(self, i: int, period: int) -> list[int]:
        route = next(hops for total, hops in self.routes() if total == period)
        bases = (sum(route[: h + 1]) - 3 * self.W for h in range(len(route)))
        return [self.W + i, *(base + digit for base in bases for digit in range(1, i + 1))]

    def __str__(self) -> str:
        return f"hopping digits, with m = {self.m} and periods up to {self.longest}"


@cache
def divisors(q: int) -> frozenset[int]:
    return frozenset(e for low in range(1, isqrt(q) + 1) if q % low == 0 for e in (low, q // low))


@cache
def totient(q: int) -> int:
    return q - sum(totient(e) for e in divisors(q) if e < q)
