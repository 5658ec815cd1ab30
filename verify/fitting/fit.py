"""Fits a class to examples: a hypothesis that is replayed exactly, or the reason there is none."""

import operator
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import accumulate
from typing import Any

from verify.formats.examples import Examples
from verify.formats.sheet import Sheet
from verify.formats.tokens import truth
from verify.runtime.bounds import Bounds
from verify.runtime.outcome import Outcome
from verify.runtime.quantity import Job
from verify.runtime.run import best_of, follow
from verify.runtime.settings import using
from verify.trusted.classes.matrix import Matrix
from verify.trusted.core.errors import InputError, frozen
from verify.trusted.core.finding import Certificate
from verify.trusted.fitting.sample import Sample, sample_of
from verify.trusted.iteration import BaseClass, Hypothesis


@dataclass(frozen=True)
class Fit(Outcome):
    """What is known of the fit when the learner ends or is stopped. Rows count from 0."""

    sample: Sample = field(repr=False)
    loss_name: str
    loss: Bounds = field(default_factory=Bounds)  # on the least loss of any member of the class
    hypothesis: Hypothesis = None  # its loss is the upper bound
    wrong: tuple[int, ...] = ()  # the rows on which it has a loss
    largest_weight: Bounds | None = None  # on the least that integer weights allow, by `milp`
    conflict: tuple[int, ...] = ()  # rows that no member fits
    minimal: bool = False  # whether, without any one of those rows, some member fits the others

    @property
    def status(self) -> str:
        if self.conflict:
            return "none"
        return "undecided" if self.loss.upper.certificate is None else "found"

    @property
    def certificates(self) -> dict[str, Certificate]:
        weights = self.loss if self.largest_weight is None else self.largest_weight
        bounds = {
            "hypothesis": weights.upper,
            "conflict" if self.conflict else "least-loss": self.loss.lower,
            "smallest-weights": (Bounds() if weights is self.loss else weights).lower,
        }
        return {name: bound.certificate for name, bound in bounds.items() if bound.certificate}

    def sheet(self) -> Sheet:
        shown = {
            f"least {self.loss_name} loss": self.loss,
            "hypothesis": self.hypothesis,
            "wrong rows": self.wrong,
            "least largest weight": self.largest_weight,
            "minimal conflict" if self.minimal else "conflict": self.conflict,
            "stopped": self.stopped,
        }
        return Sheet(["status", self.status], [r for r in shown.items() if r[1] not in (None, ())])

    def __str__(self) -> str:
        if self.conflict:
            return f"{len(self.conflict):,} of {self.sample} conflict for {self.sample.base}"
        return f"{self.sample.base} on {self.sample}: {self.loss_name} loss {self.loss}"


def fit(
    base: BaseClass,
    examples: Sequence[tuple[Any, Any]],
    T: int | None = None,
    minimise: str | None = None,
    **settings: Any,
) -> Fit:
    """Fits pairs (prompt, chain), or pairs (prompt, label) with T given. A label is true, or 1.

    Text such as `+-+` is read as in files.
    `minimise` names a loss, token, chain or answer, to make least where no member may fit all.
    Other keywords override the current settings. The engine `milp` gives the smallest weights.
    """
    if not isinstance(base, BaseClass) or not isinstance(pairs := frozen(examples), tuple):
        raise InputError("fit takes a class such as Linear(3) or end_to_end(…).base, and pairs")
    if not all(isinstance(pair, tuple) and len(pair) == 2 for pair in pairs):
        raise InputError("each example must be a prompt and a chain or a label")
    return fit_sample(_read_pairs(base, pairs, frozen(T)), minimise, **settings)


def _read_pairs(base: BaseClass, pairs: Sequence[tuple[Any, Any]], T: int | None) -> Sample:
    """The sample in a caller's pairs, whose parts may be tokens, numbers or text."""
    if any(isinstance(part, str) for pair in pairs for part in pair):
        text = Examples.of_pairs(pairs, T)
        if isinstance(base, Matrix):
            if T == 1 and text.chain and all(map(truth, text.chain.cells)):
                raise InputError("these may be labels or chains; write True, or a chain as [1]")
            pairs = text.for_rule(lambda *_: base, T).examples
        else:
            pairs = text.for_alphabet(lambda _: base, T).examples
    numbers = {target for _, target in pairs if isinstance(target, int)}
    if numbers <= {0, 1} or numbers <= {-1, 1}:
        pairs = [(x, target == 1 if isinstance(target, int) else target) for x, target in pairs]
    if T is None and not (pairs and isinstance(pairs[0][1], tuple)):
        raise InputError("only chains show the number of steps: give T")
    return sample_of(base, pairs, len(pairs[0][1]) if T is None else T)


def fit_sample(sample: Sample, minimise: str | None = None, **settings: Any) -> Fit:
    start = Fit(sample, sample.natural_loss if minimise is None else minimise)
    sample.check_loss(start.loss_name)
    with using(**settings) as chosen:
        work = partial(_work, sample, minimise, Job(chosen.engine, chosen.proofs, chosen.seed))
        return best_of(start, (replace(start, **fields) for fields in follow(work)))


def _work(sample: Sample, minimise: str | None, job: Job) -> Iterator[dict[str, Any]]:
    """Yields the fields of `Fit` that are known so far, each time that one improves."""
    from verify.fitting.stages import Stages

    stages = Stages(sample, minimise or sample.natural_loss, job)
    return accumulate(stages.least_loss() if minimise else stages.consistent(), operator.or_)
