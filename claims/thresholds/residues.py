"""The VC dimension of thresholds for all long chains at once, by the residue of T.

Past the transient, each rule's answers are periodic in T. So over a residue class of T the class
L_d^e2e(T) lies between two others: the functions that it always has, and those that it ever has.
"""

from collections.abc import Sequence
from functools import cache, reduce
from itertools import count
from math import gcd, lcm

import numpy as np
from numpy.typing import NDArray

from verify.dimensions.exact.space import search_space
from verify.dimensions.exact.swaps import climb
from verify.dimensions.exact.tree import UNLIMITED, Search
from verify.enumeration.table import members
from verify.trusted.classes.linear import Linear
from verify.trusted.concepts import EndToEnd
from verify.trusted.core.errors import check_allowed
from verify.trusted.core.named import data
from verify.trusted.iteration import BaseClass, String

QUICKLY = 2 * 10**7  # the budget of a search that may fail
Functions = NDArray[np.uint32]  # bit x is the answer to prompt x


class Orbits:
    """From T = `transient` on, the window after T steps of any rule has the period `period`."""

    def __init__(self, d: int) -> None:
        check_allowed("d", d, range(1, 6))
        base, size = Linear(d), 1 << d
        sums = np.array(members(base)) @ np.array([base.features(x) for x in base.domain()]).T
        step = (2 * np.arange(size) % size + (sums >= 0)).astype(np.uint8)
        windows = [np.tile(np.arange(size, dtype=np.uint8), (len(step), 1))]
        while len(windows) <= 2 * size:
            windows.append(np.take_along_axis(step, windows[-1], axis=1))
        cycles = 1 + np.argmax(np.array(windows[size + 1 :]) == windows[size], axis=0)
        images = [np.bitwise_or.reduce(np.uint32(1) << w, axis=1) for w in windows[: size + 1]]
        periods = np.lcm.reduce(cycles, axis=1)
        self.transient = next(t for t, seen in enumerate(images) if (seen == images[-1]).all())
        self.period = lcm(*periods.tolist())
        self.phases: list[dict[int, Functions]] = []  # for the rules of each period, by T modulo it
        for period in np.unique(periods).tolist():
            own, window, phases = step[periods == period], windows[size][periods == period], {}
            for T in range(size, size + period):
                answers = (window & 1).astype(np.uint32) << np.arange(size, dtype=np.uint32)
                phases[T % period] = np.unique(np.bitwise_or.reduce(answers, axis=1))
                window = np.take_along_axis(own, window, axis=1)
            self.phases.append(phases)

    def between(self, residue: int, modulus: int) -> tuple[Functions, Functions]:
        """Functions that the class has at every such T, and all that it has at any."""
        always, ever = [], []
        for phases in self.phases:
            stride = gcd(len(phases), modulus)
            met = [phases[T] for T in range(residue % stride, len(phases), stride)]
            always.append(reduce(np.intersect1d, met))
            ever += met
        return np.unique(np.concatenate(always)), np.unique(np.concatenate(ever))


orbits = cache(Orbits)


def by_residue(
    d: int, residue: int, moduli: Sequence[int], least: int = 0, most: int | None = None
) -> list[tuple[int, int, int, int]]:
    """(residue, modulus, least, most): bounds at each T past the transient with that residue.

    Where they differ, the residue is split by the next modulus, which is a multiple of the last.
    """
    modulus, *finer = moduli
    always, ever = (_Listed(d, f.tobytes()) for f in orbits(d).between(residue, modulus))
    while least != most and always.shatters(least + 1, QUICKLY):
        least += 1
    if most is None:
        most = next(size for size in count(least) if not ever.shatters(size + 1))
    while least < most and not ever.shatters(most):
        most -= 1
    if least < most and always == ever:
        least = most
    if least == most or not finer:
        return [(residue, modulus, least, most)]
    parts = range(residue, finer[0], modulus)
    return [row for part in parts for row in by_residue(d, part, finer, least, most)]


class _Listed(BaseClass):
    """Given functions of the windows."""

    name = "listed"
    tokens = Linear.tokens
    d: int
    functions: bytes = data()

    def domain(self) -> list[String]:
        return Linear(self.d).domain()

    def hypotheses(self) -> list[int]:
        return list(np.frombuffer(self.functions, np.uint32).tolist())

    def answer_columns(self, hypotheses: Sequence[int], T: int) -> list[int]:
        labels = np.array(hypotheses) >> np.arange(1 << self.d)[:, None] & 1
        packed = np.packbits(labels, axis=1, bitorder="little")
        return [int.from_bytes(column.tobytes(), "little") for column in packed]

    def shatters(self, size: int, budget: int = UNLIMITED) -> bool:
        """Whether a search finds so many shattered prompts. With no budget, it misses none."""
        if len(self.hypotheses()) < 1 << size:
            return False
        search = Search(search_space(EndToEnd(self, 1)), size)
        quick = search.run(search.root, QUICKLY)
        if quick.complete or quick.found:
            return bool(quick.found)
        climbed, _ = climb(search.space, [], size, QUICKLY)
        return climbed == 1 << size or (
            budget > QUICKLY and bool(search.run(search.root, budget).found)
        )
