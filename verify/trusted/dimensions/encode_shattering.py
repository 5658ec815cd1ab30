"""Shattering: m unknown points, and one unknown member for each of their labellings."""

from typing import Any

from verify.trusted.concepts import Concepts
from verify.trusted.core.finding import WrongChain
from verify.trusted.core.formula import Formula, Model
from verify.trusted.core.named import data, integer
from verify.trusted.core.question import Decoder, Question
from verify.trusted.dimensions.check_shattering import twins
from verify.trusted.dimensions.unknown_member import members_of
from verify.trusted.iteration import bits


class Shattering(Question):
    """Do some m points take all their labellings, or all but `missing` of them?"""

    name = "shattering"
    concepts: Concepts = data()
    m: int = integer(1, 64)
    missing: int = integer(-1, 2**62, 0)

    @property
    def needed(self) -> int:
        return (1 << self.m) - self.missing

    def statement(self) -> str:
        if self.missing:
            return f"{self.concepts} gives some {self.m} points at least {self.needed} labellings"
        return f"{self.concepts} shatters some {self.m} points"

    def encode(self, formula: Formula) -> Decoder:
        points, new_member = members_of(self.concepts)
        m = min(self.m, len(points))
        if self.needed > 1 << m:
            formula.clause()
            return lambda model: None
        # Slot i holds point i + shift, and shifts never fall, so each set is chosen in one way.
        shifts = range(len(points) - m + 1)
        formula.reserve(3 * m * len(shifts) << m)
        slots = [
            [formula.var("point {} is {}", i, points[i + shift]) for shift in shifts]
            for i in range(m)
        ]
        for i, slot in enumerate(slots):
            formula.exactly_one(slot)
            for shift in shifts if i else ():
                formula.clause(-slot[shift], *slots[i - 1][: shift + 1])
        members = {
            formula.var("rule {} gives the labels {}", n, tuple(bits(n, m))): new_member(formula)
            for n in range(1 << m)
        }
        for number, (taken, member) in enumerate(members.items()):
            for i, label in enumerate(bits(number, m)):
                for shift, held in enumerate(slots[i]):
                    formula.clause(-taken, -held, member.says(points[i + shift], bool(label)))
        formula.limit_true((1 << m) - self.needed, [-taken for taken in members])

        def decode(model: Model) -> dict[str, Any]:
            return {
                "points": [points[i + s] for i in range(m) for s in shifts if model[slots[i][s]]],
                "hypotheses": [h.decode(model) for taken, h in members.items() if model[taken]],
            }

        return decode

    def replay(self, witness: Any) -> bool:
        points = [self.concepts.read_point(point) for point in witness["points"]]
        hypotheses = map(self.concepts.base.read_hypothesis, witness["hypotheses"])
        labellings = {tuple(self.concepts.label(h, x) for x in points) for h in hypotheses}
        return len(points) <= self.m and len(labellings) >= self.needed

    def wrong_chains(self, witness: Any) -> list[WrongChain]:
        points = list(map(self.concepts.read_point, witness["points"]))
        hypotheses = list(map(self.concepts.base.read_hypothesis, witness["hypotheses"]))
        return next((chains for _, chains in twins(self.concepts, points, hypotheses)), [])
