"""Quantities of classes with long contexts: the longest cycle, length generalisation and recall."""

from typing import Any

from verify.decision import Answer
from verify.runtime.bounds import Bounds, Evidence, upper_bound
from verify.runtime.cell import measure
from verify.runtime.quantity import Job, OfClass
from verify.runtime.updates import Progress, Updates
from verify.trusted.concepts import Concepts, EndToEnd
from verify.trusted.core.errors import InputError
from verify.trusted.core.finding import certificate
from verify.trusted.core.named import integer
from verify.trusted.core.question import Question
from verify.trusted.iteration import BaseClass
from verify.trusted.machines.check_divergence import by_length
from verify.trusted.machines.encode_recall import Recall


class Cycle(OfClass):
    """The longest period of the tokens that a rule on a window of d tokens writes for ever."""

    name = "cycle"
    needs = ("window",)
    takes_T = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.concepts.T != 1:
            raise InputError("a cycle does not depend on T: leave T out")

    def theorems(self) -> Bounds:
        windows = 1 << self.concepts.base.params["d"]
        return upper_bound(windows, Evidence.THEOREM, "the number of windows")

    def describe(self) -> dict[str, Any]:
        """The usual description, but with no T."""
        return super().describe() | {"params": self.concepts.base.shown_params}

    def search(self, job: Job) -> Updates:
        from verify.machines.cycles import cycle_engine

        return cycle_engine(self.concepts.base)


def cycle(of: BaseClass | Concepts, **settings: Any) -> Bounds:
    """The longest period of the tokens that any member writes for ever."""
    base = of.base if isinstance(of, Concepts) else of
    return measure(Cycle(EndToEnd(base, base.params.get("T", 1))), **settings)


class Generalisation(OfClass):
    """The least length such that members that agree up to it agree up to length n."""

    name = "generalisation"
    needs = ("length",)

    def theorems(self) -> Bounds:
        return upper_bound(len(by_length(self.concepts)), Evidence.THEOREM, "the longest prompt")

    def search(self, job: Job) -> Updates:
        """Splits the members into groups that agree, by longer and longer prompts."""
        import numpy as np

        from verify.enumeration.table import as_flags, members

        classes, last = by_length(self.concepts), 0
        hypotheses = members(classes[1]) if classes else []
        size, header = len(hypotheses), self.concepts.describe()
        leader = np.zeros(size, np.intp)  # for each member, the first that agrees with it so far
        for n, base in classes.items():
            yield Progress(f"prompts of length {n}")
            columns = base.answer_columns(hypotheses, self.concepts.T)
            for column, prompt in dict(zip(columns, base.domain(), strict=True)).items():
                answers = as_flags(column, size)
                parting = np.flatnonzero(answers != answers[leader])
                if len(parting) and last < n:
                    last, pair = n, [hypotheses[leader[parting[0]]], hypotheses[parting[0]]]
                    yield certificate("divergence", **header, hypotheses=pair, prompt=prompt)
                _, first, group = np.unique(leader[parting], return_index=True, return_inverse=True)
                leader[parting] = parting[first][group]
        reason = "no longer prompt parts members that agree up to there"
        yield upper_bound(last, Evidence.SEARCH, reason)


class Recalls(Answer, OfClass):
    """1 if some transformer and prompt layout look up a key stored beyond the window, else 0.

    A 1 has its weights and the prompt's layout in `.lower.certificate["witness"]`.
    """

    name = "recall"
    bits: int = integer(1, 3, default=1)

    def check_size(self) -> None:
        """Checks the limits of the question alone, since the prompts are never listed."""
        self.question(1)

    def question(self, k: int) -> Question:
        """Whether some transformer recalls a key. The value is 0 or 1, so only k = 1 is asked."""
        return Recall(self.concepts, self.bits)
