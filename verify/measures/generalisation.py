"""Length generalisation: how long training prompts must be to fix the answers on longer ones."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from verify.bounds import Bounds, Evidence, at_most
from verify.measures.quantity import Job, OfClass
from verify.measures.run import measure
from verify.models.concepts import Concepts
from verify.models.lengths import by_length
from verify.steps import Step


@dataclass(frozen=True)
class Generalisation(OfClass):
    """The least length such that members that agree up to it agree up to length n."""

    name: ClassVar[str] = "generalisation"
    kinds: ClassVar[tuple[str, ...]] = ("divergence",)

    def theorems(self) -> Bounds:
        return at_most(len(by_length(self.concepts)), Evidence.THEOREM, "the longest prompt")

    def search(self, job: Job) -> Iterator[Step]:
        from verify.search.divergence import divergence_steps

        return divergence_steps(self.concepts)


def generalisation(concepts: Concepts, **settings: Any) -> Bounds:
    return measure(Generalisation(concepts), **settings)
