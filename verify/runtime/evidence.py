"""Turns certificates into bounds. Only this file awards the evidence `witness` or `proof`.

A recipe is a small certificate that stands for one too large to keep. Its replay makes the large
one again, part by part, with an engine that is not trusted, and a checker reads each part.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from hashlib import sha256

from verify.runtime.bounds import Bound, Bounds, Evidence, Number
from verify.runtime.settings import Settings
from verify.runtime.updates import Split
from verify.trusted.core.checker import check, read_with
from verify.trusted.core.finding import FORMAT, Certificate, Finding, Rejected, require
from verify.trusted.readings import Reading, readings

Parts = Sequence[Callable[[], str]]  # each returns the digest of what it has checked
Wanted = Callable[[Reading], bool]
OF_ANSWERS = {  # by kind: a yes is a witness and a no is a proof, whichever side it bounds
    "solution": Evidence.WITNESS,
    "refutation": Evidence.PROOF,
    "conflict": Evidence.PROOF,
}


def replay(certificate: Certificate, wanted: Wanted = lambda _: True) -> Bounds:
    """The bounds in the first wanted reading of a certificate, once the checker has passed it."""
    return _as_bounds(check(certificate), certificate, wanted)


def proved(certificate: Certificate) -> Bounds:
    """Exactly 1, for "yes, this certificate is valid". Raises Rejected if it is not."""
    one = _bound(1, Evidence.PROOF, check(certificate), certificate)
    return Bounds(one, one)


@dataclass(frozen=True)
class Recipe:
    """How to replay the recipes of one kind."""

    promise: Callable[[Certificate], Finding]  # quick: what a replay would show
    plan: Callable[[Certificate], tuple[Finding, Parts]]  # the finding holds if no part raises

    def promised(self, recipe: Certificate, wanted: Wanted) -> Bounds:
        """The bounds that a replay would show. Their evidence is only `recorded`."""
        return _as_bounds(read_with(self.promise, recipe), recipe, wanted, Evidence.RECORDED)

    def split(self, recipe: Certificate) -> Split:
        """The replay in parts. They are never stored, so that a proof is always of this run."""
        finding, parts = read_with(self.plan, recipe)

        def finish(digests: Mapping[int, str]) -> Iterator[Bounds]:
            require(len(digests) == len(parts), "a part of the replay is missing")
            digest = sha256("".join(digests[n] for n in range(len(parts))).encode()).hexdigest()
            proves = f"{finding.proves} (the parts have digest {digest[:16]})"
            yield _as_bounds(replace(finding, proves=proves), recipe, lambda _: True)

        return Split("", parts, finish, decisive=lambda _: False, gigabytes=Settings.memory)


def recipe_for(certificate: object, recipes: Mapping[str, Recipe]) -> Recipe | None:
    """How to replay a recipe of one of these kinds. Another format is left to the plain checker."""
    if isinstance(certificate, dict) and repr(certificate.get("format")) == repr(FORMAT):
        return recipes.get(str(certificate.get("kind")))
    return None


def _as_bounds(
    finding: Finding, certificate: Certificate, wanted: Wanted, evidence: Evidence | None = None
) -> Bounds:
    """A reading's numbers. Unless the kind says otherwise, a witness is below and a proof above."""
    if not (reading := next(filter(wanted, readings(certificate, finding)), None)):
        raise Rejected(f"the certificate is not about this cell: it proves that {finding.proves}")
    evidence = evidence or OF_ANSWERS.get(certificate["kind"])
    ends = zip(("lower", "upper"), reading.ends, (Evidence.WITNESS, Evidence.PROOF), strict=True)
    sides = {
        side: _bound(value, evidence or usual, finding, certificate)
        for side, value, usual in ends
        if value is not None
    }
    return Bounds(**sides)


def _bound(value: Number, evidence: Evidence, finding: Finding, certificate: Certificate) -> Bound:
    reason = "; assuming that ".join([finding.proves, *finding.assumes])
    return Bound(value, evidence, reason, certificate, finding=finding)
