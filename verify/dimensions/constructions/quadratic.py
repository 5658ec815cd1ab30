"""Thresholds of d = O(m) tokens that shatter m² prompts end to end.

The construction is that of Doron-Arad, Mehalel and Mossel (arXiv 2610.36970). Its tokens are 0 and
1, and a string is written as the positions of its ones, which are few.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from heapq import heappop, heappush

from verify.trusted.classes.weighted import Weights
from verify.trusted.core.errors import check_allowed


@dataclass(frozen=True)
class Quadratic:
    """Row i of the labels is the binary number θ_i, and prompt (i, s) reads off its digit s."""

    m: int

    def __post_init__(self) -> None:
        check_allowed("m", self.m, range(2, 1000))

    @property
    def period(self) -> int:
        return 378 * (self.m + 2)

    @property
    def d(self) -> int:
        return self.period + 1

    @property
    def T(self) -> int:
        return (self.m + 3) * self.period

    def weights(self, labels: Sequence[bool]) -> Weights:
        """(−B, a_1, …, a_d) for labels listed row by row. The next token is [Σ a_l·Z[-l] ≥ B]."""
        m, p, te = self.m, self.period, self._te
        B = 2 ** (m + 5) * (m + 2)
        a = [-B] + [-B * B if p < 3 * lag <= 2 * p else 0 for lag in range(1, self.d + 1)]
        a[1], a[p - 1], a[p], a[p + 1], a[te], a[te + 1] = 2, 1 - B, B + 1, -B - 1, B + 1, B - 1
        for j in range(1, m + 1):
            out, ptr = self._out(j), self._ptr(j)
            theta = sum(label << s for s, label in enumerate(labels[(j - 1) * m : j * m]))
            a[p + te - self._row(j)] = 4 * theta
            a[out], a[out + 1], a[ptr], a[ptr + 1] = B - 2, B - 1, B - 3, B - 1
            for lag, value in [
                (p + te - out, -(2 ** (j + 1))),
                (p + te - ptr, -(2 ** (j + 1))),
                (out - te, 1),
                (p + out - ptr, 1),
                (p + ptr - self._ptr(j + 1), 4),
            ]:
                a[lag], a[lag + 1] = value, -value
        return tuple(a)

    def prompts(self) -> list[list[int]]:
        """Row by row. The last token of a prompt is at position 0."""
        m, p, te = self.m, self.period, self._te

        def prompt(i: int, s: int) -> list[int]:
            def marks(k: int) -> list[int]:
                return [0, self._row(i), te, te + 1, self._ptr(k), self._ptr(k) + 1]

            ones = [r - p + 1 for r in marks(m + 1)] + [r + 1 for r in marks(m)]
            end = (self._out(s) - self.T + 1) % p
            return sorted(one - end for one in ones if -self.d < one - end <= 0)

        return [prompt(i, s) for i in range(1, m + 1) for s in range(1, m + 1)]

    @property
    def _te(self) -> int:
        return self.period // 6 + 3

    def _row(self, j: int) -> int:
        return self.period // 6 + 63 * j + 6

    def _out(self, j: int) -> int:
        return self._row(j) + 9

    def _ptr(self, j: int) -> int:
        return self._row(j) + 39 + 6 * (j % 2)


def sparse_answer(w: Weights, prompt: Sequence[int], T: int) -> bool:
    """Whether step T writes a one, for a negative bias.

    Only a step at which some one meets a positive weight can do so, and the others are skipped.
    """
    if w[0] >= 0:
        raise ValueError("steps can be skipped only under a negative bias")
    exciting = [lag for lag, weight in enumerate(w) if weight > 0]
    window, now = deque(prompt), 0
    candidates = sorted(one + lag for one in prompt for lag in exciting)
    while candidates and (step := heappop(candidates)) <= T:
        if step > now:
            now = step
            while now - window[0] >= len(w):
                window.popleft()
            if w[0] + sum([w[now - one] for one in window]) >= 0:
                window.append(now)
                for lag in exciting:
                    heappush(candidates, now + lag)
    return T in window
