"""`vc` of thresholds at any d and T."""

import json
import re
from itertools import product
from random import Random

import pytest

from claims.thresholds import residues
from verify import Evidence, InputError, Linear, Sparse, Turing, cot_vc, end_to_end, probe, vc
from verify.dimensions import known
from verify.dimensions.constructions.lower_bounds import latch
from verify.dimensions.vc import VC, counting_bounds, estimated_bounds, stated
from verify.errors import Contradiction
from verify.runtime.bounds import Bounds
from verify.runtime.quantity import Job
from verify.runtime.records import shipped_records
from verify.trusted.classes import lanes
from verify.trusted.core.sauer import shatter_limit

HUGE = 10**12


def found(d, T, prompts="full"):
    """The updates of the head start."""
    cell = VC(end_to_end(Linear(d, prompts), T))
    return [u for u in known.head_start(cell, d, cell.theorems()) if isinstance(u, Bounds)]


def test_a_large_window_gets_a_witness_and_stops():
    (result,) = probe("vc", "linear", d=60, T=HUGE)
    assert (result.bounds.lower.value, result.bounds.lower.evidence) == (104, Evidence.WITNESS)
    assert result.bounds.lower.reason.startswith("blocks of 2 steps")
    assert result.stopped is None


def test_what_is_too_large_to_replay_is_a_theorem():
    lower = vc(end_to_end(Linear(10**4), 301)).lower
    assert (lower.evidence, lower.certificate) == (Evidence.THEOREM, None)
    assert lower.value >= 23040


def test_one_step_is_exact_with_a_witness():
    bounds = vc(end_to_end(Linear(30, "short"), 1))
    assert (bounds.value, bounds.lower.evidence) == (31, Evidence.WITNESS)


def test_a_bound_comes_before_its_replay_which_may_be_stopped():
    first = next(VC(end_to_end(Linear(50), 1)).updates(Job(known=stated(50, 1))))
    assert (first.lower.value, first.lower.evidence) == (51, Evidence.THEOREM)


def test_a_record_is_a_witness_only_once_replayed():
    stated, replayed, upper = found(6, 2)
    assert (stated.lower.evidence, replayed.lower.evidence) == (Evidence.RECORDED, Evidence.WITNESS)
    assert replayed.lower.value == upper.upper.value == 10
    assert found(6, 2, "short")[-1].upper.trivial


def test_a_record_is_lifted_to_a_longer_window(monkeypatch):
    monkeypatch.setattr(known, "MAX_RECORDED_D", 6)
    lower = found(9, 2)[1].lower
    assert (lower.value, lower.certificate["params"]["d"]) == (10, 9)
    assert lower.reason.startswith("a shipped record, for d = 6")


def test_a_damaged_record_is_a_contradiction(monkeypatch):
    record = shipped_records().certificate(VC(end_to_end(Linear(6), 2)), "lower")
    damaged = record | {"points": [record["points"][1], *record["points"][1:]]}
    monkeypatch.setattr(known, "recorded_witness", lambda cell, more: damaged)
    with pytest.raises(Contradiction, match="a shipped record, for d = 6"):
        found(6, 2)


def test_other_engines_use_no_records(monkeypatch):
    monkeypatch.setattr(VC, "search", lambda self, job: iter([job.known]))
    assert list(VC(end_to_end(Linear(6), 2)).updates(Job("search"))) == [Bounds()]


def test_estimates_are_never_below_the_exact_counting_bounds():
    for d, T, prompts in product((2, 5, 17), (1, 2, 5, 99), ("full", "short")):
        exact = counting_bounds(end_to_end(Linear(d, prompts), T)).upper.value
        exact = min(exact, shatter_limit(d + 1, 2**T - 1)) if d > T else exact
        assert estimated_bounds(Linear(d, prompts), T).upper.value >= exact


@pytest.mark.parametrize("base", [Linear(4), Linear(3, "short"), Linear(40, "short")], ids=str)
def test_lanes_skip_cycles(base):
    random = Random(0)
    rules = [tuple(random.randint(-4, 4) for _ in range(base.d + 1)) for _ in range(30)]
    prompts = [tuple(random.choices((-1, 1), k=n)) for n in base.prompt_lengths[:4]]
    for T in 1, 64, 65, 66, 131, 200:
        plain = [bytes(base.chain(h, x, T)[-1] > 0 for h in rules) for x in prompts]
        assert lanes.answers(base.d, rules, prompts, T) == plain
    if base.d < 40:
        late = [bytes(base.last_token(h, x, HUGE + 1) > 0 for h in rules) for x in prompts]
        assert lanes.answers(base.d, rules, prompts, HUGE + 1) == late


def test_any_T_is_exact_with_a_proof():
    bounds = vc(end_to_end(Linear(4), 119 + 840 * HUGE), proofs=True)
    assert (bounds.value, bounds.upper.evidence) == (4, Evidence.PROOF)
    assert vc(end_to_end(Sparse(3, 2), 60 * HUGE), proofs=True) == vc(end_to_end(Sparse(3, 2), 60))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: end_to_end(Turing(1, 1), HUGE), "from 1 to 1,000,000,"),
        (lambda: end_to_end(Linear(3), 10**18 + 1), "T must be"),
        (lambda: cot_vc(end_to_end(Linear(3), HUGE)), "from 1 to 1,000,000,"),
        (lambda: probe("risk", "linear", d=2, T=HUGE, m=1), "from 1 to 1,000,000,"),
        (lambda: vc(end_to_end(Linear(2), HUGE), engine="smt"), "from 1 to 1,000,000,"),
        (lambda: cot_vc(end_to_end(Linear(40), 2)), "prompts; the limit is 65,536"),
        (lambda: vc(end_to_end(Linear(40), 2), engine="sat"), "prompts; the limit is 65,536"),
    ],
)
def test_limits_that_stay(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_residues_agree_with_each_T():
    values = {T % 60: vc(end_to_end(Linear(3), T)).value for T in range(6, 66) if T % 12 in (0, 8)}
    for residue in 0, 8:
        ((_, _, least, most),) = residues.by_residue(3, residue, [12])
        assert all(least <= values[T] <= most for T in range(residue, 60, 12))
        for first, modulus, least, most in residues.by_residue(3, residue, [12, 60]):
            assert {values[T] for T in range(first, 60, modulus)} == {least} == {most}


def test_show_explains_an_affine_certificate(verify, tmp_path):
    (file := tmp_path / "latch.json").write_text(json.dumps(latch(4, 3).certificate()))
    status, out, _ = verify(f"show {file} --rows 2")
    assert status == 0
    assert re.search(r"\n1 +\[2, 3\] .* --- +\+\+\+\s+… and 1 more", out)
