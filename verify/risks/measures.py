"""Quantities of learning from random prompts: the risk, the samples and the CoT information."""

import json
import re
from fractions import Fraction
from functools import partial
from typing import Any

from verify.dimensions.supervised import read_supervision
from verify.runtime.bounds import Bounds, Evidence, exactly, upper_bound
from verify.runtime.quantity import Job, OfClass
from verify.runtime.updates import Updates
from verify.trusted.core.errors import InputError, brief, check_limit
from verify.trusted.core.named import choice, integer, normalised, optional, parsed
from verify.trusted.iteration import BaseClass, Hypothesis
from verify.trusted.risks.decisions import Task, check_sample_size

UNIFORM = "uniform"
MAX_COMPARISONS = 2**32  #: targets × members × prompts for `cot-agreement`


def read_distribution(text: str) -> tuple[int, ...] | str:
    if text.strip().lower() == UNIFORM:
        return UNIFORM
    words = re.split(r"\s*[,:]\s*|\s+", text.strip())
    if not all(re.fullmatch(r"\d{1,19}", word) for word in words):
        example = "a whole number for each prompt, such as 1,1,2,4"
        raise InputError(f"a distribution is {UNIFORM}, or {example}; not {brief(text)}")
    return tuple(map(int, words))


class OfTask(OfClass):
    """A quantity with the parameters `supervision` and `distribution`, which make it a task."""

    def __post_init__(self) -> None:
        if isinstance(text := self.params["distribution"], str):
            object.__setattr__(self, "distribution", read_distribution(text))
        super().__post_init__()
        _ = self.task  # which checks both

    @property
    def separate(self) -> bool:
        """Whether the learner sees chains, and picks a rule for each step."""
        return False

    @property
    def task(self) -> Task:
        weights = None if self.params["distribution"] == UNIFORM else self.params["distribution"]
        supervision = "cot" if self.separate else self.params["supervision"]
        return Task(self.concepts.as_end_to_end("a risk"), supervision, weights)


class OfLearning(OfTask):
    """A quantity of the best learner, or of the worst consistent one."""

    error: str = choice("minimax", "worst")
    supervision: str = normalised(read_supervision, "e2e")
    distribution: tuple[int, ...] | str = parsed(read_distribution, UNIFORM)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.separate and self.error == "minimax":
            raise InputError(
                "separate supervision limits the learner, and minimax does not: choose the error "
                "worst, or the class separate with supervision cot"
            )
        if self.separate:
            self.concepts.base.require("one-rule", "separate supervision")

    @classmethod
    def feature(cls, params: dict[str, Any]) -> str:
        return "one-rule" if params.get("supervision") == "separate" else ""

    @property
    def separate(self) -> bool:
        return self.supervision == "separate"

    def learner(self) -> Any:
        """The learner that `error` names, with its engines `risk` and `samples`."""
        from verify.risks.minimax import MinimaxLearner
        from verify.risks.worst_consistent import WorstLearner

        is_best = self.error == "minimax"
        return MinimaxLearner(self.task) if is_best else WorstLearner(self.task, self.separate)


class Risk(OfLearning):
    """The expected error after m samples: of the best learner, or of the worst consistent one."""

    name = "risk"
    m: int = integer(0, 2048, 4)

    def theorems(self) -> Bounds:
        check_sample_size(self.m, self.task.weights)
        return upper_bound(1, Evidence.THEOREM, "an error is a probability")

    def search(self, job: Job) -> Updates:
        yield from self.learner().risk(self.m)


def read_epsilon(given: object, zero: bool = False) -> Fraction:
    """Reads ε from a fraction or its text. A float is refused, since 0.1 is not 1/10."""
    exact = r"\s*(\d{1,30}/0{0,30}[1-9]\d{0,30}|(\d{0,30}\.)?\d{1,30}([eE]-\d{1,2})?)\s*"
    value = Fraction(given) if isinstance(given, str) and re.fullmatch(exact, given) else given
    if zero and type(value) in (int, Fraction) and value == 0:
        return Fraction(0)
    if not isinstance(value, Fraction) or not 0 < value < 1:
        wanted = "an exact fraction between 0 and 1, such as '1/20' or '0.05'"
        raise InputError(f"epsilon must be {wanted}, not {brief(given)}")
    return value


class Samples(OfLearning):
    """The sample complexity m(ε): the least m at which the risk is at most ε."""

    name = "samples"
    epsilon: Fraction = normalised(read_epsilon, Fraction(1, 10))

    def search(self, job: Job) -> Updates:
        yield from self.learner().samples(self.epsilon)


def read_target(text: str) -> list[Hypothesis]:
    """The text of --target as a list of one value: JSON if it parses, and otherwise a name."""
    try:
        found = json.loads(f"[{text}]".replace("(", "[").replace(")", "]"))
        return found if len(found) == 1 else [found]
    except (ValueError, RecursionError):
        return [text]


def find_target(base: BaseClass, target: Hypothesis) -> Hypothesis:
    """The hypothesis that `target` names. A user's has a name, whose brackets do not matter."""
    if not (names := getattr(base, "names", ())):
        return base.read_hypothesis(target)
    wanted, *bare = (re.sub(r"[][()\s]|,(?=\))", "", str(name)) for name in (target, *names))
    if bare.count(wanted) != 1:
        raise InputError(f"{brief(target)} does not name one hypothesis of {base}")
    return bare.index(wanted)


class CotAgreement(OfTask):
    """e^−I for CoT information I: the best chance that a member with error over ε seems right.

    It is the largest chance that such a member shows what the target shows, or 0 if there is none.
    With no `target`, it is the largest over all targets.
    """

    name = "cot-agreement"
    supervision: str = normalised(read_supervision, "cot")
    distribution: tuple[int, ...] | str = parsed(read_distribution, UNIFORM)
    epsilon: Fraction = normalised(partial(read_epsilon, zero=True), Fraction(0))
    target: Hypothesis = optional(parsed(read_target, None))

    @property
    def key(self) -> str:
        """The names of a user's hypotheses are in no key, so the target's row is."""
        if self.target is None or not getattr(self.concepts.base, "names", ()):
            return super().key
        return f"{super().key}-row={find_target(self.concepts.base, self.target)}"

    def theorems(self) -> Bounds:
        return upper_bound(1, Evidence.THEOREM, "it is a probability")

    def search(self, job: Job) -> Updates:
        import numpy as np

        from verify.enumeration.table import members

        task, base = self.task, self.concepts.base
        chosen = [] if self.target is None else [find_target(base, self.target)]
        behaviours = [*task.behaviours(chosen), *task.targets(members(base))]
        number: dict[object, int] = {}
        shown = np.array([[number.setdefault(s, len(number)) for s in b] for b in behaviours])
        answers = np.array([[answer for _, answer in b] for b in behaviours])
        weights, total, best = np.array(task.weights), sum(task.weights), 0
        targets = len(chosen) or len(shown)
        check_limit(targets * shown.size, MAX_COMPARISONS, f"{self} needs", "comparisons")
        for target in range(targets):
            far = (answers != answers[target]) @ weights > int(self.epsilon * total)
            best = max(best, int(((shown[far] == shown[target]) @ weights).max(initial=0)))
        yield exactly(Fraction(best, total), Evidence.SEARCH, "every member was compared")
