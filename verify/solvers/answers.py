"""Answers a question with the engine of one's choice. Only call this in a child process."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from verify.errors import Contradiction
from verify.solvers import sat
from verify.trusted.core.finding import Certificate, certificate
from verify.trusted.core.formula import Formula, Model
from verify.trusted.core.question import Question


class Yes(NamedTuple):
    witness: Any


class No(NamedTuple):
    solver: str
    refutation: Certificate | None = None


def answers(question: Question, engine: str, proofs: bool) -> Iterator[Yes | No]:
    """One Yes, not yet replayed; or a No, followed with `proofs` by one that has a refutation."""
    decode = question.encode(formula := Formula())
    solver, result = _solve(formula, engine)
    if isinstance(result, Model):
        yield Yes(decode(result))
        return
    yield No(solver)
    if proofs:
        result = result or sat.solve(formula)
        if isinstance(result, Model):
            raise Contradiction(f"{solver} and CaDiCaL disagree on whether {question.statement()}")
        steps = {"lemmas": result.lemmas, "proof": sat.prove(formula, result.lemmas)}
        yield No("CaDiCaL", certificate("refutation", **question.describe(), **steps))


def _solve(formula: Formula, engine: str) -> tuple[str, Model | sat.Unsatisfiable | None]:
    if engine == "milp":
        from verify.solvers import milp

        if model := milp.propose(formula):
            return "CP-SAT", model
    if engine == "smt" or (engine != "sat" and formula.reals):
        from verify.solvers import smt

        return "Z3", smt.solve(formula)
    return "CaDiCaL", sat.solve(formula)
