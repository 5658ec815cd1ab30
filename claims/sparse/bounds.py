from math import comb

from verify import (
    Checks,
    Plot,
    Sparse,
    at_most,
    claim,
    count,
    cycle,
    end_to_end,
    equal,
    floor_log2,
    grid,
    members,
    searched,
    vc,
)

SOURCE = "The talk, on context length much larger than complexity."
ESSENTIAL = (2, 2, 8, 72, 1536)  # OEIS A000615: threshold functions that depend on all j inputs
LARGEST_WALK = 6  # the d up to which every member is also run from every window


@claim(
    source=f"{SOURCE} The numbers $E_j$ are OEIS A000615.",
    caveat="The formula for every $d$ and $k$.",
    quick=grid(k=(1, 2, 3), d=(3, 4, 5)),
    full=grid(k=(1, 2, 3), d=(6, 7, 8)) + grid(k=4, d=(4, 5)),
    pivot=("k", "d"),
)
def sparse_count(k: int, d: int) -> Checks:
    r"""The number of sparse thresholds is polynomial in the window

    $\mathcal L_{d,k}$ has at most $k$ non-zero weights besides the bias. The talk counts the bias
    too, which gives a subclass. If $E_j$ threshold functions depend on all of $j$ inputs, then

    $$|\mathcal L_{d,k}| = \sum_{j \le k} \binom dj E_j.$$
    """
    predicted = sum(comb(d, j) * ESSENTIAL[j] for j in range(k + 1))
    yield equal("functions", count(end_to_end(Sparse(d, k), 1)), predicted, by="Σ C(d,j)·E_j")


@claim(
    source=SOURCE,
    caveat="The bound for every $d$, $k$ and $T$, or any rate of growth.",
    quick=grid(k=(1, 2), d=(3, 4, 5), T=(2, 4)),
    full=grid(k=(1, 2), d=(3, 4, 5, 6), T=(2, 4, 8)) + grid(k=3, d=(3, 4, 5), T=(2, 4, 8)),
    plots=[Plot("d", ["VC end to end"], panels="T", where={"T": [2, 4]})],
)
def sparse_vc_bound(k: int, d: int, T: int) -> Checks:
    r"""Sparse thresholds have VC dimension O(k² + k log d), for every T

    A member is a choice of $k$ lags and one of at most $2^{k^2 + 1}$ functions of them, so

    $$\mathrm{VC}(\mathcal L_{d,k}^{\mathrm{e2e}(T)}) \le \log_2 \binom dk + k^2 + 1.$$

    This improves the talk's $O(k^2 \log d)$.
    """
    bound, iterated = floor_log2(comb(d, k)) + k * k + 1, vc(end_to_end(Sparse(d, k), T))
    yield at_most("VC end to end", iterated, bound, by="log₂C(d,k) + k² + 1")


@claim(
    source="The talk, on the problem with iterated thresholds: the state space has size $2^d$.",
    caveat="How the longest cycle grows with $d$. The limit itself follows from the definition, so "
    "the values illustrate it and the slack is what they add.",
    quick=grid(k=3, d=(3, 4, 5)),
    full=grid(k=(1, 2, 3), d=(3, 4, 5, 6, 7, 8)),
    plots=[Plot("d", ["longest cycle"], log_y=True)],
)
def memory_limit(k: int, d: int) -> Checks:
    r"""A window of d tokens is all the memory that a threshold has

    A chain depends on the last $d$ tokens of the prompt only, however few weights are not zero.
    So the windows that it passes through repeat, and transient + period $\le 2^d$.
    """
    L = Sparse(d, k)
    yield at_most("longest cycle", cycle(L), 2**d, by="2^d")
    if d > LARGEST_WALK:
        return
    longest = remembered = 0
    for w in members(L):
        successor = {x: (*x[1:], L.next_token(w, x)) for x in L.domain()}
        for x in successor:
            remembered += L.next_token(w, (1, *x)) != L.next_token(w, (-1, *x))
            seen = set()
            while x not in seen:
                seen.add(x)
                x = successor[x]
            longest = max(longest, len(seen))
    every = "every member was run from every window"
    yield at_most("longest transient + period", searched(longest, every), 2**d, by="2^d")
    yield equal("steps that depend on lag d + 1", searched(remembered, every), 0)
