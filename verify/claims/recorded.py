"""The project's records, for claims whose values took too long to compute on every run."""

from pathlib import Path

from verify.bounds import Bounds
from verify.certificates.finding import Rejected
from verify.claims.definition import tier
from verify.claims.discovery import builtin_folder
from verify.errors import Contradiction
from verify.measures.quantity import Quantity
from verify.measures.run import call
from verify.sweeps.records import Records


def project_records() -> Records:
    """A wheel carries them inside the claims; a checkout has them under reports/."""
    packaged: Path = builtin_folder() / "records"
    return Records(packaged if packaged.is_dir() else builtin_folder().parent / "reports/records")


def recorded(quantity: Quantity) -> Bounds:
    """What the records and the theorems say, with no search. The full tier replays the records."""
    bounds = project_records().recall(quantity)
    for side, bound in bounds.sides.items():
        if bound.certificate and tier.get() == "full":
            try:
                proved = call(quantity.replay, bound.certificate).sides[side]
            except Rejected as rejection:
                raise Contradiction(f"the record of {quantity} fails: {rejection}") from None
            if proved.value != bound.value:
                raise Contradiction(f"the record of {quantity} is not what its certificate proves")
    return quantity.theorems() & bounds
