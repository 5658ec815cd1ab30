"""A witness without its weights: a seeded walk finds nearly all of them again."""

from typing import cast

import numpy as np

from verify.dimensions.sampling.archive import Archive, packed, random_moves
from verify.enumeration.batch import Runner
from verify.trusted.classes.linear import Linear
from verify.trusted.concepts import read_concepts
from verify.trusted.core.finding import Certificate, certificate

ROUNDS = 6  # from all labellings met, and then as many from the near misses


def recipe_of(witness: Certificate) -> Certificate | None:
    """The witness with only the weights that the walk misses, unless they are too large for it."""
    archive, weights = _retraced(witness, ROUNDS), packed(witness["hypotheses"])
    labellings = archive.runner.labellings(weights, np.array(archive.chosen))
    hints = weights[np.isin(labellings.view(np.int64), archive.missing())]
    archive.add(hints)
    if len(archive.missing()):
        return None
    lags = len(witness["hypotheses"][0])
    kept = {key: field for key, field in witness.items() if key != "hypotheses"}
    return kept | {"kind": "shattering_recipe", "hints": sorted(hints[:, :lags].tolist())}


def recovered(recipe: Certificate) -> Certificate:
    """The witness that a recipe stands for. It lacks some labellings if the recipe is false."""
    archive, concepts = _retraced(recipe, 3 * ROUNDS), read_concepts(recipe)
    weights = archive.smallest()[:, : concepts.base.params["d"] + 1].tolist()
    points = [list(x) for x in recipe["points"]]
    return certificate("shattering", **concepts.describe(), points=points, hypotheses=weights)


def _retraced(found: Certificate, rounds: int) -> Archive:
    """Walks from all labellings met, then for `rounds` rounds from the near misses.

    Hints are written for ROUNDS such rounds. A replay walks longer, so that it can still succeed if
    NumPy's random numbers have changed.
    """
    concepts, rng = read_concepts(found), np.random.default_rng(0)
    runner = Runner(cast(Linear, concepts.base), concepts.T)
    chosen = [runner.number[tuple(x)] for x in found["points"]]
    archive, moves = Archive(runner, chosen, []), random_moves(runner.d, rng)
    archive.add(moves * np.int8(8))
    for number in range(ROUNDS + rounds):
        if len(starts := archive.met() if number < ROUNDS else archive.near_misses()):
            archive.walk(starts, 2 << len(chosen), moves, rng)
        if number == 2 * ROUNDS - 1:
            archive.add(packed(found.get("hints", [])))
    return archive
