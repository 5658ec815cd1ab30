"""Users' constructions, against a plain simulation of every labelling."""

import json
from fractions import Fraction
from itertools import product
from pathlib import Path
from random import Random

import numpy as np
import pytest

from verify import InputError, OwnConstruction, Rejected, check, run_construction
from verify.dimensions.constructions import own
from verify.dimensions.constructions.lower_bounds import latch as built_latch
from verify.errors import Stopped

EXAMPLES = Path(__file__).parents[2] / "docs/examples"
LATCH = (EXAMPLES / "latch.py").read_text()
BROKEN = LATCH.replace("2 * d", "1")


def simulate(weights, prompt, T, low):
    """Each step's sum and token."""
    string, steps = list(prompt), []
    for _ in range(T):
        total = weights[0] + sum(weights[lag] * string[-lag] for lag in range(1, len(weights)))
        string.append(1 if total >= 0 else low)
        steps.append((total, string[-1]))
    return steps


def wrong_labellings(construction, d, T):
    prompts, low = construction.prompts(d, T), min(construction.tokens)
    return {
        labels
        for labels in product((0, 1), repeat=len(prompts))
        for prompt, label in zip(prompts, labels, strict=True)
        if (simulate(construction.weights(labels, d, T), prompt, T, low)[-1][1] == 1) != label
    }


def disturbed_latch(seed, d):
    """The latch on either tokens, with a random fraction added to one affine coefficient."""
    random, low = Random(seed), -(seed % 2)
    lag, number = random.randrange(d + 1), random.randrange(d - 1)
    change = Fraction(random.randint(-4, 4), random.choice([2, 3, 7]))

    def prompts(d, T):
        return [[1 if k in (2, j) else low for k in range(d, 0, -1)] for j in range(2, d + 1)]

    def weights(labels, d, T):
        w = [labels[0] - d - Fraction(1, 2), 2 * d, d, *(b - labels[0] for b in labels[1:])]
        w[lag] += change * labels[number]
        return [2 * w[0] + sum(w[1:]), *w[1:]] if low else w

    return OwnConstruction(prompts, weights, (low, 1))


@pytest.mark.parametrize("listed", [16, 0], ids=["listed", "affine"])
def test_verdicts_and_steps_are_those_of_brute_force(listed, monkeypatch):
    monkeypatch.setattr(own, "MAX_LISTED", listed)
    seen = set()
    for seed in range(16):
        d, T = 4 + seed % 3, 1 + seed % 5
        construction = disturbed_latch(seed, d)
        wrong, found = wrong_labellings(construction, d, T), run_construction(construction, d, T)
        assert found.status == ("refuted" if wrong else "holds")
        seen.add((found.status, construction.tokens))
        if not wrong:
            assert check(found.vc.lower.certificate).lower == d - 1
            continue
        record = found.to_json()
        assert record["labelling"] in wrong
        assert list(record["weights"]) == construction.weights(record["labelling"], d, T)
        steps = simulate(record["weights"], record["prompt"], T, min(construction.tokens))
        assert [(step["sum"], step["token"]) for step in record["steps"]] == steps
        number = construction.prompts(d, T).index(list(record["prompt"]))
        assert (steps[-1][1] == 1) != record["labelling"][number]
    assert len(seen) == 4


def lone_ones(weights):
    """At T = 1, the prompt with a 1 at lag l alone reads the bias and that lag's weight."""
    return OwnConstruction(lambda d, T: np.eye(d, dtype=int)[::-1], weights, (0, 1))


def test_sixteen_prompts_are_run_on_every_labelling_and_more_are_not_claimed():
    rare = [0, 1] * 8 + [1]
    mostly_right = lone_ones(lambda b, d, T: [-2 if b == rare[:d] else -1, *b])
    assert list(run_construction(mostly_right, 16, 1).to_json()["labelling"]) == rare[:16]
    found = run_construction(mostly_right, 17, 1)
    assert found.vc.lower.value == 17
    assert "is about affine weights" in found.note
    assert "your function was not run" in found.note


def test_weights_that_are_not_affine():
    def scaled(b, d, T):
        return [-1, *(label * (1 + sum(b) ** 2) for label in b)]

    assert "yours differ on 65, and are right" in run_construction(lone_ones(scaled), 20, 1).note
    dense_fails = lone_ones(lambda b, d, T: [-1 - (sum(b) > 5), *b])
    assert sum(run_construction(dense_fails, 20, 1).to_json()["labelling"]) > 5
    right = lone_ones(lambda b, d, T: [-1, *(1 if label else -any(b) for label in b)])
    found = run_construction(right, 20, 1)
    assert (found.status, found.proved.lower.certificate) == ("undecided", None)
    with pytest.raises(Stopped, match="not affine"):
        _ = found.vc


