from itertools import count

from verify import Checks, Separate, at_most, claim, end_to_end, grid, members, sauer, searched, vc


@claim(
    source="The talk's rate Õ(dT/ε) for separate weights; Joshi et al., COLT 2025, Theorem 41.",
    caveat="The bounds for every $d$ and $T$. At these sizes the bound on the VC dimension is "
    "above the number of prompts, so the count from which it follows is the real test.",
    quick=grid(d=(1, 2), T=(1, 2, 3)) + grid(d=3, T=(1, 2)),
    full=grid(d=(1, 2), T=(4, 5)) + grid(d=3, T=3),
)
def separate_weights(d: int, T: int) -> Checks:
    r"""Separate weights have VC dimension at most about dT log T

    Let step $t$ use its own threshold from $L_d$, whose VC dimension is $D = d + 1$. Once the
    earlier steps are fixed, a step sees only $k$ strings on $k$ prompts. So the tuples
    $(h_1, \dots, h_T)$ write at most $\Phi_D(k)^T$ different sets of chains there, and their
    end-to-end VC dimension is at most the largest $k$ with $2^k \le \Phi_D(k)^T$.
    """
    base = Separate(d, T)
    chains = searched(len(members(base)), "all tuples were listed")
    yield at_most("sets of chains", chains, sauer(d + 1, 2**d) ** T, by="Φ_D(2^d)^T")
    largest = next(k for k in count() if 2**k > sauer(d + 1, k) ** T) - 1
    yield at_most("VC", vc(end_to_end(base, T)), largest, by="the largest k with 2^k ≤ Φ_D(k)^T")
