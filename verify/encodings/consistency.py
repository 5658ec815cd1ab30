"""Consistency: one unknown member that agrees with every example."""

from dataclasses import dataclass
from typing import Any, ClassVar

from verify.encodings.formula import Formula
from verify.encodings.members import has_weights, members_of
from verify.encodings.question import Decoder, Question
from verify.errors import InputError, brief
from verify.models.base import String
from verify.models.concepts import ChainLoss, Concepts
from verify.models.named import data, integers


@dataclass(frozen=True)
class Consistency(Question):
    """Does some hypothesis give each point its label?

    Examples are (point, label) with a Boolean label. Thresholds take prompts of any length. A chain
    is an example of `chain_loss`: the prompt followed by the chain, with the label False.
    """

    name: ClassVar[str] = "consistency"
    concepts: Concepts = data()
    examples: tuple[tuple[String, bool], ...] = data()

    def __post_init__(self) -> None:
        super().__post_init__()
        least = self.concepts.T if isinstance(self.concepts, ChainLoss) else 0
        for number, (point, label) in enumerate(self.examples):
            if type(label) is not bool:
                raise InputError(f"example {number} has the label {brief(label)}, not a Boolean")
            if not has_weights(self.concepts):
                self.concepts.read_point(point)
            elif len(point) < least or not set(integers(point, None, "a point")) <= {-1, 1}:
                raise InputError(f"example {number}: {brief(point)} is no point of {self.concepts}")

    def statement(self) -> str:
        return f"some hypothesis of {self.concepts} agrees with all {len(self.examples)} examples"

    def encode(self, formula: Formula) -> Decoder:
        member = members_of(self.concepts)(formula)
        for point, label in self.examples:
            formula.clause(member.says(point, label))
        return member.decode

    def replay(self, witness: Any) -> bool:
        h = self.concepts.base.read_hypothesis(witness)
        return all(self.concepts.label(h, point) == label for point, label in self.examples)
