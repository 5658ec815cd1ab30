"""One unknown member that differs from every member of a list. Solvers count with it."""

from typing import Any

from verify.trusted.concepts import Concepts
from verify.trusted.core.formula import Formula
from verify.trusted.core.named import data
from verify.trusted.core.question import Decoder, Question
from verify.trusted.dimensions.unknown_member import members_of
from verify.trusted.iteration import Hypothesis


class Unlisted(Question):
    """Does the class have a function that none of the listed hypotheses gives?"""

    name = "unlisted"
    concepts: Concepts = data()
    known: tuple[Hypothesis, ...] = data()

    def statement(self) -> str:
        return f"{self.concepts} has a function that none of {len(self.known)} hypotheses gives"

    def encode(self, formula: Formula) -> Decoder:
        points, new_member = members_of(self.concepts)
        member = new_member(formula)
        for h in map(self.concepts.base.read_hypothesis, self.known):
            formula.clause(*(member.says(x, not self.concepts.label(h, x)) for x in points))
        return member.decode

    def replay(self, witness: Any) -> bool:
        hypotheses = [self.concepts.base.read_hypothesis(h) for h in (witness, *self.known)]
        same = (1 << len(hypotheses)) - 1  # the hypotheses that agree with the witness so far
        for column in self.concepts.columns(hypotheses).values():
            same &= column if column & 1 else ~column
        return same == 1
