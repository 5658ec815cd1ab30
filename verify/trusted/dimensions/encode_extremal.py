"""An unknown class: small VC dimension, yet many prompts shattered end to end."""

from itertools import combinations, product
from math import comb
from typing import Any

from verify.trusted.core.formula import Formula
from verify.trusted.core.named import integer
from verify.trusted.core.question import Decoder, Question
from verify.trusted.iteration import bits


class ExtremalClass(Question):
    """Does some class of VC dimension at most D shatter m prompts in T steps?

    It suffices to take one hypothesis for each labelling, on the strings prompt + u with |u| < T.
    These may be taken as distinct, since a repeated string adds nothing to a VC dimension. Each
    prompt's strings are numbered as a heap: the prompt is 1, and token t leads from n to 2n + t.
    A witness lists each hypothesis as its tokens on all the strings.
    """

    name = "extremal"
    D: int = integer(1, 8)
    T: int = integer(1, 8)
    m: int = integer(1, 64)

    @property
    def strings(self) -> list[tuple[int, int]]:
        return list(product(range(self.m), range(1, 1 << self.T)))

    def statement(self) -> str:
        return (
            f"some class of VC dimension at most {self.D} shatters {self.m} prompts at T={self.T}"
        )

    def encode(self, formula: Formula) -> Decoder:
        size = self.D + 1
        formula.reserve(comb(len(self.strings), size) * (size + 1) << size + self.m)
        writes_one = "rule {} writes 1 at prompt {}, string {}"
        tables = [
            {x: formula.var(writes_one, b, *x) for x in self.strings} for b in range(1 << self.m)
        ]
        for b, table in enumerate(tables):
            for (i, label), u in product(enumerate(bits(b, self.m)), range(1 << self.T - 1)):
                leaf = u | 1 << self.T - 1
                off_path = [
                    _differs(table[i, leaf >> n + 1], leaf >> n & 1) for n in range(self.T - 1)
                ]
                formula.clause(*off_path, -_differs(table[i, leaf], label))
        # Two symmetries are broken. Negating a token and swapping what follows it lets the first
        # hypothesis write 0 everywhere. Prompts are sorted by the last hypothesis's first token.
        for i, string in product(range(self.m), range(1, 1 << self.T - 1)):
            formula.clause(-tables[0][i, string])
        for i in range(1, self.m):
            formula.clause(-tables[-1][i - 1, 1], tables[-1][i, 1])
        for group in combinations(self.strings, size):
            missing = {pattern: formula.var() for pattern in product((0, 1), repeat=size)}
            formula.clause(*missing.values())
            for (pattern, is_missing), table in product(missing.items(), tables):
                formula.clause(-is_missing, *map(_differs, map(table.__getitem__, group), pattern))
        return lambda model: ["".join("01"[model[v]] for v in table.values()) for table in tables]

    def replay(self, witness: Any) -> bool:
        tables = [dict(zip(self.strings, map("01".index, row), strict=True)) for row in witness]
        answers = {tuple(self._answer(table, i) for i in range(self.m)) for table in tables}
        return len(answers) == 1 << self.m and all(
            len({tuple(table[x] for x in group) for table in tables}) < 2 << self.D
            for group in combinations(self.strings, self.D + 1)
        )

    def _answer(self, table: dict[tuple[int, int], int], i: int) -> int:
        string = 1
        for _ in range(self.T):
            string = 2 * string + table[i, string]
        return string & 1


def _differs(variable: int, token: int) -> int:
    """The literal which says that a variable's token is not this one."""
    return -variable if token else variable
