"""The number of functions of a class, which the checker lists and counts again."""

from verify.certificates.enumeration import threshold_functions
from verify.certificates.finding import Certificate, Finding, natural, require
from verify.models.concepts import read_concepts


def check(certificate: Certificate) -> Finding:
    concepts, value = read_concepts(certificate), natural(certificate, "value")
    core = concepts.base.threshold_core()
    thresholds, assumes = threshold_functions(core, certificate) if core else ([], ())
    hypotheses = concepts.base.listed_hypotheses(thresholds)
    columns = [format(c, f"0{len(hypotheses)}b") for c in concepts.columns(hypotheses).values()]
    rows = list(map("".join, zip(*columns, strict=True)))
    require(len(set(rows)) == value, f"there are {len(set(rows)):,} functions, not {value:,}")
    return Finding(f"{concepts} has exactly {value:,} functions", value, value, assumes)
