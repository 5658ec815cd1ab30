"""A quantity: what theorems say of it, the engines that compute it, and what certifies it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from hashlib import sha256
from itertools import count
from typing import Any, ClassVar

from verify.runtime.bounds import Bounds, Evidence, number_to_json, upper_bound
from verify.runtime.evidence import Recipe, recipe_for, replay
from verify.runtime.updates import Updates
from verify.trusted.concepts import Concepts, EndToEnd
from verify.trusted.core.errors import InputError, TooLarge
from verify.trusted.core.finding import Certificate, certificate
from verify.trusted.core.named import Named, data
from verify.trusted.core.question import Question
from verify.trusted.iteration import BaseClass
from verify.trusted.readings import Reading


@dataclass(frozen=True)
class Job:
    """What an engine is asked for, and what is known already."""

    engine: str = "auto"
    proofs: bool = False
    seed: int = 0
    known: Bounds = field(default_factory=Bounds)
    related: tuple[Certificate, ...] = ()  # witnesses of the quantities in `Quantity.related`

    def settled_by(self, bounds: Bounds) -> bool:
        """Whether the bounds are exact, and proved if a proof is asked for."""
        return bounds.exact and (bounds.upper.evidence == Evidence.PROOF or not self.proofs)


class Quantity(Named):
    """A quantity defines `search`, `question` or both. They run in a child process.

    They import numpy and the solvers inside the method, so that the command line starts at once.
    """

    recipes: ClassVar[Mapping[str, Recipe]] = {}  # by kind, how to replay its recipes
    revision: ClassVar[int] = 1  # raised when an engine is corrected, to retire what it stored
    takes_T: ClassVar[bool] = True

    @classmethod
    def feature(cls, params: dict[str, Any]) -> str:
        """The feature of a class that this quantity needs a user's rule to be tabulated for."""
        return ""

    def theorems(self) -> Bounds:
        """What is known with no search. It is quick, and refuses sizes past the limits."""
        return Bounds()

    def search(self, job: Job) -> Updates:
        """The engine that needs no general solver."""
        raise NoEngine(f"{self.name} has no search engine; choose sat, smt or milp")

    def question(self, k: int) -> Question:
        """Is the quantity, an integer, at least k?"""
        raise NoEngine(f"{self.name} has no formula; choose the search engine")

    def related(self) -> list["Quantity"]:
        """Quantities whose recorded witnesses give this one's search a start."""
        return []

    def updates(self, job: Job) -> Updates:
        """Runs the job's engine. `auto` searches, and asks the solvers if the search refuses."""
        if job.engine not in ("auto", "search"):
            yield from self.ask_solvers(job)
            return
        started = False
        try:
            for update in self.search(job):
                started = True
                yield update
        except (NoEngine, TooLarge) as refusal:
            if started or job.engine == "search":
                raise
            try:
                yield from self.ask_solvers(job)
            except (NoEngine, TooLarge) as second:
                raise (second if isinstance(refusal, NoEngine) else refusal) from None

    def ask_solvers(self, job: Job) -> Updates:
        """Asks whether the quantity is at least k, for growing k, until the answer is no."""
        from verify.solvers.answers import Yes, answers

        for k in count(int(job.known.lower.value) + 1):
            question = self.question(k)
            for answer in answers(question, job.engine, job.proofs):
                if isinstance(answer, Yes):
                    yield self.certify(question, answer.witness)
                else:
                    reason = f"{answer.solver} finds it false that {question.statement()}"
                    yield answer.refutation or upper_bound(k - 1, Evidence.SEARCH, reason)
            if not isinstance(answer, Yes):
                return

    def certify(self, question: Any, witness: Any) -> Certificate:
        """The certificate for a solver's yes."""
        return certificate("solution", **question.describe(), witness=witness)

    def is_about(self, reading: Reading) -> bool:
        """Whether a reading of a valid certificate bounds this very cell."""
        concepts = (params := self.params).pop("concepts", None)
        same_params = _plain(reading.params) == _plain(params)
        return (reading.quantity, reading.concepts) == (self.name, concepts) and same_params

    def replay(self, certificate: Certificate) -> Bounds:
        """Checks a certificate, and that it is about this quantity. Returns what it proves."""
        recipe = recipe_for(certificate, self.recipes)
        return (recipe.promised if recipe else replay)(certificate, self.is_about)

    def abridged(self, certificate: Certificate) -> Certificate:
        """What a record keeps of a certificate: a recipe for it, if it is too large."""
        return certificate

    def describe(self) -> dict[str, Any]:
        """The quantity, class and parameters, as `--json` prints them."""
        return {"quantity": self.name, "class": None, "params": _plain(self.shown_params)}

    @property
    def key(self) -> str:
        """A name for this cell alone, in a store or for a file."""
        about = self.describe()
        words = [f"{name}={value}" for name, value in about["params"].items()]
        key = "-".join(filter(None, [self.name, about["class"], about.get("view"), *words]))
        if self.has_data() or len(key) > 120 or not all(c.isalnum() or c in "=-_" for c in key):
            digest = sha256(json.dumps(self.params, default=_in_full).encode()).hexdigest()
            return "-".join(filter(None, [self.name, about["class"], digest[:24]]))
        return key

    def defaults(self) -> dict[str, Any]:
        """The default of each parameter. `describe` leaves out an optional one at its default."""
        return {field.name: field.default for field in fields(self)}

    def has_data(self) -> bool:
        """Whether some parameter is too bulky for `describe`."""
        return self.params.keys() != self.shown_params.keys()


