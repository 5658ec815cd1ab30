"""The public interface. It is imported on first use, so that the checker loads none of it."""

from verify.api import check, compile_circuit, end_to_end, probe, refute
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
from verify.dimensions.measure_cot_vc import cot_vc
from verify.dimensions.measure_count import count
from verify.dimensions.measure_extremal import extremal
from verify.dimensions.measure_growth import growth
from verify.dimensions.measure_littlestone import littlestone
from verify.dimensions.measure_vc import vc
from verify.fitting.fit import fit
from verify.formats.classes import OwnClass
from verify.machines.measure_cycle import cycle
from verify.machines.measure_generalisation import generalisation
from verify.machines.measure_recall import recall
from verify.risks.measure_risk import risk
from verify.risks.measure_samples import samples
from verify.runtime.bounds import Bounds, Evidence
from verify.trusted.classes.linear import Linear
from verify.trusted.classes.separate import Separate
from verify.trusted.classes.sparse import Sparse
from verify.trusted.classes.transformer import Transformer
from verify.trusted.classes.turing import Turing
from verify.trusted.core.errors import InputError
from verify.trusted.core.finding import Rejected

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
