"""Answers a question with the engine of one's choice. Only call this in a child process."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from verify.errors import Contradiction
from verify.solvers import sat
from verify.trusted.core.finding import Certificate, certificate
from verify.trusted.core.formula import Formula, Model
from verify.trusted.core.question import Question


class Yes(NamedTuple):
    """A solver's witness, which is yet to be replayed."""

    witness: Any


class No(NamedTuple):
    """A solver finds no model. The refutation, if there is one, is yet to be replayed."""

    solver: str
    refutation: Certificate | None = None


def answers(question: Question, engine: str, proofs: bool) -> Iterator[Yes | No]:
    """Yields a Yes or a No. With `proofs`, a second No follows, which has a refutation."""
    decode = question.encode(formula := Formula())
    solver, result = solve(formula, engine)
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


def solve(formula: Formula, engine: str) -> tuple[str, Model | sat.Unsatisfiable | None]:
    """The name of the solver that decided, and its model if there is one."""
    if engine == "milp":
        from verify.solvers import milp

        if model := milp.propose(formula):
            return "CP-SAT", model
    if engine == "smt" or (engine != "sat" and formula.reals):
        from verify.solvers import smt

        return "Z3", smt.solve(formula)
    return "CaDiCaL", sat.solve(formula)
