"""Users' text stays text in every format."""

import csv
import io
import shutil
import subprocess
from html import unescape

import pytest
from markdown_it import MarkdownIt

from verify.formats.sheet import Sheet

TEXTS = [
    r"a|b \| <script>x</script> &amp; $x$ `code` ~~gone~~",
    "*bold* _it_ snake_case [link](x) ![image](y) [1, 2]",
    r"\input{secret} 100% #1 ^^5c {open ~ \\",
    "≤ ∞ Φ_d(2²) log₂ ε é 漢 \x07 -- +--+ ≈",
    "[2, 7]",
]
HAS_BOOKTABS = shutil.which("pdflatex") and subprocess.getoutput("kpsewhich booktabs.sty")
SHEET = Sheet(["text", "n"], [[text, -1] for text in TEXTS])


def test_markdown():
    page = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(SHEET.markdown())
    cells = [line[4:-5] for line in page.splitlines() if line.startswith("<td>")][::2]
    assert not any("<" in cell for cell in cells)
    assert list(map(unescape, cells)) == TEXTS


def test_html():
    assert "<script>" not in SHEET.html()
    assert all(text in unescape(SHEET.html()) for text in TEXTS)


def test_csv_holds_no_formula():
    sheet = Sheet(["a"], [["=1+1"], ["+-+"], ["@x"], [-1], ['say "x", y']])
    cells = [row[0] for row in csv.reader(io.StringIO(sheet.csv()))]
    assert cells == ["a", "'=1+1", "'+-+", "'@x", "-1", 'say "x", y']


@pytest.mark.skipif(not HAS_BOOKTABS, reason="needs pdflatex and booktabs")
def test_latex_compiles(tmp_path):
    preamble = r"\documentclass{article}\usepackage{booktabs}\begin{document}"
    (tmp_path / "paper.tex").write_text(f"{preamble}\n{SHEET.latex()}\n\\end{{document}}\n")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "paper.tex"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout


def test_a_pivot_sorts_its_columns_and_leaves_gaps():
    cells = [({"d": 1, "T": 8}, "a"), ({"d": 2, "T": 2}, "b")]
    assert Sheet.pivot(cells, "T").lines == [["d", "T=2", "8"], ["1", "", "a"], ["2", "b", ""]]


def test_a_wide_table_wraps_in_blocks():
    sheet = Sheet.pivot((({"d": 1, "T": T}, "x") for T in range(1, 5)), "T")
    assert sheet.text(width=9) == "d  T=1  2\n1    x  x\n\nd  3  4\n1  x  x"
