from collections.abc import Callable
from typing import Any

from verify import (
    Checks,
    Plot,
    Transformer,
    Turing,
    end_to_end,
    generalisation,
    grid,
    open_question,
    value,
)

CLASSES: dict[str, Callable[[int], Any]] = {
    "threshold": lambda N: Transformer(3, 2, 2, N, attention="no"),
    "transformer": lambda N: Transformer(3, 2, 2, N),
    "turing": lambda N: Turing(2, N),
}


@open_question(
    source="The talk's summary, which names length generalisation among its motives.",
    suggests=r"""Thresholds and machines meet their limits exactly. With attention the length is far
    past the window: in the full tier, up to 10 tokens for $d = 3$. It is the same at $N = 10$ and
    $N = 13$; in a finite class it must stop growing with $N$ at some point.""",
    caveat="What happens past $N$: a value close to $N$ may rise with it. Agreement is on all "
    "prompts of a length, so this is the worst case, and says nothing about a sample.",
    extend="verify probe generalisation transformer -d 2..4 -r 1..3 --trigger 2 -n 12 -T 1,2,4,8",
    quick=grid(base=tuple(CLASSES), N=6, T=(1, 2, 4, 6)),
    full=grid(base=tuple(CLASSES), N=10, T=(1, 2, 4, 6, 8))
    + grid(base="transformer", N=13, T=(1, 2, 4, 6, 8)),
    pivot=("base", "T"),
    plots=[Plot("T", ["length that suffices"], panels="N")],
)
def length_generalisation(base: str, N: int, T: int) -> Checks:
    r"""How long must training prompts be to fix the answers on longer ones?

    The value is the least $n$ such that any two members whose answers after $T$ steps agree on all
    prompts of 1 to $n$ tokens agree on all of 1 to $N$ tokens. Its witness is a pair of members
    that first differ at length $n$.

    A threshold sees $d$ tokens, so $n \le d$. A Turing machine reaches $T - 1$ bits of its input,
    so $n \le \max(1, T - 1)$. Attention reaches the whole prompt, and has neither limit. The
    classes are the minimal transformer with $d = 3$, $r = 2$ and a trigger of 2, the same with no
    attention, and machines with 2 states.
    """
    yield value("length that suffices", generalisation(end_to_end(CLASSES[base](N), T)))
