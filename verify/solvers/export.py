"""A question as files for other people's solvers and checkers."""

import textwrap
from collections.abc import Iterable, Iterator

from verify.solvers.writers import dimacs, mps, smtlib
from verify.trusted.core.check_refutation import lemma_clauses
from verify.trusted.core.formula import Model
from verify.trusted.core.question import Question

MPS_LIMIT = 1000  # keeps every big-M far below the reach of a solver's tolerances


def export(question: Question, suffix: str) -> Iterator[tuple[str, str]]:
    """(suffix, text) for each file, as soon as it is ready. Only call this in a child process."""
    formula, meaning = question.formula(), f"Satisfiable exactly when {question.statement()}."
    if suffix == ".smt2":
        yield suffix, with_header(";", [meaning], smtlib(formula))
    elif suffix == ".mps":
        bounded = (
            f"Here each real variable is an integer from -{MPS_LIMIT} to {MPS_LIMIT}. So feasible "
            "means yes, but infeasible only rules out integers of that size."
        )
        header = [meaning, bounded] if formula.reals else [meaning]
        yield suffix, with_header("*", header, mps(formula, MPS_LIMIT))
    else:
        from verify.solvers import sat

        variables = len(formula.variables)
        if not formula.reals:
            yield suffix, with_header("c", [meaning], dimacs(variables, formula.clauses))
        result = sat.solve(formula)
        lemmas = [] if isinstance(result, Model) else result.lemmas
        if formula.reals:
            lazily = (
                "The linear inequalities are left out. The last "
                f"{len(lemmas)} clauses are the Farkas lemmas that this instance needs for that."
            )
            clauses = [*formula.clauses, *lemma_clauses(formula, list(lemmas))]
            yield suffix, with_header("c", [meaning, lazily], dimacs(variables, clauses))
        if not isinstance(result, Model):
            proof = [line for line in sat.prove(formula, lemmas) if line.strip() != "0"]
            yield ".drup", "\n".join([*proof, "0\n"])


def with_header(comment: str, header: list[str], lines: Iterable[str]) -> str:
    wrapped = (f"{comment} {line}" for text in header for line in textwrap.wrap(text, 96))
    return "\n".join([*wrapped, *lines, ""])
