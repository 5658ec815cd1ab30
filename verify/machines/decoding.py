"""Runs a compiled machine token by token, and reads the tape back from the tokens alone."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from verify.machines.stepping import as_tokens, generate
from verify.trusted.machines.check_machine import Compiled
from verify.trusted.machines.form import bounded_steps


class Snapshot(NamedTuple):
    """After a step. Once the machine has halted, there is no state and no head."""

    state: int | None
    head: int | None
    tape: bytes


def decoded_run(compiled: Compiled, ties: str = "nearest") -> tuple[int, list[Snapshot]]:
    """The T-th token, and what the tokens say after each step."""
    form, period, prompt = compiled.form, compiled.layout.period, as_tokens(compiled.prompt)
    L, turn = form.cells, form.turn
    string = generate(compiled.taps, prompt, compiled.steps * turn * period, compiled.r, ties)
    first = len(prompt) + (period // 2 if compiled.r else 0)  # where the first whole round starts
    gates = {name: string[first + p :: period] > 0 for name, p in compiled.layout.phases.items()}
    states = np.array([gates[g] for g in form.states])

    def number(register: str, n: int) -> int:
        return sum(
            int(gates[g][n]) << int(g[len(register) :]) for g in gates if g.startswith(register)
        )

    snapshots, tape = [], bytearray(compiled.tape)
    for start in range(0, compiled.steps * turn, turn):
        last = start + turn - 1
        if compiled.r:
            for n in range(start, last + 1):
                tape[number("key", n) % L] = int(gates["value"][n])
            head = number("wait" if compiled.ties == "any" else "query", last)
            heads = [(int(s), head) for s in np.flatnonzero(states[:, last])]
        else:
            tape = bytearray(gates["bit"][start : start + L].tobytes())
            heads = [(int(s), int(i)) for i, s in np.argwhere(states.T[start : last + 1])]
            if start + turn == compiled.steps * turn and heads and heads[0][1] == 0:
                del heads[1:]  # a step after the last may leave to the left, into this turn
        state, cell = heads[0] if len(heads) == 1 else (None, None)
        snapshots.append(Snapshot(state, cell, bytes(tape)))
    return int(string[len(prompt) + compiled.T - 1]), snapshots


def plain_run(compiled: Compiled) -> Iterator[Snapshot]:
    """The same steps on an ordinary tape."""
    table, tape = compiled.form.table, list(compiled.tape)
    run = bounded_steps(table, tape, compiled.head)
    for _, (state, head, _) in zip(range(compiled.steps), run, strict=False):
        running = state < len(table)
        yield Snapshot(state if running else None, head if running else None, bytes(tape))
