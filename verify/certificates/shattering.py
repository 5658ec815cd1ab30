"""A lower bound on a VC dimension: points, and one hypothesis for each of their labellings."""

from verify.certificates.finding import Certificate, Finding, Rejected, listed, require
from verify.models.base import bitset
from verify.models.concepts import read_concepts


def check(certificate: Certificate) -> Finding:
    concepts = read_concepts(certificate)
    size = len(listed(certificate, "points"))
    given = len(listed(certificate, "hypotheses"))
    require(given == 1 << size, f"{size} points have 2^{size} labellings, not {given}")
    check_distinct_labellings(certificate)
    return Finding(f"{concepts} has VC dimension at least {size}", lower=size)


def check_distinct_labellings(certificate: Certificate) -> None:
    concepts = read_concepts(certificate)
    points = [concepts.read_point(point) for point in listed(certificate, "points")]
    first_with: dict[int, int] = {}
    for number, data in enumerate(listed(certificate, "hypotheses")):
        h = concepts.base.read_hypothesis(data)
        first = first_with.setdefault(bitset(concepts.label(h, x) for x in points), number)
        if first != number:
            raise Rejected(f"hypotheses {first} and {number} label the points alike")
