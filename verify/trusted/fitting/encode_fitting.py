"""Consistency, and its relaxation: one unknown member whose loss on a sample is within a budget."""

from functools import cached_property
from typing import Any

from verify.trusted.classes.linear import Weighted
from verify.trusted.classes.turing import Turing
from verify.trusted.concepts import ChainLoss, Concepts, EndToEnd
from verify.trusted.core.finding import WrongChain
from verify.trusted.core.formula import Formula
from verify.trusted.core.named import choice, data, integer
from verify.trusted.core.question import Decoder, Question
from verify.trusted.dimensions.unknown_member import Diagram, UnknownWeights
from verify.trusted.fitting.sample import LOSSES, Sample, sample_of
from verify.trusted.machines.unknown_machine import UnknownMachine, UnknownTable


class Fitting(Question):
    """Does some hypothesis have a loss of at most `most` on examples (prompt, chain or label)?"""

    name = "fitting"
    concepts: Concepts = data()
    examples: tuple[Any, ...] = data()
    loss: str = choice(*LOSSES)
    most: int = integer(0, 2**62, default=0)

    @cached_property
    def sample(self) -> Sample:
        concepts = self.concepts.as_end_to_end("fitting")
        sample = sample_of(concepts.base, self.examples, concepts.T)
        sample.check_loss(self.loss)
        return sample

    def statement(self) -> str:
        some = f"some hypothesis of {self.concepts.base}"
        if self.most == 0 and self.loss == self.sample.natural_loss:
            return f"{some} fits {self.sample}"
        return f"{some} has {self.loss} loss at most {self.most:,} on {self.sample}"

    def encode(self, formula: Formula) -> Decoder:
        sample, base = self.sample, self.concepts.base
        if not isinstance(base, Weighted | Turing):
            return self._finite(formula)
        T, size = sample.T, len(sample.examples)
        weights = UnknownWeights(formula, base, T, size) if isinstance(base, Weighted) else None
        if self.loss == "answer" and weights:
            right, decode = [weights.answers(x, yes) for x, yes in sample.labels], weights.decode
        elif self.loss == "answer":
            formula.reserve(10 * (T - 1) * (T + base.params["S"] ** 2))
            machine = UnknownMachine(formula, base.params["S"])
            right, decode = [machine.answers(x, T, yes) for x, yes in sample.labels], machine.decode
        else:
            rule = weights or UnknownTable(formula, base.params["S"])
            chains, decode = [rule.writes_each(x, chain) for x, chain in sample.chains], rule.decode
            if self.loss == "token" or self.most == 0:
                right = [step for steps in chains for step in steps]
            else:
                right = [_all_of(formula, steps) for steps in chains]
        formula.reserve(5 * len(right) * self.most * (self.most < len(right)))
        formula.limit_true(self.most, [-literal for literal in right])
        return decode

    def replay(self, witness: Any) -> bool:
        h = self.concepts.base.read_hypothesis(witness)
        return sum(self.sample.errors(h, self.loss)) <= self.most

    def wrong_chains(self, witness: Any) -> list[WrongChain]:
        """The first example that the witness misses."""
        sample, h = self.sample, self.concepts.base.read_hypothesis(witness)
        missed = sample.only([n for n, loss in enumerate(sample.errors(h, self.loss)) if loss][:1])
        if self.loss == "answer":
            return [WrongChain(self.concepts, h, x, label) for x, label in missed.labels]
        concepts = ChainLoss(sample.base, sample.T)
        return [WrongChain(concepts, h, x + chain, False) for x, chain in missed.chains]

    def _finite(self, formula: Formula) -> Decoder:
        """Encodes the question for a finite class, whose member is a path in a decision diagram."""
        sample, base = self.sample, self.concepts.base
        if self.loss == "token":  # this loss leaves a member's own chains, so it is listed
            good = [h for h in base.listed_hypotheses() if self.replay(h)]
            name = "the rule is number {} of those that fit"
            chosen = [formula.var(name, n) for n in range(len(good))]
            formula.clause(*chosen)
            return lambda model: next(h for h, v in zip(good, chosen, strict=True) if model[v])
        if self.loss == "answer":
            member, wanted = Diagram(self.concepts).member(formula), sample.labels
        else:
            member = Diagram(ChainLoss(base, sample.T)).member(formula)
            wanted = [(prompt + chain, False) for prompt, chain in sample.chains]
        formula.limit_true(self.most, [-member.says(point, label) for point, label in wanted])
        return member.decode


def fitting(sample: Sample, loss: str | None = None, most: int = 0) -> Fitting:
    """The question whether some hypothesis has at most this loss on the sample."""
    concepts = EndToEnd(sample.base, sample.T)
    return Fitting(concepts, sample.examples, loss or sample.natural_loss, most)


def _all_of(formula: Formula, literals: list[int]) -> int:
    """A new variable that implies all the literals."""
    together = formula.var()
    for literal in literals:
        formula.clause(-together, literal)
    return together
