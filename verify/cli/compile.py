"""`verify compile`."""

import re
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from verify.circuits.clock import chain_length, sidon_layout
from verify.circuits.compiler import proved_simulation, simulation_certificate
from verify.cli.options import shared
from verify.cli.session import Session
from verify.formats.circuits import read_circuit
from verify.formats.output import write_certificate
from verify.formats.sheet import Sheet, json_line
from verify.runtime.run import call, forked


@shared("certificates format json")
def command(
    session: Session,
    path: Annotated[Path, Argument(metavar="CIRCUIT", help="A .bench, .aag or .aig file.")],
    output: Annotated[
        list[str] | None, Option(metavar="NAME", help="Compile this output only. May be repeated.")
    ] = None,
) -> None:
    """Turn each output of a circuit into one iterated threshold, proved equal on all inputs.

    For example: verify compile adder.bench --output carry --json

    The prompt is the prefix and then the inputs, in the file's order, with true = +1. The T-th
    generated token is the output. --json prints the weights and the prefix.
    """
    netlist, rows = forked(read_circuit)(path), []
    names = netlist.select(output)
    try:
        with session:
            session.total = len(names)
            for name in names:
                circuit = netlist.cone(name)
                found = call(proved_simulation, circuit, name)
                session.advance(f"{name}: T = {found.T}")
                row = {"output": name, "gates": len(circuit.gates), "d": found.d, "T": found.T}
                rows.append(row | {"Sidon T": chain_length(circuit, sidon_layout(circuit))})
                if session.certificates:
                    safe = re.sub(r"[^A-Za-z0-9_]+", "-", name)[:60]
                    stem = f"{path.stem}.{list(netlist.outputs).index(name)}.{safe}"
                    write_certificate(
                        session.certificates, stem, simulation_certificate(circuit, found)
                    )
                if session.json:
                    rest = {"inputs": circuit.inputs, "evidence": "proof"} | vars(found)
                    print(json_line(row | rest), flush=True)
    finally:  # what is finished is printed, whatever ended the run
        if rows and not session.json and session.form != "table":
            print(Sheet.of(rows).written(session.form))
        elif rows and not session.json:
            inputs = f"all 2^{netlist.circuit.inputs} inputs"
            print(Sheet.of(rows).text(), end="\n\n")
            print(f"Each threshold is proved equal to its output on {inputs}.")
