from collections import Counter
from dataclasses import replace
from itertools import combinations
from typing import Any

from claims import methods
from claims.thresholds.planted import planted_chains, planted_weights
from verify import (
    Bounds,
    Checks,
    Separate,
    Sparse,
    answer,
    at_least,
    call,
    claim,
    equal,
    fit,
    grid,
    members,
    searched,
    show_tokens,
    value,
    worked,
)
from verify.trusted.fitting.sample import Sample

SAMPLES = 40


@claim(
    method=methods.CHAIN_LP + methods.REFUTATION,
    source="The talk, on iterated linear thresholds: CoT learning is easy, by LP satisfiability. "
    "Joshi et al., COLT 2025, prove it.",
    paper="COLT 2025",
    caveat="A polynomial running time. That is a theorem on LPs, and the simplex method lacks it.",
    quick=grid(d=(2, 3), T=(1, 3)) + grid(d=(4, 20), T=5),
    full=grid(d=(4, 5), T=(2, 8)) + grid(d=40, T=20),
)
def cot_learning(d: int, T: int) -> Checks:
    r"""Learning a threshold from chains of thought is one linear program

    Some $w$ writes every chain $Z_i$ exactly when the inequalities
    $z \cdot (w_0 + \sum_l w_l Z_i[t-l]) \ge [z = -1]$ have a solution, where $z = Z_i[t]$ runs over
    the generated tokens. With separate weights for each step, it is one LP for each step.

    The LP fits $10d$ planted chains. Where $\mathcal L_d$ can be listed, it is also set against
    the list on 40 noisy samples. A copy of one chain with a flipped token makes it
    infeasible, with a proof.
    """
    sample = planted_chains(planted_weights(d), T, 10 * d)
    yield equal("chains that the LP's weights miss", fit(sample.base, sample.examples).loss, 0)
    separate = replace(sample, base=Separate(d, T))
    yield equal("chains that separate weights miss", fit(separate.base, separate.examples).loss, 0)
    if d <= 5:
        counts = call(against_the_list, d, T, members(sample.base))
        differing = counts[True, False] + counts[False, True]
        yield equal("samples where LP and list differ", searched(differing, "both were run"), 0)
        yield value("noisy samples with a fit", searched(counts[True, True], "both were run"))
    prompt, chain = sample.chains[0]
    flipped = replace(sample, examples=(*sample.examples, (prompt, (*chain[:-1], -chain[-1]))))
    refuted = fit(flipped.base, flipped.examples)
    yield at_least("chains that any weights miss, after a flip", refuted.loss, 1)
    if (d, T) == (3, 3):
        weights = fit(sample.base, sample.examples).hypothesis
        yield worked(
            f"The LP gives $w = {weights}$, the bias first. Some of its {10 * d} chains:",
            [("prompt", "chain"), *(list(map(show_tokens, pair)) for pair in sample.chains[:4])],
        )


def against_the_list(d: int, T: int, listed: list[Any]) -> Counter[tuple[bool, bool]]:
    """How often the LP and the list of the class find a fit, about half of the time."""
    from verify.fitting.chains import Conflict
    from verify.fitting.learners import learn, losses

    samples = [
        planted_chains(planted_weights(d, seed), T, 2 * d, seed, noise=1 / (2 * d * T))
        for seed in range(SAMPLES)
    ]
    return Counter(
        (not isinstance(learn(sample, "auto"), Conflict), 0 in losses(sample, listed, "chain"))
        for sample in samples
    )


@claim(
    method=methods.CHAIN_LP
    + "As one MILP, CP-SAT chooses lags and integer weights, and Z3 answers where it "
    "finds none. In Benders's decomposition, CaDiCaL chooses the lags, and each "
    "infeasible LP adds a clause. " + methods.REFUTATION,
    source="The talk, on sparse linear thresholds.",
    caveat="That the MILP is quick. Only for constant $k$ is the number of LPs polynomial.",
    quick=grid(d=(6, 10), k=(2, 3)),
    full=grid(d=(12, 16), k=(3, 4)),
)
def sparse_cot_learning(d: int, k: int) -> Checks:
    r"""Learning a sparse threshold from chains is C(d,k) linear programs, or one MILP

    A member of $\mathcal L_{d,k}$ writes the chains exactly when the chains' LP is feasible on one
    of the $\binom dk$ sets of lags. A MILP chooses the set along with the weights.

    The chains are $5d$ of 4 tokens, planted with weights $\pm 1$ on $k$ lags. All the LPs, the
    MILP and its decomposition, which `verify fit` uses by default, find a fit with $k$ lags. With
    $k - 1$ lags there is none, and the decomposition proves it.
    """
    sample = planted_chains(planted_weights(d, k=k), 4, 5 * d)
    enough, fewer = (replace(sample, base=Sparse(d, lags)) for lags in (k, k - 1))
    yield answer("some k lags have a feasible LP", call(some_lags_fit, enough), True)
    yield equal(
        "chains that the MILP misses",
        fit(enough.base, enough.examples, engine="milp", proofs=False).loss,
        0,
    )
    yield equal("chains that the decomposition misses", fit(enough.base, enough.examples).loss, 0)
    yield answer("some k − 1 lags have a feasible LP", call(some_lags_fit, fewer), False)
    yield at_least("chains that any k − 1 lags miss", fit(fewer.base, fewer.examples).loss, 1)


def some_lags_fit(sample: Sample) -> Bounds:
    from verify.fitting.chains import inequalities

    (system,) = inequalities(sample)
    sets = list(combinations(range(1, sample.base.params["d"] + 1), sample.base.params["k"]))
    feasible = any(isinstance(system.solve([0, *lags]), tuple) for lags in sets)
    return searched(feasible, f"exact LPs on the {len(sets)} sets")
