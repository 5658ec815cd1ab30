"""The answer "no" to a question: Farkas lemmas, then a propositional refutation.

The certificate holds no formula. The checker builds it from the question.
"""

from verify.trusted.core.drup import check_drup
from verify.trusted.core.farkas import check_farkas
from verify.trusted.core.finding import Certificate, Finding, listed
from verify.trusted.core.formula import Formula
from verify.trusted.core.question import read_question


def check(certificate: Certificate) -> Finding:
    question = read_question(certificate)
    formula = question.formula()
    lemmas = lemma_clauses(formula, listed(certificate, "lemmas"))
    check_drup([*formula.clauses, *lemmas], listed(certificate, "proof"))
    return Finding(f"it is false that {question.statement()}", upper=0)


def lemma_clauses(formula: Formula, lemmas: list[object]) -> list[tuple[int, ...]]:
    """Inequalities that sum to a contradiction cannot all be switched on."""
    return [
        tuple(-formula.guards[i] for i in check_farkas(formula.inequalities, lemma, f"lemma {n}"))
        for n, lemma in enumerate(lemmas, 1)
    ]
