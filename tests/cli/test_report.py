import json
import re
from dataclasses import replace

import pytest

from claims.report.claim_page import fenced_math
from verify.claims.discovery import all_claims

MINE = '''
from verify import Linear, Plot, at_most, claim, end_to_end, grid, vc

@claim(quick=grid(d=(1, 2), T=(1, 2)), full=grid(d=4, T=2), plots=[Plot("T", ["VC <b>|x"])])
def mine(d, T):
    """Iteration never helps

    My own $d + 1$.
    """
    yield at_most("VC <b>|x", vc(end_to_end(Linear(d), T)), d + 1, by="d + 1")
'''


@pytest.fixture
def mine(tmp_path):
    (tmp_path / "mine.py").write_text(MINE)
    return "report --include mine.py --only mine --jobs 1"


def test_a_page_has_every_part(verify, mine, tmp_path):
    status, out, _ = verify(f"{mine} --tables latex --tables csv --plots pdf --certificates proofs")
    page = (tmp_path / "reports/mine.md").read_text()
    assert (status, out.splitlines()[0]) == (0, "mine: holds")
    for part in (
        "# Iteration never helps",
        "My own $`d + 1`$.",
        r"VC \<b\>\|x",
        "A worked witness",
    ):
        assert part in page
    assert "| 2 | 2 | 2 | 3 | 1 | witness / proof | holds |" in page
    assert "verify report --tier quick --include=mine.py --only mine" in page
    links = set(re.findall(r"\]\((.*?)\)", page)) - {"README.md"}
    assert links == {"plots/mine-1.svg", "data/mine.jsonl"}
    for name in (*links, "tables/mine-1.tex", "tables/mine-1.csv", "plots/mine-1.pdf"):
        assert (tmp_path / "reports" / name).stat().st_size
    assert verify("check proofs")[1].endswith("8 of 8 certificates are valid.\n")


def test_a_false_claim_fails_the_report(verify, mine):
    status, out, _ = verify(f"{mine} --tier full")
    assert (status, out.splitlines()[0]) == (1, "mine: FAILED")


def test_check_fails_when_a_value_differs(verify, mine, tmp_path):
    assert verify(f"{mine} --check")[0] == 1
    verify(mine)
    assert verify(f"{mine} --check")[0] == 0
    first, *rest = (data := tmp_path / "reports/data/mine.jsonl").read_text().splitlines()
    data.write_text("\n".join([json.dumps(json.loads(first) | {"upper": 9}), *rest]))
    status, out, _ = verify(f"{mine} --check")
    assert status == 1
    assert "mine[d=1,T=1]" in out


def test_check_fails_when_a_row_is_missing(verify, mine, tmp_path):
    verify(mine)
    first, _, *rest = (data := tmp_path / "reports/data/mine.jsonl").read_text().splitlines()
    data.write_text("\n".join([first, *rest]))
    status, out, _ = verify(f"{mine} --check")
    assert status == 1
    assert "mine[d=1,T=2] is missing" in out


def test_a_time_out_is_undecided(verify, mine):
    assert verify(f"{mine} --timeout 1e-9")[0] == 3


def test_it_never_overwrites_other_pages(verify, mine, tmp_path):
    (tmp_path / "README.md").write_text("my paper")
    assert verify(f"{mine} --out .")[0] == 2
    assert (tmp_path / "README.md").read_text() == "my paper"


def test_an_error_in_a_claim_names_its_line(verify, mine, tmp_path):
    (tmp_path / "mine.py").write_text(MINE.replace("d + 1, by", "d // 0, by"))
    status, _, err = verify(mine)
    assert status == 2
    assert err.startswith("verify: mine.py, line 10: ZeroDivisionError")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("yield ", "yield True, ", "must yield checks"),
        ("def mine(d, T)", "def mine(n, T)", "does not fit"),
        ('Plot("T"', 'Plot("m"', "which its grid lacks"),
        ('["VC <b>|x"])', '["other"])', "no such label"),
        ("d + 1, by", "d / 3, by", "not the float"),
    ],
)
def test_a_mistaken_claim_gets_one_line(verify, mine, tmp_path, old, new, cause):
    (tmp_path / "mine.py").write_text(MINE.replace(old, new))
    status, _, err = verify(mine)
    assert (status, cause in err.splitlines()[-1]) == (2, True)


