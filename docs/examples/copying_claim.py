from pathlib import Path

from verify import claim, count, end_to_end, equal, floor_log2, grid, vc

FAMILY = Path(__file__).with_name("copying.py")


@claim(quick=grid(d=(4, 5), T=(3, 4)), full=grid(d=range(1, 9), T=range(1, 13)))
def copying(d, T):
    """Copying for T steps reads one place of the prompt

    Let $n$ be the number of different remainders of $-T$ modulo $1, \\dots, d$. The rules that copy
    one of the last $d$ tokens have $n$ functions end to end, and VC dimension $\\lfloor \\log_2 n
    \\rfloor$.
    """
    concepts = end_to_end(FAMILY, T, d=d)
    n = len({-T % lag for lag in range(1, d + 1)})
    yield equal("functions", count(concepts), n, by="n")
    yield equal("VC", vc(concepts), floor_log2(n), by="⌊log₂ n⌋")
