"""Witnesses for extremal(D, T) among classes with much structure, which a solver finds at once.

Each hypothesis writes a number in binary on each prompt, and its token on any string is a
threshold on that number. Rotating the prompts maps the class to itself. Failing proves nothing.
"""

from itertools import combinations, product
from math import comb

from pysat.solvers import Cadical195

from verify.trusted.core.errors import TooLarge
from verify.trusted.core.formula import Formula, Model
from verify.trusted.dimensions.encode_extremal import ExtremalClass

CONFLICTS = 10**5


def rotating_class(question: ExtremalClass) -> list[str] | None:
    m, T, size = question.m, question.T, question.D + 1
    formula, labellings, levels = Formula(), range(1 << m), range(1, 1 << T)
    try:
        formula.reserve(comb(m, size) * len(levels) ** size * (size + 1) // m << size + m)
    except TooLarge:
        return None

    def reaches(b: int, i: int, level: int) -> int:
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
        solver.conf_budget(CONFLICTS)
        if not solver.solve_limited():
            return None
        model = Model(frozenset(solver.get_model()))
    middles = [(i, (2 * n + 1 << T - n.bit_length()) % (1 << T)) for i, n in question.strings]
    return ["".join("01"[model[reaches(b, *x)]] for x in middles) for b in labellings]
