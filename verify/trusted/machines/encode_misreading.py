"""A Turing machine's tape look-up as one attention head, and the question whether it can err.

L bounds the length of the history, p is the head's position and q that of token i.
"""

from collections.abc import Sequence
from itertools import pairwise
from operator import mul
from typing import Any

from verify.trusted.classes.turing import MOVES, Action, Turing, look_up, positions
from verify.trusted.core.errors import InputError, brief
from verify.trusted.core.formula import Formula, Gates, Model, OneOf, value_of
from verify.trusted.core.named import integer
from verify.trusted.core.question import Decoder, Question


def score(i: int, q: int, p: int, L: int) -> int:
    """The key times the query, i − L·(p − q)² + L·p²: the nearest cell wins, then the latest."""
    key, query = (i, q, q * q), (1, 2 * L * p, -L)
    return sum(map(mul, key, query))


def hard_read(history: Sequence[Action], L: int) -> int:
    """The bit under the head, by hard attention with values (q, bit)."""
    if not history:
        return 0
    p, scores, values = attended(history, L)
    q, bit = values[scores.index(max(scores))]
    return bit if q == p else 0


def attended(history: Sequence[Action], L: int) -> tuple[int, list[int], list[tuple[int, int]]]:
    """The head's position, and each token's score and value."""
    *written_at, p = positions(history)
    scores = [score(i, q, p, L) for i, q in enumerate(written_at)]
    return p, scores, [(q, bit) for q, (_, bit, _) in zip(written_at, history, strict=True)]


class Misreading(Question):
    """Does attention, with the query made for the bound L, misread some history?

    Neither reading involves the states, so all states are 0. The scores in the formula are
    computed by `score` itself, for every index and pair of positions.
    """

    name = "misreading"
    length: int = integer(1, 48)
    L: int = integer(1, 10**6)

    def statement(self) -> str:
        return (
            f"hard attention with L={self.L} differs from the tape look-up "
            f"on some history of at most {self.length} tokens"
        )

    def encode(self, formula: Formula) -> Decoder:
        gates, indices = Gates(formula), range(self.length)
        present = [formula.var("token {} is present", i) for i in indices]
        bits = [formula.var("token {} writes 1", i) for i in indices]
        moves = [gates.one_of(f"the move of token {i}", MOVES) for i in indices]
        at: list[OneOf[int]] = [{0: gates.true}]
        for i in indices:  # absent tokens come last, and do not move the head
            formula.clause(present[i], moves[i][0])
            at.append(gates.add(at[-1], moves[i]))
        for earlier, later in pairwise(present):
            formula.clause(earlier, -later)
        written = {(i, q): gates.all(present[i], at[i][q]) for i in indices for q in at[i]}
        misreadings = []
        for p, is_head in at[-1].items():
            latest_first = [(i, p) for i in reversed(indices) if p in at[i]]
            best_first = sorted(written, key=lambda iq: -score(iq[0], iq[1], p, self.L))
            looked_up = _first(gates, [(written[i, q], bits[i]) for i, q in latest_first])
            attended = _first(
                gates, [(written[i, q], bits[i] if q == p else -gates.true) for i, q in best_first]
            )
            misreadings.append(gates.all(is_head, gates.differ(looked_up, attended)))
        formula.clause(*misreadings)

        def decode(model: Model) -> list[tuple[int, int, int]]:
            kept = [i for i in indices if model[present[i]]]
            return [(0, int(model[bits[i]]), value_of(moves[i], model)) for i in kept]

        return decode

    def replay(self, witness: Any) -> bool:
        if not isinstance(witness, list | tuple) or len(witness) > self.length:
            raise InputError(f"{brief(witness)} is not a history of at most {self.length} tokens")
        history = [Turing(1, 0).read_token(token) for token in witness]
        return hard_read(history, self.L) != look_up(history)


def _first(gates: Gates, cases: Sequence[tuple[int, int]]) -> int:
    """The value of the first (condition, value) pair whose condition holds, or false."""
    result = -gates.true
    for condition, value in reversed(cases):
        result = gates.choose(condition, value, result)
    return result
