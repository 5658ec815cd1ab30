"""Each risk against its definition, as a sum over every ordered sample."""

import random
from collections import defaultdict
from fractions import Fraction
from itertools import count, product
from math import prod

import pytest
from ortools.linear_solver import pywraplp

from verify.enumeration.table import members
from verify.risks import minimax as risk
from verify.risks.worst_consistent import WorstLearner
from verify.solvers import minimax as solver
from verify.trusted.classes.linear import Linear
from verify.trusted.classes.random import Random
from verify.trusted.concepts import EndToEnd
from verify.trusted.core.errors import InputError, TooLarge
from verify.trusted.risks import decisions
from verify.trusted.risks.check_risk import check
from verify.trusted.risks.decisions import Task


def seeded(seed, supervision):
    rng = random.Random(seed)
    base = Random(2, rng.randint(1, 7), seed)
    weights = (rng.randint(1, 9), *rng.choices(range(5), k=3)) if seed % 2 else None
    return Task(EndToEnd(base, rng.randint(1, 3)), supervision, weights), rng.randint(0, 3)


def chains(task, rules):
    strings = task.concepts.base.domain()
    for h in rules:
        strings = [(*x, task.concepts.base.next_token(h, x)) for x in strings]
    return strings


def samples(task, m):
    chances = [Fraction(weight, sum(task.weights)) for weight in task.weights]
    for drawn in product(range(len(chances)), repeat=m + 1):
        yield drawn[:-1], drawn[-1], prod(chances[x] for x in drawn)


def seen(task, written, sample):
    return tuple(written[x] if task.supervision == "cot" else written[x][-1] for x in sample)


def plain_program(task, m):
    lp = pywraplp.Solver.CreateSolver("GLOP")
    worst, says_yes = lp.NumVar(0, 1, ""), defaultdict(lambda: lp.NumVar(0, 1, ""))
    for h in members(task.concepts.base):
        written, error = chains(task, [h] * task.concepts.T), 0
        for sample, x, chance in samples(task, m):
            yes = says_yes[sample, seen(task, written, sample), x]
            error += float(chance) * (1 - yes if written[x][-1] == 1 else yes)
        lp.Add(error <= worst)
    lp.Minimize(worst)
    assert lp.Solve() == lp.OPTIMAL
    return worst.solution_value()


def plain_worst(task, separate, m):
    hypotheses, T = members(task.concepts.base), task.concepts.T
    targets = [chains(task, [h] * T) for h in hypotheses]
    choices = [chains(task, hs) for hs in product(hypotheses, repeat=T)] if separate else targets
    errors = []
    for target in targets:
        distance = [
            sum(w for w, a, b in zip(task.weights, target, other, strict=True) if a[-1] != b[-1])
            for other in choices
        ]
        farthest = {
            sample: max(
                far
                for far, other in zip(distance, choices, strict=True)
                if seen(task, other, sample) == seen(task, target, sample)
            )
            for sample in product(range(len(target)), repeat=m)
        }
        errors.append(sum(chance * farthest[sample] for sample, _, chance in samples(task, m)))
    return max(errors) / sum(task.weights)


def certified(steps):
    found = [check(step) for step in steps if isinstance(step, dict)]
    lower = max((f.lower for f in found if f.lower is not None), default=0)
    return lower, min(f.upper for f in found if f.upper is not None)


def minimax(task, m):
    lower, upper = certified(risk.MinimaxLearner(task).risk(m))
    assert lower == upper
    return lower


def worst(task, separate, m):
    (bounds,) = WorstLearner(task, separate).risk(m)
    return bounds.value


@pytest.mark.parametrize("supervision", ["e2e", "cot"])
@pytest.mark.parametrize("seed", range(24))
def test_minimax_agrees_with_the_plain_program(seed, supervision):
    task, m = seeded(seed, supervision)
    assert float(minimax(task, m)) == pytest.approx(plain_program(task, m), abs=1e-7)


@pytest.mark.parametrize(("supervision", "separate"), [("e2e", 0), ("cot", 0), ("cot", 1)])
@pytest.mark.parametrize("seed", range(24))
def test_worst_agrees_with_the_plain_sum(seed, supervision, separate):
    task, m = seeded(seed, supervision)
    assert worst(task, separate, m) == plain_worst(task, separate, m)


@pytest.mark.parametrize("seed", range(12))
def test_samples_are_the_first_m_that_is_enough(seed):
    task, epsilon = seeded(seed, "cot")[0], Fraction(1, 2 + 2 * seed)
    first = next(m for m in count() if minimax(task, m) <= epsilon)
    assert certified(risk.MinimaxLearner(task).samples(epsilon)) == (first, first)
    first = next(m for m in count() if worst(task, True, m) <= epsilon)
    assert list(WorstLearner(task, True).samples(epsilon))[-1].upper.value == first


def test_thresholds_of_two_tokens():
    e2e, cot = (Task(EndToEnd(Linear(2), 2), supervision) for supervision in ("e2e", "cot"))
    assert (minimax(cot, 4), minimax(e2e, 4)) == (Fraction(163, 2560), Fraction(89, 1024))
    errors = worst(cot, False, 4), worst(e2e, False, 4), worst(cot, True, 4)
    assert errors == (Fraction(89, 512), Fraction(207, 1024), Fraction(37, 128))
    assert certified(risk.MinimaxLearner(e2e).samples(Fraction(89, 1024))) == (4, 4)


@pytest.mark.parametrize("seed", range(12))
def test_the_exact_simplex_needs_no_proposal(seed, monkeypatch):
    weights = tuple(random.Random(seed).choices(range(1, 9), k=8)) if seed % 2 else None
    task = Task(EndToEnd(Random(3, 4 + seed, seed), 2), "cot", weights)
    expected = minimax(task, 2)
    monkeypatch.setattr(solver, "_propose", lambda losses: (losses.sizes, losses.widths * 0, []))
    assert minimax(task, 2) == expected


def test_chances_that_floats_cannot_tell_apart():
    task = Task(EndToEnd(Random(3, 12, 5), 2), "cot", tuple(10**i for i in range(0, 16, 2)))
    assert 0 < minimax(task, 40) < minimax(task, 39)


@pytest.mark.parametrize(("limit", "value"), [("EXACT_ROWS", 0), ("EXACT_PIVOTS", 1)])
def test_a_program_past_the_limits_leaves_a_true_interval(limit, value, monkeypatch):
    task = Task(EndToEnd(Linear(2), 2), "cot")
    monkeypatch.setattr(solver, "_propose", lambda losses: (losses.sizes, losses.widths * 0, []))
    monkeypatch.setattr(solver, limit, value)
    lower, upper = certified(risk.MinimaxLearner(task).risk(4))
    assert lower <= Fraction(163, 2560) < upper


@pytest.mark.parametrize("weights", [(1, 2), (0, 0, 0, 0), (1, 1, 1, -1), (1, 1, 1, 0.5), ()])
def test_a_bad_distribution_is_refused(weights):
    with pytest.raises(InputError, match="distribution"):
        Task(EndToEnd(Linear(2), 2), "cot", weights)


def test_refusals(monkeypatch):
    task = Task(EndToEnd(Linear(3), 2), "cot")
    with pytest.raises(TooLarge, match="up to m=1,024"):
        minimax(task, 10**9)
    monkeypatch.setattr(decisions, "MAX_SPACES", 100)
    with pytest.raises(TooLarge, match="version spaces"):
        worst(task, False, 5)
