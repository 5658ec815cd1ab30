"""VC dimension."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from verify.runtime.bounds import Bounds, Evidence, upper_bound
from verify.runtime.cell import measure
from verify.runtime.quantity import Job, OfClass, Quantity
from verify.runtime.run import call
from verify.runtime.settings import using
from verify.runtime.updates import Update
from verify.trusted.classes.linear import as_linear
from verify.trusted.core.concepts import Concepts, EndToEnd
from verify.trusted.core.errors import TooLarge, frozen
from verify.trusted.core.finding import Certificate, certificate
from verify.trusted.core.question import Question
from verify.trusted.core.sauer import floor_log2, shatter_limit
from verify.trusted.core.views import ChainLoss
from verify.trusted.dimensions.encode_shattering import Shattering

THRESHOLDS = {7: 8378070864, 8: 17561539552946, 9: 144130531453121108}  # too many to list


@dataclass(frozen=True)
class VC(OfClass):
    """The VC dimension: the most prompts that take every labelling."""

    name = "vc"
    kinds = ("shattering", "exhaustion")

    def theorems(self) -> Bounds:
        base, T, bounds = self.concepts.base, self.concepts.T, counting_bounds(self.concepts)
        if (D := base.vc_bound()) is not None and len(base.tokens) == 2 and T <= 32:
            queries = T if isinstance(self.concepts, ChainLoss) else 2**T - 1
            reason = f"Sauer's lemma, s({D}, {queries})"
            bounds &= upper_bound(shatter_limit(D, queries), Evidence.THEOREM, reason)
        if (linear := as_linear(base)) and linear.prompts == "full" and linear.d in THRESHOLDS:
            reason = "log₂ of the published number of thresholds, OEIS A000609"
            bounds &= upper_bound(floor_log2(THRESHOLDS[linear.d]), Evidence.THEOREM, reason)
        return bounds

    def search(self, job: Job) -> Iterator[Update]:
        """Searches the whole class where it can be listed, and samples thresholds beyond."""
        from verify.dimensions.exact.engine import search_vc
        from verify.dimensions.sampling.engine import sample_vc
        from verify.listing.table import tabulate

        try:
            tabulate(self.concepts)
        except TooLarge:
            if not (isinstance(self.concepts, EndToEnd) and as_linear(self.concepts.base)):
                raise
            start = filter(None, [job.known.lower.certificate, *job.related])
            for update in sample_vc(self.concepts, job.seed, list(start)):
                yield update
                if isinstance(update, dict) and len(update["points"]) == job.known.upper.value:
                    return
        else:
            yield from search_vc(self.concepts, job.proofs, int(job.known.lower.value))

    def question(self, k: int) -> Question:
        return Shattering(self.concepts, k)

    def certify(self, question: Any, witness: Any) -> Certificate:
        return certificate("shattering", **self.concepts.describe(), **witness)

    def related(self) -> list[Quantity]:
        """A threshold with a shorter window is also one with this window."""
        if not (base := as_linear(self.concepts.base)):
            return []
        smaller = (replace(base, d=d) for d in range(max(1, base.d - 2), base.d))
        return [replace(self, concepts=replace(self.concepts, base=other)) for other in smaller]


def counting_bounds(concepts: Concepts) -> Bounds:
    """They hold for the Littlestone dimension too: depth k takes k prompts and 2^k functions."""
    base, bounds = concepts.base, Bounds()
    if isinstance(concepts, EndToEnd):
        bounds &= upper_bound(base.domain_size(), Evidence.THEOREM, "the number of prompts")
    if (size := base.size_bound()) is not None:
        bounds &= upper_bound(floor_log2(size), Evidence.THEOREM, "log₂ of a bound on |H|")
    return bounds


def vc(concepts: Concepts, witness: tuple[Any, Any] | None = None, **settings: Any) -> Bounds:
    """The most prompts that take every labelling. Keywords such as `timeout` are settings.

    A `witness` is prompts, and a hypothesis for each labelling. It is replayed, with no search.
    """
    quantity = VC(concepts)
    if witness is None:
        return measure(quantity, **settings)
    given = dict(zip(("points", "hypotheses"), frozen(witness), strict=True))
    with using(**settings):
        return quantity.theorems() & call(quantity.replay, quantity.certify(None, given))
