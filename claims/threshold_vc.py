from verify.claims import Checks, Plot, grid, open_question, value
from verify.measures.vc import vc
from verify.models.concepts import end_to_end
from verify.models.linear import Linear


@open_question(
    source="The talk, on iterated linear thresholds: is the bound tight, or is O(d) possible?",
    suggests="Iteration passes $d + 1$ already at $d = 4$. Nothing is monotone in $T$.",
    caveat="Any rate of growth.",
    extend="verify probe vc linear -d 1..5 -T 1..64 --jobs 2 --store results.sqlite",
    quick=grid(d=range(1, 6), T=range(1, 33)),
    pivot=("d", "T"),
    plots=[Plot("T", ["VC end to end"])],
)
def threshold_vc(d: int, T: int) -> Checks:
    r"""Is dT ∧ d² tight end to end? Exact values for d ≤ 5

    The table gives $\mathrm{VC}(\mathcal L_d^{\mathrm{e2e}(T)})$ on full prompts.
    """
    yield value("VC end to end", vc(end_to_end(Linear(d), T), proofs=d <= 4))
