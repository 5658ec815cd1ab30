"""No damage to a prior, a learner, a mistake tree or a cycle proves anything false."""

import json
from fractions import Fraction
from functools import cache

import pytest

from tests.support import damaged
from verify.dimensions.exact.littlestone import littlestone_engine
from verify.machines.cycles import cycle_engine
from verify.risks.minimax import MinimaxLearner
from verify.runtime.bounds import Bounds
from verify.trusted.classes.linear import Linear
from verify.trusted.classes.sparse import Sparse
from verify.trusted.concepts import EndToEnd, read_concepts
from verify.trusted.core.checker import check
from verify.trusted.core.errors import InputError
from verify.trusted.core.finding import Rejected
from verify.trusted.risks.decisions import Task, read_task

TASK = Task(EndToEnd(Linear(2), 2), "cot", (1, 2, 1, 3))
ENGINES = {
    "prior": lambda: MinimaxLearner(TASK).risk(2),
    "learner": lambda: MinimaxLearner(TASK).risk(2),
    "epsilon": lambda: MinimaxLearner(TASK).samples(Fraction(1, 8)),
    "points": lambda: littlestone_engine(EndToEnd(Linear(2), 1)),
    "window": lambda: cycle_engine(Sparse(4, 3)),
}


@cache
def value_of(engine, *arguments):
    """The value that an engine finds, which other tests compare with brute force."""
    steps = list(engine(*arguments))
    uppers = [check(step).upper for step in steps if isinstance(step, dict)]
    uppers += [step.upper.value for step in steps if isinstance(step, Bounds)]
    return min(upper for upper in uppers if upper is not None)


def truth(record):
    if record["kind"] == "cycle":
        return value_of(cycle_engine, read_concepts(record).base)
    if record["kind"] == "mistake_tree":
        return value_of(littlestone_engine, read_concepts(record))
    if "epsilon" in record:
        return value_of(MinimaxLearner(read_task(record)).samples, Fraction(*record["epsilon"]))
    return value_of(MinimaxLearner(read_task(record)).risk, record["m"])


@pytest.mark.parametrize("field", ENGINES)
def test_no_damage_proves_a_false_bound(field):
    last = [step for step in ENGINES[field]() if isinstance(step, dict) and field in step][-1]
    intact = json.loads(json.dumps(last))
    assert truth(intact) in (check(intact).lower, check(intact).upper)
    refused = 0
    for record in damaged(intact):
        try:
            finding = check(record)
        except (Rejected, InputError):
            refused += 1
        else:
            assert finding.lower is None or finding.lower <= truth(record), record
            assert finding.upper is None or finding.upper >= truth(record), record
    assert refused > 20
