"""Finds claims: the built-in ones, and a user's in any file or folder."""

import importlib
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path

from verify.claims.definition import Claim
from verify.claims.plugin import REGISTRY, is_claim_file
from verify.formats.python import load_python
from verify.trusted.core.errors import InputError

BUILTIN = Path(__file__).resolve().parents[2] / "claims"


def is_builtin(path: Path) -> bool:
    return path.resolve().is_relative_to(BUILTIN)


def claims_in(path: Path) -> list[Claim]:
    """Every claim that the file makes, whatever becomes of it afterwards."""
    if not is_builtin(path):
        return list(vars(load_python(path)).get(REGISTRY, []))
    if not is_builtin(Path(getattr(find_spec("claims"), "origin", None) or "/")):
        raise InputError("another package named claims hides the built-in one: rename it")
    name = ".".join(path.resolve().relative_to(BUILTIN.parent).with_suffix("").parts)
    return list(vars(importlib.import_module(name)).get(REGISTRY, []))


def all_claims(extra: Iterable[Path] = ()) -> dict[str, Claim]:
    claims: dict[str, Claim] = {}
    loaded: dict[Path, list[Claim]] = {}
    for place in (BUILTIN, *extra):
        named = place.suffix == ".py" and place.is_file()
        files = [place] if named else list(filter(is_claim_file, sorted(place.rglob("*.py"))))
        for path in (path for path in files if path.resolve() not in loaded):
            for claim in loaded.setdefault(path.resolve(), claims_in(path)):
                if claims.setdefault(claim.name, claim) is not claim:
                    raise InputError(f"{path}: there is already a claim named {claim.name}")
        if not any(loaded[path.resolve()] for path in files):
            cause = "holds no function under @claim(…)" if place.exists() else "no such file"
            raise InputError(f"{place}: {cause}")
    return claims
