"""The error of the worst consistent learner, which picks the farthest member that fits."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import islice

import numpy as np

from verify.enumeration.table import as_flags, members
from verify.runtime.bounds import Evidence, exactly, lower_bound, upper_bound
from verify.runtime.updates import Updates
from verify.trusted.classes.separate import distinct_tuples
from verify.trusted.core.errors import check_limit
from verify.trusted.iteration import BaseClass, Hypothesis, String
from verify.trusted.risks.decisions import MAX_TARGETS, Behaviour, Game, Task

MAX_PAIRS = 2**28  #: targets × members that the learner may pick, for the worst risk


class WorstLearner:
    """Picks the farthest rule that fits, or with `separate`, the farthest tuple of rules."""

    def __init__(self, task: Task, separate: bool) -> None:
        base, T = task.concepts.base, task.concepts.T
        hypotheses = members(base)
        targets = list(task.targets(hypotheses))
        choices: list[Behaviour] = []
        if separate:
            tuples = distinct_tuples(base, hypotheses, T, MAX_TARGETS)
            prompts, shown = base.domain(), task.seen.with_answer
            choices = [tuple(shown(_separate_chain(base, hs, x)) for x in prompts) for hs in tuples]
        behaviours = list(dict.fromkeys(targets + choices))
        check_limit(len(targets) * len(behaviours), MAX_PAIRS, f"{base} needs", "distances")
        self.game = Game(behaviours, task.weights, relevant=(1 << len(targets)) - 1)
        answers = np.array([[answer for _, answer in row] for row in behaviours])
        weights = np.array(task.weights, np.min_scalar_type(self.game.total))
        self._distances = np.array([(answers != row) @ weights for row in answers[: len(targets)]])

    def risk(self, m: int) -> Updates:
        """Yields the worst consistent learner's error after m samples."""
        error = self._error(next(islice(self.game.version_spaces(), m, None)), m)
        yield exactly(error, Evidence.SEARCH, "summed over every sample, for every target")

    def samples(self, epsilon: Fraction) -> Updates:
        """Raises m until the error of the worst consistent learner is at most ε."""
        for m, spaces in enumerate(self.game.version_spaces()):
            if self._error(spaces, m) <= epsilon:
                yield upper_bound(m, Evidence.SEARCH, f"the error at m={m} is at most {epsilon}")
                return
            yield lower_bound(m + 1, Evidence.SEARCH, f"the error at m={m} is above {epsilon}")

    def _error(self, spaces: dict[int, int], m: int) -> Fraction:
        """The expected error on the worst target, given the version spaces after m samples."""
        errors = np.zeros(len(self._distances), object)
        for space, chance in spaces.items():
            fitting = np.flatnonzero(as_flags(space, space.bit_length()))
            targets = fitting[fitting < len(errors)]
            farthest = self._distances[targets[:, None], fitting].max(axis=1)
            errors[targets] += chance * farthest.astype(object)
        return Fraction(max(errors), self.game.total ** (m + 1))


def _separate_chain(base: BaseClass, rules: Sequence[Hypothesis], prompt: String) -> String:
    string = list(prompt)
    for h in rules:
        string.append(base.next_token(h, string))
    return tuple(string[len(prompt) :])
