"""The most that iteration can raise a VC dimension."""

from dataclasses import replace
from itertools import combinations, product
from math import comb

from verify.runtime.bounds import Bounds, Evidence, lower_bound, upper_bound
from verify.runtime.quantity import Job, Quantity
from verify.runtime.updates import Progress, Updates
from verify.trusted.core.errors import TooLarge
from verify.trusted.core.formula import Formula, Model
from verify.trusted.core.named import integer
from verify.trusted.core.question import Question
from verify.trusted.core.sauer import shatter_limit
from verify.trusted.dimensions.encode_extremal import ExtremalClass

MAX_PROMPTS, MAX_CONFLICTS = 16, 10**5  # of the search for a rotating class


class Extremal(Quantity):
    """The largest end-to-end VC dimension of any class of VC dimension D. It takes no class."""

    name = "extremal"
    D: int = integer(1, 8)
    T: int = integer(1, 8, 1)

    def theorems(self) -> Bounds:
        queries = 2**self.T - 1
        reason = f"Sauer's lemma, s({self.D}, {queries})"
        return upper_bound(shatter_limit(self.D, queries), Evidence.THEOREM, reason)

    def search(self, job: Job) -> Updates:
        """Tries rotating classes from the largest size down, then asks about all classes."""
        known = job.known
        for m in range(min(MAX_PROMPTS, int(known.upper.value)), int(known.lower.value), -1):
            yield Progress(f"looking for a symmetric class that shatters {m} prompts")
            if witness := rotating_class(question := ExtremalClass(self.D, self.T, m)):
                yield self.certify(question, witness)
                known &= lower_bound(m, Evidence.SEARCH, "a symmetric class")
                break
        yield from self.ask_solvers(replace(job, known=known))

    def question(self, k: int) -> Question:
        return ExtremalClass(self.D, self.T, k)


def rotating_class(question: ExtremalClass) -> list[str] | None:
    """A witness among the classes that rotating the prompts maps to themselves, if SAT finds one.

    Each hypothesis writes a number in binary on each prompt, and its token on any string is a
    threshold on that number. None proves nothing.
    """
    from pysat.solvers import Cadical195

    m, T, size = question.m, question.T, question.D + 1
    formula, labellings, levels = Formula(), range(1 << m), range(1, 1 << T)
    try:
        formula.reserve(comb(m, size) * len(levels) ** size * (size + 1) // m << size + m)
    except TooLarge:
        return None

    def reaches(b: int, i: int, level: int) -> int:
        """Whether the hypothesis with the labels b writes at least `level` on prompt i."""
        return formula.var((b >> i | b << m - i) % (1 << m), level)

    for b in labellings:  # the number is odd exactly when the label is 1
        steps = [reaches(b, 0, level) for level in levels]
        for level, (lower, higher) in enumerate(zip([0, *steps], [*steps, 0], strict=True)):
            if lower and higher:
                formula.clause(-higher, lower)
            if level % 2 != b % 2:
                formula.clause(*filter(None, [-lower, higher]))
    for prompts in combinations(range(m), size):
        if any(sorted((i - first) % m for i in prompts) < list(prompts) for first in prompts):
            continue
        for chosen in product(levels, repeat=size):
            rows = [[reaches(b, *x) for x in zip(prompts, chosen, strict=True)] for b in labellings]
            missing = {signs: formula.var() for signs in product((1, -1), repeat=size)}
            formula.clause(*missing.values())
            for (signs, is_missing), row in product(missing.items(), rows):
                formula.clause(-is_missing, *map(int.__mul__, signs, row))

    with Cadical195(bootstrap_with=formula.clauses) as solver:
        solver.conf_budget(MAX_CONFLICTS)
        if not solver.solve_limited():
            return None
        model = Model(frozenset(solver.get_model()))
    middles = [(i, (2 * n + 1 << T - n.bit_length()) % (1 << T)) for i, n in question.strings]
    return ["".join("01"[model[reaches(b, *x)]] for x in middles) for b in labellings]
