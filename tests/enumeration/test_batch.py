import numpy as np
import pytest

from verify.enumeration.batch import BATCH, Runner
from verify.trusted.classes.linear import Linear
from verify.trusted.concepts import EndToEnd


@pytest.mark.parametrize("prompts", ["full", "short"])
@pytest.mark.parametrize(("d", "T"), [(1, 1), (1, 4), (3, 2), (4, 7), (7, 3), (14, 2)])
@pytest.mark.parametrize("largest", [2, 127])
def test_rows_agree_with_the_definition(d, T, prompts, largest):
    rng, concepts = np.random.default_rng(d), EndToEnd(Linear(d, prompts), T)
    runner = Runner(concepts.base, T)
    weights = rng.integers(-largest, largest + 1, (BATCH - 3, d + 1)).astype(np.int8)
    weights[0], weights[-1] = largest, -largest
    watched = rng.permutation(len(runner.prompts))[:100]
    rows = runner.rows(weights, watched)
    for k in [*range(0, len(weights), 67), len(weights) - 1]:
        found = [bool(int(rows[j // 64, k]) >> j % 64 & 1) for j in range(len(watched))]
        w = tuple(weights[k].tolist())
        assert found == [concepts.label(w, runner.prompts[x]) for x in watched]
