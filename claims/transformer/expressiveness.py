from dataclasses import replace

from verify import (
    Checks,
    Transformer,
    answer,
    count,
    end_to_end,
    grid,
    open_question,
    recall,
    value,
    worked,
)

INPUTS = ("", "1", "k₁", "v₁", "k₂", "v₂", "q")


@open_question(
    source="The talk, on a minimal transformer: what can it represent?",
    suggests=r"""Looking up one bit is cheap. Over the full tier's grid, a window of $d = 1$ is
    enough and $r = 1$ never is. The least $(d, r, T)$, with the least $r$ first, is $(1, 2, 1)$ for
    a trigger of 1, $(1, 2, 2)$ for 2 and 3, and $(1, 3, 2)$ for the talk's 5. So $r$ can be below
    the trigger's length, where the attention's query holds no information and a second step makes
    up for it. Attention does not always add functions: its steps are the same for all weights, so
    it often leaves fewer.""",
    caveat="Anything about other prompt lengths, longer keys or longer runs, or whether "
    r"$\mathrm{PROG}_{S,T}$ lies in the class: one look-up is far from a tape.",
    extend="verify probe recall transformer -d 1..3 -r 1..3 --trigger 1..3 -n 18 -T 1..3",
    quick=grid(trigger=(1, 2), r=(1, 2), d=1, T=(1, 2)),
    full=grid(trigger=(1, 2), r=(1, 2, 3), d=(1, 2), T=(1, 2, 3))
    + grid(trigger=(3, 5), r=(1, 2), d=1, T=(1, 2, 3))
    + grid(trigger=5, r=3, d=1, T=(1, 2)),
    pivot=("r", "T"),
)
def transformer_expressiveness(trigger: int, r: int, d: int, T: int) -> Checks:
    r"""What can the minimal transformer represent?

    The talk asks whether $H_{d,r}$, with $d$ and $r$ polynomial in $S \log T$, runs every program
    of length $S$ and time $T$. That needs memory beyond the window. The smallest test of it is to
    look up a stored key.

    The prompt holds two records (key, value) with different one-bit keys, all before the last $d$
    tokens, and then a query. The answer is the value of the key that equals the query. The solver
    chooses real weights and the layout: each of the $6r + 6$ tokens is a constant, or an input bit
    or its negation, with the records before the query. Without attention no weights can do it,
    since they never see a record. The counts are of end-to-end functions on prompts of 8 tokens.
    """
    H = Transformer(d, r, trigger, n=6 * r + 6)
    found = recall(end_to_end(H, T))
    yield answer("looks up a key", found)
    for attention, label in ("yes", "functions"), ("no", "functions without attention"):
        yield value(label, count(end_to_end(replace(H, n=8, attention=attention), T)))
    if found.lower.certificate:
        weights, layout = found.lower.certificate["witness"]
        prompt = " ".join("−" * (entry < 0) + INPUTS[abs(entry)] for entry in layout)
        yield worked(f"The weights `{list(weights)}` answer on the prompt `{prompt}`.")
