"""The densest set of labellings on any prompts, by minimum cuts.

On k prompts, labellings that differ at one prompt alone lie on a *line*. A set U that meets L lines
has density k − L/|U|. It passes μ if (k − μ)·|U| − L > 0, and the largest such gain is that of a
closure problem: each labelling earns k − μ, and needs its lines, which cost 1 each.

Lines are known by hashes. A collision could only raise the upper bound, and leave an interval.
"""

from fractions import Fraction
from itertools import combinations, count

import numpy as np
from numpy.typing import NDArray
from ortools.graph.python.max_flow import SimpleMaxFlow

from verify.enumeration.chains import label_table
from verify.runtime.bounds import Evidence, upper_bound
from verify.runtime.updates import Progress, Updates
from verify.trusted.dimensions.supervision import Supervision

Numbers = NDArray[np.intp]


def density_engine(seen: Supervision) -> Updates:
    """Denser and denser sets as certificates, and then the density that none passes."""
    table, best, random = label_table(seen), Fraction(0), np.random.default_rng(0)
    labels = [{label: n for n, label in enumerate(column)} for column in table.columns]
    columns = [[number[row[x]] for row in table.rows] for x, number in enumerate(labels)]
    hashes = np.array([random.integers(2**63, size=max(c) + 1)[c] for c in columns]).T
    varying = [x for x, column in enumerate(labels) if len(column) > 1]
    for k in range(1, len(varying) + 1):
        yield Progress(f"trying every set of {k} prompts")
        for points in combinations(varying, k):
            row_of = dict(zip(zip(*(columns[x] for x in points), strict=True), count()))
            rows = np.array(list(row_of.values()))
            terms = hashes[:, points][rows]
            lines = np.unique(terms.sum(axis=1, keepdims=True) - terms, return_inverse=True)[1]
            lines = lines.reshape(terms.shape)
            while len(chosen := _denser(lines, best)):
                best = k - Fraction(len(np.unique(lines[chosen])), len(chosen))
                parts = [1 << row for row in rows[chosen].tolist()]
                yield table.witness("multiclass", points, parts) | {"dimension": "density"}
    yield upper_bound(best, Evidence.SEARCH, "a minimum cut on each set of prompts finds no more")


def _denser(lines: Numbers, best: Fraction) -> Numbers:
    """Given the lines of each labelling, some whose density passes `best`, if there are any.

    In a densest set, each has neighbours on as many lines as the density. Others are peeled first.
    """
    kept, k = np.arange(len(lines)), lines.shape[1]
    while not (enough := (np.bincount(lines.ravel())[lines] > 1).sum(axis=1) > int(best)).all():
        kept, lines = kept[enough], lines[enough]
    if not (n := len(kept)):
        return kept
    shared = np.bincount(lines.ravel())[lines] > 1  # a line of its own is paid for at once
    (earns, costs), source, sink = (k - best).as_integer_ratio(), n, n + 1
    flow, nodes = SimpleMaxFlow(), lines[shared] + n + 2
    for tails, heads, capacity in (
        (source, np.arange(n), earns - costs * (~shared).sum(axis=1)),
        (np.nonzero(shared)[0], nodes, n * earns + 1),
        (np.unique(nodes), sink, costs),
    ):
        flow.add_arcs_with_capacity(*map(np.array, np.broadcast_arrays(tails, heads, capacity)))
    if flow.solve(source, sink) != flow.OPTIMAL:
        raise OverflowError("the capacities of a cut are too large")
    return kept[sorted(u for u in flow.get_source_side_min_cut() if u < n)]
