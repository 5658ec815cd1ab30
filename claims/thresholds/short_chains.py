from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import count, islice
from math import isqrt

from claims import methods
from verify import (
    Bounds,
    Checks,
    Linear,
    Plot,
    Values,
    at_least,
    claim,
    claimed,
    end_to_end,
    equal,
    floor_log2,
    grid,
    open_question,
    ratio,
    value,
    vc,
)
from verify.dimensions.constructions.blocks import PAIRS, TRIPLES
from verify.dimensions.constructions.digits import DigitReader, Hopping, Resting
from verify.dimensions.constructions.lower_bounds import held, latch, one_step
from verify.dimensions.vc import stated

QUESTION = "The talk, on iterated linear thresholds: is O(d) possible?"
CONSTRUCTIONS = "docs/theory/lower-bounds.md"
HUGE = 10**12
RECALLS: dict[str, type[DigitReader]] = {"resting": Resting, "hopping": Hopping}
LENGTHS = (1, 2, 3, 10, 100, 1000, 10**4, 10**5)


def lower_end(bounds: Bounds) -> Bounds:
    """As an exact value, so that a construction that falls short refutes its claim."""
    return Bounds(bounds.lower, replace(bounds.lower, certificate=None))


def shattered(d: int, T: int, certificate: dict[str, object]) -> Bounds:
    return lower_end(vc(end_to_end(Linear(d), T), certificate))


def beyond_linear(found: Bounds, d: int, T: int) -> Checks:
    """Sets a number of shattered prompts against the two bounds for digits, each rounded up."""
    M = min(d, T)
    cube_root = next(n for n in count() if n**3 >= M)
    yield at_least("prompts shattered", found, Fraction(d * cube_root, 125), by="d·M^(1/3)/125")
    if M > 1:
        bound = Fraction(d * (isqrt(M - 1) + 1), 400 * floor_log2(M))
        yield at_least("prompts shattered", found, bound, by="d·√M/(400·log₂ M)")


def count_in_the_proof(m: int, periods: list[int], d: int, T: int) -> int:
    """The prompts that Lemma 3 promises, with m digits in a weight and prompts of these periods."""
    roots = len({Fraction(j, q) for q in periods for j in range(q)})  # of all the X^q − 1
    steps = (m - 1) * max(periods) + 1
    free_lags = d - m - (4 * steps + T % steps if T % steps else 3 * steps)
    segments = free_lags // (roots + steps - 1)
    return free_lags + segments * roots * (m - 1)


def digits(recall: str, m: int, periods: int, d: int, T: int) -> list[dict[str, object]]:
    return grid(recall=recall, m=m, periods=periods, d=d, T=T)


@claim(
    method=methods.AFFINE,
    source=f"{QUESTION} The search loop and the bound Ω(min(T, d²)) are from arXiv 2610.36970, and "
    "digits in a weight from Bartlett, Harvey, Liaw and Mehrabian (arXiv 1703.02930). We have not "
    "found the bound for T = o(d²) in print.",
    caveat="The growth, which only the proof shows: at $T = d$ the formula passes $d$ from about "
    "$d = 5 \\cdot 10^{21}$. The instances test the count of resting and hopping digits.",
    lean=("squareRootBelowExplicit", "squareRootBelow", "digits"),
    proof="docs/theory/square-root-below.md",
    quick=digits("resting", 2, 2, 84, 10)
    + digits("resting", 2, 1, 90, HUGE)
    + digits("resting", 3, 2, 170, 25)
    + digits("hopping", 2, 1, 250, 48),
    full=digits("resting", 2, 4, 336, 16)
    + digits("resting", 3, 5, 391, 49)
    + digits("resting", 4, 4, 433, 76)
    + digits("hopping", 2, 2, 500, 1000)
    + digits("hopping", 4, 1, 1710, 319),
)
def short_chains(recall: str, m: int, periods: int, d: int, T: int) -> Checks:
    r"""O(d) is impossible: the VC dimension is at least d·min(√T, d), up to a logarithm

    For all $d, T \ge 2$, with $M = \min(T, d^2)$ and the logarithm rounded down,

    $$\mathrm{VC}(\mathcal L_d^{\mathrm{e2e}(T)}) \ge
    \frac{d \sqrt M}{10^9 \log_2 (2 \min(M, d^2/M))}.$$

    Each weight holds $m$ labels as binary digits. A periodic prompt shows the chain one stored
    number again and again, and the chain finds a digit by binary search.

    Two [simpler forms](../docs/theory/lower-bounds.md#digits) of the construction do far better at
    the sizes that can be run. Between two comparisons, their digits either rest or hop along. Each
    instance has one certificate for all its labellings, and is compared with the count that is
    proved for all sizes. [Another page](prompts_per_lag.md) plots that count at larger sizes, and
    states the two simpler bounds that are also checked here.
    """
    programs = list(islice(RECALLS[recall].ladder(m), periods))
    found = shattered(d, T, held(programs[-1], d, T).certificate())
    yield from beyond_linear(found, d, T)
    promised = count_in_the_proof(m, [program.longest for program in programs], d, T)
    yield equal("prompts shattered", found, promised, by="the count in Lemma 3")


