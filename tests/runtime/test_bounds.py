import operator
from fractions import Fraction
from itertools import combinations_with_replacement, product

import pytest

from verify.claims.checks import Verdict, compare
from verify.errors import Contradiction
from verify.runtime.bounds import Bounds, Evidence, exactly, lower_bound, upper_bound


def interval(low, high):
    return lower_bound(low, Evidence.WITNESS, "") & upper_bound(high, Evidence.SEARCH, "")


def test_bounds_only_tighten_and_keep_the_better_evidence():
    merged = interval(2, 5) & interval(1, 4) & upper_bound(4, Evidence.PROOF, "replayed")
    assert (str(merged), merged.upper.evidence) == ("[2, 4]", Evidence.PROOF)
    assert (merged & upper_bound(4, Evidence.SEARCH, "")).upper.reason == "replayed"


def test_only_exact_bounds_compare_with_numbers():
    two = interval(2, 2)
    assert (two == 2, two != 2, two <= 2, two > 2, int(two)) == (True, False, True, False, 2)
    assert two == exactly(2, Evidence.PROOF, "") != interval(2, 3)
    for comparison in operator.eq, operator.le:
        with pytest.raises(ValueError, match="interval"):
            comparison(interval(2, 3), 2)


def test_bounds_that_cross_are_never_reported():
    with pytest.raises(Contradiction):
        interval(3, 5) & interval(0, 2)


def test_an_interval_has_no_value_and_a_float_is_no_bound():
    assert exactly(Fraction(1, 3), Evidence.SEARCH, "").value == Fraction(1, 3)
    with pytest.raises(ValueError, match="interval"):
        _ = interval(1, 2).value
    with pytest.raises(TypeError, match="float"):
        exactly(0.5, Evidence.SEARCH, "")


@pytest.mark.parametrize("thing", [Bounds(), Bounds().lower, Verdict.HOLDS, Verdict.UNDECIDED])
def test_no_truth_value(thing):
    with pytest.raises(TypeError):
        bool(thing)


@pytest.mark.parametrize(
    ("relation", "holds"), [("≤", int.__le__), ("≥", int.__ge__), ("=", int.__eq__)]
)
def test_a_verdict_is_right_for_every_value_in_the_intervals(relation, holds):
    for (a, b), (c, d) in product(combinations_with_replacement(range(4), 2), repeat=2):
        truths = {holds(x, y) for x in range(a, b + 1) for y in range(c, d + 1)}
        expected = {(True,): "holds", (False,): "refuted"}.get(tuple(truths), "undecided")
        if a == b == c == d and relation != "=":
            expected = "tight"
        assert compare(interval(a, b), relation, interval(c, d)) == expected
