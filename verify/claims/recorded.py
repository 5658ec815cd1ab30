"""The project's records, for claims whose values took too long to compute on every run."""

from pathlib import Path

from verify.claims.definition import tier
from verify.claims.discovery import builtin_folder
from verify.runtime.bounds import Bounds
from verify.runtime.quantity import Quantity
from verify.runtime.records import Records


def project_records() -> Records:
    """A wheel carries them inside the claims; a checkout has them under reports/."""
    packaged: Path = builtin_folder() / "records"
    return Records(packaged if packaged.is_dir() else builtin_folder().parent / "reports/records")


def recorded(quantity: Quantity) -> Bounds:
    """What the records and the theorems say, with no search. The full tier replays the records."""
    records = project_records()
    known = records.known(quantity) if tier.get() == "full" else records.stated(quantity)
    return quantity.theorems() & known
