"""Each claim on circuits, set splitting and expressive power fails when its subject is broken."""

from dataclasses import replace

import pytest

from claims.hardness import circuits, set_splitting
from claims.hardness.sequences import from_sequence
from claims.sparse import expressiveness as open_sparse
from verify import Linear, members
from verify.circuits.clock import sidon_layout, simulate
from verify.circuits.functions import majority
from verify.claims.checks import Verdict
from verify.hardness.splitting import SetSplitting


def refuted(outcome):
    return [check.label for check in outcome.checks if check.verdict == Verdict.REFUTED]


@pytest.mark.parametrize("params", circuits.circuit_simulation.quick, ids=str)
def test_a_clock_that_is_one_step_late(monkeypatch, params):
    def late(*arguments):
        simulation = simulate(*arguments)
        return replace(simulation, prefix=simulation.prefix[:-1])

    monkeypatch.setattr(circuits, "simulate", late)
    assert "the chain differs" in refuted(circuits.circuit_simulation(**params))


@pytest.mark.parametrize("prefix", ["full", "short"])
def test_gates_that_lie_too_close(monkeypatch, prefix):
    monkeypatch.setattr(circuits, "sidon_layout", lambda c: range(c.inputs, c.inputs + 5))
    outcome = circuits.circuit_simulation(prefix=prefix, n=3, fan_in=3, G=5)
    assert "the chain differs" in refuted(outcome)


def test_a_chain_past_the_bound(monkeypatch):
    monkeypatch.setattr(circuits, "sidon_layout", lambda c: [p + 200 for p in sidon_layout(c)])
    assert refuted(circuits.circuit_simulation(prefix="full", n=3, fan_in=3, G=2)) == ["T"]


def test_a_sequence_with_its_lags_reversed(monkeypatch):
    sequence = circuits.as_sequence
    monkeypatch.setattr(circuits, "as_sequence", lambda c: [(w[0], *w[:0:-1]) for w in sequence(c)])
    assert circuits.circuit_as_sequence(n=3, G=6).failed


def test_a_circuit_that_ignores_the_oldest_lags(monkeypatch):
    read = from_sequence
    monkeypatch.setattr(circuits, "from_sequence", lambda rules, n: read([w[:3] for w in rules], n))
    assert circuits.circuit_as_sequence(n=12, G=2).failed


def test_a_reduction_that_forgets_a_set(monkeypatch):
    examples = SetSplitting.examples
    monkeypatch.setattr(SetSplitting, "examples", lambda problem: examples(problem)[:-4])
    assert set_splitting.set_splitting(sets="triangle").failed


@pytest.mark.parametrize(
    ("method", "broken", "label"),
    [
        ("weights", lambda problem, red: (0,) * (problem.d + 1), "colourings whose weights fit"),
        ("colouring", lambda problem, weights: {1}, "the solver's weights split the sets"),
    ],
)
def test_a_broken_map_between_solutions(monkeypatch, method, broken, label):
    monkeypatch.setattr(SetSplitting, method, broken)
    assert refuted(set_splitting.set_splitting(sets="square")) == [label]


def test_a_function_that_needs_no_prefix(monkeypatch):
    monkeypatch.setattr(open_sparse, "parity", majority)
    assert len(refuted(open_sparse.xor_needs_a_prefix(d=4, k=3, T=4))) == 2


def test_the_values_of_the_open_question():
    outcome = open_sparse.sparse_expressiveness(k=4, d=5)
    values = {check.label: str(check.computed) for check in outcome.checks}
    assert (values["3-bit functions"], values["parity of 3"]) == ("256", "7")
    assert values["parity of 4"] == "[25, ∞]"


def test_one_step_gives_the_threshold_functions(monkeypatch):
    monkeypatch.setattr(open_sparse, "STEPS", 1)
    assert [open_sparse.three_bit_functions(4, members(Linear(k))) for k in (1, 2, 3)] == [
        8,
        32,
        104,
    ]
