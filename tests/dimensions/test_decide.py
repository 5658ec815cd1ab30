"""The decision of labellings, and the race of swaps, against the list of all thresholds."""

import numpy as np
import pytest

from verify.dimensions.sampling import race
from verify.dimensions.sampling.archive import Archive, packed
from verify.dimensions.sampling.decide import Decider, rounded
from verify.dimensions.sampling.race import Swap, best_swap
from verify.enumeration.batch import Runner
from verify.enumeration.table import tabulate
from verify.trusted.classes.linear import Linear
from verify.trusted.concepts import EndToEnd


def labellings(base, T, chosen):
    matrix = tabulate(EndToEnd(base, T)).matrix()
    return np.unique(matrix[:, chosen] @ (1 << np.arange(len(chosen))))


@pytest.mark.parametrize("base", [Linear(2), Linear(4), Linear(5), Linear(3, "short")], ids=str)
@pytest.mark.parametrize("T", [1, 2, 3, 4])
def test_finds_weights_for_just_the_labellings_that_thresholds_give(base, T):
    runner, random = Runner(base, T), np.random.default_rng(T)
    decider = Decider(runner)
    for size in base.d + 2, base.d + 4, base.d + 3:
        chosen = random.permutation(len(runner.prompts))[:size].tolist()
        points = decider.weights_for(chosen, np.arange(1 << len(chosen)))
        archive = Archive(runner, chosen, [])
        archive.add(rounded(points))
        assert len(points) == len(archive.met())
        assert np.array_equal(archive.met(), labellings(base, T, chosen))


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("places", [range(7), [7]])
def test_a_race_with_whole_batches_picks_the_best_swap(seed, places, monkeypatch):
    monkeypatch.setattr(race, "FIRST_BATCH", 2**7)
    base, prompts = Linear(4), np.random.default_rng(seed).permutation(16).tolist()
    runner, chosen, others = Runner(base, 2), prompts[:7], prompts[7:]
    archive, decider = Archive(runner, chosen, others), Decider(runner)
    archive.add(packed([[1]]))
    archive.add(rounded(decider.weights_for(chosen, archive.missing())))
    counts = {
        Swap(place, other): len(labellings(base, 2, [*chosen[:place], x, *chosen[place + 1 :]]))
        for place in places
        for other, x in enumerate(others)
    }
    assert counts[best_swap(archive, decider, list(counts))] == max(counts.values())