@claim(
    method=methods.AFFINE,
    source=f"{QUESTION} A bound Ω(d) for large T is in arXiv 2605.06819. We have not found these "
    "slopes in print for T = O(d).",
    caveat="The prompts that give the slope $T$ for every $T$, which are too long to build. Of the "
    "bounds that are replayed, $2d - 17$ passes $d + 1$ from $d = 19$.",
    lean=("tight", "oneStep", "latch", "slopes"),
    proof="docs/theory/tight.md",
    quick=grid(d=40, T=(1, 2, 3, 4, 5, HUGE)),
    full=grid(d=(101, 164), T=(2, 3, 4, 5, 100)),
)
def linear_slopes(d: int, T: int) -> Checks:
    r"""For each T, the VC dimension is at least (1 − o(1))·dT as d grows

    For every $T$ and $k$, $\mathrm{VC}(\mathcal L_d^{\mathrm{e2e}(T)}) \ge \frac{k}{k + 1} dT$ once
    $d$ is large enough. So the talk's $O(dT)$ is tight at this end: each weight holds $T$ labels.

    That proof needs a huge $d$, so the instances replay
    [smaller constructions](../docs/theory/lower-bounds.md). They give $d + 1$ at $T = 1$, and
    $2d - 17$ for even $T$, which is the theorem at $T \le 2$. They also give $d - 1$ for all $T$,
    by a latch, $2d - 23$ for odd $T \ge 3$, and $(7d - 204)/3$ for all $T \ge 3$. One weight
    decides three labels in two steps, or five in three, because the threshold that it meets depends
    on the chain so far. Each weight in between holds one more label.
    """
    yield at_least("the latch", shattered(d, T, latch(d, T).certificate()), d - 1, by="d − 1")
    if T == 1:
        yield at_least("one step", shattered(d, T, one_step(d).certificate()), d + 1, by="d + 1")
        return
    pairs, loss = shattered(d, T, held(PAIRS, d, T).certificate()), 23 if T % 2 else 17
    yield at_least("blocks of two steps", pairs, 2 * d - loss, by="2d − 17, or 2d − 23")
    if T >= 3:
        triples = shattered(d, T, held(TRIPLES, d, T).certificate())
        yield at_least("blocks of three steps", triples, Fraction(7 * d - 204, 3), "(7d − 204)/3")


@claim(
    method="No solver is used. Each count is the formula of a construction.",
    source=f"{QUESTION} For T ≫ d, arXiv 2610.36970 already rules out O(d). We have not found "
    "these bounds in print.",
    caveat="These are the constructions' counts by formula. No certificate is replayed here.",
    proof=CONSTRUCTIONS,
    quick=grid(d=(10**3, 10**4, 10**5), T=LENGTHS),
    full=grid(d=10**6, T=LENGTHS),
    plots=[Plot("T", ["prompts per lag"], log_x=True, log_y=True)],
)
def prompts_per_lag(d: int, T: int) -> Checks:
    r"""The prompts shattered for each lag grow without bound in min(d, T)

    The best of [the constructions](short_chains.md) at each $d$ and $T$, divided by $d$. With
    $M = \min(d, T)$ it is at least $M^{1/3}/125$ and $\sqrt M/(400 \log_2 M)$, which are rounded up
    here. An upper bound $O(d)$ would keep the curves below a constant.
    """
    known = lower_end(stated(d, T))
    yield value("prompts per lag", ratio(known, claimed(d, "the window")))
    yield from beyond_linear(known, d, T)


def gap(rows: Values) -> Iterator[str | tuple[str, bool]]:
    found = {(row["d"], row["T"]): row["VC end to end"] for row in rows}
    exact = max(d for (d, T), bounds in found.items() if bounds.exact and T > 1)
    yield f"For $T > 1$, the bounds meet at no window here past $d = {exact}$."
    factors = {cell: b.upper.value / b.lower.value for cell, b in found.items()}
    (d, T), widest = max(factors.items(), key=lambda item: item[1])
    yield f"They are furthest apart at $d = {d}$, $T = {T}$: by a factor of {widest:,.0f}."


@open_question(
    method=r"For $d \le 4$ a search of all thresholds gives the value. " + methods.RECORDS,
    source="The talk, on iterated linear thresholds: is the bound dT ∧ d² tight?",
    finds=gap,
    caveat="Where the truth lies. No record or construction is replayed here.",
    extend="verify probe vc linear -d 16,64,256 -T 2,8,32 --certificates proofs",
    quick=grid(d=(4, 6, 8, 10, 16, 32, 100, 1000, 10**4, 10**5), T=(1, 2, 3, 8, 32, 1000, 10**5)),
    pivot=("d", "T"),
    plots=[Plot("T", ["VC end to end"], log_x=True, log_y=True, where={"d": (10, 1000, 10**5)})],
)
def threshold_map(d: int, T: int) -> Checks:
    r"""The map of the (d, T) plane: the bounds before any search

    What `verify probe vc linear` starts from, on full prompts. A lower bound comes from
    [a construction](../docs/theory/lower-bounds.md), or from [a record](threshold_records.md) for
    this window or a shorter one. An upper bound comes from counting. Small windows are searched in
    full. The raw data says where each bound comes from.
    """
    yield value("VC end to end", vc(end_to_end(Linear(d), T)) if d <= 4 else stated(d, T))
