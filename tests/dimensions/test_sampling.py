from itertools import islice

import pytest

from tests.support import in_this_process
from verify import vc
from verify.dimensions.sampling import engine as sampling
from verify.dimensions.sampling.engine import MAX_D, sample_vc
from verify.runtime.store import Store
from verify.runtime.updates import Progress
from verify.runtime.worker import LocalCores
from verify.trusted.classes.linear import Linear
from verify.trusted.classes.sparse import Sparse
from verify.trusted.concepts import EndToEnd, read_concepts
from verify.trusted.core.errors import InputError, TooLarge
from verify.trusted.dimensions.check_shattering import check


def linear(d, T, prompts="full"):
    return EndToEnd(Linear(d, prompts), T)


def reach(concepts, size, **options):
    """The first certificate of this size, once it and all before it have been replayed."""
    sizes = [0]
    for step in islice(in_this_process(sample_vc(concepts, **options)), 1000):
        if not isinstance(step, Progress):
            assert read_concepts(step) == concepts
            sizes.append(check(step).lower)
            assert sizes[-1] > sizes[-2]
            if sizes[-1] >= size:
                return step
    pytest.fail(f"reached {sizes[-1]} prompts, not {size}")


@pytest.mark.parametrize(
    ("d", "T", "value"), [(1, 1, 2), (3, 3, 3), (4, 2, 6), (5, 2, 8), (6, 2, 10), (9, 1, 10)]
)
def test_reaches_the_exact_values(d, T, value):
    assert len(reach(linear(d, T), value)["points"]) == value


@pytest.mark.parametrize(("d", "prompts"), [(7, "short"), (12, "short"), (MAX_D, "full")])
def test_runs_up_to_its_limit(d, prompts):
    assert len(reach(linear(d, 4, prompts), 6)["points"]) == 6


def sizes(updates):
    return [check(update).lower for update in updates if isinstance(update, dict)]


def test_goes_on_under_new_seeds_without_claiming_more_than_there_is(monkeypatch):
    monkeypatch.setattr(sampling, "PARTS", 2)
    monkeypatch.setattr(sampling, "DESCENTS", 1)
    *updates, split = sample_vc(linear(3, 2))
    assert sizes(updates) == [1, 2, 3, 4]
    results = {number: part() for number, part in enumerate(split.parts)}
    assert results == {0: None, 1: None}
    [following] = split.finish(results)
    assert following.name != split.name
    assert [part.args for part in following.parts] == [(3,), (4,)]


def test_every_seed_goes_on_from_the_set_that_one_found(monkeypatch):
    monkeypatch.setattr(sampling, "FIRST_SETS", 1)
    *before, split = sample_vc(linear(6, 2))
    found = split.parts[5]()
    witness, *_, last = split.finish({5: found})
    assert sizes([witness]) == [sizes(before)[-1] + 1]
    assert witness["points"] == found["points"]
    assert last.name != split.name


def test_seeds_run_on_several_cores_and_are_stored(tmp_path):
    """At d = 7 the first swaps do not reach 12 prompts under the seed 0."""
    *updates, _ = sample_vc(concepts := linear(7, 2))
    assert sizes(updates)[-1] == 11
    lower = []
    settings = {
        "watch": lambda result, _: lower.append(result.bounds.lower.value),
        "cancelled": lambda: 12 in lower,
        "store": Store(tmp_path / "store.sqlite"),
    }
    bounds = vc(concepts, engine="search", executor=LocalCores(2), **settings)
    assert (bounds.lower.value, bounds.lower.evidence) == (12, "witness")


def test_ends_when_nothing_is_left_to_try():
    assert sizes(sample_vc(linear(1, 1))) == [1, 2]
    assert sizes(updates := list(sample_vc(linear(1, 2)))) == [1]
    assert isinstance(updates[-1], Progress)
    assert sizes(sample_vc(linear(7, 2), most=3)) == [1, 2, 3]


def test_the_seed_decides_everything():
    first, again, other = (reach(linear(5, 2), 7, seed=seed) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("d", [4, 5, 8])
@pytest.mark.parametrize(
    ("source", "target"), [("full", "full"), ("full", "short"), ("short", "short")]
)
def test_starts_from_the_largest_certificate(d, source, target):
    start = [reach(linear(4, 2, source), size) for size in (3, 6, 2)]
    first = next(sample_vc(linear(d, 2, target), start=start))
    assert read_concepts(first) == linear(d, 2, target)
    assert check(first).lower == 6


def test_grows_a_start_with_huge_weights():
    small = reach(linear(4, 2), 6)
    huge = small | {"hypotheses": [[v * 10**30 for v in w] for w in small["hypotheses"]]}
    assert len(reach(linear(6, 2), 8, start=[huge])["points"]) == 8


def test_ignores_certificates_that_do_not_lift():
    short = linear(1, 1, "short").describe()
    short |= {"points": [[], [1]], "hypotheses": [[1, 0], [-1, 0], [1, -2], [-1, 2]]}
    assert check(short).lower == 2
    start = [reach(linear(4, 3), 4), reach(linear(6, 1), 4), short]
    assert check(next(sample_vc(linear(5, 1), start=start))).lower == 1


def test_refuses_what_it_cannot_search():
    with pytest.raises(TooLarge, match=f"limit is d = {MAX_D}"):
        next(sample_vc(linear(10**6, 2)))
    with pytest.raises(InputError, match="for the class linear"):
        next(sample_vc(EndToEnd(Sparse(d=8, k=2), 2)))
