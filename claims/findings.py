"""The talk's open questions and their answers, which open the report."""

from collections.abc import Callable
from typing import NamedTuple

from verify import Values


class Question(NamedTuple):
    text: str
    answer: str | Callable[[Values], str]  # of the first claim's values, if it quotes any
    standing: str
    in_print: str
    claims: tuple[str, ...]  # the answer is shown only if none of them fails


PROVED, SMALL, OPEN = "proved for all sizes", "exact on small instances", "**still open**"
OURS = "not found"

OPENING = """\
# Learning iterated models: what we found

One rule writes T tokens. A learner sees each last token, the *answer*, or the whole *chain*.
These are the open questions of Nati Srebro's talk. The first five concern a linear threshold on the
last d tokens. Our proofs are written ones, with machine-checked instances."""

CLOSING = """\
![Prompts shattered for each lag, against T](plots/prompts_per_lag-1.svg)

Lower bounds on the VC dimension of answers, divided by d. O(d) would keep them below a constant."""


def largest_exact(rows: Values) -> str:
    d, VC = max(
        (row["d"], row["VC end to end"].value) for row in rows if row["VC end to end"].exact
    )
    return f"Yes for T ≥ d². Shorter chains leave a gap. Exact values reach {VC}, at d = {d}."


def shared_weights(rows: Values) -> str:
    factor = max(row["W separate / W cot"].value for row in rows)
    return f"Yes: the worst learner errs up to {float(factor):.1f} times less."


QUESTIONS = [
    Question(
        "Do O(d) answers suffice?",
        "No. For T ≤ d, the VC dimension is Ω(d·√T / log T).",
        PROVED,
        "only for T ≥ d²",
        ("short_chains", "prompts_per_lag"),
    ),
    Question(
        "Is the bound min(dT, d²) tight?",
        largest_exact,
        f"{OPEN} for shorter chains",
        "for T ≥ d²; values not found",
        ("threshold_records", "threshold_vc", "quadratic_vc"),
    ),
    Question(
        "How many chains are needed?",
        "About d/ε for error ε, whatever T is.",
        PROVED,
        "yes",
        ("cot_rate",),
    ),
    Question(
        "Do chains beat answers?",
        "Yes, by the rows above, once d and T are large.",
        PROVED,
        "only for T ≥ d²",
        ("cot_advantage", "cot_rate", "short_chains"),
    ),
    Question(
        "Does one threshold beat one for each step?",
        shared_weights,
        SMALL,
        OURS,
        ("separate_advantage",),
    ),
    Question(
        "What can k non-zero weights express?",
        "Any S-state Turing machine on a bounded tape, with k = O(S).",
        PROVED,
        "not found with a bound on k",
        ("sparse_runs_machines",),
    ),
    Question(
        "Is constant k enough?",
        "Yes, 8, with the program in the prompt. With it in the weights, no, for polynomial d.",
        PROVED,
        OURS,
        ("eight_weights_are_universal", "constant_k_holds_few_programs"),
    ),
    Question(
        "Can the talk's minimal transformer run programs?",
        "Yes, with a window polylogarithmic in their time.",
        PROVED,
        OURS,
        ("transformer_runs_machines", "transformer_needs_no_tie_rule"),
    ),
    Question(
        "Does a trainable class hold all short programs?",
        "Yes: one linear program learns them from chains.",
        PROVED,
        "with other classes",
        ("machines_are_learned_by_lp", "sparse_runs_machines"),
    ),
    Question(
        "Does learning generalise to longer prompts?",
        "With attention, rules can agree on short prompts and differ on longer ones.",
        f"{SMALL}; {OPEN}",
        OURS,
        ("length_generalisation",),
    ),
    Question(
        "With noise, fit the tokens or the answers?",
        "Each choice does worse on the other's loss.",
        f"{SMALL}; {OPEN}",
        OURS,
        ("non_realizable",),
    ),
]
