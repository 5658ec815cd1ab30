from typing import Any

from verify import (
    Checks,
    Linear,
    Plot,
    call,
    cot_vc,
    end_to_end,
    grid,
    members,
    open_question,
    ratio,
    risk,
    value,
    vc,
    worked,
)

TRIES = 40  # distributions in each climb


@open_question(
    source="The talk's table for iterated thresholds: no statistical advantage over end to end?",
    suggests=r"""Yes, by a small factor. From $T = 2$ on, the best learner errs less with chains
    than with answers, on uniform prompts and on the hardest distributions found. The search finds
    ratios of about 2 and none far above, and the two VC dimensions differ by at most 1.""",
    caveat="Whether the advantage grows with $d$. The search over distributions is local: its "
    "values are exact for the distributions that it finds, and other distributions may give more.",
    extend="verify probe risk linear -d 3 -T 2..8 -m 1..8 --supervision e2e,cot",
    quick=grid(d=2, T=(2, 3, 4, 8), m=4),
    full=grid(d=2, T=(1, 16), m=4) + grid(d=3, T=(2, 3, 4, 8), m=4),
    plots=[
        Plot("T", ["ratio, uniform", "ratio, largest found"], "R e2e / R cot", "d", log_x=True),
        Plot("T", ["R e2e, hardest found", "R cot, hardest found"], "error", "d", log_x=True),
    ],
)
def cot_advantage(d: int, T: int, m: int) -> Checks:
    r"""Do chains beat answers statistically?

    Chains make learning $L_d$ tractable, but the talk gives the same number of samples for both.
    For general classes the gap is real: `rows` has end-to-end VC dimension $DT$, and its loss
    class has $O(D \log T)$. For thresholds, Doron-Arad, Mehalel and Mossel show end-to-end VC
    dimension $\Theta(d^2)$ for $T \ge d^2$, by a construction that needs a very large $d$.

    Below are the minimax errors $R$ after $m$ samples. Beside uniform prompts stand the results of
    three local searches: for the largest $R_\mathrm{e2e} / R_\mathrm{CoT}$, and for the hardest
    distribution under each kind of supervision.
    """
    concepts = end_to_end(Linear(d), T)
    found = call(search, concepts, members(Linear(d)), m)
    yield value("VC end to end", vc(concepts))
    yield value("cot-vc", cot_vc(end_to_end(Linear(d), T)))
    for name, weights in ("uniform", (1,) * 2**d), ("largest found", found["ratio"]):
        e2e, cot = (risk(concepts, m, "minimax", seen, weights) for seen in ("e2e", "cot"))
        yield value(f"ratio, {name}", ratio(e2e, cot))
    for seen in "e2e", "cot":
        yield value(f"R {seen}, hardest found", risk(concepts, m, "minimax", seen, found[seen]))
    prompts = ["".join("+" if token > 0 else "−" for token in x) for x in Linear(d).domain()]
    yield worked(
        f"The weights of the prompts that the searches find at d={d}, T={T}, m={m}.",
        [["largest", *prompts], *([name, *weights] for name, weights in found.items())],
    )


def search(concepts: Any, listed: list[Any], m: int) -> dict[str, tuple[int, ...]]:
    from claims.thresholds.distributions import extreme_distributions

    return extreme_distributions(concepts, listed, m, TRIES)
