import random
from operator import mul

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from verify.solvers import lp
from verify.solvers.simplex import Infeasible, solve_inequalities
from verify.trusted.core.farkas import check_farkas


def small_weights(rows, bounds):
    return lp.small_weights(np.array(rows, np.int8), np.array(bounds, np.int8))


def replayed(answer, rows, bounds):
    """Whether the system is feasible, once the answer's evidence has been replayed."""
    if isinstance(answer, Infeasible):
        system = [(list(enumerate(row)), bound) for row, bound in zip(rows, bounds, strict=True)]
        check_farkas(system, list(answer.multipliers.items()), "the answer")
        return False
    assert all(sum(map(mul, row, answer)) >= b for row, b in zip(rows, bounds, strict=True))
    return True


def systems(bounds, entries=3):
    def of_width(width):
        row = st.lists(st.integers(-entries, entries), min_size=width, max_size=width)
        return st.lists(st.tuples(row, bounds), min_size=1, max_size=3 * width)

    return st.integers(1, 15).flatmap(of_width).map(lambda pairs: list(zip(*pairs, strict=True)))


@given(systems(st.integers(0, 1)) | systems(st.integers(0, 1), 127))
def test_small_weights_are_integers_and_exist_when_real_ones_do(system):
    answer = small_weights(*system)
    assert replayed(answer, *system) == replayed(solve_inequalities(*system), *system)
    assert isinstance(answer, Infeasible) or {type(x) for x in answer} == {int}


def planted(width, count, seed):
    rng = np.random.default_rng(seed)
    weights, points = rng.integers(-5, 6, width), rng.choice([-1, 1], (count, width))
    negative = points @ weights < 0
    return weights, np.where(negative[:, None], -points, points).astype(np.int8), negative * 1


def test_enough_rows_give_weights_no_larger_than_the_planted_ones():
    weights, rows, bounds = planted(20, 5000, seed=1)
    found = small_weights(rows, bounds)
    assert replayed(found, rows.tolist(), bounds.tolist())
    assert sum(map(abs, found)) <= 2 * abs(weights).sum() + 1


def test_one_wrong_row_among_many_is_found():
    _, rows, bounds = planted(20, 5000, seed=2)
    rows[77], bounds[77] = -rows[77], 1
    answer = small_weights(rows, bounds)
    assert not replayed(answer, rows.tolist(), bounds.tolist())
    assert 77 in answer.multipliers


def test_exponentially_large_solutions_are_not_taken_for_none():
    width = 130
    rows = [[-1] * i + [1] + [0] * (width - i - 1) for i in range(width)]
    assert small_weights(rows, [1] * width) == tuple(2**i for i in range(width))


def test_a_forced_tie_is_kept():
    rows = [[3, -7, *[0] * 12], [-3, 7, *[0] * 12], [1] * 2 + [0] * 12]
    assert small_weights(rows, [0, 0, 1]) == (7, 3, *[0] * 12)


@pytest.mark.parametrize("point", [None, [1] * 14])
def test_wrong_proposals_change_no_answer(monkeypatch, point):
    monkeypatch.setattr(lp._System, "propose", lambda *_: (point, [0]))
    rng, answers = random.Random(0), set()
    for _ in range(8):
        rows = [[rng.choice((-1, 1)) for _ in range(14)] for _ in range(28)]
        answers.add(replayed(small_weights(rows, [1] * 28), rows, [1] * 28))
    assert answers == {True, False}


@pytest.mark.parametrize("bounds", [[1, -1], [2, 0]])
def test_bounds_other_than_0_and_1_are_refused(bounds):
    with pytest.raises(ValueError, match="negative bound"):
        small_weights([[2], [-2]], bounds)
