"""A question as files for other solvers and checkers: DIMACS with DRUP, SMT-LIB or MPS."""

import textwrap
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from verify.errors import must_hold
from verify.trusted.core.check_refutation import lemma_clauses
from verify.trusted.core.drup import check_drup
from verify.trusted.core.formula import Formula
from verify.trusted.core.question import Question

MPS_LIMIT = 1000  # keeps every big-M far below the reach of a solver's tolerances


def export(question: Question, suffix: str) -> Iterator[tuple[str, str]]:
    """(suffix, text) for each file, as soon as it is ready. Only call this in a child process."""
    formula, meaning = question.formula(), f"Satisfiable exactly when {question.statement()}."
    if suffix == ".smt2":
        yield suffix, with_header(";", [meaning, *legend(formula)], smtlib(formula))
    elif suffix == ".mps":
        bounded = (
            f"Here each real variable is an integer from -{MPS_LIMIT} to {MPS_LIMIT}. So feasible "
            "means yes, but infeasible only rules out integers of that size."
        )
        header = [meaning, bounded] if formula.reals else [meaning]
        yield suffix, with_header("*", [*header, *legend(formula)], mps(formula, MPS_LIMIT))
    else:
        yield from _cnf_and_proof(formula, meaning)


def _cnf_and_proof(formula: Formula, meaning: str) -> Iterator[tuple[str, str]]:
    """The clauses, and if they have no model, a DRUP proof that the checker has replayed."""
    from verify.solvers import sat

    result = sat.solve(formula) if formula.reals else None
    lemmas = result.lemmas if isinstance(result, sat.Unsatisfiable) else []
    clauses = [*formula.clauses, *lemma_clauses(formula, list(lemmas))]
    lazily = (
        "The linear inequalities are left out. The last "
        f"{len(lemmas)} clauses are the Farkas lemmas that this instance needs for that."
    )
    header = [meaning, *([lazily] if formula.reals else []), *legend(formula, boolean="")]
    yield ".cnf", with_header("c", header, dimacs(len(formula.variables), clauses))
    if isinstance(result := result or sat.solve(formula), sat.Unsatisfiable):
        proof = [line for line in sat.prove(formula, result.lemmas) if line.strip() != "0"]
        with must_hold("CaDiCaL's proof"):
            check_drup(clauses, proof)
        yield ".drup", "\n".join([*proof, "0\n"])


def legend(formula: Formula, boolean: str = "b") -> list[str]:
    """A line for each variable that has a name, such as "b7: point 0 is (1, -1)"."""
    lines = ["If a named Boolean variable is true, so is its sentence. The others are auxiliary."]
    for prefix, variables in ("x", formula.reals), (boolean, formula.variables):
        for name, number in variables.items():
            if isinstance(name, tuple):
                lines.append(f"{prefix}{number}: {name[0].format(*name[1:])}")
    return lines


def with_header(comment: str, header: list[str], lines: Iterable[str]) -> str:
    """The text of a file, with the header as wrapped lines that begin with `comment`."""
    wrapped = (f"{comment} {line}" for text in header for line in textwrap.wrap(text, 96))
    return "\n".join([*wrapped, *lines, ""])


def dimacs(variables: int, clauses: Sequence[Sequence[int]]) -> Iterator[str]:
    yield f"p cnf {variables} {len(clauses)}"
    for clause in clauses:
        yield " ".join(map(str, (*clause, 0)))


def smtlib(formula: Formula) -> Iterator[str]:
    """Boolean variable v is `b<v>`, and real variable j is `x<j>`."""

    def literal(number: int) -> str:
        return f"b{number}" if number > 0 else f"(not b{-number})"

    def real(number: int) -> str:
        return f"{number}.0" if number >= 0 else f"(- {-number}.0)"

    def joined(operator: str, empty: str, operands: list[str]) -> str:
        if len(operands) > 1:
            return f"({operator} {' '.join(operands)})"
        return operands[0] if operands else empty

    yield "(set-logic QF_LRA)"
    yield from (f"(declare-const b{v} Bool)" for v in formula.variables.values())
    yield from (f"(declare-const x{j} Real)" for j in formula.reals.values())
    for clause in formula.clauses:
        yield f"(assert {joined('or', 'false', list(map(literal, clause)))})"
    for guard, (terms, bound) in zip(formula.guards, formula.inequalities, strict=True):
        total = joined("+", "0.0", [f"(* {real(factor)} x{j})" for j, factor in terms])
        yield f"(assert (=> {literal(guard)} (>= {total} {real(bound)})))"
    yield "(check-sat)"


def mps(formula: Formula, limit: int) -> Iterator[str]:
    """Free MPS, in which each real variable is an integer from −limit to limit."""
    rows = [_row(clause, 1, (), 1) for clause in formula.clauses]
    for guard, (terms, bound) in zip(formula.guards, formula.inequalities, strict=True):
        slack = max(0, bound + limit * sum(abs(factor) for _, factor in terms))
        rows.append(_row([-guard], slack, terms, bound))
    entries = defaultdict(list)
    for number, (coefficients, _) in enumerate(rows):
        for column, factor in coefficients.items():
            entries[column].append(f"r{number} {factor}")
    ranges = {f"b{v}": (0, 1) for v in formula.variables.values()}
    ranges |= {f"x{j}": (-limit, limit) for j in formula.reals.values()}
    ranges = ranges or {"b0": (0, 0)}  # with no column, some solvers give no verdict
    yield from ("NAME formula FREE", "ROWS", " N cost", *(f" G r{n}" for n in range(len(rows))))
    yield from ("COLUMNS", " begin 'MARKER' 'INTORG'")
    yield from (f" {column} {entry}" for column in ranges for entry in ["cost 0", *entries[column]])
    yield from (" end 'MARKER' 'INTEND'", "RHS")
    yield from (f" rhs r{number} {bound}" for number, (_, bound) in enumerate(rows))
    yield "BOUNDS"
    for column, (low, high) in ranges.items():
        yield from (f" LO bound {column} {low}", f" UP bound {column} {high}")
    yield "ENDATA"


def _row(
    literals: Iterable[int], weight: int, terms: Iterable[tuple[int, int]], bound: int
) -> tuple[Counter[str], int]:
    """weight·(the number of true literals) + terms ≥ bound, over 0/1 variables."""
    coefficients = Counter({f"x{j}": factor for j, factor in terms})
    for literal in literals:
        coefficients[f"b{abs(literal)}"] += weight if literal > 0 else -weight
        bound -= weight * (literal < 0)
    return coefficients, bound
