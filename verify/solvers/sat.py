"""PySAT. Inequalities are handled lazily: each conflict among them comes back as a clause."""

import os
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from pysat.solvers import Cadical195

from verify.errors import Contradiction
from verify.solvers.simplex import Infeasible, solve_inequalities
from verify.trusted.core.errors import InputError
from verify.trusted.core.formula import Formula, Model, Terms

Lemma = list[tuple[int, int]]  # (inequality, Farkas multiplier)
System = tuple[tuple[tuple[int, ...], int], ...]  # (row, bound)


@dataclass(frozen=True)
class Unsatisfiable:
    """The formula's clauses and those of the lemmas have no model."""

    lemmas: list[Lemma]


def solve(formula: Formula) -> Model | Unsatisfiable:
    """Finds models of the clauses, and adds lemmas until one meets the inequalities too."""
    blocks, lemmas = _blocks(formula), []
    supports = _Supports(formula) if blocks else None
    with Cadical195() as solver:
        solver.append_formula(formula.clauses)
        while solver.solve():
            true = {literal for literal in solver.get_model() if literal > 0}
            model = Model(frozenset(supports.shrink(true) if supports else true))
            reals: dict[int, Fraction] = {}
            conflicts = [lemma for block in blocks for lemma in block.solve(model, reals)]
            if not conflicts:
                return Model(model.true, reals)
            for lemma in dict.fromkeys(map(tuple, conflicts)):
                lemmas.append(list(lemma))
                solver.add_clause(_clause(formula, lemma))
    return Unsatisfiable(lemmas)


def prove(formula: Formula, lemmas: list[Lemma]) -> list[str]:
    """A DRUP proof, from a fresh solver that has all the clauses from the start."""
    with Cadical195(with_proof=True) as solver:
        solver.append_formula([*formula.clauses, *(_clause(formula, lemma) for lemma in lemmas)])
        if solver.solve():
            raise Contradiction("a formula was found both satisfiable and unsatisfiable")
        proof = list(solver.get_proof() or [])
        try:  # CaDiCaL ignores a write that fails, so see whether its temporary file had room
            end = os.fstat(file := solver.prfile.fileno()).st_size
            os.pwrite(file, b"\0", end + 2**16)
        except OSError as error:
            cause = f"a proof cannot be written there: {error.strerror}; free space or set TMPDIR"
            raise InputError(f"{tempfile.gettempdir()}: {cause}") from None
        return proof


def _clause(formula: Formula, lemma: Sequence[tuple[int, int]]) -> list[int]:
    """The clause that the lemma's inequalities are not all switched on."""
    return [-formula.guards[i] for i, _ in lemma]


class _Supports:
    """Shrinks a model to the true variables that some clause needs, for fewer conflicts."""

    def __init__(self, formula: Formula) -> None:
        self.clauses = defaultdict(list)
        for clause in formula.clauses:
            for literal in clause:
                self.clauses[literal].append(clause)
        self.kept = {-guard for guard in formula.guards}

    def shrink(self, true: set[int]) -> set[int]:
        for variable in sorted(true - self.kept):
            true.remove(variable)
            for clause in self.clauses[variable]:
                if not any((abs(literal) in true) == (literal > 0) for literal in clause):
                    true.add(variable)
                    break
        return true


@dataclass(frozen=True)
class _Block:
    """One system of inequalities, and its copies on other variables, which share its lemmas."""

    system: System
    copies: list[tuple[list[int], list[int]]]  # (real variables, inequalities)
    guards: list[int]

    def solve(self, model: Model, values: dict[int, Fraction]) -> Iterator[Lemma]:
        """Fills in the values of each feasible copy, and yields lemmas for the others."""
        for reals, inequalities in self.copies:
            active = [n for n, i in enumerate(inequalities) if model[self.guards[i]]]
            while active:
                result = solve_inequalities(*zip(*(self.system[n] for n in active), strict=True))
                if not isinstance(result, Infeasible):
                    values.update(zip(reals, result, strict=True))
                    break
                pairs = [(active[row], y) for row, y in result.multipliers.items()]
                yield from ([(copy[n], y) for n, y in pairs] for _, copy in self.copies)
                active.remove(pairs[-1][0])  # look for another conflict in the same model


def _blocks(formula: Formula) -> list[_Block]:
    """Splits the inequalities into systems that share no variable, and groups equal ones."""
    linked = {real: {real} for real in formula.reals.values()}
    for terms, _ in formula.inequalities:
        for real, _ in terms[1:]:
            if linked[real] is not (group := linked[terms[0][0]]):
                group |= linked[real]
                linked.update(dict.fromkeys(linked[real], group))
    systems = defaultdict(list)
    for number, (terms, _) in enumerate(formula.inequalities):
        systems[tuple(sorted(linked[terms[0][0]])) if terms else ()].append(number)
    copies = defaultdict(list)
    for reals, numbers in systems.items():
        rows = {i: _dense(*formula.inequalities[i], reals) for i in numbers}
        numbers.sort(key=rows.__getitem__)
        copies[tuple(rows[i] for i in numbers)].append((list(reals), numbers))
    return [_Block(system, found, formula.guards) for system, found in copies.items()]


def _dense(terms: Terms, bound: int, reals: Sequence[int]) -> tuple[tuple[int, ...], int]:
    """An inequality with a coefficient for each of these variables."""
    factors = dict(terms)
    return tuple(factors.get(real, 0) for real in reals), bound
