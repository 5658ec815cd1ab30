"""`verify compile`."""

import re
from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from verify.circuits.compiler import proved_simulation, simulation_certificate
from verify.circuits.layout import chain_length, sidon_layout
from verify.cli.session import Printout, Session, shared
from verify.formats.circuits import read_circuit
from verify.formats.machines import show_action
from verify.formats.sheet import Sheet
from verify.machines.compiler import proved_machine
from verify.runtime.run import call, forked
from verify.trusted.core.errors import InputError, TooLarge
from verify.trusted.machines.check_machine import Compiled

READING = {  # how to read the tape from the tokens, by a gate that only that kind of layout has
    "bit": "After step t, cell i is generated token {period}·({turn}(t − 1) + i) + {bit}.",
    "query0": "Step t writes generated token {period}·t − {before}, into the cell whose binary "
    "digits, the highest first, lie {keys} tokens before that.",
    "wait0": "After step t, cell i is generated token {period}·({turn}(t − 1) + i + 1) − {before}.",
}


@shared("certificates format json")
def command(
    session: Session,
    source: Annotated[
        str,
        Argument(
            metavar="CIRCUIT|MACHINE",
            help="A .bench, .aag or .aig file, or text like 1RB1LB_1LA1RZ.",
        ),
    ],
    output: Annotated[
        list[str] | None, Option(metavar="NAME", help="Compile this output only. May be repeated.")
    ] = None,
    into: Annotated[
        str | None, Option(metavar="CLASS", help="For a machine: sparse or transformer.")
    ] = None,
    cells: Annotated[int | None, Option(metavar="L", help="The length of the tape.")] = None,
    steps: Annotated[
        int | None, Option(metavar="N", help="Answer with the bit written then.")
    ] = None,
    head: Annotated[int | None, Option(metavar="H", help="The head's first cell, or 0.")] = None,
    prompt: Annotated[str | None, Option(metavar="BITS", help="The input, from cell 0.")] = None,
    ties: Annotated[
        str | None, Option(metavar="RULE", help="What attention may rely on: nearest, or any.")
    ] = None,
) -> Printout | None:
    """Turn a circuit or a Turing machine into one iterated threshold, proved right on all inputs.

    verify compile adder.bench --output carry --json compiles each output of a circuit. The prompt
    is the prefix and then the inputs, in the file's order, with true = +1. The T-th generated token
    is the output. --json prints the weights and the prefix.

    verify compile 1RB1LB_1LA1RZ --into sparse --cells 5 --steps 6 --head 2 compiles a machine. The
    T-th generated token is the bit written at step N. --json prints a file for verify run and
    verify check.
    """
    options = {"into": into, "cells": cells, "steps": steps, "head": head, "prompt": prompt}
    given = {name: value for name, value in (options | {"ties": ties}).items() if value is not None}
    if not given and (Path(source).suffix or not re.match("(?i)[01][LNR][A-Z]|---", source)):
        _compile_circuit(session, Path(source), output)
        return None
    if missing := [f"--{name}" for name in ("into", "cells", "steps") if name not in given]:
        raise InputError(f"a machine needs {' and '.join(missing)}; see verify compile --help")
    if output:
        raise InputError("--output is for circuits, and not for a machine")
    with session:
        compiled = call(partial(proved_machine, source, **given))  # type: ignore[arg-type]
    return _machine_printout(compiled)


def _machine_printout(compiled: Compiled) -> Printout:
    """The sizes of a compiled machine, how to read its tape, and its certificate."""
    form, layout, r = compiled.form, compiled.layout, compiled.r or 0
    states, steps = len(form.table), compiled.steps
    row = {"into": form.name, "states": states, "cells": form.cells, "steps": steps}
    row |= {"k": compiled.k, "d": compiled.d, **({"r": r} if r else {}), "T": compiled.T}
    keys = ", ".join(str(r - p) for name, p in layout.phases.items() if name.startswith("key"))
    sizes = {"period": layout.period, "turn": form.turn, "before": r - 1, "keys": keys}
    reading = READING[max(READING.keys() & layout.phases.keys())]
    lines = [
        f"{Sheet.of([row]).text()}\n",
        f"Proved for every input. Token T is the bit written at step {steps}, 1 as +.",
        reading.format(bit=layout.phases.get("bit", 0) + 1, **sizes),
    ]
    table = "_".join("".join(show_action(action, states) for action in x) for x in form.table)
    stem = f"{table}.{form.name}-{compiled.ties}-L={form.cells}-N={steps}"
    proofs = {stem: compiled.certificate}
    return Printout(lines, [compiled.certificate], Sheet.of([row]), certificates=proofs)


def _compile_circuit(session: Session, path: Path, output: list[str] | None) -> None:
    """Compiles each output. One that is past a limit is refused after the others are printed."""
    netlist = forked(read_circuit)(path)
    names, rows, records, proofs, refusals = netlist.select(output), [], [], {}, []

    def compile_output(name: str) -> None:
        found = call(proved_simulation, circuit := netlist.cone(name), name)
        row = {"output": name, "gates": len(circuit.gates), "d": found.d, "T": found.T}
        rows.append(row | {"Sidon T": chain_length(circuit, sidon_layout(circuit))})
        records.append(row | {"inputs": circuit.inputs, "evidence": "proof"} | vars(found))
        safe = re.sub(r"[^A-Za-z0-9_]+", "-", name)[:60]
        stem = f"{path.stem}.{list(netlist.outputs).index(name)}.{safe}"
        proofs[stem] = simulation_certificate(circuit, found)

    try:
        with session:
            session.total = len(names)
            for name in names:
                try:
                    compile_output(name)
                except TooLarge as reason:
                    refusals.append(str(reason))
                session.advance(name)
    finally:
        if rows:
            proved = "Each threshold is proved equal to its output on all"
            lines = [f"{Sheet.of(rows).text()}\n", f"{proved} 2^{netlist.circuit.inputs} inputs."]
            session.finish(Printout(lines, records, Sheet.of(rows), certificates=proofs))
    if refusals:
        more = [f"and {len(refusals) - 3} more"] if len(refusals) > 3 else []
        raise TooLarge("; ".join(refusals[:3] + more))
