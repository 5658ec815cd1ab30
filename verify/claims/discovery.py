"""Finds claims: the built-in ones, and a user's in any file or folder."""

import importlib
import re
from collections.abc import Iterable
from importlib.util import find_spec
from pathlib import Path

from verify.claims.definition import Claim
from verify.formats.python import load_python
from verify.trusted.core.errors import InputError

DECORATED = re.compile(rb"^@(\w+\.)*(claim|refutation|open_question)\b", re.MULTILINE)


def builtin_folder() -> Path:
    spec = find_spec("claims.talk")
    if spec is None or spec.origin is None:
        raise InputError("another package named claims hides the built-in one: rename it")
    return Path(spec.origin).resolve().parent


def is_claim_file(path: Path) -> bool:
    """Decided from the text, so that no other file is run."""
    if path.suffix != ".py" or path.name.startswith("test_") or not path.is_file():
        return False
    text = path.read_bytes()
    return b"verify" in text and DECORATED.search(text) is not None


def claims_in(path: Path) -> list[Claim]:
    if path.resolve().is_relative_to(builtin_folder()):
        place = path.resolve().relative_to(builtin_folder().parent).with_suffix("")
        module = importlib.import_module(".".join(place.parts))
    else:
        module = load_python(path)
    found = (item for item in vars(module).values() if isinstance(item, Claim))
    return [claim for claim in found if claim.body.__module__ == module.__name__]


def all_claims(extra: Iterable[Path] = ()) -> dict[str, Claim]:
    files: dict[Path, Path] = {}
    for place in (builtin_folder(), *extra):
        found = [p for p in (place, *sorted(place.rglob("*.py"))) if is_claim_file(p)]
        if not found:
            cause = "holds no function under @claim(…)" if place.exists() else "no such file"
            raise InputError(f"{place}: {cause}")
        files |= {path.resolve(): path for path in found}
    claims: dict[str, Claim] = {}
    for path in files.values():
        for claim in claims_in(path):
            if claims.setdefault(claim.name, claim) is not claim:
                raise InputError(f"{path}: there is already a claim named {claim.name}")
    return claims
