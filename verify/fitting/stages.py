"""The work of `fit`, in a child process. It yields the fields of its result as they improve."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from verify.enumeration.table import members
from verify.errors import Contradiction, must_hold
from verify.fitting.chains import Conflict
from verify.fitting.learners import goes_by_list, learn, losses, simpler
from verify.runtime.bounds import Bounds, Evidence, lower_bound
from verify.runtime.evidence import replay
from verify.runtime.quantity import Job
from verify.solvers import sat
from verify.solvers.answers import No, Yes, answers
from verify.trusted.core.finding import Certificate, certificate
from verify.trusted.core.question import Question
from verify.trusted.fitting.encode_fitting import Fitting, fitting
from verify.trusted.fitting.encode_small_fitting import SmallFitting, largest_weight
from verify.trusted.fitting.sample import Sample
from verify.trusted.iteration import Hypothesis

Fields = dict[str, Any]


@dataclass
class Stages:
    """The steps of one fit. Each yields the fields of `Fit` that it has improved."""

    sample: Sample
    loss: str
    job: Job
    best: Hypothesis = None
    reached: int = 0  # the loss of the best hypothesis

    def consistent(self) -> Iterator[Fields]:
        """Finds a hypothesis that fits every example, or a minimal conflict."""
        outcome = learn(self.sample, self.job.engine, self.job.seed)
        if isinstance(outcome, Conflict):
            yield from self._explain(outcome)
            return
        fields = self._adopt(outcome, errors=[])  # the checker replays it
        yield fields | {"loss": self._witnessed(fitting(self.sample))}
        yield from self._smallest_weights()

    def least_loss(self) -> Iterator[Fields]:
        """Finds the least loss of any member, from above and below."""
        sample = self.sample
        if goes_by_list(sample.base, self.job.engine):
            hypotheses = members(sample.base)
            least = min(values := losses(sample, hypotheses, self.loss))
            start = hypotheses[values.index(least)]
            known = lower_bound(least, Evidence.SEARCH, "every member was tried")
        else:
            start, known = self._good_start()
        yield from self._descend(
            "loss", start, known, lambda _: self.reached, lambda k: fitting(sample, self.loss, k)
        )
        yield from self._smallest_weights()

    def _good_start(self) -> tuple[Hypothesis, Bounds]:
        """A hypothesis that fits the chains that remain once half of each conflict is dropped.

        If a conflict comes with its proof, the least loss is also known to be positive.
        """
        sample, known, rows = self.sample, Bounds(), list(range(len(self.sample.chains)))
        while isinstance(outcome := learn(sample.only(rows), "auto"), Conflict):
            conflict = outcome.within(rows)
            if self.loss != "answer" and conflict.lemmas is not None and not known.lower.value:
                known = _replayed(_refutation(sample, conflict))
            rows = sorted(set(rows) - set(conflict.rows[::2]))
        return outcome, known

    def _smallest_weights(self) -> Iterator[Fields]:
        """With `milp`, makes the largest weight as small as the loss that was reached allows."""
        if self.job.engine == "milp" and "weights" in self.sample.base.supports:
            asked = fitting(self.sample, self.loss, self.reached)
            small = partial(SmallFitting, *asked.params.values())
            yield from self._descend("largest_weight", self.best, Bounds(), largest_weight, small)

    def _descend(
        self,
        field: str,
        start: Hypothesis,
        known: Bounds,
        value: Callable[[Hypothesis], int],
        upper_bound: Callable[[int], Fitting],
    ) -> Iterator[Fields]:
        """Bisects for the least `value` of a hypothesis. `upper_bound(k)` asks if k is reached."""
        fields = self._adopt(start)
        while True:
            known &= self._witnessed(upper_bound(value(self.best)))
            yield fields | {field: known}
            if known.exact:
                break
            question = upper_bound(level := int(known.lower.value + known.upper.value) // 2)
            answer = next(answers(question, self.job.engine, proofs=False))
            if not isinstance(answer, Yes):
                reason = f"{answer.solver} finds it false that {question.statement()}"
                known &= lower_bound(level + 1, Evidence.SEARCH, reason)
            elif question.replay(h := simpler(self.sample, answer.witness, self.loss)):
                fields = self._adopt(h)
            else:
                raise Contradiction(f"a solver's {h} does not show that {question.statement()}")
        least = int(known.value)
        if least and self.job.proofs and known.lower.evidence != Evidence.PROOF:
            yield {field: known & _replayed(_refute(upper_bound(least - 1)))}

    def _explain(self, conflict: Conflict) -> Iterator[Fields]:
        """Shrinks a conflict until it is minimal, and proves it."""
        sample, without = self.sample, dict[int, Hypothesis]()
        unproved = lower_bound(1, Evidence.SEARCH, "a complete search finds no fit")
        yield {"loss": unproved, "conflict": conflict.rows}
        if conflict.lemmas is not None:  # the proof is at hand, and shrinking may take long
            yield {"loss": _replayed(_refutation(sample, conflict))}
        smallest = conflict
        for smallest in _shrink(sample, conflict, self.job.engine, without):
            yield {"conflict": smallest.rows}
        yield {"minimal": True}
        fits = {"kind": "conflict", "without": [without[row] for row in smallest.rows]}
        yield {"loss": _replayed(_refutation(sample, smallest) | fits)}

    def _adopt(self, h: Hypothesis, errors: list[int] | None = None) -> Fields:
        """Makes h the best hypothesis so far."""
        self.best = self.sample.base.read_hypothesis(h)
        errors = self.sample.errors(self.best, self.loss) if errors is None else errors
        self.reached = sum(errors)
        wrong = tuple(row for row, error in enumerate(errors) if error)
        return {"hypothesis": self.best, "wrong": wrong}

    def _witnessed(self, question: Fitting) -> Bounds:
        """The upper bound that a question asks for, with the best hypothesis as its witness."""
        return _replayed(certificate("solution", **question.describe(), witness=self.best))


def _shrink(
    sample: Sample, conflict: Conflict, engine: str, without: dict[int, Hypothesis]
) -> Iterator[Conflict]:
    """Yields smaller conflicts. At the end, `without` has for each row a fit of the other rows.

    Rows are dropped in blocks, which halve when they hold a row that is needed.
    """
    block = len(conflict.rows) // 2
    while untried := [row for row in conflict.rows if row not in without]:
        dropped = untried[-max(block, 1) :]
        kept = sorted(set(conflict.rows) - set(dropped))
        outcome = learn(sample.only(kept), engine)
        if isinstance(outcome, Conflict):
            conflict, block = outcome.within(kept), len(dropped) + 1
            yield conflict
        else:
            errors = sample.only(dropped).errors(outcome, sample.natural_loss)
            if sum(errors) == 1:
                without[dropped[errors.index(1)]] = outcome
            elif not any(errors):
                raise Contradiction(f"{outcome} fits examples that were in conflict")
            block = len(dropped) // 2


def _refutation(sample: Sample, conflict: Conflict) -> Certificate:
    """A proof that no hypothesis fits the rows. It holds those rows and no others."""
    question = fitting(sample.only(conflict.rows))
    if conflict.lemmas is None:
        return _refute(question)
    formula = question.formula()
    number = {inequality: i for i, inequality in enumerate(formula.inequalities)}
    lemmas = [[(number[key], y) for key, y in lemma.items()] for lemma in conflict.lemmas]
    proof = sat.prove(formula, lemmas)
    return certificate("refutation", **question.describe(), lemmas=lemmas, proof=proof)


def _refute(question: Question) -> Certificate:
    """A proof of the "no" that some engine has given."""
    *_, answer = answers(question, "sat", proofs=True)
    if not isinstance(answer, No) or answer.refutation is None:
        raise Contradiction(f"two engines disagree on whether {question.statement()}")
    return answer.refutation


def _replayed(proof: Certificate) -> Bounds:
    """The bound on the loss, or on the largest weight, that the checker finds in a certificate."""
    with must_hold("a learner's certificate"):
        return replay(proof)
