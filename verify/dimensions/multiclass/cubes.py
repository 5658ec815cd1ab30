"""One search for the Natarajan, graph and DS dimensions, which all pass to subsets of the prompts.

A *cut* is a prompt with disjoint sets of rows: those of two labels, of one label and the rest, or
of every label. Some cuts leave *parts*: for each choice of one set from each, the rows in them all.
"""

from collections import Counter
from itertools import combinations

from verify.enumeration.chains import label_table
from verify.runtime.bounds import Evidence, upper_bound
from verify.runtime.updates import Progress, Updates
from verify.trusted.core.errors import check_limit
from verify.trusted.core.sauer import floor_log2
from verify.trusted.dimensions.supervision import Supervision

MAX_CUTS = 2**20  #: choices of a prompt and its labels, for `natarajan`, `graph` and `ds`
Cut = tuple[int, tuple[int, ...]]
Parts = dict[tuple[int, ...], int]


def cube_engine(seen: Supervision, dimension: str) -> Updates:
    """Larger and larger sets of prompts as certificates, and then the size that none has."""
    table = label_table(seen)
    everything, most = (1 << len(table)) - 1, floor_log2(len(table))
    yield upper_bound(most, Evidence.SEARCH, f"log₂ of its {len(table):,} functions")
    for size in range(most + 1):
        yield Progress(f"looking for {size} prompts")
        cuts: list[Cut] = []
        for x, column in enumerate(table.columns if size else ()):
            common = [rows for rows in column.values() if rows.bit_count() >> size - 1]
            if dimension == "natarajan":
                cuts += [(x, pair) for pair in combinations(common, 2)]
            elif dimension == "graph":  # of two labels, either one makes the same cut
                cuts += [(x, (rows, everything ^ rows)) for rows in common[len(column) == 2 :]]
            else:
                cuts.append((x, tuple(common)))
            check_limit(len(cuts), MAX_CUTS, f"{seen.concepts} has at least", "choices of labels")
        if not (found := _grow([], {(): everything}, cuts, size, dimension == "ds")):
            yield upper_bound(size - 1, Evidence.SEARCH, f"no {size} prompts are shattered")
            return
        points, parts = found
        yield table.witness("multiclass", points, list(parts.values())) | {"dimension": dimension}


def _grow(
    points: list[int], parts: Parts, cuts: list[Cut], missing: int, peel: bool
) -> tuple[list[int], Parts] | None:
    """A shattered set with `missing` more prompts than `points`, and its parts, or else None."""
    if not missing:
        return points, parts
    live = [(cut, finer) for cut in cuts if (finer := _cut(parts, cut[1], missing - 1, peel))]
    for number, ((x, _), finer) in enumerate(live):
        later = [cut for cut, _ in live[number + 1 :] if cut[0] > x]
        if len({y for y, _ in later}) < missing - 1:
            break
        if found := _grow([*points, x], finer, later, missing - 1, peel):
            return found
    return None


def _cut(parts: Parts, sides: tuple[int, ...], missing: int, peel: bool) -> Parts:
    """Splits each part by the sides of a cut. If a piece has under 2^missing rows, none is left.

    With `peel`, such pieces are just dropped, and then so is each that lacks a neighbour at some
    prompt. What stays is the largest pseudo-cube.
    """
    finer = {}
    for choice, rows in parts.items():
        for number, side in enumerate(sides):
            if (part := rows & side).bit_count() >> missing:
                finer[(*choice, number)] = part
            elif not peel:
                return {}
    size = 0
    while peel and len(finer) not in (0, size):
        size = len(finer)
        for i in range(len(next(iter(finer)))):
            lines = Counter(c[:i] + c[i + 1 :] for c in finer)
            finer = {c: rows for c, rows in finer.items() if lines[c[:i] + c[i + 1 :]] > 1}
    return finer
