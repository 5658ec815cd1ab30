"""Synthesis: unknown lags, weights and prefix under which T steps compute a truth table."""

from itertools import product
from typing import Any

from verify.trusted.circuits.simulation import arity, read_simulation, table_of
from verify.trusted.classes.sparse import on_lags
from verify.trusted.core.errors import InputError
from verify.trusted.core.formula import Formula, Model, integer_multiple
from verify.trusted.core.named import data, integer
from verify.trusted.core.question import Decoder, Question


class Synthesis(Question):
    """Does a member of L_{d,k}, after a prefix of d − n tokens, compute the table in T steps?"""

    name = "synthesis"
    table: str = data()
    d: int = integer(1, 1000)
    k: int = integer(1, 1000)
    T: int = integer(1, 1000)

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.d < (n := arity(self.table)):
            raise InputError(f"d must be at least the number of inputs, {n}, not {self.d}")

    def statement(self) -> str:
        rule = f"some member of sparse(d={self.d}, k={self.k})"
        return f"{rule} computes the table {self.table} at T={self.T} after some prefix"

    def encode(self, formula: Formula) -> Decoder:
        n, k = arity(self.table), min(self.k, self.d)
        formula.reserve(len(self.table) * self.T * (6 * k * (self.d - k + 1) + (2 * k + 4 << k)))
        rule, true = _Rule(formula, self.d, k), formula.var("true")
        formula.clause(true)
        prefix = [formula.var("token {} of the prefix is 1", i) for i in range(self.d - n)]
        for x, value in zip(product((-true, true), repeat=n), self.table, strict=True):
            string = [*prefix, *x]
            for _ in range(self.T):
                string.append(rule.next_token(string))
            formula.clause(string[-1] if value == "1" else -string[-1])

        def decode(model: Model) -> dict[str, Any]:
            tokens = [1 if model[token] else -1 for token in prefix]
            return {"weights": rule.decode(model), "prefix": tokens, "T": self.T}

        return decode

    def replay(self, witness: Any) -> bool:
        found, n = read_simulation(witness), arity(self.table)
        shape = (found.d, len(found.prefix), found.T) == (self.d, self.d - n, self.T)
        return shape and found.k <= self.k and table_of(found, n) == self.table


class _Rule:
    """k slots, each holding a lag, and a threshold of their tokens with a variable for each row."""

    def __init__(self, formula: Formula, d: int, k: int) -> None:
        self.formula, self.d = formula, d
        self.weights = [formula.real("weight {}", j) for j in range(k + 1)]
        self.slots = [
            {
                lag: formula.var("weight {} is at lag {}", j + 1, lag)
                for lag in range(j + 1, j + d - k + 2)
            }
            for j in range(k)
        ]
        for j, slot in enumerate(self.slots):
            formula.exactly_one(list(slot.values()))
            for lag, held in slot.items() if j else ():
                formula.clause(-held, *(v for below, v in self.slots[j - 1].items() if below < lag))
        self.rows = {
            row: formula.var("the rule writes 1 on {}", row) for row in product((-1, 1), repeat=k)
        }
        for row, plus in self.rows.items():
            terms = list(zip(self.weights, (1, *row), strict=True))
            formula.implies(plus, terms, 0)
            formula.implies(-plus, [(weight, -token) for weight, token in terms], 1)
        # A threshold rises or falls in each token. Saying so spares most of the arithmetic.
        for j in range(k):
            rising = formula.var()
            for row, low in self.rows.items():
                if row[j] < 0:
                    high = self.rows[(*row[:j], 1, *row[j + 1 :])]
                    formula.clause(-rising, -low, high)
                    formula.clause(rising, low, -high)

    def next_token(self, string: list[int]) -> int:
        """Tokens are literals, true for +1."""
        formula = self.formula
        token, seen = formula.var(), [formula.var() for _ in self.slots]
        for slot, value in zip(self.slots, seen, strict=True):
            for lag, held in slot.items():
                formula.clause(-held, -string[-lag], value)
                formula.clause(-held, string[-lag], -value)
        for row, plus in self.rows.items():
            differs = [-entry * value for entry, value in zip(row, seen, strict=True)]
            formula.clause(*differs, -plus, token)
            formula.clause(*differs, plus, -token)
        return token

    def decode(self, model: Model) -> list[int]:
        lags = [lag for slot in self.slots for lag, held in slot.items() if model[held]]
        values = integer_multiple([model.value(weight) for weight in self.weights])
        return list(on_lags(values, lags, self.d))
