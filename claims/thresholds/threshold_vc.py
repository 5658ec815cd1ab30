from verify import (
    Checks,
    Linear,
    Plot,
    end_to_end,
    full_tier,
    grid,
    open_question,
    recorded,
    value,
    vc,
)

SOURCE = "The talk, on iterated linear thresholds: is the bound tight, or is O(d) possible?"
GUIDES = {"d + 1": lambda d: d + 1, "2d − 2": lambda d: 2 * d - 2}
EVERY_D = {"T": (2, 3, 4, 8, 32)}  # the lengths with a record at every d


@open_question(
    source=SOURCE,
    suggests="Iteration passes $d + 1$ already at $d = 4$. Nothing is monotone in $T$. For "
    r"$2 \le d \le 5$ the value at $T = 2$ is $2d - 2$, "
    "and longer chains give no more, except at $d = 2$.",
    caveat="Any rate of growth. [Larger windows](threshold_records.md) behave differently.",
    extend="verify probe vc linear -d 1..5 -T 1..64 --jobs 2 --certificates proofs",
    quick=grid(d=range(1, 6), T=range(1, 33)),
    pivot=("d", "T"),
    plots=[Plot("T", ["VC end to end"])],
)
def threshold_vc(d: int, T: int) -> Checks:
    r"""Is dT ∧ d² tight end to end? Exact values for d ≤ 5

    The talk bounds $\mathrm{VC}(\mathcal L_d^{\mathrm{e2e}(T)})$ by $O(dT \wedge d^2)$, and asks
    whether it could be $O(d)$. At $T = 1$ it is $d + 1$. Doron-Arad, Mehalel and Mossel
    [prove](quadratic_vc.md) $\Theta(d^2)$ for $T \ge d^2$, by a construction that passes $d + 1$
    only from $d = 144{,}397$. [Short chains](short_chains.md) pass $O(d)$ too. We know of no
    exact values in print for $T > 1$.

    The table is for full prompts. The full tier proves every upper bound, and the quick tier those
    for $d \le 4$.
    """
    proofs = d <= 4 or full_tier()
    yield value("VC end to end", vc(end_to_end(Linear(d), T), proofs=proofs))


@open_question(
    source=SOURCE,
    suggests=r"""At $T = 2$ the pattern $2d - 2$ goes on: exactly at $d = 6$, and as a lower bound
    up to $d = 10$. Longer chains do better, and pass $2d$ by $d = 7$. At $d = 9$ and 10 the search
    often reaches its limit of 20 prompts, so those records say nothing of the trend.""",
    caveat="How far a lower bound is from the true value. Past $d = 6$ the upper bounds come from "
    "counting, and are likely far too large.",
    extend="verify probe vc linear -d 7 -T 2 --timeout 3600 --seed 1 --record reports/records",
    quick=grid(d=6, T=(*range(2, 17), 32)) + grid(d=range(7, 11), **EVERY_D),
    pivot=("T", "d"),
    plots=[
        Plot("d", ["VC end to end"], "lower bound", where=EVERY_D, guides=GUIDES, lower_only=True),
        Plot("d", ["VC end to end"], "lower to upper bound", "T", where=EVERY_D, guides=GUIDES),
    ],
)
def threshold_records(d: int, T: int) -> Checks:
    r"""Is dT ∧ d² tight end to end? The records for d ≥ 6

    Bounds on $\mathrm{VC}(\mathcal L_d^{\mathrm{e2e}(T)})$ on full prompts that take too long to
    compute on every run. They are read from `reports/records`, where each has its command. The
    full tier replays every certificate, but for the largest witnesses and the proofs at $d = 6$.
    Those are [replayed on demand](../docs/certificates.md#recipes), and labelled `recorded`.

    At $d = 6$ all 15,028,134 thresholds are searched. Beyond, the witnesses come from local search.
    The upper bound is then the lesser of [a count of regions](../docs/records.md#past-d--6) and
    $\log_2 |\mathcal L_d|$, with the count from OEIS A000609 for $d \le 9$.
    """
    yield value("VC end to end", recorded("vc", "linear", d=d, T=T))
