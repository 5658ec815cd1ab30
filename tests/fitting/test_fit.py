import random
from functools import cache
from itertools import product

import pytest

from claims.thresholds.planted import planted_chains, planted_weights
from verify.enumeration.table import members
from verify.errors import Contradiction
from verify.fitting import stages
from verify.fitting.chains import Conflict
from verify.fitting.fit import fit, fit_sample
from verify.fitting.learners import losses
from verify.runtime.bounds import Evidence
from verify.runtime.quantity import Job
from verify.trusted.classes.linear import Linear
from verify.trusted.classes.rows import Rows
from verify.trusted.classes.separate import Separate
from verify.trusted.classes.sparse import Sparse
from verify.trusted.classes.transformer import Transformer
from verify.trusted.classes.turing import Turing, embed
from verify.trusted.core.checker import check
from verify.trusted.core.errors import InputError, TooLarge
from verify.trusted.fitting.sample import Sample

CLASSES = [
    (Linear(3), 1),
    (Linear(3), 3),
    (Linear(2, "short"), 2),
    (Sparse(4, 2), 2),
    (Separate(2, 2), 2),
    (Separate(1, 3, "short"), 3),
    (Transformer(2, 1, trigger=2, n=4), 2),
    (Transformer(3, 1, trigger=2, n=2, bias="yes"), 2),
    (Turing(1, 3), 3),
    (Rows(2, 2), 2),
]
ENGINES = ["auto", "search", "sat", "smt", "milp"]
listed = cache(members)


def noisy_sample(base, T, chains, seed):
    """Examples of two members, mixed: on odd seeds they seldom fit."""
    rng = random.Random(seed)
    teachers = rng.choices(listed(base), k=1 + 2 * (seed % 2))
    examples = []
    for prompt in rng.choices(base.domain(), k=7):
        chain = base.chain(rng.choice(teachers), prompt, T)
        examples.append((prompt, chain if chains else base.answer(chain[-1])))
    return Sample(base, T, tuple(examples))


def least_loss(sample, loss):
    return min(sum(sample.errors(h, loss)) for h in listed(sample.base))


@pytest.mark.parametrize("chains", [True, False], ids=["chains", "labels"])
@pytest.mark.parametrize(("base", "T"), CLASSES, ids=str)
def test_every_engine_agrees_with_brute_force(base, T, chains):
    statuses = set()
    for seed in range(12):
        sample, engine = noisy_sample(base, T, chains, seed), ENGINES[seed % 5 * (seed < 10)]
        loss, result = sample.natural_loss, fit_sample(sample, engine=engine)
        statuses.add(result.status)
        if least_loss(sample, loss) == 0:
            assert result.status == "found"
            assert not any(sample.errors(result.hypothesis, loss))
            assert check(result.certificates["hypothesis"]).lower == 1
            continue
        assert (result.status, result.minimal) == ("none", True)
        assert result.loss.lower.evidence == Evidence.PROOF
        assert least_loss(sample.only(result.conflict), loss) > 0
        for row in result.conflict:
            assert least_loss(sample.only(set(result.conflict) - {row}), loss) == 0
        assert check(result.certificates["conflict"]).upper == 0
    assert statuses == {"found", "none"}


@pytest.mark.parametrize("loss", ["token", "chain", "answer"])
@pytest.mark.parametrize(("base", "T"), CLASSES, ids=str)
def test_minimisers_agree_with_brute_force(base, T, loss):
    for seed, engine in zip([1, 3, 5, 7, 9], ENGINES, strict=True):
        sample = noisy_sample(base, T, chains=True, seed=seed)
        result = fit_sample(sample, loss, engine=engine, proofs=engine != "milp")
        assert result.loss.value == least_loss(sample, loss)
        errors = sample.errors(result.hypothesis, loss)
        assert sum(errors) == result.loss.value
        assert result.wrong == tuple(row for row, error in enumerate(errors) if error)
        if result.loss.value and engine != "milp":
            assert result.loss.lower.evidence == Evidence.PROOF
            assert check(result.certificates["least-loss"]).upper == 0


@pytest.mark.parametrize("loss", ["token", "chain", "answer"])
@pytest.mark.parametrize("base", [Linear(4), Linear(3, "short"), Linear(3, bias="no")], ids=str)
def test_thresholds_run_all_at_once_have_their_own_losses(base, loss):
    sample = noisy_sample(base, 5, chains=True, seed=1)
    expected = [sum(sample.errors(h, loss)) for h in listed(base)]
    assert losses(sample, listed(base), loss) == expected


@pytest.mark.parametrize("seed", range(0, 12, 2))
def test_milp_gives_the_smallest_weights(seed):
    sample = noisy_sample(Linear(3), 2, chains=seed % 4 == 0, seed=seed)
    fits = [
        w for w in product(range(-2, 3), repeat=4) if not any(sample.errors(w, sample.natural_loss))
    ]
    result = fit_sample(sample, engine="milp", proofs=True)
    assert result.hypothesis in fits
    assert max(map(abs, result.hypothesis)) == min(max(map(abs, w)) for w in fits)
    assert result.largest_weight.value == max(map(abs, result.hypothesis))
    assert check(result.certificates["smallest-weights"]).upper == 0


def comparison_chains(d):
    """One step each, which force w_l to exceed the sum of the weights before it."""
    pairs = [(-1,) * (lag - 1) + (1,) for lag in range(1, d + 1)]
    examples = []
    for low in pairs:
        for rest in ((1, -1), (-1, 1)):
            lags = [t for token in low for t in (token, token)] + [*rest] * (d - len(low))
            examples += [(lags[::-1], (1,)), ([-t for t in lags[::-1]], (-1,))]
    return examples


