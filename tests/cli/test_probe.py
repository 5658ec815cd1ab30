import csv
import io
import json

import pytest


def test_the_table_is_d_by_T(verify):
    status, out, err = verify("probe vc linear -d 2..3 -T 1,2,3")
    assert (status, err) == (0, "")
    assert "d  T=1  2  3\n2    3  2  2\n3    4  4  3\n" in out


def test_json_has_the_promised_fields(verify):
    _, out, _ = verify("probe count linear -d1 --prompts=full,short --json")
    full, short = map(json.loads, out.splitlines())
    assert (full["quantity"], full["class"], full["lower"], short["upper"]) == (
        "count",
        "linear",
        4,
        6,
    )
    assert short["params"] == {"d": 1, "prompts": "short", "T": 1}
    assert set(short["evidence"]) == {"lower", "upper"}


def test_other_formats_and_plots(verify, tmp_path):
    _, out, _ = verify("probe growth linear -d 2 -m 1..4 --format csv --plot growth.pdf")
    assert [row["lower"] for row in csv.DictReader(io.StringIO(out))] == ["2", "4", "8", "14"]
    assert (tmp_path / "growth.pdf").read_bytes().startswith(b"%PDF")
    assert "| 3 | 4 | 4 |" in verify("probe vc linear -d 3 -T 1,2 --format markdown")[1]
    assert r"3 & 4 & 4 \\" in verify("probe vc linear -d 3 -T 1,2 --format latex")[1]


def test_a_time_out_is_an_interval(verify):
    status, out, _ = verify("probe vc linear -d 5 -T 2 --engine smt --timeout 1 --json")
    result = json.loads(out)
    assert status == 0
    assert result["lower"] < 8 < result["upper"]
    assert result["stopped"] == "reached the time limit"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("vc linear -d 0", "d must be an integer from 1"),
        ("vc linear -d 2 -T 5..2", "-T: the range 5..2 is empty"),
        ("vc linear -d two", "-d: 'two' is not an integer"),
        ("count linear -d 100000", "2^100000 prompts; the limit is"),
        ("vc linear -d 1..1000 -T 1..1000", "1,000,000 cells"),
        ("vc linear", "needs the parameter d"),
        ("vc linear -d", "-d needs a value"),
        ("vc linear -d 2 -d 3", "-d is given twice"),
        ("vc linear -d 2 -k 1", "no option -k"),
        ("vc linear 3", "unexpected argument '3'"),
        ("vc quadratic -d 2", "unknown class 'quadratic'"),
        ("vd linear -d 2", "unknown quantity 'vd'"),
        ("vc -d 2", "vc needs a class"),
        ("extremal linear -D 1", "takes no class"),
        ("littlestone linear -d 1 --engine sat", "has no formula"),
        ("vc linear -d 2 --prompts long", "prompts must be full or short"),
        ("vc linear -d 2 --engine magic", "engine must be"),
        ("vc linear -d 2 --timeout 0", "timeout must be a positive"),
        ("vc linear -d 2 --timeout nan", "timeout must be a positive"),
        ("vc linear -d 2 --timeout soon", "--timeout"),
        ("vc linear -d 2 --jobs 0", "jobs must be"),
        ("vc linear -d 2 --plot table.txt", "table.txt"),
        ("vc linear -d 2 --certificates /dev/null/x", "cannot be used as a folder"),
        ("vc missing.csv", "missing.csv: cannot be read"),
    ],
)
def test_bad_arguments_get_one_line(verify, arguments, cause):
    status, out, err = verify(f"probe {arguments}")
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_list_names_everything(verify):
    status, out, _ = verify("list")
    assert status == 0
    assert all(
        name in out for name in ("littlestone", "sparse", "--prompts full|short", "tightness")
    )
