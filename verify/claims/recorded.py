"""The project's records, for claims whose values took too long to compute on every run."""

from pathlib import Path
from typing import Any

from verify.claims.definition import full_tier
from verify.claims.discovery import BUILTIN
from verify.runtime.bounds import Bounds
from verify.runtime.probes import Classes, ClassSource, Probe
from verify.runtime.records import Records


def project_records() -> Records:
    """A wheel carries them inside the claims; a checkout has them under reports/."""
    packaged: Path = BUILTIN / "records"
    return Records(packaged if packaged.is_dir() else BUILTIN.parent / "reports/records")


def recorded(quantity: str, of: ClassSource | None = None, **params: Any) -> Bounds:
    """What the project's records and the theorems say of one cell, with no search."""
    cell = Probe(quantity, None if of is None else Classes(of)).cell(params)
    records = project_records()
    return cell.theorems() & (records.known(cell) if full_tier() else records.stated(cell))