def test_chains_that_need_exponentially_large_weights():
    result = fit(Linear(80), comparison_chains(40))
    assert result.status == "found"
    assert max(result.hypothesis) >= 2**38


def test_a_tie_is_a_plus():
    """With no bias, x and −x can both be +1 only on a tie, and can never both be −1."""
    base = Transformer(2, 1, n=2)
    plus = [((1, -1), (1,)), ((-1, 1), (1,)), ((-1, -1), (-1,))]
    assert fit(base, plus).hypothesis == (0, 1, 1)
    assert fit(base, [((1, -1), (-1,)), ((-1, 1), (-1,))]).conflict == (0, 1)


def test_a_notebook_shows_a_table():
    html = fit(Linear(1), [((1,), (1,)), ((1,), (-1,))])._repr_html_()
    assert "<td>minimal conflict</td><td>(0, 1)</td>" in html
    assert "hypothesis" not in html


def planted(base, h, T, count, chains):
    rng = random.Random(0)
    prompts = [tuple(rng.choices((-1, 1), k=base.d)) for _ in range(count)]
    written = [base.chain(h, prompt, T) for prompt in prompts]
    return [(x, z if chains else z[-1] > 0) for x, z in zip(prompts, written, strict=True)]


def test_labels_past_enumeration():
    base = Linear(8)
    examples = planted(base, (1, 3, -2, 4, -1, 2, -5, 1, 2), 3, 40, chains=False)
    assert fit(base, examples, T=3).status == "found"


@pytest.mark.parametrize("flipped", [False, True])
def test_a_solver_gets_further_examples_as_it_needs_them(flipped):
    base = Linear(2)
    examples = [((1, 1), True)] * 100 + planted(base, (0, 2, -1), 3, 20, chains=False)
    examples += [((1, 1), False)] * flipped
    result = fit(base, examples, T=3, engine="sat")
    assert (result.status, result.conflict[1:]) == (("none", (120,)) if flipped else ("found", ()))


def test_one_bad_chain_among_many_is_singled_out():
    sample = planted_chains(planted_weights(20), 10, 300)
    prompt, chain = sample.chains[17]
    examples = [*sample.examples[:17], (prompt, [-z for z in chain]), *sample.examples[18:]]
    result = fit(sample.base, examples, minimise="chain")
    assert (result.loss.value, result.wrong) == (1, (17,))
    result = fit(sample.base, examples)
    assert result.minimal
    assert 17 in result.conflict


def test_sparse_finds_its_lags_among_many_and_proves_that_fewer_fail():
    weights = [0] * 31
    weights[4], weights[17], weights[29] = 1, -1, 1
    examples = planted(Linear(30), weights, 4, 40, chains=True)
    assert fit(Sparse(30, 3), examples).hypothesis == tuple(weights)
    result = fit(Sparse(30, 2), examples)
    assert (result.status, result.minimal) == ("none", True)
    assert result.loss.lower.evidence == Evidence.PROOF


def test_turing_tables_past_their_list():
    base = Turing(3, 3)
    table = (((1, 1, -1), (2, 0, -1)), ((2, 1, -1), (0, 1, 1)), ((0, 0, -1), (1, 1, -1)))
    chains = [(x, base.chain(table, x, 5)) for x in base.domain()]
    assert fit(base, chains).status == "found"
    assert fit(base, [(x, base.answer(z[-1])) for x, z in chains], T=5).status == "found"
    beyond_reach = [(embed((0, 0, 0)), True), (embed((1, 0, 0)), False)]
    assert fit(base, beyond_reach, T=3).conflict == (0, 1)


def test_a_time_limit_is_never_a_no():
    rng = random.Random(0)
    labels = [(tuple(rng.choices((-1, 1), k=16)), rng.random() < 0.5) for _ in range(90)]
    result = fit(Linear(16), labels, T=4, engine="smt", timeout=0.5)
    assert (result.status, result.stopped) == ("undecided", "reached the time limit")
    assert (result.hypothesis, result.certificates) == (None, {})


@pytest.mark.parametrize("outcome", [(0, 1), Conflict((0,), ())])
def test_a_wrong_learner_is_caught(monkeypatch, outcome):
    monkeypatch.setattr(stages, "learn", lambda *_: outcome)
    sample = Sample(Linear(1), 1, (((1,), (-1,)),))
    with pytest.raises(Contradiction):
        list(stages.Stages(sample, "chain", Job()).consistent())


@pytest.mark.parametrize(
    ("examples", "options", "message"),
    [
        ([((1, 1), True)], {}, "give T"),
        ([((1, 1), 2)], {"T": 1}, "needs true, false or 1 tokens"),
        ([((1, 1), (1,)), ((1, 1), True)], {}, "mix a chain and a label"),
        ([((1, 1), (1,)), ((1, 1), (1, 1))], {}, "example 1 needs"),
        ([((1, 0), (1,))], {}, "not a prompt"),
        ([((1, 1), True)], {"T": 1, "minimise": "token"}, "needs chains"),
        ([((1, 1), (1,))], {"minimise": "hinge"}, "token or chain or answer"),
    ],
)
def test_bad_examples(examples, options, message):
    with pytest.raises(InputError, match=message):
        fit(Linear(2), examples, **options)


def test_a_job_past_the_limit_is_refused_with_its_size():
    with pytest.raises(TooLarge, match="300,003,000 coefficients"):
        fit(Linear(10**5, "short"), [((), (1,) * 3000)])
