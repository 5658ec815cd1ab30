"""Whether the minimal transformer can look up a key that is stored beyond its window."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from verify.bounds import Bounds
from verify.encodings.question import Question
from verify.encodings.recall import Recall
from verify.measures.decision import Decision
from verify.measures.quantity import Job, OfClass
from verify.measures.run import measure
from verify.models.concepts import Concepts
from verify.models.named import integer
from verify.steps import Step


@dataclass(frozen=True)
class Recalls(OfClass):
    """1 if some transformer and prompt layout look up a key stored beyond the window, else 0."""

    name: ClassVar[str] = "recall"
    bits: int = integer(1, 3, default=1)

    def __post_init__(self) -> None:
        """The prompts are never listed, so only the question's limits apply."""
        self.question(1)

    def theorems(self) -> Bounds:
        return Decision(self.question(1)).theorems()

    def steps(self, job: Job) -> Iterator[Step]:
        return Decision(self.question(1)).steps(job)

    def question(self, k: int) -> Question:
        return Recall(self.concepts, self.bits)


def recall(concepts: Concepts, bits: int = 1, **settings: Any) -> Bounds:
    """A "yes" has its weights and layout in `.lower.certificate["witness"]`."""
    return measure(Recalls(concepts, bits), **settings)
