import numpy as np
import pytest

from verify.dimensions.sampling import archive as archives
from verify.dimensions.sampling.archive import LARGEST, WIDTH, Archive, random_moves
from verify.enumeration.batch import BATCH, Runner
from verify.trusted.classes.linear import Linear
from verify.trusted.concepts import EndToEnd
from verify.trusted.iteration import bitset

CONCEPTS = EndToEnd(Linear(7), 3)
RUNNER = Runner(CONCEPTS.base, CONCEPTS.T)
CHOSEN = [3, 90, 41, 17, 126, 64]
OTHERS = [x for x in range(128) if x not in CHOSEN]


def answers(weights, prompts):
    return [
        [CONCEPTS.label(tuple(w[:8]), RUNNER.prompts[x]) for x in prompts] for w in weights.tolist()
    ]


def norms(weights):
    return abs(weights.astype(int)).sum(axis=1)


def filled(weights):
    archive = Archive(RUNNER, CHOSEN, OTHERS)
    archive.add(weights)
    return archive


@pytest.fixture
def weights():
    drawn = np.zeros((200, WIDTH), np.int8)
    drawn[:, :8] = np.random.default_rng(0).integers(-LARGEST, LARGEST + 1, (200, 8))
    return drawn


def test_labellings_and_their_smallest_weights(weights):
    archive = filled(weights)
    labellings = np.array([bitset(row) for row in answers(weights, CHOSEN)])
    met, missing = set(labellings), set(range(64)) - set(labellings)
    assert missing
    assert list(archive.met()) == sorted(met)
    assert list(archive.missing()) == sorted(missing)
    near = [a for a in met for b in missing if int(a ^ b).bit_count() == 1]
    assert sorted(archive.near_misses()) == sorted(near)
    assert [bitset(row) for row in answers(archive.smallest(), CHOSEN)] == sorted(met)
    least = [norms(weights[labellings == labelling]).min() for labelling in sorted(met)]
    assert list(norms(archive.smallest())) == least


@pytest.mark.parametrize("dropped", [0, 3, 5, 6])
def test_scores_count_the_missing_labellings_and_survive_a_move(weights, dropped):
    kept = [x for i, x in enumerate(CHOSEN) if i != dropped]
    table = np.array(answers(weights, range(128)))
    expected = [2 ** (len(kept) + 1) - len(np.unique(table[:, [*kept, x]], axis=0)) for x in OTHERS]
    archive = filled(weights)
    assert list(archive.missing_after(dropped)) == expected
    assert list(filled(archive.worth_keeping()).missing_after(dropped)) == expected


@pytest.mark.parametrize("place", [0, 3, 6])
def test_unseen_labellings_are_listed_rarest_first(weights, place):
    archive, kept = filled(weights), 63 & ~(1 << place)
    labellings = np.array([bitset(row) for row in answers(weights, CHOSEN)]) & kept
    rarest = archive.rarest_first(place)
    assert sorted(rarest) == sorted(set(labellings))
    least = [norms(weights[labellings == labelling]).min() for labelling in rarest]
    assert least == sorted(least, reverse=True)
    for other in 0, 70:
        swapped = [*CHOSEN[:place], OTHERS[other], *CHOSEN[place + 1 :]]
        seen = {bitset(row) for row in answers(weights, swapped)}
        extensions = {*rarest, *(rarest | 1 << place)}
        assert sorted(archive.unseen(rarest, place, other)) == sorted(extensions - seen)


def test_walking_finds_labellings_and_shrinking_keeps_them(weights):
    archive, rng = filled(weights), np.random.default_rng(0)
    moves, at_first = random_moves(7, rng), len(archive.met())
    for _ in range(30):
        archive.walk(archive.met(), BATCH, moves, rng)
    met, before = archive.met(), norms(archive.smallest())
    assert len(met) > at_first
    archive.shrink(20 * BATCH, moves, rng)
    after = norms(archive.smallest()[np.isin(archive.met(), met)])
    assert (after <= before).all()
    assert after.sum() < before.sum()
    assert [bitset(row) for row in answers(archive.smallest(), CHOSEN)] == list(archive.met())
    assert not archive.worth_keeping()[:, 8:].any()


def test_what_is_kept_is_bounded(weights, monkeypatch):
    monkeypatch.setattr(archives, "MAX_NOVEL", 10)
    archive = filled(np.tile(weights, (30, 1)))
    assert len(archive.worth_keeping()) == 2 * len(archive.met()) + 10
