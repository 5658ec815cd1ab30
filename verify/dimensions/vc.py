"""The VC dimension of the answers, and of the loss of whole chains."""

from contextlib import suppress
from dataclasses import replace
from itertools import count
from typing import Any

from verify.dimensions.block_bound import block_bound
from verify.dimensions.known import head_start, unchecked
from verify.dimensions.recipes import RECIPES, abridged
from verify.dimensions.regions import region_bound
from verify.dimensions.sampling import MAX_SIZE
from verify.runtime.bounds import Bounds, Evidence, upper_bound
from verify.runtime.cell import measure
from verify.runtime.quantity import Job, OfClass, Quantity
from verify.runtime.run import call
from verify.runtime.updates import Updates
from verify.trusted.classes.linear import Linear, as_linear
from verify.trusted.classes.thinkers import Thinkers
from verify.trusted.concepts import STEPS, ChainLoss, Concepts, EndToEnd
from verify.trusted.core.errors import TooLarge, frozen
from verify.trusted.core.finding import Certificate, certificate
from verify.trusted.core.named import integer
from verify.trusted.core.question import Question
from verify.trusted.core.sauer import floor_log2, shatter_limit
from verify.trusted.dimensions.encode_shattering import Shattering
from verify.trusted.iteration import MAX_PROMPTS

THRESHOLDS = {7: 8378070864, 8: 17561539552946, 9: 144130531453121108}  # too many to list
LARGEST_WITNESS = 17  # points. A record keeps a recipe for a larger one
QUICK_D = 5  # up to here a search of all thresholds needs no head start


class VC(OfClass):
    """The VC dimension: the most prompts that take every labelling."""

    name = "vc"
    recipes = RECIPES

    @property
    def linear(self) -> Linear | None:
        """The class, if these are the answers of all thresholds: they have bounds at any size."""
        return as_linear(self.concepts.base) if isinstance(self.concepts, EndToEnd) else None

    def check_size(self) -> None:
        """Refuses a class with too many prompts, unless it is all thresholds, end to end."""
        if not self.linear:
            super().check_size()

    def updates(self, job: Job) -> Updates:
        """For thresholds, `auto` starts from the best construction or shipped record."""
        if job.engine != "auto" or not self.linear or self.linear.d <= QUICK_D:
            self.concepts.base.check_domain_size()
            yield from super().updates(job)
            return
        known = yield from head_start(self, self.linear.d, job.known)
        with suppress(TooLarge):  # no search can add anything
            self.linear.check_domain_size()
            yield from self.search(replace(job, known=known))

    def theorems(self) -> Bounds:
        if self.linear and self.linear.domain_size() > MAX_PROMPTS:
            T = self.concepts.T
            return estimated_bounds(self.linear, T) & block_bound(self.linear.d, T)
        base, T, bounds = self.concepts.base, self.concepts.T, counting_bounds(self.concepts)
        if (D := base.vc_bound()) is not None and len(base.tokens) == 2 and T <= 32:
            queries = T if isinstance(self.concepts, ChainLoss) else 2**T - 1
            reason = f"Sauer's lemma, s({D}, {queries})"
            bounds &= upper_bound(shatter_limit(D, queries), Evidence.THEOREM, reason)
        if (linear := as_linear(base)) and linear.prompts == "full" and linear.d in THRESHOLDS:
            reason = "log₂ of the published number of thresholds, OEIS A000609"
            bounds &= upper_bound(floor_log2(THRESHOLDS[linear.d]), Evidence.THEOREM, reason)
        if self.linear and self.linear.d > T:  # or else counting the thresholds does better
            reason = "the regions of weight space that the chains tell apart"
            bounds &= upper_bound(region_bound(self.linear.d, T), Evidence.THEOREM, reason)
        return bounds

    def search(self, job: Job) -> Updates:
        """Searches the whole class where it can be listed, and samples thresholds beyond."""
        from verify.dimensions.exact.engine import prove_vc, search_vc
        from verify.dimensions.sampling.engine import sample_vc
        from verify.enumeration.table import tabulate

        try:
            tabulate(self.concepts)
        except TooLarge:
            if (
                not (isinstance(self.concepts, EndToEnd) and self.linear)
                or STEPS[-1] < self.concepts.T
            ):
                raise
            found = filter(None, (job.known.lower.certificate, *job.related))
            start = [c for c in found if c["kind"] in ("shattering", "shattering_recipe")]
            most = int(min(job.known.upper.value, MAX_SIZE))
            yield from sample_vc(self.concepts, job.seed, start, most)
        else:
            known = int(job.known.lower.value)
            if job.proofs and job.known.exact:
                yield from prove_vc(self.concepts, known)
            else:
                yield from search_vc(self.concepts, job.proofs, known)

    def question(self, k: int) -> Question:
        return Shattering(self.concepts, k)

    def certify(self, question: Any, witness: Any) -> Certificate:
        return certificate("shattering", **self.concepts.describe(), **witness)

    def abridged(self, certificate: Certificate) -> Certificate:
        large = certificate["kind"] == "shattering" and len(certificate["points"]) > LARGEST_WITNESS
        return call(abridged, certificate) if large else certificate

    def related(self) -> list[Quantity]:
        """A threshold with a shorter window is also one with this window."""
        if not (base := as_linear(self.concepts.base)):
            return []
        smaller = (replace(base, d=d) for d in range(max(1, base.d - 2), base.d))
        return [replace(self, concepts=replace(self.concepts, base=other)) for other in smaller]


