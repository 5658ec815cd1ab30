"""A list of weight vectors that gives every threshold function.

Each window is a hyperplane in weight space, and the threshold functions are the regions that
they cut out: raising the bias a little removes all ties. Any two regions are joined by a path
that crosses one hyperplane at a time. So a non-empty list is complete if changing one entry of
a listed table gives either a listed table or one that no weights give.

The certificate lists one region from each orbit of the symmetries of the arrangement.
"""

from collections.abc import Callable
from operator import mul

from verify.certificates.farkas import check_farkas
from verify.certificates.finding import Certificate, Finding, listed, require
from verify.errors import InputError, TooLarge
from verify.models.base import MAX_HYPOTHESES, bitset
from verify.models.concepts import read_concepts
from verify.models.linear import Linear, Weights

MAX_WINDOWS = 64
PUBLISHED = {1: 4, 2: 14, 3: 104, 4: 1882, 5: 94572}  # OEIS A000609, for full prompts


def check(certificate: Certificate) -> Finding:
    base = read_concepts(certificate).base
    if type(base) is not Linear:
        raise InputError(f"an enumeration is of the class linear, not of {base}")
    functions, assumes = threshold_functions(base, certificate)
    size = len(functions)
    proves = f"{base} has exactly {size:,} functions"
    if not assumes and base.prompts == "full" and PUBLISHED.get(base.d) == size:
        proves += ", which agrees with OEIS A000609 and does not assume it"
    return Finding(proves, size, size, assumes)


def threshold_functions(base: Linear, record: Certificate) -> tuple[list[Weights], tuple[str, ...]]:
    """Weights for each function of the class, and what their completeness assumes."""
    if base.domain_size() > MAX_WINDOWS:
        raise TooLarge(f"an enumeration is checked on at most {MAX_WINDOWS} windows")
    windows = [base.features(prompt) for prompt in base.domain()]

    def table_of(w: Weights) -> int:
        totals = [sum(map(mul, w, x)) for x in windows]
        require(0 not in totals, f"the weights {list(w)} lie on a hyperplane, in no region")
        return bitset(total > 0 for total in totals)

    orbits = [base.read_hypothesis(w) for w in listed(record, "orbits")]
    require(len(orbits) > 0, "the enumeration lists no weights")
    functions = _closure(base, orbits, table_of)
    if "walls" not in record:
        published = PUBLISHED.get(base.d) if base.prompts == "full" else None
        require(len(functions) == published, f"{len(functions)} is not the published count")
        return list(functions.values()), (f"{base} has {published:,} functions (OEIS A000609)",)

    walls = listed(record, "walls")
    require(len(walls) == len(orbits), "each orbit needs its walls")
    for number, (w, refutations) in enumerate(zip(orbits, walls, strict=True)):
        table = table_of(w)
        unlisted = [table ^ 1 << i for i in range(len(windows)) if table ^ 1 << i not in functions]
        require(
            isinstance(refutations, list | tuple) and len(refutations) == len(unlisted),
            f"orbit {number} has {len(unlisted)} unlisted neighbours, each needing a refutation",
        )
        for neighbour, combination in zip(unlisted, refutations, strict=True):
            signs = [1 if neighbour >> i & 1 else -1 for i in range(len(windows))]
            margins = [
                (list(enumerate(s * value for value in x)), 1)
                for s, x in zip(signs, windows, strict=True)
            ]
            check_farkas(margins, combination, f"a wall of orbit {number}")
    return list(functions.values()), ()


def _closure(
    base: Linear, orbits: list[Weights], table_of: Callable[[Weights], int]
) -> dict[int, Weights]:
    """Weights by table, closed under maps of weight space that permute the hyperplanes.

    Negating one weight is such a map. On full prompts, so is swapping two, the bias included.
    """
    functions: dict[int, Weights] = {}
    pending, seen = list(orbits), set(orbits)
    while pending:
        w = pending.pop()
        if functions.setdefault(table_of(w), w) is not w:
            continue
        if len(functions) > MAX_HYPOTHESES:
            raise TooLarge(f"an enumeration is checked up to {MAX_HYPOTHESES:,} functions")
        if base.prompts == "full":
            images = {(-w[0], *w[1:]), (w[1], w[0], *w[2:]), (*w[1:], w[0])}
        else:
            images = {(*w[:i], -w[i], *w[i + 1 :]) for i in range(len(w))}
        pending += images - seen
        seen |= images
    return functions
