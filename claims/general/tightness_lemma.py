from verify import Checks, answer, claim, decide, grid
from verify.dimensions.constructions.rows import ROWS_CASES, rows_counterexample

CONTROLS = {
    "recites": {"recital": "(- T 2)"},
    "answers": {"recital": "T"},
    "one string a row": {"checked": "false"},
    "never two": {"checked": "true"},
}


@claim(
    source="The talk, on bounding the sample complexity: the bound T·VC(H) is tight.",
    caveat="That Z3 is right, since its answers are not replayed, or that the formula is faithful.",
    all_sizes="Z3's word",
    quick=grid(case=tuple(ROWS_CASES)),
)
def tightness_lemma(case: str) -> Checks:
    r"""Iteration multiplies the VC dimension by T, for every D and T

    This is [the class `rows`](tightness.md), with $T$ an unknown integer and a row an unknown
    array. By induction the chain *recites* the first $T - 1$ bits of the row. It then *answers*
    with the prompt's entry, so all $DT$ prompts are shattered. The rule shatters *one string a
    row*, and *never two*. Each string depends on one row at most, so $\mathrm{VC}(H) = D$.

    Each case has a control that must fail: a rule that recites one bit too few, or one too many, or
    that accepts no recital, or every recital.
    """
    yield answer("the case fails", decide(rows_counterexample(case)), False)
    yield answer("the control fails", decide(rows_counterexample(case, **CONTROLS[case])), True)
