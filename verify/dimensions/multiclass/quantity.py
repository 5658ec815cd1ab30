"""What the quantities of many labels share."""

from collections.abc import Iterator
from dataclasses import dataclass

from verify.dimensions.supervised import Supervised
from verify.runtime.bounds import Bounds, Evidence, upper_bound
from verify.runtime.quantity import Job
from verify.runtime.updates import Update
from verify.trusted.core.finding import Certificate
from verify.trusted.dimensions.supervision import Supervision


@dataclass(frozen=True)
class Multiclass(Supervised):
    kinds = ("multiclass",)

    @property
    def seen(self) -> Supervision:
        return Supervision(self.concepts, self.supervision)

    def theorems(self) -> Bounds:
        prompts = self.seen.concepts.base.domain_size()
        return upper_bound(prompts, Evidence.THEOREM, "the number of prompts")

    def search(self, job: Job) -> Iterator[Update]:
        from verify.dimensions.multiclass.cubes import cube_engine

        return cube_engine(self.seen, self.name)

    def is_about(self, certificate: Certificate) -> bool:
        return super().is_about(certificate) and certificate["dimension"] == self.name
