import numpy as np
import pytest

from verify.enumeration import table as module
from verify.enumeration.table import members, tabulate
from verify.trusted.classes.linear import Linear
from verify.trusted.classes.matrix import Matrix
from verify.trusted.concepts import ChainLoss, EndToEnd, over_all_strings
from verify.trusted.core.errors import TooLarge


def wide(width):
    labels = np.random.default_rng(width).integers(2, size=(40, width))
    rows = ["".join(map(str, row)) for row in labels]
    return EndToEnd(Matrix(rows + rows[:9], [(x,) for x in range(width)]), 1)


CASES = [
    *(EndToEnd(Linear(3, prompts), T) for prompts in ("full", "short") for T in (1, 2, 7, 12)),
    EndToEnd(Linear(3, "short"), module.MAX_STEPPED + 1),
    ChainLoss(Linear(3), 4),
    over_all_strings(Linear(2)),
    *map(wide, (1, 63, 64, 65, 200)),
]


@pytest.mark.parametrize("concepts", CASES, ids=str)
def test_rows_are_the_distinct_functions(concepts):
    table = tabulate(concepts)

    def labels(h):
        return tuple(concepts.label(h, x) for x in table.points)

    rows = list(map(tuple, table.matrix().tolist()))
    assert sorted(rows) == sorted(set(map(labels, members(concepts.base))))
    assert rows == [labels(table.hypothesis(row)) for row in range(len(table))]
    for row, words in zip(rows, table.rows.tolist(), strict=True):
        assert row == tuple(words[j // 64] >> j % 64 & 1 for j in range(len(row)))


def test_counts_are_not_monotone_in_time():
    counts = [len(tabulate(EndToEnd(Linear(3), T))) for T in range(1, 9)]
    assert counts == [104, 46, 39, 47, 44, 32, 63, 37]


def test_a_million_steps_repeat_an_earlier_table():
    period = 840  # of every cycle on 8 windows
    late, early = (tabulate(EndToEnd(Linear(3), T)) for T in (10**6, 10**6 % period + period))
    assert np.array_equal(late.rows, early.rows)


def test_a_table_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr(module, "MAX_ENTRIES", 100)
    with pytest.raises(TooLarge, match="49 hypotheses by 7 points"):
        tabulate(wide(7))
