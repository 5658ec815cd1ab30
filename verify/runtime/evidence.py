"""The one place where evidence is earned: only the checker makes a `witness` or a `proof`."""

from verify.runtime.bounds import Bound, Bounds, Evidence
from verify.trusted.core.checker import check
from verify.trusted.core.finding import Certificate


def replay(certificate: Certificate, level: int = 1, least: bool = False) -> Bounds:
    """What the checker finds in a certificate, as bounds.

    A question asks whether a quantity reaches `level`: upwards, or downwards if it is a `least`.
    """
    finding = check(certificate)
    lower, upper, below, above = finding.lower, finding.upper, Evidence.WITNESS, Evidence.PROOF
    if certificate["kind"] in ("solution", "refutation", "conflict"):
        lower, upper = (level, None) if finding.lower else (None, level - 1)
        if least:
            lower, upper = (None, level) if finding.lower else (level + 1, None)
            below, above = above, below
    reason = "; assuming that ".join([finding.proves, *finding.assumes])
    sides = {"lower": (lower, below), "upper": (upper, above)}
    proved = {s: Bound(v, e, reason, certificate) for s, (v, e) in sides.items() if v is not None}
    return Bounds(**proved)
