import json
from itertools import combinations, product

import pytest

from tests.support import random_class
from verify import Linear, Sparse, check, end_to_end, largest_sets, optimal_sets, shatter
from verify.trusted.classes.matrix import Matrix


def labellings(concepts, prompts, hypotheses):
    return {tuple(int(concepts.label(h, x)) for x in prompts) for h in hypotheses}


def brute_sets(concepts):
    base, found = concepts.base, [()]
    for size in range(1, len(base.rows).bit_length()):
        sets = combinations(base.domain(), size)
        larger = [s for s in sets if len(labellings(concepts, s, base.hypotheses())) == 2**size]
        found = larger or found
    return found


@pytest.mark.parametrize("seed", range(24))
def test_against_every_subset(seed):
    shape = (70, 7) if seed < 4 else (7, 8 if seed < 10 else 90)
    concepts = end_to_end(random_class(seed, 2, *shape), 1)
    expected = brute_sets(concepts)
    assert sorted(tuple(sorted(s)) for s in largest_sets(concepts)) == expected
    assert optimal_sets(concepts) == len(expected)


def test_more_points_than_a_word_holds():
    rows = ("0" * 70, *("0" * i + "1" + "0" * (69 - i) for i in range(70)), "1" + "0" * 68 + "1")
    base = Matrix(rows, tuple((j,) for j in range(70)))
    assert largest_sets(end_to_end(base, 1)) == [((0,), (69,))]


def test_orbits_of_thresholds():
    """At T = 1 the symmetries are those of the cube."""
    sets = largest_sets(concepts := end_to_end(Linear(3), 1))
    moves = product(
        [(0, 1, 2), (1, 2, 0), (2, 0, 1), (0, 2, 1), (1, 0, 2), (2, 1, 0)], Linear(3).domain()
    )
    images = [
        [frozenset(tuple(x[i] * sign[i] for i in order) for x in s) for s in sets]
        for order, sign in moves
    ]
    assert optimal_sets(concepts, "symmetry") == len(set(map(frozenset, zip(*images, strict=True))))


def test_the_one_set_at_d4(verify):
    assert optimal_sets(end_to_end(Linear(4), 2)) == 1
    prompts = " ".join(verify("shatter linear -d 4 -T 2")[1].split()[-6:])
    status, out, _ = verify(f"shatter linear -d 4 -T 2 --set '{prompts}' --json --certificates c")
    assert (status, len(json.loads(out)["labellings"])) == (0, 64)
    assert "at least 6" in verify("check c")[1]


@pytest.mark.parametrize(
    ("base", "engine"),
    [(Linear(3), "auto"), (Linear(3), "milp"), (Linear(3), "sat"), (Sparse(3, 2), "auto")],
    ids=str,
)
def test_a_given_set_has_its_least_weights_and_its_missing_labellings(base, engine):
    concepts, prompts = end_to_end(base, 2), [(1, 1, 1), (1, 1, -1), (1, -1, 1), (-1, 1, 1)]
    least = {}
    for w in sorted(product(range(-2, 3), repeat=4), key=lambda w: -max(map(abs, w))):
        if sum(map(bool, w[1:])) <= base.params.get("k", 3):
            least[labellings(concepts, prompts, [w]).pop()] = max(map(abs, w))
    found = shatter(concepts, prompts, engine=engine)
    assert found.status == "refuted"
    assert set(found.missing) == set(product((0, 1), repeat=4)) - least.keys()
    assert all(labellings(concepts, prompts, [h]) == {b} for b, h in found.hypotheses.items())
    assert found.smallest == (engine != "sat")
    if found.smallest:
        assert {b: max(map(abs, w)) for b, w in found.hypotheses.items()} == least
    assert all(check(proof).upper == 0 for proof in found.certificates.values())


@pytest.mark.parametrize("seed", range(6))
def test_a_given_set_of_any_class(seed):
    concepts = end_to_end(base := random_class(seed, 2, 3, 40), 1)
    present = labellings(concepts, base.domain(), base.hypotheses())
    found = shatter(concepts, base.domain())
    assert set(found.missing) == set(product((0, 1), repeat=3)) - present
    assert found.status == ("holds" if len(present) == 8 else "refuted")


@pytest.mark.parametrize(
    ("rest", "status", "words"),
    [
        ("--set '++ ++'", 2, "twice"),
        ("--set '+++'", 2, "not a prompt"),
        ("--up-to order", 2, "equality or symmetry"),
        ("--set '++ +- -+' --timeout 1e-9", 3, "may shatter"),
        ("--set '-- ++ +- -+'", 1, "2 do not"),
    ],
)
def test_statuses(verify, rest, status, words):
    found, out, err = verify(f"shatter linear -d 2 {rest}")
    assert (found, words in out + err) == (status, True)
