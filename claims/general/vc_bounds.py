from collections.abc import Callable
from typing import Any

from verify import (
    Checks,
    Linear,
    Plot,
    at_most,
    claim,
    count,
    end_to_end,
    equal,
    extremal,
    floor_log2,
    grid,
    open_question,
    over_all_strings,
    recorded,
    refutation,
    shatter_limit,
    value,
    vc,
)
from verify.trusted.classes.gray import Gray
from verify.trusted.classes.random import Random
from verify.trusted.classes.rows import Rows

SOURCE = "The talk, on bounding the sample complexity in terms of VC(H)."
CLASSES: dict[str, Callable[[int], Any]] = {
    "rows": lambda T: Rows(2, T),
    "gray": Gray,
    "linear": lambda T: Linear(3),
    "random": lambda T: Random(4, 12, seed=T),
}


@claim(
    source=f"{SOURCE} Joshi et al., COLT 2025, Theorem 33, states $6TD$.",
    caveat="The bound for every class. The talk's Õ hides constants, which are made explicit here.",
    quick=grid(base=tuple(CLASSES), T=(1, 2, 3)),
    full=grid(base=tuple(CLASSES), T=(4, 5)),
    plots=[Plot("T", ["VC end to end"], panels="base")],
)
def general_vc_bound(base: str, T: int) -> Checks:
    r"""Iteration raises the VC dimension by a factor of about T at most

    Let $D = \mathrm{VC}(H)$, and let $s(D, K)$ be one less than the least $m \ge 1$ with
    $2^m > \sum_{i \le D} \binom{mK}{i}$. A hypothesis's answers on $m$ prompts are decided by its
    values on $m(2^T - 1)$ strings, so Sauer's lemma gives

    $$\mathrm{VC}(H^{\mathrm{e2e}(T)}) \le s(D, 2^T - 1) \le D\,(T + \log_2 T + 3).$$

    The classes are `rows` with $D = 2$, `gray`, `linear` with $d = 3$, and 12 random rules on 4
    tokens. Each upper bound is a replayed proof, so none rests on the theorem under test.
    """
    H = CLASSES[base](T)
    D, iterated = int(vc(over_all_strings(H)).value), vc(end_to_end(H, T))
    yield at_most("VC end to end", iterated, shatter_limit(D, 2**T - 1), by="s(D, 2^T − 1)")
    yield at_most("VC end to end", iterated, D * (T + 3) + floor_log2(T**D), by="D(T + log₂T + 3)")


@claim(
    source="The talk's theorem on iterated linear thresholds.",
    caveat="The bound for every $d$ and $T$, or whether it is tight, which is an open question.",
    quick=grid(prompts="full", d=range(1, 5), T=(1, 2, 3, 4))
    + grid(prompts="short", d=range(1, 4), T=(1, 2, 3, 4)),
    full=grid(prompts="full", d=5, T=(1, 2, 3)) + grid(prompts="short", d=4, T=(1, 2, 3)),
    plots=[Plot("T", ["VC end to end"], panels="d", where={"prompts": ["full"]})],
)
def threshold_vc_bound(prompts: str, d: int, T: int) -> Checks:
    r"""Iterated linear thresholds have VC dimension O(dT ∧ d²)

    $$\mathrm{VC}(\mathcal L_d^{\mathrm{e2e}(T)}) \le
    \min\bigl(s(d + 1, 2^T - 1),\ \log_2 |\mathcal L_d|\bigr).$$

    The first term is $\tilde O(dT)$ by the general bound, and the second is $O(d^2)$.
    """
    L = Linear(d, prompts)
    iterated, size = vc(end_to_end(L, T)), int(count(end_to_end(L, 1)).value)
    yield at_most("VC end to end", iterated, shatter_limit(d + 1, 2**T - 1), by="s(d+1, 2^T − 1)")
    yield at_most("VC end to end", iterated, floor_log2(size), by="log₂|L_d|")


@refutation(
    source=f"{SOURCE} The talk writes Õ, so it does not claim this reading.",
    correction=r"$\mathrm{VC}(H^{\mathrm{e2e}(T)}) \le s(D, 2^T - 1)$, which this class meets.",
    caveat="That $s(1, 2^T - 1)$ is met for every $T$.",
    quick=grid(T=(2, 3, 4)),
    full=grid(T=5),
    plots=[Plot("T", ["VC end to end"])],
)
def constant_free_bound(T: int) -> Checks:
    r"""Without its hidden factor, the bound T·VC(H) is false

    The reading under test is $\mathrm{VC}(H^{\mathrm{e2e}(T)}) \le T \cdot \mathrm{VC}(H)$.

    The counterexample is the class `gray`. Take a Hamiltonian path of the $m$-cube that flips no
    coordinate more than $2^T - 1$ times. Hypothesis $a$ answers prompt $i$ by writing, in $T$ bits,
    how often the first $a$ moves flip coordinate $i$. The last digit is that coordinate, so
    the $m$ prompts are shattered. Each digit is a threshold on $a$, so $\mathrm{VC}(H) = 1$.
    """
    D = int(vc(over_all_strings(Gray(T))).value)
    yield at_most("VC end to end", vc(end_to_end(Gray(T), T)), T * D, by="T·VC(H)")


@claim(
    source=SOURCE,
    caveat="The value for other $D$ and $T$.",
    quick=[*grid(D=(1, 2), T=1), *grid(D=1, T=2)],
    full=grid(D=3, T=1),
)
def extremal_classes(D: int, T: int) -> Checks:
    r"""Over all classes of VC dimension 1, two steps shatter at most 3 prompts, and 3 is reached

    Let $\mathrm{extremal}(D, T)$ be the largest $\mathrm{VC}(H^{\mathrm{e2e}(T)})$ over all classes
    with $\mathrm{VC}(H) \le D$. A SAT solver chooses the class: one hypothesis for each labelling
    of $m$ prompts, and a missing pattern for every $D + 1$ strings. On these instances the value
    is the bound $s(D, 2^T - 1)$.
    """
    most = extremal(D, T, engine="sat")
    yield equal("extremal(D, T)", most, shatter_limit(D, 2**T - 1), by="s(D, 2^T − 1)")


@open_question(
    source=SOURCE,
    suggests="The bound is at most 1 too large at $D = T = 2$, where $TD$ is only 4.",
    caveat="Whether 8 is reached at $D = T = 2$.",
    extend="verify probe extremal -D 2 -T 2 --timeout 100000 --record reports/records",
    quick=grid(D=2, T=2),
)
def extremal_record(D: int, T: int) -> Checks:
    r"""Is the bound s(D, 2^T − 1) reached beyond D = 1?

    The lower bound is a recorded class, which a SAT solver found among those that a rotation of
    the prompts maps to themselves. The full tier replays it.
    """
    yield value("extremal(D, T)", recorded("extremal", D=D, T=T))
