"""`pytest claims` fails when a value of the committed report is changed, or an engine is broken."""

import json
import shutil
from fractions import Fraction
from pathlib import Path

import pytest

from claims import committed
from verify.claims.data import differences, read_data
from verify.claims.discovery import all_claims

CLAIMS = Path(__file__).parents[2] / "claims"
# These instances have no prediction, so only the report says what their values are.
CHOSEN = [f"{CLAIMS}/thresholds/threshold_vc.py::threshold_vc[d=3,T={T}]" for T in (2, 3, 4)]


@pytest.fixture
def run(pytester, monkeypatch):
    """Runs pytest on built-in claims, after a plugin with the given source."""
    monkeypatch.setenv("PYTEST_ADDOPTS", "-p no:hypothesispytest -p no:xdist -p no:cacheprovider")

    def after(source, *words):
        pytester.makepyfile(first=source)
        return pytester.runpytest_subprocess("-q", "-p", "first", *words)

    return after


def one_more(value):
    return 0 if value is None else str(Fraction(value) + 1) if type(value) is str else value + 1


def edits(row):
    """Each copy of a row with one number changed."""
    for side in "lower", "upper":
        yield row | {side: one_more(row[side])}
        if predicted := row.get("predicted"):
            yield row | {"predicted": predicted | {side: one_more(predicted[side])}}


@pytest.mark.parametrize("name", ["rows_curves", "online_mistakes", "threshold_records"])
def test_every_edit_of_an_instance_is_a_difference(name):
    claim = all_claims()[name]
    instance, stored = claim(**claim.quick[0]), read_data(committed.DATA / f"{claim.name}.jsonl")
    assert not differences(instance, stored)
    [(key, rows)] = [item for item in stored.items() if item[1][0]["params"] == instance.params]
    for n, row in enumerate(rows):
        for replacement in [[], [row, row], *([edited] for edited in edits(row))]:
            assert differences(instance, {key: [*rows[:n], *replacement, *rows[n + 1 :]]})


def test_a_changed_value_and_a_missing_instance_fail(pytester, run):
    path = Path(shutil.copy(committed.DATA / "threshold_vc.jsonl", pytester.path))
    lines = path.read_text().splitlines()
    rows = {tuple(row["params"].values()): row for row in map(json.loads, lines)}
    rows[3, 2] |= {"lower": 5, "upper": 5}
    del rows[3, 3]
    path.write_text("\n".join(map(json.dumps, rows.values())))
    source = "from pathlib import Path\nfrom claims import committed\n"
    source += f"committed.DATA = Path({str(pytester.path)!r})"
    result = run(source, *CHOSEN)
    result.assert_outcomes(failed=2, passed=1)
    result.stdout.fnmatch_lines(
        [
            '*d=3,T=2? now has *"lower": 4*, but the report has *"lower": 5*',
            "*d=3,T=3? is missing from the report",
            "*: make publish",
        ]
    )


BROKEN_ENGINES = {
    "it stops": "raise Stopped('broken')",
    "it finds nothing": "return iter(())",
    "it is sure of a wrong value": "yield exactly(2, Evidence.SEARCH, 'a faulty search')",
}


@pytest.mark.parametrize("fault", BROKEN_ENGINES)
def test_a_broken_engine_fails(run, fault):
    source = f"""
        from verify.errors import Stopped
        from verify.runtime import cell
        from verify.runtime.bounds import Evidence, exactly

        def engine(*_):
            {BROKEN_ENGINES[fault]}

        cell.follow = engine
    """
    run(source, *CHOSEN).assert_outcomes(failed=3)
