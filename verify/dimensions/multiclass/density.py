"""The densest set of labellings on any prompts, by minimum cuts.

On k prompts, labellings that differ at one prompt alone lie on a *line*. A set U that meets L lines
has density k − L/|U|. It passes μ if (k − μ)·|U| − L > 0, and the largest such gain is that of a
closure problem: each labelling earns k − μ, and needs its lines, which cost 1 each.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import combinations
from operator import itemgetter

import numpy as np
from ortools.graph.python.max_flow import SimpleMaxFlow

from verify.listing.chains import label_table
from verify.runtime.bounds import Evidence, upper_bound
from verify.runtime.updates import Progress, Update
from verify.trusted.dimensions.supervision import Supervision


def density_engine(seen: Supervision) -> Iterator[Update]:
    table, best = label_table(seen), Fraction(0)
    labels = [{label: n for n, label in enumerate(column)} for column in table.columns]
    rows = [list(map(dict.__getitem__, labels, row)) for row in table.rows]
    varying = [x for x, column in enumerate(labels) if len(column) > 1]
    for k in range(1, len(varying) + 1):
        yield Progress(f"trying every set of {k} prompts")
        for points in combinations(varying, k):
            on_points = itemgetter(*points, points[0])  # a tuple, also if k is 1
            row_of = {on_points(row)[:k]: number for number, row in enumerate(rows)}
            while denser := _denser(list(row_of), best):
                best, chosen = denser
                parts = [1 << row_of[labelling] for labelling in chosen]
                yield table.witness("multiclass", points, parts) | {"dimension": "density"}
    yield upper_bound(best, Evidence.SEARCH, "a minimum cut on each set of prompts finds no more")


def _denser(
    labellings: Sequence[tuple[int, ...]], best: Fraction
) -> tuple[Fraction, list[tuple[int, ...]]] | None:
    n, k = len(labellings), len(labellings[0])
    if k <= best:
        return None
    node: dict[tuple[int, ...], int] = {}  # of each line, after the labellings
    keys = ([(*u[:i], -1, *u[i + 1 :]) for i in range(k)] for u in labellings)
    lines = np.array([[node.setdefault(key, n + len(node)) for key in own] for own in keys])
    source, sink, (earns, costs) = n + len(node), n + len(node) + 1, (k - best).as_integer_ratio()
    flow = SimpleMaxFlow()
    for tails, heads, capacity in (
        (source, np.arange(n), earns),
        (np.arange(n).repeat(k), lines.ravel(), n * earns + 1),
        (np.arange(n, source), sink, costs),
    ):
        flow.add_arcs_with_capacity(*map(np.array, np.broadcast_arrays(tails, heads, capacity)))
    if flow.solve(source, sink) != flow.OPTIMAL:
        raise OverflowError("the capacities of a cut are too large")
    if not (chosen := sorted(u for u in flow.get_source_side_min_cut() if u < n)):
        return None
    return k - Fraction(len(np.unique(lines[chosen])), len(chosen)), [labellings[u] for u in chosen]
