"""The numbers that a checked certificate proves, each with the cell of a table that it is about."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from verify.trusted.classes.thinkers import Thinkers
from verify.trusted.concepts import ChainLoss, Concepts, EndToEnd, read_concepts
from verify.trusted.core.finding import Certificate, Finding
from verify.trusted.core.question import read_question

Ends = tuple[int | Fraction | None, int | Fraction | None]  # a lower and an upper bound, if any
QUANTITIES = {"divergence": "generalisation", "mistake_tree": "littlestone"}  # by kind
CLASSLESS = ("simulation", "synthesis", "machine", "rule110")  # kinds that name no class


@dataclass(frozen=True)
class Reading:
    """Bounds on one quantity, at its own `params`, and of some concepts if it takes any."""

    quantity: str
    concepts: Concepts | None
    ends: Ends
    params: dict[str, Any] = field(default_factory=dict)

    @property
    def cell(self) -> dict[str, Any]:
        """The quantity, the class and the parameters, as `verify probe --json` has them."""
        if self.concepts is None:
            return {"quantity": self.quantity, "class": None, "params": self.params}
        steps = {} if self.quantity == "cycle" else {"T": self.concepts.T}
        params = self.concepts.base.shown_params | steps | self.params
        return {"quantity": self.quantity, **self.concepts.describe(), "params": params}


def readings(certificate: Certificate, finding: Finding) -> Iterator[Reading]:
    """Each bound that follows from a checked certificate. No two are on the same quantity."""
    kind, ends = certificate["kind"].removesuffix("_recipe"), (finding.lower, finding.upper)
    if kind in ("solution", "refutation", "conflict"):
        yield from _of_question(certificate)
        return
    concepts = None if kind in CLASSLESS else read_concepts(certificate)
    if concepts and kind in ("shattering", "affine_shattering", "exhaustion"):
        yield from _of_vc(concepts, ends)
        yield Reading("size of the witness", concepts, (finding.lower, finding.lower))
    elif kind == "labellings":
        yield Reading("growth", concepts, ends, {"m": len(certificate["points"])})
    elif kind in ("supervised_tree", "multiclass"):
        name = certificate["dimension"] if kind == "multiclass" else "littlestone"
        seen = certificate["supervision"]
        yield Reading(name, concepts, ends, {} if seen == "e2e" else {"supervision": seen})
    elif kind == "risk":
        task = {key: certificate.get(key) or "uniform" for key in ("supervision", "distribution")}
        task["error"] = "minimax"
        if "epsilon" in certificate:
            epsilon = str(Fraction(*certificate["epsilon"]))
            yield Reading("samples", concepts, ends, task | {"epsilon": epsilon})
        else:
            yield Reading("risk", concepts, ends, task | {"m": certificate["m"]})
    elif kind == "synthesis":
        box = {name: certificate[name] for name in ("table", "d", "k", "T")}
        least = min((found["T"] for found in certificate["minimal"]), default=None)
        yield Reading("least steps", None, (least or certificate["T"] + 1, least), box)
        yield Reading("minimal-triples", None, ends, box)
    else:
        yield Reading(QUANTITIES.get(kind, kind), concepts, ends)
    yield Reading("validity", concepts, (1, 1))


def _of_question(certificate: Certificate) -> Iterator[Reading]:
    """A yes to "is it at least k?" bounds a quantity from below, and a no from above."""
    question, yes = read_question(certificate), certificate["kind"] == "solution"
    asked, concepts = question.params, getattr(question, "concepts", None)

    def at_least(k: int) -> Ends:
        return (k, None) if yes else (None, k - 1)

    def at_most(k: int) -> Ends:
        return (None, k) if yes else (k + 1, None)

    if concepts and question.name == "shattering":
        labellings = 2 ** asked["m"] - asked["missing"]
        yield Reading("growth", concepts, at_least(labellings), {"m": asked["m"]})
        if not asked["missing"]:
            yield from _of_vc(concepts, at_least(asked["m"]))
    elif question.name == "extremal":
        yield Reading("extremal", None, at_least(asked["m"]), {"D": asked["D"], "T": asked["T"]})
    elif question.name == "fitting":
        yield Reading("loss", concepts, at_most(asked["most"]))
    elif question.name == "small-fitting":
        yield Reading("largest weight", concepts, at_most(asked["largest"]))
    elif question.name == "recall":
        yield Reading("recall", concepts, at_least(1), question.shown_params)
    yield Reading("answer", concepts, at_least(1), question.shown_params)


def _of_vc(concepts: Concepts, ends: Ends) -> Iterator[Reading]:
    """A VC dimension, which for a loss class also has a name of its own."""
    if isinstance(concepts, ChainLoss):
        yield Reading("cot-vc", concepts, ends)
    elif isinstance(teams := concepts.base, Thinkers) and concepts == EndToEnd(teams, 1):
        members = EndToEnd(teams.loss.base, teams.loss.T)
        yield Reading("thinkers-vc", members, ends, {"thinkers": teams.count})
    yield Reading("vc", concepts, ends)
