"""Runs of machines and thresholds, as `verify run` shows them: their first steps, and their end.

A compiled machine is run token by token, and its tape is read back from the tokens alone.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from operator import mul
from typing import Any, NamedTuple

from verify.formats.machines import STATES, show_action
from verify.formats.sheet import Sheet
from verify.formats.tokens import show_tokens
from verify.trusted.classes.linear import Linear, Weights
from verify.trusted.classes.turing import Configuration, Machine, Turing, embed, positions
from verify.trusted.core.errors import brief
from verify.trusted.machines.check_machine import Compiled, last_bit
from verify.trusted.machines.form import bounded_steps

WIDTH = 64  # the most tokens shown of a window or of an input
MAX_CELLS = 4 * 10**6  #: tape cells in a run of a Turing machine, which is then undecided
Rounds = dict[str, Any]  # for each gate, a NumPy array of its value in each round


class Snapshot(NamedTuple):
    """A machine after a step. Once it has halted, there is no state and no head."""

    state: int | None
    head: int | None
    tape: bytes


def compared_run(
    compiled: Compiled, ties: str = "nearest"
) -> tuple[int, list[Snapshot], int | None]:
    """Runs the weights. Gives token T, the decoded steps, and the first wrong step or None."""
    from verify.machines.stepping import as_tokens, generate

    period, prompt = compiled.layout.period, as_tokens(compiled.prompt)
    length = compiled.steps * compiled.form.turn * period
    string = generate(compiled.taps, prompt, length, compiled.r, ties)
    first = len(prompt) + (period // 2 if compiled.r else 0)  # where the first whole round starts
    gates = {name: string[first + p :: period] > 0 for name, p in compiled.layout.phases.items()}
    snapshots = list((_read_records if compiled.r else _read_helix)(compiled, gates))
    token = int(string[len(prompt) + compiled.T - 1])
    for step, (decoded, plain) in enumerate(zip(snapshots, _plain_run(compiled), strict=True), 1):
        if decoded != plain:
            return token, snapshots, step
    bit = last_bit(compiled.form, compiled.tape, compiled.head, compiled.steps)
    return token, snapshots, None if (token > 0) == bit else compiled.steps


def _read_helix(compiled: Compiled, gates: Rounds) -> Iterator[Snapshot]:
    """The steps of a sparse threshold, which writes the whole tape in each, a cell a round."""
    form = compiled.form
    for step in range(compiled.steps):
        start = step * form.turn
        cells = [gates[name][start : start + form.turn].nonzero()[0] for name in form.states]
        heads = sorted(((s, int(i)) for s, at in enumerate(cells) for i in at), key=lambda h: h[1])
        if step == compiled.steps - 1 and heads and heads[0][1] == 0:
            del heads[1:]  # A step after the last may leave to the left, into this turn.
        yield _snapshot(heads, gates["bit"][start : start + form.cells].tobytes())


def _read_records(compiled: Compiled, gates: Rounds) -> Iterator[Snapshot]:
    """The steps of a transformer, which records one cell in each round, under its address."""

    def number(register: str, n: int) -> int:
        digits = (name for name in gates if name.startswith(register))
        return sum(int(gates[name][n]) << int(name.removeprefix(register)) for name in digits)

    form, tape = compiled.form, bytearray(compiled.tape)
    for n in range(compiled.steps * form.turn):
        tape[number("key", n) % form.cells] = int(gates["value"][n])
        if (n + 1) % form.turn == 0:
            head = number("wait" if compiled.ties == "any" else "query", n)
            heads = [(s, head) for s, name in enumerate(form.states) if gates[name][n]]
            yield _snapshot(heads, bytes(tape))


def _snapshot(heads: list[tuple[int, int]], tape: bytes) -> Snapshot:
    """A snapshot with the one (state, cell) in `heads`. With none or several, it has halted."""
    return Snapshot(*heads[0], tape) if len(heads) == 1 else Snapshot(None, None, tape)


def _plain_run(compiled: Compiled) -> Iterator[Snapshot]:
    """The steps that a compiled machine should take, on an ordinary tape."""
    table, tape = compiled.form.table, list(compiled.tape)
    run = bounded_steps(table, tape, compiled.head)
    for _, (state, head, _) in zip(range(compiled.steps), run, strict=False):
        yield _snapshot([(state, head)] if state < len(table) else [], bytes(tape))


def machine_trace(machine: Machine, bits: Sequence[int], steps: int) -> Sheet:
    """A machine's steps, each with the tape after it and the head's cell in brackets."""
    prompt = embed(bits)
    chain = Turing(len(machine), len(bits)).chain(machine, prompt, steps)
    visited = positions(prompt + chain)[max(0, len(bits) - WIDTH) :]
    cells, now, rows = range(min(visited), max(visited) + 1), Configuration(prompt), []
    for step, token in enumerate(chain, 1):
        state, read = now.entry
        now.append(token)
        tape = [str(now.last_written.get(cell, 0)) for cell in cells]
        tape[cells.index(now.head)] = f"[{now.entry[1]}]"
        shown = show_action(token, halting=len(machine) - 1)
        rows.append([step, STATES[state], read, shown, "".join(tape)])
    return Sheet(["step", "state", "read", "token", "tape"], rows)


def decoded_trace(snapshots: Sequence[Snapshot]) -> Sheet:
    """A compiled machine's steps. At most WIDTH cells are shown, around those that it visits."""
    leftmost = min((s.head for s in snapshots if s.head is not None), default=0)
    start, rows = max(0, leftmost - WIDTH // 4), []
    for step, (state, head, tape) in enumerate(snapshots, 1):
        cells = [f"[{bit}]" if i == head else str(bit) for i, bit in enumerate(tape)]
        before, after = "…" if start else "", "…" if len(cells) > start + WIDTH else ""
        shown = before + "".join(cells[start : start + WIDTH]) + after
        rows.append([step, "Z" if state is None else STATES[state], shown])
    return Sheet(["step", "state", "tape"], rows)


def tape_figure(snapshots: Sequence[Snapshot]) -> Any:
    """Plots the tape against time. A cell that holds 1 is dark, and the line is the head."""
    from matplotlib.figure import Figure
    from matplotlib.ticker import MaxNLocator

    figure = Figure(figsize=(8, 3.2), layout="constrained")
    axes, steps, cells = figure.subplots(), len(snapshots), len(snapshots[0].tape)
    image = list(zip(*(s.tape for s in snapshots), strict=True))
    extent = 0.5, steps + 0.5, cells - 0.5, -0.5
    axes.imshow(
        image, "Blues", vmin=0, vmax=1.4, aspect="auto", extent=extent, interpolation="nearest"
    )
    heads = [s.head for s in snapshots if s.head is not None]
    axes.plot(range(1, len(heads) + 1), heads, ".-", color="#D55E00", linewidth=1)
    axes.set_title("Decoded from the tokens: cells that hold 1, and the head")
    axes.set(xlabel="step", ylabel="cell")
    for axis in axes.xaxis, axes.yaxis:
        axis.set_major_locator(MaxNLocator(integer=True))
    return figure


def threshold_trace(base: Linear, weights: Weights, prompt: Sequence[int], steps: int) -> Sheet:
    """A threshold's steps, each with its window, its weighted sum and its token."""
    string, rows = list(prompt), []
    for step, token in enumerate(islice(base.generate(weights, tuple(prompt)), steps), 1):
        total, window = sum(map(mul, weights, base.features(string))), string[-base.d :]
        shown = "…" * (len(window) > WIDTH) + show_tokens(window[-WIDTH:])
        rows.append([step, shown, brief(total), show_tokens([token])])
        string.append(token)
    return Sheet(["step", "window", "sum", "token"], rows)


@dataclass(frozen=True)
class MachineRun:
    """How a run ended: by halting, whose step is counted, or else at a limit."""

    halted: bool
    steps: int
    ones: int
    cells: int  # of the tape, written or holding input


def run_machine(machine: Machine, bits: Sequence[int], limit: int) -> MachineRun:
    """Generates until the last state, which halts, or up to `limit` tokens or MAX_CELLS cells."""
    halting, now, steps = len(machine) - 1, Configuration(embed(bits)), 0
    tape = now.last_written
    for _ in islice(now.run(machine), limit):
        steps += 1
        if now.state == halting or len(tape) >= MAX_CELLS:
            break
    return MachineRun(now.state == halting, steps, sum(tape.values()), len(tape))
