"""Propositional refutations: each step follows from the earlier clauses by unit propagation."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from verify.trusted.core.errors import InputError, brief
from verify.trusted.core.finding import Rejected, require


def check_drup(clauses: Iterable[Sequence[int]], proof: Iterable[object]) -> None:
    """Replays lines such as "1 -2 0" and "d 1 -2 0". The clauses must end in a conflict."""
    known = _Clauses()
    for clause in clauses:
        known.add(clause)
    for number, line in enumerate(proof, 1):
        deletes, clause = _read_line(line, number)
        if known.refuted:
            continue
        if deletes:
            known.delete(clause)
        elif known.implies(clause):
            known.add(clause)
        else:
            raise Rejected(f"proof line {number} does not follow by unit propagation")
    require(known.refuted, "the proof ends before a contradiction")


def _read_line(line: object, number: int) -> tuple[bool, list[int]]:
    try:
        *clause, end = map(int, str.removeprefix(line, "d ").split())  # type: ignore[arg-type]
    except (TypeError, ValueError):
        clause, end = [], 1
    if end != 0 or 0 in clause:
        raise InputError(f"proof line {number} must be literals and then 0, not {brief(line)}")
    return str(line).startswith("d "), clause


class _Clauses:
    """Clauses, each watching its first two literals, and the literals that they force."""

    def __init__(self) -> None:
        self.watching: defaultdict[int, list[list[int]]] = defaultdict(list)
        self.copies: defaultdict[frozenset[int], list[list[int]]] = defaultdict(list)
        self.true: set[int] = set()
        self.refuted = False

    def add(self, literals: Sequence[int]) -> None:
        if self.refuted or not self.true.isdisjoint(literals):
            return
        clause = [literal for literal in dict.fromkeys(literals) if -literal not in self.true]
        if len(clause) < 2:
            self.refuted = not clause or self.conflicts(clause)
        else:
            self.copies[frozenset(literals)].append(clause)
            self.watching[clause[0]].append(clause)
            self.watching[clause[1]].append(clause)

    def delete(self, literals: Sequence[int]) -> None:
        """Forgets a clause. That only saves time: what was derived still follows."""
        if copies := self.copies.get(frozenset(literals)):
            copies.pop().clear()

    def implies(self, clause: Sequence[int]) -> bool:
        """Whether unit propagation from the clause's negation ends in a conflict."""
        if not self.true.isdisjoint(clause) or not set(clause).isdisjoint(-x for x in clause):
            return True
        trail = [-literal for literal in set(clause) if -literal not in self.true]
        conflict = self.conflicts(trail)
        self.true.difference_update(trail)
        return conflict

    def conflicts(self, trail: list[int]) -> bool:
        """Whether unit propagation from the trail conflicts. The trail gets all that it sets."""
        true, watching = self.true, self.watching
        true.update(trail)
        for literal in trail:
            watchers, kept = iter(watching[-literal]), []
            for clause in filter(None, watchers):
                if clause[0] == -literal:
                    clause[0], clause[1] = clause[1], -literal
                if clause[0] in true:
                    kept.append(clause)
                    continue
                for i in range(2, len(clause)):
                    if -clause[i] not in true:
                        clause[1], clause[i] = clause[i], -literal
                        watching[clause[1]].append(clause)
                        break
                else:
                    kept.append(clause)
                    if -clause[0] in true:
                        watching[-literal] = [*kept, *watchers]
                        return True
                    true.add(clause[0])
                    trail.append(clause[0])
            watching[-literal] = kept
        return False
