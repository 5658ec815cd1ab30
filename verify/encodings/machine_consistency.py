"""End-to-end consistency of Turing machines: one unknown table that gives every answer."""

from dataclasses import dataclass
from itertools import islice
from typing import Any, ClassVar

from verify.encodings.formula import Formula
from verify.encodings.machine import UnknownMachine
from verify.encodings.question import Decoder, Question
from verify.errors import InputError, brief
from verify.models.base import String
from verify.models.concepts import Concepts, EndToEnd
from verify.models.named import data
from verify.models.turing import Turing


@dataclass(frozen=True)
class MachineConsistency(Question):
    """Does some table write each label at step T?

    Examples are (prompt, label) with a Boolean label. Prompts are embedded inputs of any length.
    The formula has about (T + S²)·T gates for each, and never lists the (6S)^(2S) tables.
    """

    name: ClassVar[str] = "machine-consistency"
    concepts: Concepts = data()
    examples: tuple[tuple[String, bool], ...] = data()

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.concepts, EndToEnd) or not isinstance(self.concepts.base, Turing):
            raise InputError(f"{self.name} is about turing end to end, not {self.concepts}")
        if not isinstance(self.examples, tuple):
            raise InputError(f"examples must be a list, not {brief(self.examples)}")
        for number, example in enumerate(self.examples):
            match example:
                case (tuple(prompt), bool()):
                    Turing(1, len(prompt)).read_prompt(prompt)
                case _:
                    raise InputError(f"example {number} is not a prompt and a Boolean label")

    def statement(self) -> str:
        return f"some table of {self.concepts} agrees with all {len(self.examples)} examples"

    def encode(self, formula: Formula) -> Decoder:
        S, T = self.concepts.base.params["S"], self.concepts.T
        formula.reserve(10 * (T - 1) * (T + S * S) * bool(self.examples))
        machine = UnknownMachine(formula, S)
        for prompt, label in self.examples:
            within_reach = [machine.gates.constant(bit) for _, bit, _ in prompt[-T:]]
            last = next(islice(machine.tape_steps(within_reach), T - 1, None))
            formula.clause(last.bit if label else -last.bit)
        return machine.decode

    def replay(self, witness: Any) -> bool:
        table = self.concepts.base.read_hypothesis(witness)
        return all(self.concepts.label(table, prompt) == label for prompt, label in self.examples)
