"""What constructions and the shipped records say of thresholds, before any search."""

from collections.abc import Callable, Generator
from dataclasses import replace
from functools import partial
from typing import Any

from verify.dimensions.constructions.lower_bounds import best_construction
from verify.errors import Contradiction
from verify.runtime.bounds import Bounds, Evidence, lower_bound
from verify.runtime.quantity import OfClass
from verify.runtime.records import shipped_records
from verify.runtime.updates import Progress, Provisional, Update
from verify.trusted.classes.linear import Linear
from verify.trusted.concepts import EndToEnd
from verify.trusted.core.finding import Certificate, Rejected

MAX_WORK = 5 * 10**7  # a construction that is larger stays a theorem
MAX_RECORDED_D = 32


def unchecked(vc: OfClass, d: int) -> Bounds:
    """What constructions and records say of the quantity `vc` of L_d, with nothing replayed."""
    return _best_lower(vc, d)[0] & _recorded_upper(vc)


def head_start(vc: OfClass, d: int, known: Bounds) -> Generator[Update, None, Bounds]:
    """Yields what constructions and records say, with a replayed witness. Returns all known."""
    lower, witness = _best_lower(vc, d)
    yield Provisional(lower.lower) if witness else lower
    if witness and (lower.lower.value, Evidence.WITNESS.strength) > known.lower.rank("lower"):
        yield Progress(f"replaying {lower.lower.reason}")
        try:
            found = vc.replay(witness() | vc.concepts.describe()).lower
        except Rejected as rejection:
            raise Contradiction(f"{lower.lower.reason}: {rejection}") from None
        yield (lower := Bounds(replace(found, reason=f"{lower.lower.reason}: {found.reason}")))
    yield (upper := _recorded_upper(vc))
    return known & lower & upper


def _best_lower(vc: OfClass, d: int) -> tuple[Bounds, Callable[[], Certificate] | None]:
    """The best lower bound, and a way to get its witness.

    A construction wins a tie, since it is quicker to replay.
    """
    sources: list[tuple[Bounds, Any]] = [(Bounds(), None)]
    if best := best_construction(d, vc.concepts.T):
        witness = best.certificate if best.work <= MAX_WORK else None
        remark = "" if witness else "; too large to replay"
        reason = f"{best.name}, from docs/theory/lower-bounds.md{remark}"
        sources.append((lower_bound(best.size, Evidence.THEOREM, reason), witness))
    for shorter in range(1, min(d, MAX_RECORDED_D) + 1):
        cell = replace(vc, concepts=EndToEnd(Linear(shorter), vc.concepts.T))
        value = shipped_records().stated(cell).lower.value
        bound = lower_bound(value, Evidence.RECORDED, f"a shipped record, for d = {shorter}")
        sources.append((bound, partial(recorded_witness, cell, d - shorter)))
    return max(sources, key=lambda source: source[0].lower.value)


def recorded_witness(cell: OfClass, more: int = 0) -> Certificate:
    """The witness of a shipped record, with weight 0 at `more` further lags."""
    found = shipped_records().certificate(cell, "lower")
    if found["kind"] == "shattering_recipe":
        from verify.dimensions.sampling.retracing import recovered

        found = recovered(found)
    points = [[-1] * more + x for x in found["points"]]
    return found | {"points": points, "hypotheses": [w + [0] * more for w in found["hypotheses"]]}


def _recorded_upper(vc: OfClass) -> Bounds:
    upper = shipped_records().stated(vc).upper
    reason = f"a shipped record, by which {upper.reason}"
    return Bounds() if upper.trivial else Bounds(upper=replace(upper, reason=reason))
