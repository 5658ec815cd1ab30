"""The pytest plugin, which collects each instance of a claim as a test.

Every pytest run in the environment loads it, and another project may have a module named `verify`
of its own. So it lies outside that package, and imports it only once it meets a claim.
"""

from __future__ import annotations

import ast
import re
import sys
from collections.abc import Generator
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pluggy import HookimplMarker

if TYPE_CHECKING:
    import pytest

DECORATORS = {"claim", "refutation", "open_question"}
REGISTRY = "__verify_claims__"  # in a module: the claims that were made while it ran
INSTALLED = ("site-packages", "dist-packages")
IMPORTS_VERIFY = re.compile(rb"from verify\b|import [\w, .]*\bverify\b")
MAY_HOLD_A_CLAIM = re.compile(rb"(?m)^\s*@|claim|refutation|open_question")

NamesByFile = dict[Path, set[str]]
_read_by_pytest: NamesByFile = {}


@HookimplMarker("pytest")(wrapper=True)
def pytest_load_initial_conftests(
    parser: pytest.Parser, args: list[str]
) -> Generator[None, None, None]:
    """Adds --tier only if it is given, and the project has no such option of its own."""
    yield
    if any(word.split("=")[0] == "--tier" for word in parser.parse_known_and_unknown_args(args)[1]):
        parser.addoption("--tier", choices=("quick", "full"), help="how many instances of a claim")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    """Collects a file of claims that is not a test file."""
    if not _is_ours_to_load(file_path, parent.config):
        return None
    from iterated_models_pytest.items import ClaimFile

    return ClaimFile.from_parent(parent, path=file_path)


def pytest_pycollect_makeitem(collector: pytest.Collector, name: str, obj: Any) -> Any:
    """Collects the claims of a file that pytest imports itself."""
    if name != REGISTRY or _is_ours_to_load(collector.path, collector.config):
        return None
    from iterated_models_pytest.items import items_of

    return items_of(obj, collector)


def _is_ours_to_load(path: Path, config: pytest.Config) -> bool:
    is_test_file = any(map(path.match, config.getini("python_files")))
    return not is_test_file and is_claim_file(path, _read_by_pytest)


def is_claim_file(path: Path, read: NamesByFile) -> bool:
    """Whether a file uses one of the decorators of `verify`, under any name. No file is run.

    `read` keeps what is learned of imported files, so that each is read once.
    """
    if path.suffix != ".py" or not path.is_file():
        return False
    if not MAY_HOLD_A_CLAIM.search(text := path.read_bytes()):
        return False
    if (tree := _parsed(path)) is None:  # If it looks like a claim, loading it names the error.
        return any(f"@{name}(".encode() in text for name in DECORATORS) and b"verify" in text
    return _uses(tree, _decorator_names(path.resolve(), read))


def _decorator_names(path: Path, read: NamesByFile) -> set[str]:
    """The names, such as `common.claim`, that a file has for a decorator or a wrapper of one."""
    if path in read:
        return read[path]
    names = read[path] = set()
    statements = [_parsed(path) or ast.Pass()]
    while statements:
        match node := statements.pop():
            case ast.Import(aliases):
                for alias in aliases:
                    top = alias.name.partition(".")[0]
                    bound = {alias.asname: alias.name} if alias.asname else {top: top}
                    for name, module in ({alias.name: alias.name} | bound).items():
                        names |= {f"{name}.{own}" for own in _offered(module, 0, path, read)}
            case ast.ImportFrom():
                names |= _imported(node, path, read)
            case ast.Assign(targets, value) if _uses(value, names):
                names |= set(map(ast.unparse, targets))
            case ast.AnnAssign(target, value=ast.expr() as value) if _uses(value, names):
                names.add(ast.unparse(target))
            case ast.FunctionDef(name, body=body) if any(_uses(line, names) for line in body):
                names.add(name)
            case ast.stmt() | ast.Module() | ast.ExceptHandler():
                statements += reversed(list(ast.iter_child_nodes(node)))
    return names


def _imported(node: ast.ImportFrom, path: Path, read: NamesByFile) -> set[str]:
    """The names that one `from … import …` gives to decorators."""
    module, names = node.module or "", set()
    offered = _offered(module, node.level, path, read)
    for alias in node.names:
        submodule = _offered(f"{module}.{alias.name}", node.level, path, read)
        for name in offered | {f"{alias.name}.{own}" for own in submodule}:
            first, dot, rest = name.partition(".")
            if alias.name in (first, "*"):
                names.add(f"{alias.asname or first}{dot}{rest}")
    return names


def _offered(module: str, level: int, importer: Path, read: NamesByFile) -> set[str]:
    """The names for decorators in a module, if it is `verify` or one of the user's own."""
    if module.startswith("verify."):
        return set()
    folders = importer.parents[level - 1 : level] if level else _own_folders(module, importer)
    places = (folder.joinpath(*module.split(".")) for folder in folders)
    files = (file for place in places for file in (place / "__init__.py", Path(f"{place}.py")))
    found = next(filter(Path.is_file, files), None)
    if module == "verify" and (found is None or found.with_name("trusted").is_dir()):
        return DECORATORS
    return _decorator_names(found.resolve(), read) if found else set()


def _own_folders(module: str, importer: Path) -> list[Path]:
    """Where an absolute import may lie, unless it is of a library unrelated to `verify`."""
    libraries = tuple(str(Path(prefix, "lib")) for prefix in (sys.prefix, sys.base_prefix))
    on_path = [Path(entry) for entry in sys.path if not str(entry).startswith(libraries)]
    packages = (folder / module.partition(".")[0] for folder in (*importer.parents, *on_path))
    return [p.parent for p in packages if importer.is_relative_to(p) or not _is_other_library(p)]


@cache
def _is_other_library(package: Path) -> bool:
    """Whether it is installed, and no file of it imports `verify`. Those are slow to parse."""
    if package.parent.name not in INSTALLED or package.name == "verify":
        return False
    files = filter(Path.is_file, [package.with_suffix(".py"), *package.rglob("*.py")])
    return not any(IMPORTS_VERIFY.search(file.read_bytes()) for file in files)


def _uses(code: ast.AST, names: set[str]) -> bool:
    mentioned = (node for node in ast.walk(code) if isinstance(node, ast.Name | ast.Attribute))
    return bool(names) and any(ast.unparse(node) in names for node in mentioned)


def _parsed(path: Path) -> ast.AST | None:
    try:
        return ast.parse(path.read_bytes())
    except (SyntaxError, ValueError):
        return None
