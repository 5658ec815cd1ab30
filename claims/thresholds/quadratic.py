from itertools import product

from verify import Checks, claim, equal, grid, replayed, value
from verify.dimensions.constructions.quadratic import Quadratic, sparse_answer


@claim(
    source="Doron-Arad, Mehalel and Mossel, On the VC Dimension of Autoregressive Linear Threshold "
    "Functions (arXiv 2610.36970). It answers the talk's question for long chains.",
    caveat="The construction for every $m$. At these sizes $m^2$ is far below $d + 1$: it passes "
    "$d + 1$ only from $m = 380$, where $d = 144{,}397$. It says nothing about short chains.",
    quick=grid(m=2),
    full=grid(m=3),
)
def quadratic_vc(m: int) -> Checks:
    r"""Long chains give thresholds VC dimension Θ(d²)

    For $m \ge 2$, $d = 378(m + 2) + 1$ and $T = 378(m + 2)(m + 3)$, the class
    $\mathcal L_d^{\mathrm{e2e}(T)}$ shatters $m^2$ prompts. That meets the bound
    $\log_2 |\mathcal L_d| = O(d^2)$.

    Each of $m$ weights holds $m$ labels as the digits of a binary number. A prompt picks one of
    these weights, and the chain reads off one digit. The tokens are 0 and 1, which gives the same
    class as $\pm 1$. Every labelling is run on every prompt, in integers.
    """
    construction = Quadratic(m)
    prompts, realised = construction.prompts(), 0
    for labels in product((False, True), repeat=m * m):
        w = construction.weights(labels)
        realised += labels == tuple(sparse_answer(w, x, construction.T) for x in prompts)
    every = "the weights of each labelling were run on each prompt"
    yield equal("labellings", replayed(realised, every), 2 ** (m * m), by="2^(m²)")
    yield value("d", replayed(construction.d, "the construction"))
    yield value("T", replayed(construction.T, "the construction"))
