"""Engines that settle the VC dimension and the growth function of a tabulated class."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from verify.bounds import Evidence, at_most
from verify.certificates.finding import Certificate, certificate
from verify.models.base import bitset
from verify.models.concepts import Concepts
from verify.models.sauer import floor_log2
from verify.search.table import Table, distinct_rows, pack, tabulate
from verify.search.thresholds import enumeration_certificate
from verify.steps import Step


def search_vc(concepts: Concepts, proofs: bool = False, known: int = 0) -> Iterator[Step]:
    """Bounds on the VC dimension until they meet. `known` is a lower bound certified elsewhere."""
    table = tabulate(concepts)
    yield at_most(floor_log2(len(table)), Evidence.SEARCH, f"it has {len(table):,} functions")
    columns = [bitset(column) for column in table.matrix().T.tolist()]
    value = known
    if not known:
        yield _witness("shattering", concepts, table, ())
    while True:
        found = _node(columns, [(1 << len(table)) - 1], (), list(range(len(columns))), value + 1)
        if isinstance(found, list):
            break
        value += 1
        yield _witness("shattering", concepts, table, found)
    yield at_most(value, Evidence.SEARCH, f"no {value + 1} points are shattered")
    if proofs:
        core = concepts.base.threshold_core()
        listed = enumeration_certificate(core) if core else {}
        complete = {key: listed[key] for key in ("orbits", "walls") if key in listed}
        yield certificate(
            "exhaustion", **concepts.describe(), value=value, **complete, symmetries=[], tree=found
        )


def search_growth(concepts: Concepts, m: int) -> Iterator[Step]:
    """Bounds on the most labellings of m points, until they meet."""
    table = tabulate(concepts)
    most, best = min(len(table), 1 << min(m, 64)), 0
    yield at_most(most, Evidence.SEARCH, f"it has {len(table):,} functions")
    matrix = table.matrix()
    for points in combinations(range(len(table.points)), min(m, len(table.points))):
        if (count := len(distinct_rows(pack(matrix[:, points]))[0])) > best:
            best = count
            yield _witness("labellings", concepts, table, points)
            if best == most:
                break
    yield at_most(best, Evidence.SEARCH, f"no {m} points have more labellings")


def _witness(kind: str, concepts: Concepts, table: Table, points: Sequence[int]) -> Certificate:
    _, first = distinct_rows(pack(table.matrix()[:, np.array(points, dtype=int)]))
    return certificate(
        kind,
        **concepts.describe(),
        points=[table.points[x] for x in points],
        hypotheses=[table.hypothesis(row) for row in first.tolist()],
    )


def _node(
    columns: list[int], cells: list[int], chosen: tuple[int, ...], left: list[int], missing: int
) -> list[Any] | tuple[int, ...]:
    if not missing:
        return chosen
    steps: list[Any] = []
    sizes = [cell.bit_count() for cell in cells]
    order = sorted(range(len(cells)), key=sizes.__getitem__)
    alive = []
    for x in left:
        least = 1 << 62
        for labelling in order:
            yes = (cells[labelling] & columns[x]).bit_count()
            least = min(least, yes, sizes[labelling] - yes)
            if least < 1 << missing - 1:
                steps += [x, 2 * labelling + (yes == least)]
                break
        else:
            alive.append((least, x))
    left = [x for _, x in sorted(alive)]
    while len(left) >= missing:
        x = left.pop(0)
        split = [c & ~columns[x] for c in cells] + [c & columns[x] for c in cells]
        child = _node(columns, split, (*chosen, x), left, missing - 1)
        if isinstance(child, tuple):
            return child
        steps += [x, child]
    return steps
