"""The expected error after m samples, and the samples that bring it down to ε."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar

from verify.bounds import Bounds, Evidence, at_most
from verify.certificates.finding import Certificate
from verify.errors import InputError, brief
from verify.measures.quantity import Job, OfClass
from verify.measures.run import measure
from verify.models.concepts import EndToEnd
from verify.models.decisions import Task, check_sample_size, read_task
from verify.models.named import choice, integer, parsed
from verify.steps import Step

UNIFORM = "uniform"


def read_weights(text: str) -> tuple[int, ...] | str:
    if text.strip().lower() == UNIFORM:
        return UNIFORM
    words = re.split(r"\s*[,:]\s*|\s+", text.strip())
    if not all(re.fullmatch(r"\d{1,19}", word) for word in words):
        example = "a whole number for each prompt, such as 1,1,2,4"
        raise InputError(f"a distribution is {UNIFORM}, or {example}; not {brief(text)}")
    return tuple(map(int, words))


def read_epsilon(given: object) -> Fraction:
    """A float is refused, since 0.1 is not 1/10. As text it is."""
    exact = r"\s*(\d{1,30}/0{0,30}[1-9]\d{0,30}|(\d{0,30}\.)?\d{1,30}([eE]-\d{1,2})?)\s*"
    value = Fraction(given) if isinstance(given, str) and re.fullmatch(exact, given) else given
    if not isinstance(value, Fraction) or not 0 < value < 1:
        wanted = "an exact fraction between 0 and 1, such as '1/20' or '0.05'"
        raise InputError(f"epsilon must be {wanted}, not {brief(given)}")
    return value


@dataclass(frozen=True)
class _OfLearning(OfClass):
    kinds: ClassVar[tuple[str, ...]] = ("risk",)
    error: str = choice("minimax", "worst")
    supervision: str = choice("e2e", "cot", "separate")
    distribution: tuple[int, ...] | str = parsed(read_weights, UNIFORM)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.separate and self.error == "minimax":
            raise InputError(
                "separate supervision limits the learner, and minimax does not: choose the error "
                "worst, or the class separate with supervision cot"
            )
        if isinstance(self.distribution, str):
            object.__setattr__(self, "distribution", read_weights(self.distribution))
        _ = self.task  # which checks the distribution

    @property
    def separate(self) -> bool:
        return self.supervision == "separate"

    @property
    def task(self) -> Task:
        if not isinstance(self.concepts, EndToEnd):
            raise InputError(f"a risk is that of answers end to end, not of {self.concepts}")
        weights = None if isinstance(self.distribution, str) else self.distribution
        return Task(self.concepts, "cot" if self.separate else self.supervision, weights)

    def is_about(self, certificate: Certificate) -> bool:
        about_risk = self.error == "minimax" and super().is_about(certificate)
        return about_risk and read_task(certificate) == self.task


@dataclass(frozen=True)
class Risk(_OfLearning):
    """The expected error after m samples: of the best learner, or of the worst consistent one."""

    name: ClassVar[str] = "risk"
    m: int = integer(0, 2048, 4)

    def theorems(self) -> Bounds:
        check_sample_size(self.m, self.task.weights)
        return at_most(1, Evidence.THEOREM, "an error is a probability")

    def search(self, job: Job) -> Iterator[Step]:
        from verify.search.risk import minimax_steps
        from verify.search.worst_consistent import worst_steps

        if self.error == "minimax":
            return minimax_steps(self.task, self.m)
        return worst_steps(self.task, self.separate, self.m)

    def is_about(self, certificate: Certificate) -> bool:
        about_error = super().is_about(certificate) and "epsilon" not in certificate
        return about_error and certificate["m"] == self.m


@dataclass(frozen=True)
class Samples(_OfLearning):
    """The sample complexity m(ε): the least m at which the risk is at most ε."""

    name: ClassVar[str] = "samples"
    epsilon: Fraction = parsed(
        lambda text: list(map(read_epsilon, text.split(","))), Fraction(1, 10)
    )

    def __post_init__(self) -> None:
        object.__setattr__(self, "epsilon", read_epsilon(self.epsilon))
        super().__post_init__()

    def search(self, job: Job) -> Iterator[Step]:
        from verify.search.risk import minimax_samples_steps
        from verify.search.worst_consistent import worst_samples_steps

        if self.error == "minimax":
            return minimax_samples_steps(self.task, self.epsilon)
        return worst_samples_steps(self.task, self.separate, self.epsilon)

    def is_about(self, certificate: Certificate) -> bool:
        about_samples = super().is_about(certificate) and "epsilon" in certificate
        return about_samples and Fraction(*certificate["epsilon"]) == self.epsilon


def risk(
    concepts: EndToEnd,
    m: int,
    error: str = "minimax",
    supervision: str = "e2e",
    distribution: tuple[int, ...] | str = UNIFORM,
    **settings: Any,
) -> Bounds:
    return measure(Risk(concepts, error, supervision, distribution, m), **settings)


def samples(
    concepts: EndToEnd,
    epsilon: Fraction | str,
    error: str = "minimax",
    supervision: str = "e2e",
    distribution: tuple[int, ...] | str = UNIFORM,
    **settings: Any,
) -> Bounds:
    quantity = Samples(concepts, error, supervision, distribution, read_epsilon(epsilon))
    return measure(quantity, **settings)
