"""Thresholds whose weights are a simple function of the labels, and their certificates.

Constructions use the tokens 0 and 1: the next token is 1 when w_0 plus the weights at the lags that
hold a 1 is at least 0. A prompt is the list of those lags.
"""

from collections.abc import Callable
from dataclasses import dataclass, field

from verify.trusted.classes.linear import Linear
from verify.trusted.concepts import EndToEnd
from verify.trusted.core.finding import Certificate, certificate

Vector = dict[int, int]  # weights by lag, with the bias at 0


@dataclass
class Family:
    """A set of the prompts gets `base`, plus each of the `terms` whose prompts are all in it."""

    base: Vector
    terms: dict[tuple[int, ...], Vector] = field(default_factory=dict)
    prompts: list[list[int]] = field(default_factory=list)

    def add(self, prompt: list[int], direction: Vector) -> None:
        """Adds a prompt, with the weights that are added when its label is 1."""
        self.terms[len(self.prompts),] = direction
        self.prompts.append(prompt)

    def certificate(self, d: int, T: int) -> Certificate:
        """The `affine_shattering` certificate of this family, for the tokens ±1."""
        points = [[-1] * d for _ in self.prompts]
        for point, prompt in zip(points, self.prompts, strict=True):
            for lag in prompt:
                point[d - lag] = 1
        products = [[list(term), _signed(v)] for term, v in self.terms.items() if len(term) > 1]
        return certificate(
            "affine_shattering",
            **EndToEnd(Linear(d), T).describe(),
            points=points,
            base=_signed(self.base),
            directions=[_signed(self.terms[i,]) for i in range(len(points))],
            **({"products": products} if products else {}),
        )


@dataclass
class Code:
    """A program's weights and prompts. A prompt lists the steps that it enables, and its marks.

    An enabled step r adds the weight of place y + r for each mark y, and the feedback at the lag of
    each earlier 1. It writes 1 if the sum reaches the threshold, and all other steps write 0.
    `fixed` and `terms` give the places' weights, as `base` and `terms` do in a `Family`.
    """

    threshold: int
    feedback: Vector
    fixed: Vector
    terms: dict[tuple[int, ...], Vector] = field(default_factory=dict)
    prompts: list[tuple[list[int], list[int]]] = field(default_factory=list)  # steps and marks

    def add(self, enabled: list[int], marks: list[int], direction: Vector) -> None:
        self.terms[len(self.prompts),] = direction
        self.prompts.append((enabled, marks))


@dataclass(frozen=True)
class Construction:
    """A family for L_d at T steps, whose size is known before it is built."""

    name: str
    d: int
    T: int
    size: int  # the number of prompts that it shatters
    work: int  # roughly the number of operations to build and check its certificate
    build: Callable[[], Family]

    def certificate(self) -> Certificate:
        return self.build().certificate(self.d, self.T)


def _signed(vector: Vector) -> list[list[int]]:
    """Weights for the tokens 0 and 1 as weights for ±1: pairs of a lag and a non-zero weight."""
    bias = vector.get(0, 0) + sum(vector.values())
    return [[lag, weight] for lag, weight in sorted((vector | {0: bias}).items()) if weight]
