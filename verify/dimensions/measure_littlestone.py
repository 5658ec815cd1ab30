"""Littlestone dimension."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from verify.dimensions.measure_vc import counting_bounds
from verify.runtime.bounds import Bounds
from verify.runtime.cell import measure
from verify.runtime.quantity import Job, OfClass
from verify.runtime.updates import Update
from verify.trusted.core.concepts import Concepts


@dataclass(frozen=True)
class Littlestone(OfClass):
    """The Littlestone dimension: the most mistakes that an online learner can be forced into."""

    name = "littlestone"
    kinds = ("mistake_tree",)

    def theorems(self) -> Bounds:
        return counting_bounds(self.concepts)

    def search(self, job: Job) -> Iterator[Update]:
        from verify.dimensions.exact.littlestone import littlestone_engine

        return littlestone_engine(self.concepts)


def littlestone(concepts: Concepts, **settings: Any) -> Bounds:
    """The most mistakes that an online learner can be forced into."""
    return measure(Littlestone(concepts), **settings)
