"""A list of weight vectors that gives every threshold function.

Each window is a hyperplane in weight space, and the threshold functions are the regions that
they cut out: raising the bias a little removes all ties. Any two regions are joined by a path
that crosses one hyperplane at a time. So a non-empty list is complete if changing one entry of
a listed table gives either a listed table or one that no weights give.

Negating a weight permutes the hyperplanes. On full prompts, so does swapping two, the bias
included. The certificate lists one region from each orbit of these symmetries.

A table's Chow vector is the sum of its windows, each times its label. Weights with no ties give
the one table whose Chow vector has the largest inner product with them, so no other table has
that vector. The symmetries act on it as on weights, so what they keep of it names the orbit.
"""

from collections.abc import Iterable, Sequence
from itertools import permutations, product
from operator import mul

from verify.trusted.classes.linear import Linear, Weights, as_linear
from verify.trusted.concepts import Concepts, read_concepts
from verify.trusted.core.errors import InputError, TooLarge
from verify.trusted.core.farkas import check_farkas
from verify.trusted.core.finding import Certificate, Finding, listed, require
from verify.trusted.iteration import MAX_HYPOTHESES, BaseClass, Hypothesis

MAX_WINDOWS = 64  #: windows of an `enumeration` of threshold functions
PUBLISHED = {1: 4, 2: 14, 3: 104, 4: 1882, 5: 94572, 6: 15028134}  # OEIS A000609, full prompts
Vector = tuple[int, ...]


def check(certificate: Certificate) -> Finding:
    concepts = read_concepts(certificate)
    if not (base := as_linear(concepts.base)) or concepts.T != 1:
        raise InputError(f"an enumeration is of the class linear at T=1, not of {concepts}")
    orbits, assumes = complete_orbits(base, certificate)
    size = _function_count(base, orbits)
    proves = f"{base} has exactly {size:,} functions"
    if not assumes and base.prompts == "full" and PUBLISHED[base.d] == size:
        proves += ", which agrees with OEIS A000609 and does not assume it"
    return Finding(proves, size, size, assumes)


def complete_hypotheses(
    base: BaseClass, record: Certificate
) -> tuple[list[Hypothesis], tuple[str, ...]]:
    """Hypotheses with every behaviour of a class, and what their completeness assumes."""
    core = base.threshold_core()
    thresholds, assumes = threshold_functions(core, record) if core else ([], ())
    return base.listed_hypotheses(thresholds), assumes


def complete_table(concepts: Concepts, record: Certificate) -> tuple[list[str], tuple[str, ...]]:
    """Each hypothesis as a row of 0 and 1, and what the completeness of these rows assumes.

    Of points that no hypothesis tells apart, only the first has a column.
    """
    hypotheses, assumes = complete_hypotheses(concepts.base, record)
    columns = dict.fromkeys(concepts.columns(hypotheses).values())
    return transpose(f"{column:0{len(hypotheses)}b}" for column in columns) or [""], assumes


def transpose(rows: Iterable[str]) -> list[str]:
    return ["".join(column) for column in zip(*rows, strict=True)]


def threshold_functions(base: Linear, record: Certificate) -> tuple[list[Weights], tuple[str, ...]]:
    """Weights for each function of the class, and what their completeness assumes."""
    orbits, assumes = complete_orbits(base, record)
    if (size := _function_count(base, orbits)) > MAX_HYPOTHESES:
        raise TooLarge(f"{base} has {size:,} functions; a checker lists at most {MAX_HYPOTHESES:,}")
    functions = {
        tuple(map(mul, signs, moved)): tuple(map(mul, signs, w))
        for orbit in orbits
        for moved, w in reorderings(base, *orbit).items()
        for signs in product((1, -1), repeat=len(w))
    }
    return list(functions.values()), assumes


def orbit_name(base: Linear, chow: Iterable[int]) -> Vector:
    """The canonical form of a Chow vector, which is the same throughout its orbit."""
    return tuple(sorted(map(abs, chow)) if base.prompts == "full" else map(abs, chow))


def complete_orbits(
    base: Linear, record: Certificate
) -> tuple[list[tuple[Vector, Weights]], tuple[str, ...]]:
    """Checks an enumeration. Gives each orbit a Chow vector and weights, and what is assumed."""
    if base.domain_size() > MAX_WINDOWS:
        raise TooLarge(f"an enumeration is checked on at most {MAX_WINDOWS} windows")
    windows = [base.features(prompt) for prompt in base.domain()]
    orbits: dict[Vector, tuple[Vector, Weights]] = {}
    tables: list[list[Vector]] = []
    for w in map(base.read_hypothesis, listed(record, "orbits")):
        totals = [sum(map(mul, w, x)) for x in windows]
        require(0 not in totals, f"orbit {len(tables)} has weights on a hyperplane, in no region")
        signed = [x if total > 0 else _minus(x) for x, total in zip(windows, totals, strict=True)]
        name = orbit_name(base, _chow(signed))
        require(name not in orbits, f"orbit {len(tables)} is listed twice")
        orbits[name] = (_chow(signed), w)
        tables.append(signed)
    require(len(orbits) > 0, "the enumeration lists no weights")
    found = list(orbits.values())
    if "walls" not in record:
        published = PUBLISHED[base.d] if base.prompts == "full" else None
        require(
            _function_count(base, found) == published, "the orbits do not have the published count"
        )
        return found, (f"{base} has {published:,} functions (OEIS A000609)",)

    walls, settled = iter(listed(record, "walls")), set(orbits)
    for number, signed in enumerate(tables):
        for i, x in enumerate(signed):
            neighbour = [*signed[:i], _minus(x), *signed[i + 1 :]]
            if (name := orbit_name(base, _chow(neighbour))) not in settled:
                margins = [(list(enumerate(row)), 1) for row in neighbour]
                check_farkas(margins, next(walls, []), f"the wall at window {i} of orbit {number}")
                settled.add(name)  # a region with this name would have this table in its orbit
    return found, ()


def _function_count(base: Linear, orbits: list[tuple[Vector, Weights]]) -> int:
    return sum(len(reorderings(base, chow, w)) << sum(map(bool, chow)) for chow, w in orbits)


def reorderings(base: Linear, chow: Vector, w: Weights) -> dict[Vector, Weights]:
    """An orbit's weights for each of its Chow vectors that has no negative entry."""
    w = tuple(-weight if entry < 0 else weight for entry, weight in zip(chow, w, strict=True))
    chow = tuple(map(abs, chow))
    if base.prompts != "full":
        return {chow: w}
    return dict(zip(permutations(chow), permutations(w), strict=True))


def _chow(signed: Sequence[Vector]) -> Vector:
    return tuple(map(sum, zip(*signed, strict=True)))


def _minus(x: Vector) -> Vector:
    return tuple(-entry for entry in x)
