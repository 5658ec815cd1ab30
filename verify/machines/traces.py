"""The first steps of a run, one on each row."""

from collections.abc import Sequence
from itertools import islice
from operator import mul

from verify.formats.machines import STATES, show_action
from verify.formats.sheet import Sheet
from verify.formats.tokens import show_tokens
from verify.trusted.classes.linear import Linear
from verify.trusted.classes.turing import Machine, Replay, Turing, embed, positions
from verify.trusted.classes.weighted import Weights
from verify.trusted.core.errors import brief

WIDTH = 64  # the most tokens shown of a window or of an input


def machine_trace(machine: Machine, bits: Sequence[int], steps: int) -> Sheet:
    """The tape is shown after the step, with the head's cell in brackets."""
    prompt = embed(bits)
    chain = Turing(len(machine), len(bits)).chain(machine, prompt, steps)
    visited = positions(prompt + chain)[max(0, len(bits) - WIDTH) :]
    cells, replay, rows = range(min(visited), max(visited) + 1), Replay(prompt), []
    for step, token in enumerate(chain, 1):
        state, read = replay.entry
        replay.append(token)
        tape = [str(replay.last_written.get(cell, 0)) for cell in cells]
        tape[cells.index(replay.head)] = f"[{replay.entry[1]}]"
        shown = show_action(token, halting=len(machine) - 1)
        rows.append([step, STATES[state], read, shown, "".join(tape)])
    return Sheet(["step", "state", "read", "token", "tape"], rows)


def threshold_trace(base: Linear, weights: Weights, prompt: Sequence[int], steps: int) -> Sheet:
    string, rows = list(prompt), []
    for step, token in enumerate(islice(base.generate(weights, tuple(prompt)), steps), 1):
        total, window = sum(map(mul, weights, base.features(string))), string[-base.d :]
        shown = "…" * (len(window) > WIDTH) + show_tokens(window[-WIDTH:])
        rows.append([step, shown, brief(total), show_tokens([token])])
        string.append(token)
    return Sheet(["step", "window", "sum", "token"], rows)
