"""The binary concept classes that a base class gives rise to. Quantities measure these."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from verify.trusted.core.base import BaseClass, Hypothesis, String
from verify.trusted.core.errors import InputError, brief, check_allowed, frozen

STEPS = range(1, 10**6 + 1)
ANY_STEPS = range(1, 10**18 + 1)  # for the answers of a rule on a window, which are periodic


@dataclass(frozen=True)
class Concepts:
    """Each hypothesis of `base`, run for T steps, labels each point yes or no."""

    view: ClassVar[str]
    base: BaseClass
    T: int

    def __post_init__(self) -> None:
        object.__setattr__(self, "T", frozen(self.T))
        if not isinstance(self.base, BaseClass):
            raise InputError(f"{brief(self.base)} is not a class, such as Linear(3)")
        periodic = self.view == EndToEnd.view and "window" in self.base.supports
        check_allowed("T", self.T, ANY_STEPS if periodic else STEPS)
        if self.view != EndToEnd.view:
            self.base.require(self.view, f"the {self.view} view")
        if self.base.params.get("T", self.T) != self.T:
            raise InputError(f"{self.base} is made for its own T, not for T={self.T}")

    def label(self, h: Hypothesis, point: String) -> bool:
        raise NotImplementedError

    def labels(self, hypotheses: Sequence[Hypothesis], points: Sequence[String]) -> list[bytes]:
        """For each of the points, each hypothesis's label."""
        return [bytes(self.label(h, x) for h in hypotheses) for x in points]

    def columns(self, hypotheses: Sequence[Hypothesis]) -> dict[String, int]:
        """For each point, the set of hypotheses that label it yes.

        A point that all the hypotheses label alike may be left out.
        """
        raise NotImplementedError

    def read_point(self, data: object) -> String:
        """Untrusted data as a point."""
        raise NotImplementedError

    def describe(self) -> dict[str, Any]:
        """The fields that name these concepts in a certificate."""
        view = {} if self.view == EndToEnd.view else {"view": self.view}
        return {"class": self.base.name, "params": self.base.params | {"T": self.T}, **view}


@dataclass(frozen=True)
class EndToEnd(Concepts):
    """H^e2e(T): the label of a prompt is the answer that the T-th generated token gives."""

    view = "e2e"

    def label(self, h: Hypothesis, point: String) -> bool:
        return self.base.answer(self.base.last_token(h, point, self.T))

    def labels(self, hypotheses: Sequence[Hypothesis], points: Sequence[String]) -> list[bytes]:
        return self.base.answers(hypotheses, points, self.T)

    def columns(self, hypotheses: Sequence[Hypothesis]) -> dict[String, int]:
        answers = self.base.answer_columns(hypotheses, self.T)
        return dict(zip(self.base.domain(), answers, strict=True))

    def read_point(self, data: object) -> String:
        return self.base.read_prompt(data)

    def __str__(self) -> str:
        return f"{self.base} end to end at T={self.T}"


def end_to_end(base: BaseClass, T: int) -> EndToEnd:
    return EndToEnd(base, T)


def read_concepts(description: Mapping[str, Any]) -> Concepts:
    """The inverse of `Concepts.describe`, for untrusted data."""
    view: type[Concepts] = EndToEnd
    if (name := description.get("view", view.view)) != view.view:
        from verify.trusted.core.views import ChainLoss, NextToken

        check_allowed("view", name, (view.view, NextToken.view, ChainLoss.view))
        view = NextToken if name == NextToken.view else ChainLoss
    params = description.get("params")
    if not isinstance(params, dict) or "T" not in params:
        raise InputError("params must be an object that gives T")
    kind = BaseClass.find(description.get("class"))
    own = {key: value for key, value in params.items() if key != "T" or key in kind.parameters()}
    return view(kind.from_params(own), params["T"])
