"""The answer "yes" to a question: a witness, replayed by the definitions and not the formula."""

from verify.trusted.core.finding import Certificate, Finding, require
from verify.trusted.core.question import read_question


def check(certificate: Certificate) -> Finding:
    question = read_question(certificate)
    holds = question.replay(certificate.get("witness"))
    require(holds, f"the witness does not show that {question.statement()}")
    return Finding(question.statement(), lower=1)
