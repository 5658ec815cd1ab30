"""Counts of functions, of labellings, and of largest shattered sets."""

from dataclasses import replace
from typing import Any

from verify.errors import Contradiction
from verify.runtime.bounds import Bounds, Evidence, exactly, lower_bound, upper_bound
from verify.runtime.quantity import Job, OfClass
from verify.runtime.updates import Updates
from verify.trusted.core.finding import Certificate, certificate
from verify.trusted.core.formula import Formula, Model
from verify.trusted.core.named import choice, integer, optional
from verify.trusted.core.question import Question
from verify.trusted.dimensions.encode_shattering import Shattering
from verify.trusted.dimensions.unknown_member import members_of
from verify.trusted.readings import Reading


class Count(OfClass):
    """The number of distinct functions on the prompts."""

    name = "count"

    def theorems(self) -> Bounds:
        size = self.concepts.base.size_bound()
        return Bounds() if size is None else upper_bound(size, Evidence.THEOREM, "a bound on |H|")

    def search(self, job: Job) -> Updates:
        from verify.enumeration.table import tabulate

        yield exactly(len(tabulate(self.concepts)), Evidence.SEARCH, "all functions were listed")
        if job.proofs:
            yield self.proof(len(tabulate(self.concepts)))

    def ask_solvers(self, job: Job) -> Updates:
        """Asks for a function that is not yet listed, until there is none."""
        from verify.solvers.answers import solve

        points, new_member = members_of(self.concepts)
        member, listed = new_member(formula := Formula()), set[tuple[bool, ...]]()
        while True:
            solver, model = solve(formula, job.engine)
            if not isinstance(model, Model):
                break
            h = self.concepts.base.read_hypothesis(member.decode(model))
            if (labels := tuple(self.concepts.label(h, x) for x in points)) in listed:
                raise Contradiction(f"a solver listed the function of {h} twice")
            listed.add(labels)
            yield lower_bound(len(listed), Evidence.SEARCH, "a solver listed as many functions")
            formula.clause(*(member.says(x, not y) for x, y in zip(points, labels, strict=True)))
        yield upper_bound(len(listed), Evidence.SEARCH, f"{solver} finds no other function")
        if job.proofs:
            yield self.proof(len(listed))

    def proof(self, value: int) -> Certificate:
        from verify.enumeration.thresholds import embedded_enumeration

        enumeration = embedded_enumeration(self.concepts.base)
        return enumeration | certificate("count", **self.concepts.describe(), value=value)


class Growth(OfClass):
    """The growth function: the most labellings of any m prompts. By default m is d + 2."""

    name = "growth"
    m: int = integer(1, 24, None)

    def __post_init__(self) -> None:
        if self.params["m"] is None:
            object.__setattr__(self, "m", self.concepts.base.shown_params.get("d", 2) + 2)
        super().__post_init__()

    def theorems(self) -> Bounds:
        labellings = upper_bound(2**self.m, Evidence.THEOREM, "the number of labellings")
        return labellings & Count(self.concepts).theorems()

    def search(self, job: Job) -> Updates:
        from verify.dimensions.exact.engine import search_growth

        return search_growth(self.concepts, self.m)

    def question(self, k: int) -> Question:
        """More than 2^m labellings are asked for as a negative number of missing ones."""
        return Shattering(self.concepts, self.m, missing=2**self.m - k)

    def certify(self, question: Any, witness: Any) -> Certificate:
        return certificate("labellings", **self.concepts.describe(), **witness)

    def is_about(self, reading: Reading) -> bool:
        """A lower bound for fewer prompts holds for m too.

        A witness may have fewer than m prompts, as it must in a smaller domain.
        """
        if reading.ends[1] is None and reading.params.get("m", self.m) < self.m:
            reading = replace(reading, params={"m": self.m})
        return super().is_about(reading)


class OptimalSets(OfClass):
    """The number of largest shattered sets, or of their orbits. `verify shatter` lists them."""

    name = "optimal-sets"
    up_to: str = optional(choice("equality", "symmetry"))

    def search(self, job: Job) -> Updates:
        from verify.dimensions.exact.largest import count_sets

        for count in count_sets(self.concepts, self.up_to == "symmetry"):
            yield lower_bound(
                count, Evidence.SEARCH, "so many were found, and no larger set exists"
            )
        yield upper_bound(count, Evidence.SEARCH, "all of them were listed")
