"""What a referee must trust is what the docs say, and a class is one file."""

import ast
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from verify.quantities import QUANTITIES
from verify.runtime.quantity import OfClass
from verify.trusted.iteration import FEATURES

ROOT = Path(__file__).parents[2]
CERTIFICATES = ROOT / "tests/released/certificates"
LOADED = """
import runpy, sys
runpy.run_module("verify.certificates", run_name="__main__")
print(*(m.__file__ for name, m in sys.modules.items() if name.split(".")[0] == "verify"))
"""
TOY = '''
from itertools import product

from verify.trusted.iteration import BaseClass
from verify.trusted.core.named import integer


class Echo(BaseClass):
    """Copies one of the last d tokens."""

    name = "echo"
    d: int = integer(1, 8)

    def hypotheses(self):
        return range(1, self.d + 1)

    def domain(self):
        return list(product((0, 1), repeat=self.d))

    def next_token(self, h, string):
        return string[-h]
'''


def python(*arguments, cwd=ROOT):
    command = [sys.executable, "-E", *map(str, arguments)]
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def loaded(*paths):
    files = python("-S", "-c", LOADED, *paths).splitlines()[-1].split()
    return {Path(file).relative_to(ROOT / "verify") for file in files} | {Path("certificates.py")}


def test_the_two_bounds_of_a_threshold_load_little_and_just_what_the_docs_list():
    paths = [CERTIFICATES / f"{kind}-linear.json" for kind in ("shattering", "exhaustion")]
    files = loaded(*paths)
    assert sum(len((ROOT / "verify" / f).read_text().splitlines()) for f in files) <= 1300
    page = (ROOT / "docs/certificates.md").read_text()
    listed = re.search(r"## What must be trusted\n.*?\n(\|.*?)\n\n", page, re.S)[1]
    named = {Path("trusted", name) for name in re.findall(r"`([\w/]+\.py)`", listed)}
    starters = {f for f in files if f.name in ("__init__.py", "__main__.py", "certificates.py")}
    assert files - starters == named
    printed = python("-S", "-m", "verify.certificates", *paths).split("are trusted:")[1].split()
    assert {Path(file).relative_to("verify") for file in printed} == named


def test_every_kind_of_certificate_loads_the_trusted_package_alone():
    outside = {file for file in loaded(CERTIFICATES) if file.parts[0] != "trusted"}
    assert outside == {Path("__init__.py"), Path("certificates.py")}


@pytest.mark.parametrize(("compiled", "allowed"), [(False, ()), (True, ("numba", "numpy"))])
def test_the_trusted_package_imports_itself_and_the_standard_library(compiled, allowed):
    imported = set()
    for file in (ROOT / "verify/trusted").rglob("*.py"):
        if (file.parent.name == "compiled") != compiled:
            continue
        for node in ast.walk(ast.parse(file.read_text())):
            imported |= {a.name for a in node.names} if isinstance(node, ast.Import) else set()
            imported |= {node.module} if isinstance(node, ast.ImportFrom) else set()
    foreign = {name for name in imported if name.split(".")[0] not in sys.stdlib_module_names}
    assert foreign
    assert all(name.startswith(("verify.trusted", *allowed)) for name in foreign)
    assert compiled or not any("compiled" in name for name in foreign)


def test_a_new_class_is_one_file(tmp_path):
    shutil.copytree(ROOT / "verify", tmp_path / "verify")
    (tmp_path / "verify/trusted/classes/echo.py").write_text(TOY)
    (tmp_path / "chains.csv").write_text("prompt,chain\n0110,11\n0100,10\n")

    def run(line):
        return python("-m", "verify", *line.split(), cwd=tmp_path)

    found = json.loads(run("probe vc echo -d 4 -T 1 --certificates proofs --json"))
    assert (found["lower"], found["upper"], found["evidence"]["upper"]) == (2, 2, "proof")
    assert python("-S", "-m", "verify.certificates", "proofs", cwd=tmp_path).count("echo(d=4)") == 2
    assert json.loads(run("fit chains.csv echo -d 4 --json"))["hypothesis"] == 3


@pytest.mark.parametrize(
    ("line", "feature"),
    [
        ("cycle turing -S 1 -n 1", "window"),
        ("generalisation linear -d 2", "length"),
        ("recall sparse -d 2 -k 1", "attention"),
        ("cot-vc digits -n 2", "chain-loss"),
        ("risk separate -d 1 --error worst --supervision separate", "one-rule"),
    ],
)
def test_an_unsupported_pair_gets_one_message(verify, line, feature):
    status, _, err = verify(f"probe {line}")
    assert status == 2
    assert re.fullmatch(
        f"verify: .* needs a class with {FEATURES[feature]}, unlike .*; choose .*\n", err
    )


def test_quantities_need_known_features():
    kinds = [kind for kind in QUANTITIES.values() if issubclass(kind, OfClass)]
    assert {"window"} <= {feature for kind in kinds for feature in kind.needs} <= set(FEATURES)
