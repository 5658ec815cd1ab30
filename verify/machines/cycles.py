"""The longest cycle that any rule of a class runs through, by following every window."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from verify.enumeration.table import members
from verify.enumeration.thresholds import threshold_weights
from verify.runtime.bounds import Evidence, upper_bound
from verify.runtime.updates import Progress, Updates
from verify.trusted.classes.linear import as_linear
from verify.trusted.compiled.kernels import jit
from verify.trusted.concepts import EndToEnd
from verify.trusted.core.errors import check_limit
from verify.trusted.core.finding import certificate
from verify.trusted.iteration import BaseClass

MAX_ENTRIES = 2**34  #: hypotheses × windows for `cycle`
BATCH = 2**20


def cycle_engine(base: BaseClass) -> Updates:
    """Yields a certificate for each longer cycle found, and at last the upper bound."""
    full = base.from_params({key: v for key, v in base.params.items() if key != "prompts"})
    full.check_domain_size()
    windows = full.domain()  # in binary order, the newest token last
    rules: Any = threshold_weights(dense) if (dense := as_linear(full)) else members(full)
    check_limit(len(rules) * len(windows), MAX_ENTRIES, f"the cycles of {base} need", "steps")
    best = 0
    for first, tables in _truth_tables(full, rules):
        yield Progress(f"following the windows of rule {first + 1:,} of {len(rules):,}")
        period, row, start = _longest(tables)
        if period > best:
            best = period
            yield certificate(
                "cycle",
                **EndToEnd(base, 1).describe(),
                value=period,
                hypothesis=np.asarray(rules[first + row]).tolist(),
                window=windows[start],
            )
    yield upper_bound(best, Evidence.SEARCH, f"none of {len(rules):,} rules has a longer cycle")


def _truth_tables(base: BaseClass, rules: Sequence[Any]) -> Iterator[tuple[int, NDArray[np.bool_]]]:
    """Yields batches of truth tables, a row for each rule, with the index of the first rule."""
    windows = base.domain()
    features = np.array([(1, *reversed(window)) for window in windows], dtype=np.float32).T
    for first in range(0, len(rules), size := BATCH // len(windows)):
        batch = rules[first : first + size]
        if "weights" not in base.supports:
            yield first, np.array([[base.next_token(h, x) == 1 for x in windows] for h in batch])
        else:  # the weights are small integers, whose sums floats hold exactly
            yield first, np.array(batch, dtype=np.float32) @ features >= 0


@jit
def _longest(tables: NDArray[np.bool_]) -> tuple[int, int, int]:
    """The longest period, the row that has it, and a window on that cycle."""
    size, best = tables.shape[1], (0, 0, 0)
    visited = np.zeros(size, np.int64)  # the time of the last visit
    time = 0
    for row in range(len(tables)):
        row_began = time
        for start in range(size):
            window, walk_began = start, time
            while visited[window] <= row_began:
                time += 1
                visited[window] = time
                window = (2 * window + tables[row, window]) & (size - 1)
            if visited[window] > walk_began and time + 1 - visited[window] > best[0]:
                best = (time + 1 - visited[window], row, window)
    return best