def test_my_claim_runs_under_pytest(pytester):
    pytester.makepyfile(mine=MINE)
    result = pytester.runpytest_subprocess("-v", "--tier", "full")
    result.assert_outcomes(passed=4, failed=1)
    result.stdout.fnmatch_lines(["*mine?d=4,T=2? FAILED*", "*is 6, predicted ≤ 5: refuted*"])


SAID = MINE.replace("plots=[", "finds=lambda rows: [('All exact.', {})], plots=[")


@pytest.mark.parametrize(
    ("truth", "status"), [("len(rows) == 4", 0), ("rows[0]['VC <b>|x'] > 2", 1)]
)
def test_a_sentence_about_the_values_is_checked(verify, mine, tmp_path, truth, status):
    (tmp_path / "mine.py").write_text(SAID.format(truth))
    assert verify(mine)[0] == status
    assert ("**False here:** All exact." in (tmp_path / "reports/mine.md").read_text()) == status


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("A count\n$$a\n+ b$$\nof it", "A count\n```math\na\n+ b\n```\nof it"),
        ("It is $$a_1$$ here", "It is $`a_1`$ here"),
        ("$$a$$.", "$`a`$."),
        ("| $$a$$ |", "| $`a`$ |"),
        (r"`$a$` costs \$1 or \$2", r"`$a$` costs \$1 or \$2"),
    ],
)
def test_a_fence_opens_only_on_a_line_of_its_own(text, shown):
    assert fenced_math(text) == shown


def test_a_title_keeps_its_formula(verify, mine, tmp_path):
    (tmp_path / "mine.py").write_text(MINE.replace("never helps", r"on $\\{0,1\\}^d$"))
    verify(mine)
    assert r"# Iteration on $`\{0,1\}^d`$" in (tmp_path / "reports/mine.md").read_text()


def test_claims_that_share_a_page_are_linked_there(verify, tmp_path, monkeypatch):
    names = "tightness", "tightness_lemma", "tape_equivalence", "tape_induction"
    claims = {
        name: replace(c, quick=c.quick[:1]) for name, c in all_claims().items() if name in names
    }
    monkeypatch.setattr("verify.cli.report.all_claims", lambda extra: claims)
    monkeypatch.setattr("claims.report.layout.SECTIONS", {"tape_induction": ("tape_equivalence",)})
    monkeypatch.setattr("claims.report.layout.front_page", lambda *_: "[it](tape_equivalence.md)")
    assert verify("report")[0] == 0
    written = {path.stem: path.read_text() for path in tmp_path.glob("reports/*.md")}
    assert set(written) == {"README", *names} - {"tape_equivalence"}
    assert written["README"] == "[it](tape_induction.md#tape_equivalence)"
    section = f'<a id="tape_equivalence"></a>\n\n## {claims["tape_equivalence"].title}\n'
    assert section in written["tape_induction"]
    assert "--only tape_induction --only tape_equivalence" in written["tape_induction"]


@pytest.mark.parametrize(("last", "shown"), [(101, False), (100, True)])
def test_a_long_table_is_left_to_the_data_unless_it_fails(verify, tmp_path, last, shown):
    (tmp_path / "long.py").write_text(
        "from verify import at_most, claim, claimed, grid\n"
        "@claim(quick=grid(n=range(102)))\n"
        "def long(n):\n"
        "    'Title'\n"
        f"    yield at_most('n', claimed(n, 'given'), {last})\n"
    )
    verify("report --include long.py --only long")
    assert ("| 77 | 77 |" in (tmp_path / "reports/long.md").read_text()) == shown
