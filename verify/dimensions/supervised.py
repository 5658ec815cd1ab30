"""The online and multiclass dimensions, which depend on how much of a chain is shown."""

from collections.abc import Collection

from verify.dimensions.vc import counting_bounds
from verify.runtime.bounds import Bounds, Evidence, upper_bound
from verify.runtime.quantity import Job, OfClass
from verify.runtime.updates import Updates
from verify.trusted.core.errors import InputError, brief, frozen, integers
from verify.trusted.core.named import normalised, optional
from verify.trusted.dimensions.supervision import SOME_STEPS, Supervision


def read_supervision(given: object) -> str:
    """A supervision in its one spelling: a word such as "cot", or sorted steps such as "1+3"."""
    if isinstance(given, str):
        if not SOME_STEPS.fullmatch(text := given.replace(" ", "")):
            return text
        given = list(map(int, text.split("+")))
    if not isinstance(given, Collection):
        raise InputError(f"give steps as a set such as {{1, 3}}, not as {brief(given)}")
    return "+".join(map(str, sorted(set(integers(frozen(list(given)), None, "steps"))))) or "e2e"


class Supervised(OfClass):
    """A quantity that depends on which tokens of a chain the learner sees."""

    supervision: str = optional(normalised(read_supervision, "e2e"))

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.supervision != "e2e":
            Supervision(self.concepts, self.supervision)


class Littlestone(Supervised):
    """The Littlestone dimension: the most mistakes that an online learner can be forced into."""

    name = "littlestone"

    def theorems(self) -> Bounds:
        return counting_bounds(self.concepts)

    def search(self, job: Job) -> Updates:
        from verify.dimensions.exact.littlestone import littlestone_engine, supervised_engine

        if self.supervision == "e2e":
            return littlestone_engine(self.concepts)
        return supervised_engine(self.concepts, self.supervision)


class Multiclass(Supervised):
    """A dimension of the class whose labels are the tokens that are seen."""

    @property
    def seen(self) -> Supervision:
        return Supervision(self.concepts, self.supervision)

    def theorems(self) -> Bounds:
        prompts = self.seen.concepts.base.domain_size()
        return upper_bound(prompts, Evidence.THEOREM, "the number of prompts")

    def search(self, job: Job) -> Updates:
        from verify.dimensions.multiclass.cubes import cube_engine

        return cube_engine(self.seen, self.name)


class Natarajan(Multiclass):
    """The Natarajan dimension: the most prompts whose labels hold a product of pairs."""

    name = "natarajan"


class DS(Multiclass):
    """The DS dimension: the most prompts whose labels hold a pseudo-cube."""

    name = "ds"


class Graph(Multiclass):
    """The graph dimension: the most prompts shattered by agreement with one fixed labelling."""

    name = "graph"


class Density(Multiclass):
    """The largest density of the one-inclusion hypergraph, on any prompts and any members."""

    name = "density"

    def search(self, job: Job) -> Updates:
        from verify.dimensions.multiclass.density import density_engine

        return density_engine(self.seen)
