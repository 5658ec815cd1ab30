"""The iterated model against an ordinary tape machine, for all tables and inputs at once."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Any

from verify.trusted.classes.turing import Action, Machine, Turing, embed
from verify.trusted.core.errors import items
from verify.trusted.core.formula import Formula, OneOf
from verify.trusted.core.named import choice, integer
from verify.trusted.core.question import Decoder, Question
from verify.trusted.machines.unknown_machine import UnknownAction, UnknownMachine


class TapeDifference(Question):
    """Do the two models take different steps, for some table and input?

    Up to their first difference they share one history, so the formula runs the tape machine and
    asks whether the iterated model would continue some part of that run differently.
    A position sums the moves. The transcript of the talk sums the states.
    """

    name = "tape-difference"
    S: int = integer(1, 100)
    n: int = integer(0, 100)
    T: int = integer(1, 100)
    sums: str = choice("moves", "states")

    def statement(self) -> str:
        return (
            f"for some table of {self.S} states and input of {self.n} bits, the iterated model "
            f"that sums the {self.sums} departs from the tape machine within {self.T} steps"
        )

    def encode(self, formula: Formula) -> Decoder:
        machine = UnknownMachine(formula, self.S)
        bits = [formula.var("input bit {} is 1", i) for i in range(self.n)]
        gates = machine.gates
        history = [UnknownAction({0: gates.true}, bit, {1: gates.true}) for bit in bits]
        history += islice(machine.tape_steps(bits), self.T)
        at: list[OneOf[int]] = [{-self.n: gates.true}]
        for token in history[:-1]:
            at.append(gates.add(at[-1], token.move if self.sums == "moves" else token.state))
        differences: list[int] = []
        for t in range(self.n, len(history)):
            read = gates.constant(0)
            for i in range(t):  # a later visit overrides an earlier one
                visit = gates.select((here, at[t][q]) for q, here in at[i].items() if q in at[t])
                read = gates.choose(visit, history[i].bit, read)
            token = machine.act(history[t - 1].state if t else {0: gates.true}, read)
            differences += map(gates.differ, _literals(token), _literals(history[t]))
        formula.clause(*differences)
        return lambda model: (machine.decode(model), embed(int(model[bit]) for bit in bits))

    def replay(self, witness: Any) -> bool:
        base, (rows, prompt) = Turing(self.S, self.n), items(witness, 2, "the table with its input")
        table, history = base.read_hypothesis(rows), list(base.read_prompt(prompt))
        for action in islice(tape_steps(table, [bit for _, bit, _ in history]), self.T):
            seen = history if self.sums == "moves" else [(s, bit, s) for s, bit, _ in history]
            if base.next_token(table, seen) != action:
                return True
            history.append(action)
        return False


def _literals(action: UnknownAction) -> list[int]:
    return [*action.state.values(), action.bit, *action.move.values()]


def tape_steps(machine: Machine, bits: Sequence[int]) -> Iterator[Action]:
    """An ordinary machine's transitions, without end. The head starts just right of the input."""
    tape, head, state = dict(enumerate(bits)), len(bits), 0
    while True:
        state, bit, move = machine[state][tape.get(head, 0)]
        yield state, bit, move
        tape[head] = bit
        head += move