def counting_bounds(concepts: Concepts) -> Bounds:
    """VC and Littlestone dimensions are at most log₂|H| and, end to end, the number of prompts.

    A shattered set of size k, or a mistake tree of depth k, takes k prompts and 2^k functions.
    """
    base, bounds = concepts.base, Bounds()
    if isinstance(concepts, EndToEnd):
        bounds &= upper_bound(base.domain_size(), Evidence.THEOREM, "the number of prompts")
    if (size := base.size_bound()) is not None:
        bounds &= upper_bound(floor_log2(size), Evidence.THEOREM, "log₂ of a bound on |H|")
    return bounds


def estimated_bounds(linear: Linear, T: int) -> Bounds:
    """Upper bounds for any d, from log₂|H| and Sauer's lemma, through Φ_D(N) ≤ (eN/D)^D."""
    d, bits = linear.d, (linear.domain_size() - 1).bit_length()
    reason = "log₂ of a bound on |H|, estimated"
    bounds = upper_bound(1 + d * (bits + 2 - floor_log2(d)), Evidence.THEOREM, reason)
    if d > T:  # x(d + 1) prompts have at most (e·x·2^T)^(d + 1) labellings, and e < 11/4
        x = T + next(extra for extra in count(2) if 4 << extra > 11 * (T + extra))
        value = d + 1 if T == 1 else x * (d + 1) - 1
        bounds &= upper_bound(value, Evidence.THEOREM, "Sauer's lemma, estimated")
    return bounds


def stated(d: int, T: int) -> Bounds:
    """Bounds on VC(L_d^e2e(T)) from theorems, constructions and records, with no replay."""
    quantity = VC(EndToEnd(Linear(d), T))
    return quantity.theorems() & unchecked(quantity, d)


def vc(
    concepts: Concepts, witness: tuple[Any, Any] | Certificate | None = None, **settings: Any
) -> Bounds:
    """The most prompts that take every labelling. Keywords such as `timeout` are settings.

    A `witness` is a certificate, or prompts and a hypothesis for each labelling. It is replayed,
    with no search.
    """
    quantity = VC(concepts)
    if witness is None:
        return measure(quantity, **settings)
    if not isinstance(witness, dict):
        given = dict(zip(("points", "hypotheses"), frozen(witness), strict=True))
        witness = quantity.certify(None, given)
    return quantity.theorems() & call(quantity.replay, witness, **settings)


class CotVC(VC):
    """The VC dimension of the loss class, whose points are prompts with proposed chains."""

    name = "cot-vc"
    needs = ("chain-loss",)

    def __post_init__(self) -> None:
        """Replaces the concepts by their loss class, and checks its size."""
        super().__post_init__()
        object.__setattr__(self, "concepts", ChainLoss(self.concepts.base, self.concepts.T))
        self.check_size()


class ThinkersVC(OfClass):
    """Like cot-vc, where a chain is right if any one of several members writes it."""

    name = "thinkers-vc"
    recipes = VC.recipes
    needs = ("chain-loss",)
    thinkers: int = integer(1, 64, 2)

    @property
    def vc(self) -> VC:
        """This quantity as a plain VC dimension, with each team as one hypothesis."""
        about = self.concepts.describe()
        teams = Thinkers(about["class"], tuple(about["params"].items()), self.thinkers)
        return VC(EndToEnd(teams, 1))

    def theorems(self) -> Bounds:
        return self.vc.theorems()

    def updates(self, job: Job) -> Updates:
        return self.vc.updates(job)

    def replay(self, certificate: Certificate) -> Bounds:
        return self.vc.replay(certificate)
