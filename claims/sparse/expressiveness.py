from itertools import product
from typing import Any

from verify import (
    Checks,
    Linear,
    Plot,
    Sparse,
    call,
    claim,
    cycle,
    equal,
    grid,
    least_steps,
    members,
    open_question,
    searched,
    show_tokens,
    synthesize,
    value,
    worked,
)
from verify.circuits.functions import addressing, majority, parity
from verify.trusted.circuits.expressiveness import quickest
from verify.trusted.circuits.functions import arity

SOURCE = "The talk, on sparse thresholds: what is their expressive power, and is constant k enough?"
STEPS = 24
FUNCTIONS = {
    "parity of 2": parity(2),
    "parity of 3": parity(3),
    "parity of 4": parity(4),
    "majority of 5": majority(5),
    "addressing of 3": addressing(3),
    "addressing of 6": addressing(6),
}


def three_bit_functions(d: int, core: list[Any]) -> int:
    """How many are computed. Negating all tokens turns f(x) into ¬f(¬x), so one stands for both."""
    count = 0
    for table in map("".join, product("01", repeat=8)):
        dual = table[::-1].translate(str.maketrans("01", "10"))
        if table <= dual and quickest(table, d, core, STEPS):
            count += len({table, dual})
    return count


@open_question(
    source=SOURCE,
    suggests="A wider window and more steps make up for few weights. Three weights compute every "
    "function of 3 bits at $d = 11$, and the majority of 5 at $d = 8$; four need only $d = 5$ for "
    "all of 3 bits, and reach the parity of 4 at $d = 10$. Two weights stall at 82 functions, "
    "without XOR. If a constant $k$ is enough, the data point to 3 or more. (The values "
    "for $d > 6$ are in the full tier.)",
    caveat=r"Anything for $T > 24$ or larger $d$: an entry $[25, \infty]$ is not a proof that the "
    "function is out of reach. Nor how $d$ and $T$ must grow with the number of inputs.",
    extend="verify synthesize parity -n 4 -d 14 -k 3 -T 64",
    quick=grid(k=(2, 3), d=(3, 4, 5, 6)) + grid(k=4, d=(4, 5)),
    full=grid(k=(2, 3), d=range(3, 12)) + grid(k=4, d=range(4, 11)),
    pivot=("k", "d"),
    plots=[Plot("d", ["3-bit functions"]), Plot("d", ["longest cycle"], log_y=True)],
)
def sparse_expressiveness(k: int, d: int) -> Checks:
    r"""What can sparse thresholds express? Is constant k enough?

    $\mathcal L_{d,k}$ *computes* a function of $n$ bits in $T$ steps if some member, after some
    fixed prefix of $d - n$ tokens and then the input, writes the function's value at step $T$.
    At small $d$, [even XOR](xor_needs_a_prefix.md) needs a prefix. With $k$ growing,
    [every circuit](circuit_simulation.md) is computed. For constant $k$ the question is open.

    The tables count the functions of 3 bits, out of 256, that are computed within 24 steps. For
    named functions they give the least $T$, and $[25, \infty]$ if no $T \le 24$ works. Every member
    is tried after every prefix. The longest cycle shows how many of its $2^d$ states a rule uses.
    """
    every = "every member was run after every prefix"
    yield value(
        "3-bit functions", searched(call(three_bit_functions, d, members(Linear(k))), every)
    )
    for name, table in FUNCTIONS.items():
        if arity(table) <= d:
            yield value(name, least_steps(table, d, k, STEPS))
    if d <= 8:
        yield value("longest cycle", cycle(Sparse(d, k)))
    for s in synthesize(parity(2), d, k, STEPS).minimal[:1]:
        prompts = [(*s.prefix, *x) for x in product((-1, 1), repeat=2)]
        rows = [(x, Linear(s.d).chain(s.weights, x, s.T)) for x in prompts]
        yield worked(
            f"After the prefix `{show_tokens(s.prefix)}`, the weights `{list(s.weights)}` write "
            f"the XOR of the last two tokens at step {s.T}.",
            [("prompt", "chain"), *(list(map(show_tokens, row)) for row in rows)],
        )


@claim(
    source=SOURCE,
    caveat="Anything for $T > 40$ or larger $d$.",
    quick=grid(d=4, k=4) + grid(d=8, k=3),
    full=grid(d=5, k=5) + grid(d=8, k=4),
)
def xor_needs_a_prefix(d: int, k: int) -> Checks:
    r"""Small thresholds compute XOR only after a fixed prefix

    No member of $\mathcal L_d$ with $d \le 5$, or of $\mathcal L_{d,4}$ with $d \le 8$, writes the
    XOR of the last two tokens on all prompts at any $T \le 40$. After a fixed prefix,
    $\mathcal L_3$ does at $T = 2$. So a probe of expressive power must choose a prefix.

    An instance covers all smaller $d$ and $k$.
    """
    of_last_two = parity(2) * 2 ** (d - 2)
    (ways,) = synthesize(of_last_two, d, k, 40).answers.values()
    yield equal("ways on all prompts", ways, 0)
    yield equal("least T after a prefix", least_steps(parity(2), 3, 3, 40), 2)
