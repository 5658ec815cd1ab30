from verify import Checks, answer, claim, decide, grid
from verify.machines.lemmas import TAPE_CASES, attention_counterexample, tape_counterexample

CAVEAT = "That Z3 is right, since its answers are not replayed, or that the formula is faithful."


@claim(
    source="The talk, on Turing machines as iterated models.",
    caveat=CAVEAT,
    all_sizes="Z3's word",
    quick=grid(case=tuple(TAPE_CASES)),
)
def tape_induction(case: str) -> Checks:
    r"""The iterated model is a tape machine, for every table, input and time

    This is [tape equivalence](tape_equivalence.md) by induction on the number $t$ of tokens. The
    invariant: the machine has the last token's state, its head is at $\mathrm{pos}[t]$, and each
    cell holds the bit last written there, or 0. It holds at the *start*. It is kept by each *input*
    token, and these leave the input on the tape with the head just right of it. It is kept by each
    *step*, whose token is the machine's transition.

    The time is an unknown integer. The table, the input and the history are uninterpreted
    functions. In the control a position sums the states, as in the transcript, and the induction
    must fail.
    """
    yield answer("the case fails", decide(tape_counterexample(case)), False)
    if case != "start":
        yield answer("the control fails", decide(tape_counterexample(case, "state")), True)


@claim(
    source="The talk, on the tape look-up as attention.",
    caveat=CAVEAT,
    all_sizes="Z3's word",
    quick=grid(scale=("L", "L − 1")),
)
def attention_lemma(scale: str) -> Checks:
    r"""Attention picks the last write to the head's cell, for every L

    Take [the key and query](attention_reads_the_tape.md) $(i, q, q^2)$ and $(1, 2Lp, -L)$. For all
    integers $L$, $p$ and $q$, the last token written at $p$ scores more than any other token with
    an index below $L$. If none was written at $p$, the $q$ returned is not $p$, and 0 is read.

    The control has the scale $L - 1$ in place of $L$ in the query, and must fail.
    """
    beaten = decide(attention_counterexample({"L": "L", "L − 1": "(- L 1)"}[scale]))
    yield answer("another token scores as much", beaten, scale != "L")
