from typing import Any

from verify import (
    Bounds,
    Checks,
    Linear,
    Plot,
    at_most,
    claim,
    count,
    end_to_end,
    equal,
    floor_log2,
    grid,
    members,
    sauer,
    searched,
    vc,
)
from verify.trusted.classes.random import Random

SOURCE = "The talk, on bounding the sample complexity: classes of bounded cardinality."
A000609 = (2, 4, 14, 104, 1882, 94572, 15028134, 8378070864, 17561539552946, 144130531453121108)


@claim(
    source=SOURCE,
    caveat="The bound for every class, or the sample complexity that follows from it.",
    quick=grid(base="linear", d=(1, 2, 3), T=(1, 2, 3, 8))
    + grid(base="random", d=3, seed=range(4), T=(1, 2, 3)),
    full=grid(base="linear", d=range(1, 5), T=range(1, 9))
    + grid(base="random", d=4, seed=range(12), T=(1, 2, 3, 5)),
)
def cardinality(base: str, d: int, T: int, seed: int = 0) -> Checks:
    r"""Iteration never adds functions, so the end-to-end VC dimension is at most log₂|H|

    $$|H^{\mathrm{e2e}(T)}| \le |H^{\mathrm{CoT}(T)}| \le |H|, \qquad
    \mathrm{VC}(H^{\mathrm{e2e}(T)}) \le \log_2 |H|.$$

    The classes are the linear thresholds of $d$ tokens, and 32 seeded random rules on $d$ tokens.
    """
    H = Linear(d) if base == "linear" else Random(d, 32, seed)
    size, chains = count(end_to_end(H, 1)), chain_count(H, T)
    yield at_most("end-to-end functions", count(end_to_end(H, T)), chains, by="|H^CoT|")
    yield at_most("chain functions", chains, size, by="|H|")
    yield at_most("VC end to end", vc(end_to_end(H, T)), floor_log2(int(size.value)), by="log₂|H|")


@claim(
    source=f"{SOURCE} The counts are OEIS A000609; the bound is Schläfli's.",
    caveat="The bound for every $d$.",
    quick=grid(d=range(1, 6)),
    full=grid(d=6),
    plots=[Plot("d", ["|L_d|"], log_y=True)],
)
def threshold_count(d: int) -> Checks:
    r"""There are at most 2^(d²+1) linear thresholds, and we list them all

    On full prompts $|\mathcal L_d| \le 2\,\Phi_d(2^d - 1) \le 2^{d^2+1}$, where
    $\Phi_D(N) = \sum_{i \le D} \binom Ni$. Our enumeration uses no published count or weight bound.
    """
    size = count(end_to_end(Linear(d), 1), proofs=d <= 5)
    yield equal("functions listed", size, A000609[d], by="the published count")
    yield at_most("|L_d|", size, 2 * sauer(d, 2**d - 1), by="2Φ_d(2^d − 1)")
    yield at_most("|L_d|", size, 2 ** (d * d + 1), by="2^(d²+1)")


@claim(
    source="The talk, on what one would like to learn: functions describable in S bits.",
    caveat="Anything about what descriptions compute: it only illustrates the count.",
    quick=grid(S=(1, 4, 8)),
    full=grid(S=16),
)
def descriptions(S: int) -> Checks:
    r"""At most 2^(S+1) − 1 functions have a description of at most S bits

    So $\log_2 |\mathrm{DESC}_S| < S + 1$, and the cardinality bound learns the class from $O(S)$
    samples. The same count covers programs of length $S$.
    """
    strings = {""}
    for _ in range(S):
        strings |= {string + bit for string in strings for bit in "01"}
    listed = searched(len(strings), "all bit strings were listed")
    yield equal("descriptions", listed, 2 ** (S + 1) - 1, by="2^(S+1) − 1")


def chain_count(H: Any, T: int) -> Bounds:
    chains = {tuple(H.chain(h, x, T) for x in H.domain()) for h in members(H)}
    return searched(len(chains), "all hypotheses were run on all prompts")
