"""The one place where evidence is earned: only the checker makes a `witness` or a `proof`."""

from collections.abc import Generator
from dataclasses import replace

from verify.runtime.bounds import Bound, Bounds, Evidence
from verify.runtime.recipes import is_recipe, promised, replay_recipe
from verify.runtime.updates import Progress
from verify.trusted.core.checker import check
from verify.trusted.core.finding import Certificate, Finding


def replay(certificate: Certificate, level: int = 1, least: bool = False) -> Bounds:
    """What the checker finds in a certificate, as bounds.

    A question asks whether a quantity reaches `level`: upwards, or downwards if it is a `least`.
    A recipe takes long to replay, so here its word is only `recorded`.
    """
    if is_recipe(certificate):
        return _bounds(promised(certificate), certificate, Evidence.RECORDED, Evidence.RECORDED)
    finding = check(certificate)
    lower, upper, below, above = finding.lower, finding.upper, Evidence.WITNESS, Evidence.PROOF
    if certificate["kind"] in ("solution", "refutation", "conflict"):
        lower, upper = (level, None) if finding.lower else (None, level - 1)
        if least:
            lower, upper = (None, level) if finding.lower else (level + 1, None)
            below, above = above, below
    return _bounds(replace(finding, lower=lower, upper=upper), certificate, below, above)


def replay_in_full(recipe: Certificate, seconds: float) -> Generator[Progress, None, Bounds]:
    finding = yield from replay_recipe(recipe, seconds)
    return _bounds(finding, recipe, Evidence.WITNESS, Evidence.PROOF)


def proved(certificate: Certificate) -> Bounds:
    """The answer yes, to whether what the certificate says is so."""
    finding = replace(check(certificate), lower=1, upper=1)
    return _bounds(finding, certificate, Evidence.PROOF, Evidence.PROOF)


def _bounds(finding: Finding, certificate: Certificate, below: Evidence, above: Evidence) -> Bounds:
    reason = "; assuming that ".join([finding.proves, *finding.assumes])
    sides = {"lower": (finding.lower, below), "upper": (finding.upper, above)}
    found = {s: Bound(v, e, reason, certificate) for s, (v, e) in sides.items() if v is not None}
    return Bounds(**found)
