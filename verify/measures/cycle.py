"""The longest cycle."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, ClassVar

from verify.bounds import Bounds, Evidence, at_most
from verify.errors import InputError
from verify.measures.quantity import Job, OfClass
from verify.measures.run import measure
from verify.models.base import BaseClass
from verify.models.concepts import Concepts, end_to_end
from verify.models.window import windowed
from verify.steps import Step


@dataclass(frozen=True)
class Cycle(OfClass):
    """The longest period of the tokens that a rule on a window of d tokens writes for ever."""

    name: ClassVar[str] = "cycle"
    kinds: ClassVar[tuple[str, ...]] = ("cycle",)

    def __post_init__(self) -> None:
        super().__post_init__()
        windowed(self.concepts.base)
        if self.concepts.T != 1:
            raise InputError("a cycle does not depend on T: leave T out")

    def theorems(self) -> Bounds:
        windows = 1 << windowed(self.concepts.base).d
        return at_most(windows, Evidence.THEOREM, "the number of windows")

    def describe(self) -> dict[str, Any]:
        return super().describe() | {"params": self.concepts.base.shown_params}

    def search(self, job: Job) -> Iterator[Step]:
        from verify.search.cycles import cycle_steps

        return cycle_steps(self.concepts.base)


def cycle(of: BaseClass | Concepts, **settings: Any) -> Bounds:
    base = of.base if isinstance(of, Concepts) else of
    return measure(Cycle(end_to_end(base, base.params.get("T", 1))), **settings)
