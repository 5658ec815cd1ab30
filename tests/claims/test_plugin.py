"""No claim is lost, and no other project is disturbed."""

from pathlib import Path

import pytest

from iterated_models_pytest import is_claim_file
from verify import InputError, claim, equal, grid, searched

HEAD = "import functools, pytest\nfrom verify import claim, equal, grid, searched\n"
FALSE = 'def {}(d):\n    "False"\n    yield equal("d", searched(d, ""), 0)\n'
UNDER = "@claim(quick=grid(d=1), full=grid(d=2))\n"
WAYS = [
    UNDER + FALSE.format("plain"),
    UNDER + FALSE.format("plain"),  # hidden by its namesake
    "@pytest.mark.filterwarnings('ignore')\n" + UNDER + FALSE.format("marked"),
    "@(lambda inner: None)\n" + UNDER + FALSE.format("swallowed"),
    UNDER + "@functools.cache\n" + FALSE.format("cached"),
    "mine = claim(quick=({'d': d} for d in [1]))\n@mine\n" + FALSE.format("aliased"),
]


@pytest.fixture
def run(pytester, monkeypatch):
    monkeypatch.setenv("PYTEST_ADDOPTS", "-p no:hypothesispytest -p no:xdist")
    return lambda *words: pytester.runpytest_subprocess("-q", *words)


def test_claims_are_found_under_any_decorator_and_in_any_file(pytester, run):
    source = HEAD + "".join(WAYS)
    pytester.makepyfile(mine=source, test_mine=source + "def test_ordinary():\n    assert grid()")
    run().assert_outcomes(failed=2 * len(WAYS), passed=1)
    run("mine.py", "--tier", "full").assert_outcomes(failed=2 * len(WAYS) - 1)


def test_another_project_is_left_alone(pytester, run):
    pytester.makeconftest("def pytest_addoption(parser):\n    parser.addoption('--tier')")
    script = "open('ran', 'w')  # verify\ndef claim(f): pass\n@claim\ndef refund(): pass"
    test = "from verify import signed\ndef test_it(request):\n    assert request.config.option.tier"
    pytester.makepyfile(verify="signed = claim = 1", script=script, test_it=test)
    pytester.makepyfile(theirs="from verify import claim\nopen('ran', 'w')")
    run("--tier", "gold").assert_outcomes(passed=1)
    assert not (pytester.path / "ran").exists()


@pytest.mark.parametrize(
    "grids",
    [{"quick": iter([])}, {"quick": grid(d=iter([]))}, {"quick": [{"d": 1}], "full": iter([])}],
)
def test_nothing_holds_on_no_instances(grids):
    def body(d):
        """True"""
        yield equal("d", searched(d, ""), d)

    with pytest.raises(InputError, match="empty, or used up"):
        claim(**grids)(body)


def test_a_page_needs_a_raw_docstring_and_links_no_missing_index(verify, tmp_path):
    body = 'def half(d):\n    {}"""One $\\frac12$"""\n    yield equal("d", searched(d, ""), 1)\n'
    line = "report --include mine.py --only half --out r"
    (tmp_path / "mine.py").write_text(HEAD + UNDER + body.format(""))
    status, _, err = verify(line)
    assert (status, "\\frac needs a raw docstring" in err) == (2, True)
    (tmp_path / "mine.py").write_text(HEAD + UNDER + body.format("r"))
    assert verify(line)[0] == 0
    assert "README" not in (tmp_path / "r/half.md").read_text()


def test_a_returned_check_counts_and_so_does_a_claim_in_conftest(pytester, run):
    body = 'def late(d):\n    "False"\n    yield equal("d", searched(d, ""), d)\n'
    late = body + '    return equal("d", searched(d, ""), 0)\n'
    pytester.makeconftest(HEAD + UNDER + late)
    pytester.makepyfile(mine=HEAD + UNDER + FALSE.format("f"))
    run().assert_outcomes(failed=2)


@pytest.mark.parametrize("where", ["top", "body"])
def test_a_claim_never_gets_the_helper_of_another_folder(pytester, run, where):
    body = f'def one(d):\n    "One"\n    {"from helper import N" * (where == "body")}\n'
    body += '    yield equal("N", searched(N, ""), 1)\n'
    source = HEAD + "from helper import N\n" * (where == "top") + UNDER + body
    for N, folder in enumerate("ab", 1):
        pytester.makepyfile(**{f"{folder}/helper": f"N = {N}", f"{folder}/mine": source})
    run("a", "b").stdout.fnmatch_lines(["*a/helper.py hides the module helper*", "*1 error*"])


# What common.py holds, how a claim's file imports from it, and the decorator that it then uses.
IMPORTS = [
    ("from verify import *", "from common import *", "claim"),
    ("from verify import claim", "from common import claim as stated", "stated"),
    ("from verify import claim", "import common", "common.claim"),
    ("import verify as v", "import common as c", "c.v.claim"),
    ("from verify import claim as theorem", "from .common import theorem", "theorem"),
    ("from verify import claim\nlemma = claim", "from . import common", "common.lemma"),
    ("import verify\ndef f(**k): return verify.claim(**k)", "from PACKAGE.common import f", "f"),
]


