import numpy as np
import pytest

from verify.fitting.gradients import mean_field, run_chains, single_flips
from verify.trusted.classes.linear import Linear

pytestmark = pytest.mark.parametrize(("d", "T"), [(1, 1), (2, 9), (5, 3), (6, 6)])
BETA = 2.0


def instance(d, T):
    rng = np.random.default_rng(d)
    tokens = rng.choice([-1, 1], (d + T, 30)).astype(np.float32)
    w = (rng.normal(size=d + 1) / np.sqrt(d + 1)).astype(np.float32)
    return w, tokens, tokens[-1].copy(), np.empty((T, 30), np.float32)


def mean(total):
    return BETA * total / np.sqrt(1 + (BETA * total) ** 2)


def test_chains_agree_with_the_definition(d, T):
    w, tokens, _, totals = instance(d, T)
    run_chains(w, tokens, totals, 0.0)
    for column in tokens.T.tolist():
        assert tuple(column[d:]) == Linear(d).chain(w.tolist(), column[:d], T)


def test_mean_field_agrees_with_finite_differences(d, T):
    w, tokens, answers, _ = instance(d, T)

    def log_likelihood(v):
        rows = list(tokens[:d])
        for _ in range(T):
            rows.append(mean(v[0] + v[1:] @ rows[: -d - 1 : -1]))
        return np.log(1.02 + answers * rows[-1]).sum()

    nudges = 1e-6 * np.identity(d + 1)
    expected = [(log_likelihood(w + e) - log_likelihood(w - e)) / 2e-6 for e in nudges]
    mean_field(w, tokens, answers, BETA, gradient := np.zeros_like(w))
    assert gradient == pytest.approx(expected, rel=1e-3, abs=1e-3)


def test_single_flips_agree_with_rerunning_each_flipped_chain(d, T):
    w, tokens, answers, totals = instance(d, T)
    run_chains(w, tokens, totals, 0.0)
    base, expected = Linear(d), np.zeros(d + 1)
    for string, answer in zip(tokens.T.tolist(), answers, strict=True):
        right, pivots = string[-1] == answer, []
        for at in range(d, d + T):
            flipped = (*string[:at], -string[at])
            flipped += base.chain(w.tolist(), flipped, d + T - at - 1)
            x = np.array(base.features(string[:at]))
            if flipped[-1] != string[-1] and abs(BETA * w @ x) <= (3 if right else 8):
                pivots.append(((1 - abs(mean(w @ x))) / 2, string[at] * x))
        any_flip = sum(chance for chance, _ in pivots)
        likelihood = max(0.5, 1 - any_flip) if right else -min(0.5, any_flip) - 0.01
        expected += sum((p * (1 - p)) ** 1.5 * x for p, x in pivots) / likelihood
    single_flips(w, tokens, totals, answers, BETA, gradient := np.zeros_like(w))
    assert gradient == pytest.approx(expected, rel=1e-3, abs=1e-3)
