"""A class as a truth table: one packed row of labels for each of its distinct functions."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from verify.enumeration.batch import Runner
from verify.enumeration.thresholds import threshold_weights
from verify.trusted.classes.linear import Linear, as_linear
from verify.trusted.compiled.exhaustion import threshold_answers
from verify.trusted.compiled.kernels import Words
from verify.trusted.concepts import Concepts, EndToEnd
from verify.trusted.core.errors import check_limit
from verify.trusted.core.finding import Certificate, certificate
from verify.trusted.iteration import MAX_HYPOTHESES, BaseClass, Hypothesis, String

MAX_ENTRIES = 2**30  #: hypotheses × points in the table that the search lists
MAX_STEPPED = 1000  # Longer chains take the compiled checker's kernel, in O(log T) steps.


@dataclass(frozen=True, eq=False)
class Table:
    """Bit j % 64 of word j // 64 of a row is the label of `points[j]`. The rows are distinct."""

    concepts: Concepts
    points: Sequence[String]
    rows: Words
    hypothesis: Callable[[int], Hypothesis] = field(repr=False)  # one for the row of this number

    def __post_init__(self) -> None:
        self.rows.flags.writeable = False  # tables are cached and shared

    def __len__(self) -> int:
        return len(self.rows)

    def matrix(self) -> NDArray[np.bool_]:
        """The labels, by function and point."""
        return unpack(self.rows, len(self.points))

    def witness(self, kind: str, points: Sequence[String], rows: Iterable[int]) -> Certificate:
        """A certificate with some points, and a hypothesis for each of some rows."""
        hypotheses = list(map(self.hypothesis, rows))
        return certificate(kind, **self.concepts.describe(), points=points, hypotheses=hypotheses)


def members(base: BaseClass) -> list[Hypothesis]:
    """Hypotheses with every behaviour of the class."""
    core = base.threshold_core()
    if core is None:
        return base.listed_hypotheses()
    weights = threshold_weights(core)
    check_limit(len(weights), MAX_HYPOTHESES, f"{base} needs a list of", "threshold functions")
    return base.listed_hypotheses(list(map(tuple, weights.tolist())))


@lru_cache(maxsize=2)
def tabulate(concepts: Concepts) -> Table:
    """The distinct functions of any class. The last two tables are kept."""
    base = concepts.base
    if concepts.view == "e2e" and (linear := as_linear(base)):
        return _tabulate_linear(linear, concepts.T)
    base.check_domain_size()
    hypotheses = members(base)
    _check_entries(concepts, len(hypotheses), base.domain_size())
    columns = concepts.columns(hypotheses)
    _check_entries(concepts, len(hypotheses), len(columns))
    rows, first = distinct_rows(_transposed(list(columns.values()), len(hypotheses)))
    return Table(concepts, tuple(columns), rows, lambda row: hypotheses[first[row]])


def word_count(bits: int) -> int:
    return max(1, -(-bits // 64))


def pack(matrix: NDArray[np.bool_]) -> Words:
    """Each row of a Boolean matrix as words, of which there is at least one."""
    packed = np.zeros((len(matrix), 8 * word_count(matrix.shape[1])), dtype=np.uint8)
    packed[:, : -(-matrix.shape[1] // 8)] = np.packbits(matrix, axis=1, bitorder="little")
    return packed.view(np.uint64)


def unpack(rows: Words, width: int) -> NDArray[np.bool_]:
    octets = np.ascontiguousarray(rows).view(np.uint8)
    return np.unpackbits(octets, axis=1, count=width, bitorder="little").view(np.bool_)


def as_flags(members: int, size: int) -> NDArray[np.bool_]:
    """For each of `size` items, whether it is in the bitset."""
    octets = np.frombuffer(members.to_bytes(size // 8 + 1, "little"), np.uint8)
    return np.unpackbits(octets, count=size, bitorder="little").view(np.bool_)


def distinct_rows(rows: Words) -> tuple[Words, NDArray[np.intp]]:
    """The distinct rows, ordered as numbers, and where each of them first appears."""
    order = np.argsort(rows[:, 0]) if rows.shape[1] == 1 else np.lexsort(rows.T)
    ordered = rows[order]
    new = np.ones(len(rows), dtype=bool)
    new[1:] = (ordered[1:] != ordered[:-1]).any(axis=1)
    return ordered[new], np.minimum.reduceat(order, np.flatnonzero(new))


def _check_entries(concepts: Concepts, hypotheses: int, points: int) -> None:
    table = f"{concepts} needs a table of {hypotheses:,} hypotheses by {points:,} points, or"
    check_limit(hypotheses * points, MAX_ENTRIES, table, "entries")


def _transposed(columns: list[int], height: int) -> Words:
    """Packed rows, from the bitset of rows that each column has."""
    rows = np.zeros((height, word_count(len(columns))), dtype=np.uint64)
    for start in range(0, len(columns), 64):
        block = np.array([as_flags(column, height) for column in columns[start : start + 64]])
        rows[:, start // 64] = pack(block.T)[:, 0]
    return rows


def _tabulate_linear(base: Linear, T: int) -> Table:
    """The table of all thresholds on at most 64 prompts."""
    weights, points = threshold_weights(base), tuple(base.domain())
    if T <= MAX_STEPPED:
        answers = Runner(base, T).labellings(weights, np.arange(len(points)))
    else:
        answers = threshold_answers(base, weights, T)
    rows, first = distinct_rows(answers[:, None])
    chosen = weights[first]
    return Table(EndToEnd(base, T), points, rows, lambda row: tuple(chosen[row].tolist()))
