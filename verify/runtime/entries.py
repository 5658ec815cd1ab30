"""One bound as it is kept, in the store or among the records, with where it came from."""

import platform
import shlex
import sys
from functools import cache
from importlib import metadata
from pathlib import Path
from typing import Any

from verify.runtime.bounds import Bound, Evidence, number_from_json, number_to_json

PACKAGES = ("iterated-models-verify", "numba", "numpy", "ortools", "python-sat", "z3-solver")


def to_entry(bound: Bound, seed: int) -> dict[str, Any]:
    said = {"evidence": bound.evidence.value, "reason": bound.reason}
    origin = {"command": _command(), "seed": seed, "versions": _versions()}
    return {"value": number_to_json(bound.value), **said, **origin}


def from_entry(entry: dict[str, Any], certificate: dict[str, Any] | None = None) -> Bound:
    value = number_from_json(entry["value"])
    return Bound(value, Evidence(entry["evidence"]), entry["reason"], certificate)


def improves(bound: Bound, side: str, entry: dict[str, Any] | None) -> bool:
    """Theorems cost nothing to apply again, so they are not kept."""
    if bound.evidence == Evidence.THEOREM:
        return False
    return entry is None or bound.rank(side) > from_entry(entry).rank(side)


def _command() -> str:
    """Absolute paths are cut to their last part, so that the command runs on any machine."""
    return shlex.join(Path(word).name if word.startswith("/") else word for word in sys.argv)


@cache
def _versions() -> dict[str, str]:
    versions = {"python": platform.python_version()}
    for package in PACKAGES:
        for found in metadata.distributions(name=package):
            versions.setdefault(package, found.version)
    return versions
