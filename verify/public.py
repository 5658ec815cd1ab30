"""The public interface. It is imported on first use, so that the checker loads none of it."""

from verify.api import check, compile_circuit, end_to_end, probe, refute
from verify.bounds import Bounds, Evidence
from verify.certificates.finding import Rejected
from verify.claims import (
    Plot,
    answer,
    at_least,
    at_most,
    claim,
    equal,
    grid,
    open_question,
    refutation,
    replayed,
    searched,
    value,
)
from verify.errors import InputError
from verify.formats.classes import OwnClass
from verify.learners.fit import fit
from verify.measures.cot_vc import cot_vc
from verify.measures.count import count
from verify.measures.cycle import cycle
from verify.measures.extremal import extremal
from verify.measures.generalisation import generalisation
from verify.measures.growth import growth
from verify.measures.littlestone import littlestone
from verify.measures.recall import recall
from verify.measures.risk import risk, samples
from verify.measures.vc import vc
from verify.models.linear import Linear
from verify.models.separate import Separate
from verify.models.sparse import Sparse
from verify.models.transformer import Transformer
from verify.models.turing import Turing

__all__ = [
    "Bounds",
    "Evidence",
    "InputError",
    "Linear",
    "OwnClass",
    "Plot",
    "Rejected",
    "Separate",
    "Sparse",
    "Transformer",
    "Turing",
    "answer",
    "at_least",
    "at_most",
    "check",
    "claim",
    "compile_circuit",
    "cot_vc",
    "count",
    "cycle",
    "end_to_end",
    "equal",
    "extremal",
    "fit",
    "generalisation",
    "grid",
    "growth",
    "littlestone",
    "open_question",
    "probe",
    "recall",
    "refutation",
    "refute",
    "replayed",
    "risk",
    "samples",
    "searched",
    "value",
    "vc",
]
