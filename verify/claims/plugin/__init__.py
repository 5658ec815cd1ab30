"""The pytest plugin. Every pytest run on the machine loads it, so it takes as little as it can.

It is installed as a module of its own, and imports `verify`, a name that another project may use,
only once it meets a claim.
"""

from __future__ import annotations

import ast
from collections.abc import Generator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from pluggy import HookimplMarker

if TYPE_CHECKING:
    import pytest

DECORATORS = {"claim", "refutation", "open_question"}
REGISTRY = "__verify_claims__"  # in a module: the claims that were made while it ran


@HookimplMarker("pytest")(wrapper=True)
def pytest_load_initial_conftests(
    parser: pytest.Parser, args: list[str]
) -> Generator[None, None, None]:
    """--tier is added only if it is given, and is not the project's own."""
    yield
    if any(word.split("=")[0] == "--tier" for word in parser.parse_known_and_unknown_args(args)[1]):
        parser.addoption("--tier", choices=("quick", "full"), help="how many instances of a claim")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if not _is_ours_to_load(file_path, parent.config):
        return None
    from verify.claims.items import ClaimFile

    return ClaimFile.from_parent(parent, path=file_path)


def pytest_pycollect_makeitem(collector: pytest.Collector, name: str, obj: Any) -> Any:
    """The claims of a file that pytest imports itself."""
    if name != REGISTRY or _is_ours_to_load(collector.path, collector.config):
        return None
    from verify.claims.items import items_of

    return items_of(obj, collector)


def _is_ours_to_load(path: Path, config: pytest.Config) -> bool:
    return not any(map(path.match, config.getini("python_files"))) and is_claim_file(path)


def is_claim_file(path: Path, importers: tuple[Path, ...] = ()) -> bool:
    """Whether it takes a decorator from `verify`, or from such a file beside it. No file is run."""
    if path.suffix != ".py" or not path.is_file() or path.with_name("verify.py").exists():
        return False
    text = path.read_bytes()
    if path in importers or not any(word.encode() in text for word in ("verify", *DECORATORS)):
        return False
    try:
        nodes = list(ast.walk(ast.parse(text)))
    except (SyntaxError, ValueError):  # loading it will say where
        return b"verify import" in text and any(f"@{d}(".encode() in text for d in DECORATORS)
    taken, ours = set[str](), set[str]()
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and node.module and not node.level:
            names, top = {alias.name for alias in node.names}, node.module.partition(".")[0]
            beside = path.with_name(f"{top}.py")
            if top == "verify" or (
                names & {*DECORATORS, "*"} and is_claim_file(beside, (*importers, path))
            ):
                taken |= names
        elif isinstance(node, ast.Import):
            ours |= {a.asname or "verify" for a in node.names if a.name.split(".")[0] == "verify"}
    for node in nodes:
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) in ours:
            taken.add(node.attr)
        elif isinstance(node, ast.Name) and "*" in taken:
            taken.add(node.id)
    return not taken.isdisjoint({*DECORATORS, "*"} if importers else DECORATORS)
