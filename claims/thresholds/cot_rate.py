from fractions import Fraction

from verify import (
    Checks,
    Linear,
    Plot,
    cot_vc,
    end_to_end,
    grid,
    open_question,
    risk,
    samples,
    value,
)

LARGEST_GAME = 3  # the d up to which a minimax error takes seconds


@open_question(
    source="The talk's table for iterated thresholds, in the row for chains.",
    suggests=r"""Neither. Longer chains never raise cot-vc above $d + 2$ here, so the rate
    $dT \wedge d^2$ looks loose. Nor does anything fall as $1/T$: for $d \le 3$ the minimax error
    and $m(1/10)$ drop at first, and are the same at every $T \ge 4$ in the table. The values look
    like $\Theta(d)$.""",
    caveat="Any rate in $d$. The errors are those on uniform prompts, which bound the "
    "distribution-free ones from below only, and cot-vc bounds them from above only.",
    extend="verify probe cot-vc linear -d 1..4 -T 1..32",
    quick=grid(d=(2, 3), T=(1, 2, 4, 8)),
    full=grid(d=(1, 2, 3, 4), T=(1, 2, 3, 4, 8, 16, 32)),
    pivot=("d", "T"),
    plots=[
        Plot("T", ["cot-vc"], log_x=True),
        Plot("T", ["R cot at m=4"], y="minimax error", log_x=True),
    ],
)
def cot_rate(d: int, T: int) -> Checks:
    r"""Is the rate for learning from chains tight? Could it be d/T?

    The talk bounds the samples that $L_d$ needs from chains by
    $\tilde O((dT \wedge d^2)/\varepsilon)$. Since $m$ chains hold $mT$ examples of one threshold,
    it also asks whether $d/(T\varepsilon)$ might be enough.

    The VC dimension of the loss class, cot-vc, is $O(d \log T)$, which already improves the first
    rate. Against the second, a rule has only $2^d$ windows: after $2^d$ steps a chain repeats
    itself and shows nothing new. Below, $R$ is the minimax error and $m(\varepsilon)$ the least
    number of chains that brings it to $\varepsilon$, both on uniform prompts.
    """
    yield value("cot-vc", cot_vc(end_to_end(Linear(d), T)))
    if d <= LARGEST_GAME:
        concepts = end_to_end(Linear(d), T)
        yield value("R cot at m=4", risk(concepts, 4, supervision="cot"))
        yield value("m(1/10)", samples(concepts, Fraction(1, 10), supervision="cot"))
