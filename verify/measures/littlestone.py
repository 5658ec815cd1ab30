"""Littlestone dimension."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from verify.bounds import Bounds, Evidence, at_most
from verify.measures.quantity import Job, OfClass
from verify.measures.run import measure
from verify.models.concepts import Concepts, EndToEnd
from verify.models.sauer import floor_log2
from verify.steps import Step


@dataclass(frozen=True)
class Littlestone(OfClass):
    """The Littlestone dimension: the most mistakes that an online learner can be forced into."""

    name: ClassVar[str] = "littlestone"
    kinds: ClassVar[tuple[str, ...]] = ("mistake_tree",)

    def theorems(self) -> Bounds:
        base, bounds = self.concepts.base, Bounds()
        if isinstance(self.concepts, EndToEnd):
            bounds &= at_most(base.domain_size(), Evidence.THEOREM, "the number of prompts")
        if (size := base.size_bound()) is not None:
            bounds &= at_most(floor_log2(size), Evidence.THEOREM, "log₂ of a bound on |H|")
        return bounds

    def search(self, job: Job) -> Iterator[Step]:
        from verify.search.littlestone import littlestone_steps

        return littlestone_steps(self.concepts)


def littlestone(concepts: Concepts, **settings: Any) -> Bounds:
    return measure(Littlestone(concepts), **settings)
