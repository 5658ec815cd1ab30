"""`verify refute`."""

import json as json_module
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

from typer import Argument

from verify.cli import options
from verify.cli.options import running, split_words, take
from verify.conjectures.refute import Trial, refute, show_params
from verify.report.witness import shown_points
from verify.runtime.entries import write_certificates
from verify.runtime.grid import Classes

STATUS = {"holds": 0, "refuted": 1, "undecided": 3}


def command(
    words: Annotated[list[str], Argument(metavar="CONJECTURE CLASS [-d 1..5] [-T 1..4] ...")],
    engine: options.Engine = "auto",
    timeout: options.Timeout = options.TIMEOUT,
    memory: options.Memory = options.MEMORY,
    jobs: options.Jobs = 1,
    scheduler: options.Scheduler = None,
    store: options.StoreFile = None,
    certificates: options.Certificates = None,
    seed: options.Seed = 0,
    form: options.Format = "table",
    json: options.Json = False,
) -> int:
    """Find the smallest counterexample to a conjecture, or say where it holds.

    For example: verify refute "vc <= d + 1" linear -d 1..5 -T 1..4

    A conjecture compares quantities and parameters, with + - * / ^ %, and, or, not, log2, ln, sqrt,
    floor, ceil, min, max and binom. vc(T=1) is a quantity at other parameters.
    """
    arguments, values = split_words(words)
    text, source = take(arguments, "CONJECTURE", "[CLASS]")
    classes = Classes(source) if source else None
    if classes and "seed" in classes.options:
        values["seed"] = str(seed)
    limits: dict[str, Any] = {"engine": engine, "timeout": timeout, "memory": memory, "seed": seed}
    with running(jobs, scheduler, store, certificates, **limits):
        trial = refute(text, classes, values)
    deciding = trial.cells[-1:] if trial.status == "refuted" else trial.cells
    written: list[Path] = []
    for quantity, bounds in (value for cell in deciding for value in cell.values):
        if certificates:
            written += set(write_certificates(certificates, quantity.key, bounds).values())
    if json:
        print(
            json_module.dumps(
                _fields(trial) | {"certificates": sorted(map(str, written))}, default=str
            )
        )
    elif form != "table":
        print(trial.sheet().written(form))
    else:
        print(*_in_words(trial), sep="\n")
        if certificates:
            print(f"\nWrote {len(set(written))} certificates to {certificates}.")
        elif trial.status == "refuted":
            print("\nAdd --certificates DIR to write the certificates as files.")
    return STATUS[trial.status]


def _fields(trial: Trial) -> dict[str, Any]:
    values = trial.cells[-1].values if trial.status == "refuted" else []
    return {
        "status": trial.status,
        "params": trial.counterexample,
        "cells": len(trial.cells),
        "tight": trial.tight,
        "undecided": trial.undecided,
        "values": [
            quantity.describe() | bounds.to_json() | {"witness": bounds.lower.certificate}
            for quantity, bounds in values
        ],
    }


def _in_words(trial: Trial) -> Iterator[str]:
    last, total = trial.cells[-1], len(trial.cells)
    if trial.status == "refuted":
        compared = ", ".join(dict.fromkeys(last.truth.compared))
        yield f"Refuted at {show_params(last.params)}: {compared}."
        for quantity, bounds in last.values:
            sides = (
                f"at {w} {b.value} by {b.evidence}"
                for w, b in zip(("least", "most"), bounds.sides.values(), strict=True)
            )
            yield f"  {quantity} is {' and '.join(sides)}."
            if "points" in (witness := bounds.lower.certificate or {}) and quantity.name != "count":
                yield f"  The witness's prompts: {' '.join(shown_points(witness))}"
        if trial.undecided:
            yield f"A smaller counterexample may lie in the {len(trial.undecided)} undecided cells."
    else:
        held = total - len(trial.undecided)
        yield f"It holds in {held} of {total} cells, and is tight in {len(trial.tight)}."
        yield "That is a finite check, not a theorem."
    yield f"\n{trial.sheet().text()}"
