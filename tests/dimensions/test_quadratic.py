import pytest
from hypothesis import given
from hypothesis import strategies as st

from verify.dimensions.constructions.quadratic import Quadratic, sparse_answer
from verify.trusted.classes.linear import Linear


def dense_answer(w, ones, T):
    """The same rule on ±1 tokens, run step by step as a member of L_d."""
    d = len(w) - 1
    prompt = tuple(1 if position in ones else -1 for position in range(1 - d, 1))
    return Linear(d).chain((2 * w[0] + sum(w[1:]), *w[1:]), prompt, T)[-1] > 0


@given(
    st.integers(-4, -1),
    st.lists(st.integers(-4, 5), min_size=6, max_size=6),
    st.sets(st.integers(-5, 0)),
)
def test_skipping_steps_changes_no_answer(bias, weights, ones):
    for T in range(1, 20):
        w = (bias, *weights)
        assert sparse_answer(w, sorted(ones), T) == dense_answer(w, ones, T)


def test_steps_are_not_skipped_when_zeros_write_a_one():
    with pytest.raises(ValueError, match="negative bias"):
        sparse_answer((0, 1), [], 1)


def test_the_construction_runs_as_a_linear_threshold():
    construction = Quadratic(2)
    assert (construction.d, construction.T) == (1513, 7560)
    w, prompts = construction.weights([False, False, True, False]), construction.prompts()
    assert [dense_answer(w, ones, construction.T) for ones in prompts[2:]] == [True, False]