def test_the_latch_at_200_and_with_one_wrong_weight(verify):
    Path("latch.py").write_text(LATCH)
    command = "shatter linear -d 200 -T 2,1000000000000 --construction latch.py"
    assert verify(f"{command} --certificates proofs")[0] == 0
    assert verify("check proofs")[1].count("VC dimension at least 199.") == 2
    Path("latch.py").write_text(BROKEN)
    status, out, _ = verify(command)
    assert status == 1
    assert "From step 2 on, the token is not the label." in out
    assert "These are the first 1,000 of 1,000,000,000,000 steps." in out


def test_a_range_fails_if_one_cell_does(verify):
    Path("broken.py").write_text(BROKEN)
    status, out, _ = verify("shatter linear -d 4 -T 1..2 --construction broken.py --json")
    assert status == 1
    assert [json.loads(line)["status"] for line in out.splitlines()] == ["holds", "refuted"]


def test_endless_code_is_undecided(verify):
    Path("slow.py").write_text(f"{LATCH}\nimport time\nweights = lambda *_: time.sleep(99)")
    status, out, _ = verify("shatter linear -d 4 --construction slow.py --timeout 1")
    assert (status, "undecided: reached the time limit" in out) == (3, True)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("del weights", "defines no weights"),
        ("prompts = [[0, 0, 0]]", "must be functions"),
        ("weights = lambda b, d, T: b[9]", "mine.py, line 13: IndexError"),
        ("weights = lambda b, d, T: [0] * d", "must list 4 numbers, the bias and then lags 1 to 3"),
        ("weights = lambda b, d, T: dict.fromkeys(range(4))", "but it is {0: None"),
        ("weights = lambda b, d, T: None", "but it is None"),
        ("weights = lambda b, d, T: [0, 1, 0.5, 0]", "has the float 0.5 at index 2"),
        ("prompts = lambda d, T: []", "but it has 0"),
        ("prompts = lambda d, T: iter(lambda: [0] * d, 0)", "65,536 prompts, but it has more"),
        ("prompts = lambda d, T: [[0, 1]]", "prompt 0 of prompts(3, 1) must list 3 tokens"),
        (
            "prompts = lambda d, T: [[0] * d, [1] * d, [0] * d]",
            "2 of prompts(3, 1) repeats prompt 0",
        ),
        ("del tokens", "holds 0, not in (-1, 1)"),
        ("tokens = (1, 2)", "tokens must be (0, 1) or (-1, 1)"),
    ],
)
def test_a_bad_file_gets_one_message(verify, change, message):
    Path("mine.py").write_text(LATCH + change)
    status, out, err = verify("shatter linear -d 3 --construction mine.py")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert err.startswith("verify: mine.py")
    assert message in err


def test_other_classes_and_sources_are_refused(verify):
    for words in "sparse -d 3 -k 1", "linear -d 3 --bias no", "linear -d 3 --set +++":
        assert verify(f"shatter {words} --construction {EXAMPLES / 'latch.py'}")[0] == 2
    with pytest.raises(InputError, match="a file or an OwnConstruction"):
        run_construction(print, 3, 1)


def test_pytest_shows_the_chain_of_a_claim(pytester):
    pytester.makepyfile(latch=BROKEN, mine=(EXAMPLES / "latch_claim.py").read_text())
    result = pytester.runpytest_subprocess("mine.py")
    result.assert_outcomes(failed=4)
    assert "refutes nothing: your weights mislabel prompt" in result.stdout.str()
    assert "From step 2 on, the token is not the label." in result.stdout.str()


def witness(kind, name="linear", **params):
    return {"format": 1, "kind": kind, "class": name, "params": {"d": 1, "T": 2, **params}}


TWINS = {"points": [[1]], "hypotheses": [[3, 0], [0, 2]]}
TWIN_RULES = {"points": [[1]], "hypotheses": [[[3, 0], [3, 0]], [[-1, 0], [1, -4]]]}


@pytest.mark.parametrize(
    ("certificate", "rows"),
    [
        (built_latch(3, 2).certificate() | {"base": [[0, -4], [1, 1], [2, 3]]}, ["2 [1, 3] -6 -1"]),
        (witness("shattering") | TWINS, ["wanted labelling 0", "2 [1] 3 1", "2 [1] 2 1"]),
        (witness("shattering", "separate") | TWIN_RULES, ["1 [1] -1 -1", "2 [] 5 1"]),
        (witness("mistake_tree") | TWINS, ["weights 3 0", "wanted label 0", "2 [1] 3 1"]),
    ],
)
def test_show_follows_the_chain_of_a_rejected_witness(verify, certificate, rows):
    Path("wrong.json").write_text(json.dumps(certificate))
    status, _, err = verify("show wrong.json")
    assert status == 1
    assert set(rows) <= {" ".join(line.split()) for line in err.splitlines()}
    with pytest.raises(Rejected) as rejection:
        check(certificate)
    for wrong in rejection.value.chains:
        assert wrong.concepts.label(wrong.hypothesis, wrong.point) != wrong.label
