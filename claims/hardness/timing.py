"""Three learners, each timed on a planted sample."""

from dataclasses import replace
from time import process_time
from typing import NamedTuple

from claims.thresholds.planted import planted_chains, planted_weights
from verify import Linear
from verify.trusted.classes.linear import Weights
from verify.trusted.fitting.sample import Sample

LP, Z3, LOCAL = "chains-by-LP", "answers-by-Z3", "answers-by-local-search"


class Attempt(NamedTuple):
    seconds: float
    gave_up: bool
    missed: int  # the examples that its weights get wrong, if it found any


def attempt(learner: str, d: int, T: int, seed: int) -> Attempt:
    """Runs a learner on 10d planted examples, and replays its weights on them."""
    sample = planted_chains(planted_weights(d, seed), T, 10 * d, seed)
    if learner != LP:
        sample = replace(sample, examples=tuple(sample.labels))
    learn(learner, sample.only([0]))  # so that imports and compilation are not timed
    start = process_time()
    weights = learn(learner, sample)
    seconds = process_time() - start
    missed = sum(sample.errors(weights, sample.natural_loss)) if weights else 0
    return Attempt(seconds, weights is None, missed)


def learn(learner: str, sample: Sample) -> Weights | None:
    """The learner alone, without the replay and certificates that `fit` would add to its time."""
    from verify.fitting import learners
    from verify.fitting.chains import Conflict
    from verify.fitting.local_search import propose_weights

    if learner == LOCAL:
        return propose_weights(Linear(sample.base.params["d"]), sample.T, sample.labels)
    outcome = learners.learn(sample, "smt" if learner == Z3 else "auto")
    return None if isinstance(outcome, Conflict) else outcome
