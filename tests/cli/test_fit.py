import json
from random import Random

import pytest

from verify.cli.main import run

AND = "prompt,chain\n++,++\n+-,--\n-+,--\n--,--\n"
XOR = "# exclusive or\nprompt,label\n++,-\n\n+-,+\n+-,+\n-+,+\n--,-\n"


@pytest.fixture
def verify(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def verify(contents, words):
        (tmp_path / "data.csv").write_text(contents)
        return run(["fit", "data.csv", *words.split()]), *capsys.readouterr()

    return verify


def test_weights_are_found_and_certified(verify, capsys):
    status, out, _ = verify(AND, "linear -d 2 --engine milp --json --certificates proofs")
    found = json.loads(out)
    assert (status, found["status"], found["weights"]) == (0, "found", [-1, 1, 1])
    assert found["params"] == {"d": 2, "prompts": "full", "T": 2}
    assert found["largest_weight"]["evidence"] == {"lower": "proof", "upper": "witness"}
    assert run(["check", "proofs"]) == 0
    assert "2 of 2 certificates are valid" in capsys.readouterr().out


def test_a_conflict_is_named_by_its_lines(verify):
    status, out, _ = verify(XOR, "linear -d 2 -T 1 --json --certificates proofs")
    found = json.loads(out)
    assert (status, found["status"], found["weights"], found["minimal"]) == (1, "none", None, True)
    assert found["conflict_lines"] in ([3, 5, 7, 8], [3, 6, 7, 8])
    assert run(["check", *found["certificates"]]) == 0


@pytest.mark.parametrize(
    ("contents", "words", "expected"),
    [
        (XOR, "linear -d 2 -T 1 --minimise answer", "5 labels at T=1 is 1 (search below"),
        (XOR, "separate -d 2 -T 1 --minimize answer", "It errs on line "),
        (AND, "separate -d 2", "\n  2: "),
        ("prompt,chain\n+-+,-\n-+-,+\n---,-\n+++,+\n", "sparse -d 3 -k 1", "Lags used: 2\n"),
        (AND, "transformer -d 2 -r 1 --bias yes", "Found a hypothesis of transformer("),
        ("prompt,chain\n1,1LB 0RA\n", "turing -S 2", "Table: 1LB0NA_0NA0RA\n"),
        ("prompt,chain\n10,00\n11,01\n", "rows -D 1", "Hypothesis: "),
    ],
)
def test_each_class_shows_its_hypothesis(verify, contents, words, expected):
    status, out, _ = verify(contents, words)
    assert status == 0
    assert expected in out


def test_your_own_class_and_matrix(verify, tmp_path):
    (tmp_path / "lag.py").write_text(
        "hypotheses = [1, 2]\nprompts = [(0, 1), (1, 0)]\n"
        "def next_token(lag, string):\n    return string[-lag]\n"
    )
    assert json.loads(verify("prompt,chain\n01,010\n", "lag.py --json")[1])["hypothesis"] == 1
    assert verify("prompt,chain\n01,010\n10,000\n", "lag.py --certificates proofs")[0] == 1
    assert run(["check", "proofs"]) == 0
    assert "at T=3 is 1 " in verify("prompt,chain\n01,011\n", "lag.py --minimise token")[1]
    (tmp_path / "m.csv").write_text("0,0,1\n1,0,1\n")
    assert "Hypothesis: 1" in verify("prompt,label\n0,1\n2,1\n", "m.csv -T 1")[1]


def test_a_time_limit_leaves_it_undecided(verify):
    rng = Random(0)
    rows = "".join(f"{rng.getrandbits(16):016b},{rng.getrandbits(1)}\n" for _ in range(90))
    status, out, _ = verify(
        f"prompt,label\n{rows}", "linear -d 16 -T 4 --engine smt --timeout 0.3 --json"
    )
    assert (status, json.loads(out)["status"]) == (3, "undecided")


@pytest.mark.parametrize(
    ("contents", "words", "message"),
    [
        (AND, "linear", "needs the parameter d"),
        (AND, "linear -d 1..2", "one value for each parameter"),
        (AND, "linear -d 3", "data.csv, line 2: the prompt '++' has 2 tokens"),
        (AND, "linear -d 2 -k 1", "no option -k"),
        (AND, "lineal -d 2", "unknown class"),
        (AND, "linear -d 2 --minimise hinge", "token or chain or answer"),
        (AND, "linear -d 2 --engine lp", "engine must be"),
        (XOR, "linear -d 2", "give T"),
        (XOR, "linear -d 2 -T 1 --minimise chain", "needs chains"),
        (AND, "linear -d 9 --prompts short --engine search", "too many functions"),
    ],
)
def test_bad_input_gets_one_line(verify, contents, words, message):
    status, out, err = verify(contents, words)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert message in err
