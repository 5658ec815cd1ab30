"""The VC dimension of the chain loss."""

from dataclasses import dataclass
from typing import Any, ClassVar

from verify.dimensions.measure_vc import VC
from verify.runtime.bounds import Bounds
from verify.runtime.run import measure
from verify.trusted.core.concepts import Concepts, chain_loss


@dataclass(frozen=True)
class CotVC(VC):
    """The VC dimension of the loss class, whose points are prompts with proposed chains."""

    name: ClassVar[str] = "cot-vc"

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "concepts", chain_loss(self.concepts.base, self.concepts.T))


def cot_vc(concepts: Concepts, **settings: Any) -> Bounds:
    return measure(CotVC(concepts), **settings)