def test_a_claim_is_collected_however_its_decorator_was_imported(pytester, run):
    for number, (common, imports, decorator) in enumerate(IMPORTS):
        package = pytester.mkpydir(f"package{number}")
        imports = imports.replace("PACKAGE", package.name).replace("common", f"common{number}")
        head = f"{imports}\nfrom verify import equal, searched\n"
        decorator = f"@{decorator.replace('common', f'common{number}')}(quick=[{{'d': 1}}])\n"
        (package / f"common{number}.py").write_text(common)
        (package / "mine.py").write_text(head + decorator + FALSE.format("f"))
        script = f"{head}import functools\n@functools.cache\ndef f(): pass\nopen('ran', 'w')"
        (package / "script.py").write_text(script)
    result = run()
    result.assert_outcomes(failed=len(IMPORTS))
    assert result.stdout.str().count("predicted = 0: refuted") >= len(IMPORTS)
    assert not (pytester.path / "ran").exists()


def test_marks_work_above_and_below_the_decorator_and_on_the_file(pytester, run):
    above = "@pytest.mark.skip(reason='later')\n" + UNDER + FALSE.format("above")
    below = UNDER + "@pytest.mark.xfail(strict=True)\n" + FALSE.format("below")
    unmet = "@pytest.mark.skipif(False, reason='never')\n" + UNDER + FALSE.format("unmet")
    whole = HEAD + "pytestmark = pytest.mark.skip\n" + UNDER + FALSE.format("whole")
    each = HEAD + above + below + unmet
    pytester.makepyfile(each=each, test_each=each, whole=whole, test_whole=whole)
    run().assert_outcomes(skipped=4, xfailed=2, failed=2)


FALSE_CLAIMS = """
from verify import at_most, certified, claim, equal, grid, refutation, searched

WRONG = {"format": 1, "kind": "shattering", "class": "linear", "params": {"d": 1, "T": 1},
         "points": [[1]], "hypotheses": [[1, 0], [2, 0]]}

@claim(quick=grid(d=(1, 2, 3)), finds=lambda rows: [("Never 2.", r["d"] != 2) for r in rows])
def same_sentence(d):
    "A sentence is false once, and true afterwards"
    yield equal("n", searched(d, ""), d)

@claim(quick=grid(d=2))
def not_yielded(d):
    "The second check lacks its yield"
    yield equal("n", searched(d, ""), d)
    at_most("n", searched(d, ""), 1)

@refutation(quick=grid(d=2), correction="None.")
def wrong_certificate(d):
    "A rejected certificate refutes nothing"
    yield certified("shattered", WRONG)

@refutation(quick=grid(d=(1, 2)), correction="Only at 1.")
def no_counterexample(d):
    "It holds at d = 1"
    yield equal("n", searched(d, ""), 1)

@refutation(quick=grid(d=2), correction="Only at 1.")
def refuted(d):
    "It is refuted, as expected"
    yield equal("n", searched(d, ""), 1)
"""
FAILURES = {
    "same_sentence": "False: Never 2.",
    "not_yielded": "n is 2, predicted ≤ 1: refuted",
    "wrong_certificate": "a certificate is rejected, which refutes nothing: ",
    "no_counterexample": "no_counterexample[d=1]: no counterexample",
}


def test_finds_may_return_one_sentence(verify):
    source = FALSE_CLAIMS.replace('[("Never 2.", r["d"] != 2) for r in rows]', '"All is well."')
    Path("mine.py").write_text(source)
    assert verify("report --include mine.py --only same_sentence --jobs 1")[0] == 0
    assert "All is well." in Path("reports/same_sentence.md").read_text()


SKIPS = "import pytest; pytest.importorskip('absent')" + FALSE_CLAIMS


def test_the_report_refuses_a_file_that_skips_itself(verify):
    Path("mine.py").write_text(SKIPS)
    status, _, err = verify("report --include mine.py")
    assert (status, "mine.py, line 1: Skipped" in err) == (2, True)


def test_pytest_skips_a_file_that_skips_itself(pytester, run):
    pytester.makepyfile(mine=SKIPS)
    run().assert_outcomes(skipped=1)


def test_pytest_and_the_report_fail_the_same_claims_for_the_same_reasons(pytester, run, verify):
    path = pytester.makepyfile(mine=FALSE_CLAIMS)
    result = run(path)
    result.assert_outcomes(failed=4, passed=5)
    for name, reason in FAILURES.items():
        status, out, err = verify(f"report --include {path} --only {name} --jobs 1")
        assert (status, out.splitlines()[-2]) == (1, f"{name}: FAILED")
        assert reason in err
        assert reason in result.stdout.str()
    assert verify(f"report --include {path} --only refuted")[0] == 0
    page = Path("reports/refuted.md").read_text()
    assert "**Verdict: refuted as stated.**" in page
    assert "**Correction.** Only at 1." in page


@pytest.mark.parametrize("home", ["mine/common.py", "theirs/common.py", "common.py"])
@pytest.mark.parametrize("foreign", [False, True])
def test_an_installed_claim_is_found_without_parsing_other_libraries(tmp_path, home, foreign):
    site, module = tmp_path / "site-packages", home.removesuffix(".py").replace("/", ".")
    files = {
        home: "from verify import claim as fact",
        "mine/facts.py": f"import big\nfrom {module} import fact\n@fact()\ndef f(): 1",
        "big/__init__.py": "",
        **({"verify/__init__.py": "claim = print"} if foreign else {}),
    }
    for name, text in files.items():
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_text(text)
    assert is_claim_file(site / "mine/facts.py", read := {}) != foreign
    assert site / "big/__init__.py" not in read
