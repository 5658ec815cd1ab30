"""All that a claim is written with."""

from verify.claims.checks import (
    Checks,
    answer,
    at_least,
    at_most,
    equal,
    measured,
    replayed,
    searched,
    value,
    worked,
)
from verify.claims.definition import Plot, claim, open_question, refutation
from verify.runtime.grid import grid

__all__ = [
    "Checks",
    "Plot",
    "answer",
    "at_least",
    "at_most",
    "claim",
    "equal",
    "grid",
    "measured",
    "open_question",
    "refutation",
    "replayed",
    "searched",
    "value",
    "worked",
]
