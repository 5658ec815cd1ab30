"""The least (d, k, T) at which a sparse threshold computes a truth table after a prefix."""

from dataclasses import dataclass, replace
from itertools import product
from typing import Any

from verify.decision import Decision, decide
from verify.formats.sheet import Sheet
from verify.formats.tokens import show_tokens
from verify.runtime.bounds import Bounds, Evidence
from verify.runtime.cell import measure
from verify.runtime.outcome import Outcome
from verify.runtime.quantity import Job, Quantity
from verify.runtime.settings import using
from verify.runtime.updates import Progress, Updates
from verify.trusted.circuits.check_synthesis import Box, quickest
from verify.trusted.circuits.encode_synthesis import Synthesis
from verify.trusted.circuits.simulation import Simulation, arity, read_simulation, table_of
from verify.trusted.classes.linear import Linear
from verify.trusted.core.errors import InputError, TooLarge
from verify.trusted.core.finding import Certificate, certificate
from verify.trusted.core.named import data, integer
from verify.trusted.iteration import bitset


class MinimalTriples(Quantity):
    """How many minimal (d, k, T) compute the table, among those up to these. 0 means none does."""

    name = "minimal-triples"
    table: str = data()
    d: int = integer(1, 1000)
    k: int = integer(1, 1000)
    T: int = integer(1, 1000)

    def __post_init__(self) -> None:
        super().__post_init__()
        Synthesis(**self.params)  # which checks the table, and d against it

    def search(self, job: Job) -> Updates:
        from verify.enumeration.table import members
        from verify.enumeration.thresholds import enumeration_certificate

        box, found = Box(self.d, self.k, self.T), list[Simulation]()
        box.check_exhaustible()
        classes = [Linear(k) for k in range(1, min(self.d, self.k) + 1)]
        cores = [members(base) for base in classes]
        for d, k in box.pairs(arity(self.table)):
            yield Progress(f"trying all rules at d={d}, k={k}")
            if simulation := quickest(self.table, d, cores[k - 1], box.undominated(found, d, k)):
                found.append(simulation)
        minimal = [vars(simulation) for simulation in found]
        enumerations = [enumeration_certificate(base) for base in classes]
        yield certificate("synthesis", **self.params, minimal=minimal, enumerations=enumerations)


@dataclass(frozen=True)
class Frontier(Outcome):
    """The simulations found whose (d, k, T) is minimal, and the answers that they rest on.

    They are sorted by d and then k. If all answers are exact, the box has no other minimal triple.
    """

    table: str
    box: Box
    minimal: list[Simulation]
    answers: dict[Quantity, Bounds]

    @property
    def complete(self) -> bool:
        return all(answer.exact for answer in self.answers.values())

    @property
    def evidence(self) -> Evidence | None:
        """The weakest evidence that no other triple is minimal. Simulations are always replayed."""
        if not self.complete:
            return None
        refutations = (a.upper.evidence for a in self.answers.values() if not a.upper.trivial)
        return min(refutations, key=lambda evidence: evidence.strength, default=Evidence.PROOF)

    @property
    def status(self) -> str:
        if self.minimal:
            return "found"
        return "none" if self.complete else "undecided"

    @property
    def certificates(self) -> dict[str, Certificate]:
        named = (answer.certificates(quantity.key) for quantity, answer in self.answers.items())
        return {name: proof for some in named for name, proof in some.items()}

    def sheet(self) -> Sheet:
        rows = [
            [s.d, s.k, s.T, show_tokens(s.prefix) or "none", " ".join(map(str, s.weights))]
            for s in self.minimal
        ]
        return Sheet(["d", "k", "T", "prefix", "weights, the bias first"], rows)

    def to_json(self) -> dict[str, Any]:
        fields = {"status": self.status, "table": self.table, "within": vars(self.box)}
        minimal = [{"d": s.d, "k": s.k} | vars(s) for s in self.minimal]
        return fields | {"minimal": minimal, "complete": self.complete, "evidence": self.evidence}


def synthesize(table: str, d: int, k: int, T: int, **settings: Any) -> Frontier:
    """The minimal (d, k, T), up to these, at which a sparse threshold computes a truth table."""
    quantity, box = MinimalTriples(table, d, k, T), Box(d, k, T)
    with using(**settings) as current:
        if current.engine in ("auto", "search"):
            try:
                box.check_exhaustible()
            except TooLarge:
                if current.engine == "search":
                    raise
            else:
                answer = measure(quantity)
                listed = answer.lower.certificate["minimal"] if answer.lower.certificate else []
                return Frontier(table, box, list(map(read_simulation, listed)), {quantity: answer})
        return _ask_solver(table, box)


def least_steps(table: str, d: int, k: int, T: int, **settings: Any) -> Bounds:
    """The fewest steps, tried up to T, in which k weights on d lags compute a truth table."""
    answer = measure(MinimalTriples(table, d, k, T), **{"engine": "search", **settings})
    if not (proof := answer.upper.certificate):
        return Bounds()
    steps = [found["T"] for found in proof["minimal"]]
    lower = replace(answer.upper, value=min(steps, default=T + 1))
    return Bounds(lower, replace(answer.lower, value=min(steps))) if steps else Bounds(lower)


def _ask_solver(table: str, box: Box) -> Frontier:
    """For each T and k, lowers d until the answer is no, which holds for every smaller d too."""
    found: list[Simulation] = []
    answers: dict[Synthesis, Bounds] = {}
    for T, k in product(range(1, box.T + 1), range(1, min(box.d, box.k) + 1)):
        for d in range(box.d, max(arity(table), k) - 1, -1):
            if box.undominated(found, d, k) < T:
                continue
            question = Synthesis(table, d, k, T)
            answers[question] = answer = decide(question)
            if answer.upper.value == 0:
                break
            if answer.lower.certificate:
                new = read_simulation(answer.lower.certificate["witness"])
                found = [s for s in found if box.undominated([new], s.d, s.k) >= s.T] + [new]
    # An answer about a triple above one that was found no longer matters.
    minimal = {(s.d, s.k, s.T) for s in found}
    needed: dict[Quantity, Bounds] = {
        Decision(q): answer
        for q, answer in answers.items()
        if (q.d, q.k, q.T) in minimal or box.undominated(found, q.d, q.k) >= q.T
    }
    return Frontier(table, box, sorted(found, key=lambda s: (s.d, s.k)), needed)


def parity(n: int) -> str:
    """True when an odd number of inputs are."""
    return table_of(lambda x: x.count(1) % 2, n)


def majority(n: int) -> str:
    """True when more than half of the inputs are."""
    return table_of(sum, n)


def addressing(n: int) -> str:
    """The last a inputs spell, in binary, which of the first 2^a inputs is the answer."""
    a = n.bit_length() - 1
    if a < 1 or n != a + 2**a:
        raise InputError(f"addressing has a + 2^a inputs, such as 3, 6 or 11, not {n}")
    return table_of(lambda x: x[bitset(bit > 0 for bit in reversed(x[-a:]))], n)


NAMED = {"parity": parity, "majority": majority, "addressing": addressing}
