"""`verify fit`."""

import json as json_module
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from verify.cli import options
from verify.cli.options import one_cell, running, split_words, take
from verify.fitting.fit import Fit, fit_sample
from verify.formats.examples import read_examples
from verify.formats.machines import STATES, show_machine
from verify.formats.output import write_certificate
from verify.runtime.bounds import Bounds, Evidence
from verify.runtime.grid import Classes
from verify.trusted.classes.separate import Separate
from verify.trusted.classes.sparse import Sparse
from verify.trusted.classes.turing import Turing
from verify.trusted.core.base import BaseClass
from verify.trusted.fitting.encode_fitting import Weighted

STATUS = {"found": 0, "none": 1, "undecided": 3}
MAX_SHOWN_LINES = 200


def command(
    words: Annotated[list[str], Argument(metavar="FILE CLASS [-d 8] [-T 4] ...")],
    minimise: Annotated[
        str | None,
        Option(
            "--minimise",
            "--minimize",
            metavar="LOSS",
            help="Allow errors, and make this loss least: token, chain or answer.",
        ),
    ] = None,
    engine: options.Engine = "auto",
    timeout: Annotated[
        float, Option(metavar="SECONDS", help="Stop after this long, with what is known.")
    ] = options.TIMEOUT,
    memory: options.Memory = options.MEMORY,
    certificates: options.Certificates = None,
    seed: options.Seed = 0,
    json: options.Json = False,
) -> int:
    """Fit a class to your examples, or find a minimal set of them that conflict.

    For example: verify fit chains.csv linear -d 8

    FILE is CSV, TSV or JSON Lines, with columns prompt,chain or prompt,label. Tokens are written
    +-+, 101 or 1 -1 1, the oldest first. Labels need -T. CLASS is a name from `verify list`, a .py
    file or a 0/1 matrix. With --engine milp, the weights are the smallest integers that fit.
    """
    arguments, values = split_words(words)
    path, source = take(arguments, "FILE", "CLASS")
    classes = Classes(source)
    params = one_cell(
        values | ({"seed": seed} if "seed" in classes.options else {}), classes.options
    )
    if Path(source).suffix.lower() not in ("", ".py"):
        params.setdefault("T", 1)  # a matrix has no other
    kind = BaseClass.members().get(source) or (lambda T: classes.end_to_end({"T": T}).base)
    limits: dict[str, Any] = {"engine": engine, "timeout": timeout, "memory": memory, "seed": seed}
    with running(certificates=certificates, **limits) as display:
        sample, lines = read_examples(path, kind, params)
        display.show(f"fitting {sample}")
        result = fit_sample(sample, minimise, lambda so_far: display.show(_progress(so_far)))
    written = [
        str(write_certificate(certificates, f"{Path(path).stem}.{name}", certificate))
        for name, certificate in result.certificates.items()
        if certificates
    ]
    if json:
        print(json_module.dumps(_fields(result, lines) | {"certificates": written}))
    else:
        print(*_in_words(result, lines, minimise), *(f"Wrote {file}" for file in written), sep="\n")
    return STATUS[result.status]


def _fields(result: Fit, lines: Sequence[int]) -> dict[str, Any]:
    base, largest = result.sample.base, result.largest_weight
    return {
        "status": result.status,
        "class": base.name,
        "params": base.shown_params | {"T": result.sample.T},
        "weights": result.hypothesis if isinstance(base, Weighted) else None,
        "hypothesis": result.hypothesis,
        "loss": {"name": result.loss_name, **result.loss.to_json()},
        "wrong_lines": [lines[row] for row in result.wrong],
        "largest_weight": None if largest is None else largest.to_json(),
        "conflict_lines": [lines[row] for row in result.conflict],
        "minimal": result.minimal,
        "stopped": result.stopped,
    }


def _in_words(result: Fit, lines: Sequence[int], minimise: str | None) -> Iterator[str]:
    sample = result.sample
    if result.status == "undecided":
        yield f"Undecided whether {sample.base} fits the {sample}."
    elif result.status == "none":
        yield f"No hypothesis of {sample.base} fits the {sample}."
        yield f"In conflict: {_lines(result.conflict, lines)}."
        if result.minimal and len(result.conflict) > 1:
            yield "Without any one of them, the others have a fit."
        proved = result.loss.lower.evidence == Evidence.PROOF
        yield f"Evidence: {'proof, replayed exactly' if proved else 'search, with no proof'}."
    else:
        if minimise:
            yield _least(f"{minimise} loss of {sample.base} on the {sample}", result.loss)
        else:
            yield f"Found a hypothesis of {sample.base} that fits the {sample}."
        yield from _hypothesis(result)
        if result.wrong:
            yield f"It errs on {_lines(result.wrong, lines)}."
        if result.largest_weight is not None:
            yield _least("possible size of the largest integer weight", result.largest_weight)
    if result.stopped:
        yield f"Stopped early: {result.stopped}."


def _hypothesis(result: Fit) -> Iterator[str]:
    base, h = result.sample.base, result.hypothesis
    if isinstance(base, Separate):
        yield "Weights for each step, the bias and then lag 1 onwards:"
        yield from (f"  {step}: {' '.join(map(str, w))}" for step, w in enumerate(h, 1))
    elif isinstance(base, Weighted):
        yield f"Weights, the bias and then lag 1 onwards: {' '.join(map(str, h))}"
        if isinstance(base, Sparse):
            yield f"Lags used: {', '.join(str(j) for j, w in enumerate(h) if j and w) or 'none'}"
    elif isinstance(base, Turing) and len(h) <= len(STATES):
        yield f"Table: {show_machine(h)}"
    else:
        yield f"Hypothesis: {json_module.dumps(h)}"


def _least(what: str, bounds: Bounds) -> str:
    evidence = f"{bounds.lower.evidence} below, {bounds.upper.evidence} above"
    return f"The least {what} {'is' if bounds.exact else 'is in'} {bounds} ({evidence})."


def _lines(rows: Sequence[int], lines: Sequence[int]) -> str:
    shown = ", ".join(str(lines[row]) for row in rows[:MAX_SHOWN_LINES])
    more = f" and {len(rows) - MAX_SHOWN_LINES:,} more" * (len(rows) > MAX_SHOWN_LINES)
    return f"line{'s' * (len(rows) > 1)} {shown}{more}"


def _progress(result: Fit) -> str:
    if result.conflict:
        doing = "proving it" if result.minimal else "dropping those that are not needed"
        return f"{len(result.conflict):,} rows conflict; {doing}"
    if result.largest_weight is not None:
        return f"largest weight {result.largest_weight}"
    return f"{result.loss_name} loss {result.loss}"
