"""The symbolic checker against the definition: every labelling, run token by token."""

from itertools import combinations
from random import Random

import pytest

from tests.support import survivors
from verify.dimensions.constructions.blocks import PAIRS
from verify.dimensions.constructions.lower_bounds import held, latch
from verify.trusted.classes.linear import Linear
from verify.trusted.core.checker import check
from verify.trusted.core.errors import InputError, TooLarge
from verify.trusted.core.finding import Rejected, certificate
from verify.trusted.dimensions import check_affine_shattering as affine


def listing_agrees(found):
    """Whether each set of the points gets +1 from its weights, and the other points −1."""
    d, T, points = found["params"]["d"], found["params"]["T"], found["points"]
    terms = [([], found["base"]), *(([i], v) for i, v in enumerate(found["directions"]))]
    for size in range(len(points) + 1):
        for chosen in map(set, combinations(range(len(points)), size)):
            w = [0] * (d + 1)
            for term, vector in terms + found.get("products", []):
                for lag, weight in vector if chosen.issuperset(term) else ():
                    w[lag] += weight
            if chosen != {i for i, x in enumerate(points) if Linear(d).chain(w, x, T)[-1] > 0}:
                return False
    return True


def accepted(found):
    try:
        return check(found).lower == len(found["points"])
    except Rejected:
        return False


def family(d, T, points, base, directions, **more):
    named = {"class": "linear", "params": {"d": d, "T": T}, "points": points}
    return certificate("affine_shattering", **named, base=base, directions=directions, **more)


def random_family(random):
    d, size = random.randint(1, 4), random.choice((1, 1, 2, 3))

    def vector():
        return [[random.randint(0, d), random.randint(-3, 3)] for _ in range(random.randint(0, 4))]

    points = [random.choices((-1, 1), k=d) for _ in range(size)]
    products = [[random.choices(range(size), k=2), vector()] for _ in range(random.randint(0, 1))]
    directions, T = [vector() for _ in points], random.choice((1, 2, 3, 7, 23, 40))
    return family(d, T, points, vector(), directions, products=products)


def test_random_families():
    random = Random(0)
    verdicts = [
        (accepted(f), listing_agrees(f)) for f in (random_family(random) for _ in range(2000))
    ]
    assert all(ours == listed for ours, listed in verdicts)
    assert 50 < sum(ours for ours, _ in verdicts) < 1950


@pytest.mark.parametrize("built", [latch(5, 9), held(PAIRS, 10, 4)])
def test_families_near_a_valid_one(built):
    random, verdicts = Random(0), set()
    for _ in range(80):
        found = built.certificate()
        vector = random.choice([found["base"], *found["directions"]])
        vector.append([random.randint(0, built.d), random.choice((-8, -1, 1, 8))])
        verdicts.add((accepted(found), listing_agrees(found)))
    assert verdicts == {(False, False), (True, True)}


def test_damage_is_rejected_or_harmless():
    for found, finding in survivors(latch(3, 2).certificate() | {"products": [[[0, 1], [[0, 1]]]]}):
        assert listing_agrees(found)
        assert finding.lower == len(found["points"])


@pytest.mark.parametrize("late", range(6))
def test_cycles_are_skipped_exactly(late):
    """Each token negates the one three before, so the period is 6, and T = 10^15 acts as T = 4."""
    short, long = (family(3, T + late, [[1, -1, 1]], [[3, -1]], [[[0, 2]]]) for T in (4, 10**15))
    assert accepted(long) == listing_agrees(short) == (late % 2 == 1)


def test_a_rejection_names_the_labelling():
    found = latch(4, 2).certificate()
    found["directions"][2] = []
    with pytest.raises(Rejected, match=r"the set \[2\] mislabel point 2"):
        check(found)


def test_limits(monkeypatch):
    majority = family(1, 1, [[1]] * 60, [[0, -30]], [[[0, 1]]] * 60)
    with pytest.raises(TooLarge, match="over 4,096 splits"):
        check(majority)
    monkeypatch.setattr(affine, "MAX_STEPS", 10)
    with pytest.raises(TooLarge, match="over 10 steps"):
        check(latch(20, 99).certificate())


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"class": "sparse", "params": {"d": 3, "k": 1, "T": 2}}, "for the class linear"),
        ({"view": "chain-loss"}, "end to end"),
        ({"base": [[4, 1]]}, "the lag 4 is not between 0 and 3"),
        ({"base": [[-1, 1]]}, "the lag -1"),
        ({"products": [[[0, 2], []]]}, "names a point that is not listed"),
    ],
)
def test_refusals(change, message):
    with pytest.raises(InputError, match=message):
        check(latch(3, 2).certificate() | change)