class OfClass(Quantity):
    """A quantity of a concept class. `verify probe` gives it the end-to-end class at T."""

    needs: ClassVar[tuple[str, ...]] = ()  # features of the class
    concepts: Concepts = data()

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(given := self.params["concepts"], Concepts):  # a base class, at T = 1
            T = given.params.get("T", 1) if isinstance(given, BaseClass) else 1
            object.__setattr__(self, "concepts", EndToEnd(given, T))
        for feature in self.needs:
            self.concepts.base.require(feature, self.name)
        self.check_size()

    def check_size(self) -> None:
        """Refuses a class with too many prompts for this quantity."""
        self.concepts.base.check_domain_size()

    @classmethod
    def feature(cls, params: dict[str, Any]) -> str:
        return next((feature for feature in cls.needs if feature != "chain-loss"), "")

    def replay(self, certificate: Certificate) -> Bounds:
        return super().replay(with_names(self.concepts.base, certificate))

    def describe(self) -> dict[str, Any]:
        params = self.concepts.base.shown_params | {"T": self.concepts.T} | self.shown_params
        return {"quantity": self.name, **self.concepts.describe(), "params": _plain(params)}

    def defaults(self) -> dict[str, Any]:
        return {f.name: f.default for f in fields(self.concepts.base)} | super().defaults()

    def has_data(self) -> bool:
        base, bulky = self.concepts.base, self.params.keys() - self.shown_params.keys()
        return bulky != {"concepts"} or base.params.keys() != base.shown_params.keys()

    def __str__(self) -> str:
        return f"{super().__str__().removesuffix('()')} of {self.concepts}"


def with_names(base: BaseClass, certificate: Certificate) -> Certificate:
    """The certificate, with the user's names for its hypotheses. No checker reads those."""
    if getattr(base, "names", ()) and isinstance(certificate, dict):
        one = [certificate["hypothesis"]] if "hypothesis" in certificate else []
        if used := certificate.get("hypotheses", one):
            return certificate | {"names": [base.show(base.read_hypothesis(h)) for h in used]}
    return certificate


class NoEngine(InputError):
    """An engine that does not apply to a quantity."""


def _plain(params: dict[str, Any]) -> dict[str, Any]:
    """The parameters as JSON data."""
    plain: dict[str, Any] = json.loads(json.dumps(params, default=number_to_json))
    return plain


def _in_full(value: Any) -> Any:
    """A parameter as JSON data, with all that `describe` would leave out."""
    return value.describe() if isinstance(value, Concepts | Question) else str(value)
