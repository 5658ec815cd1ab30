"""The number of functions of a class, which the checker lists and counts again."""

from verify.certificates.enumeration import complete_table
from verify.certificates.finding import Certificate, Finding, natural, require
from verify.models.concepts import read_concepts


def check(certificate: Certificate) -> Finding:
    concepts, value = read_concepts(certificate), natural(certificate, "value")
    rows, assumes = complete_table(concepts, certificate)
    require(len(set(rows)) == value, f"there are {len(set(rows)):,} functions, not {value:,}")
    return Finding(f"{concepts} has exactly {value:,} functions", value, value, assumes)
