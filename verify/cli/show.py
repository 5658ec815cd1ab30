"""`verify show`."""

import json
import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from verify.cli import check, options
from verify.cli.options import running
from verify.formats.output import prepare_folder
from verify.formats.sheet import Sheet
from verify.report.plots import check_suffix
from verify.report.witness import draw_witness, witness_sheet
from verify.trusted.core.checker import KINDS
from verify.trusted.core.errors import InputError
from verify.trusted.core.files import read_certificate
from verify.trusted.core.named import check_allowed, load


def command(
    file: Annotated[Path, Argument(metavar="CERTIFICATE")],
    rows: Annotated[int, Option(metavar="N", help="Show at most this many hypotheses.")] = 64,
    form: options.Format = "table",
    plot: Annotated[Path | None, Option(metavar="FILE", help="Draw it as .svg or .pdf.")] = None,
    timeout: check.Timeout = check.TIMEOUT,
    memory: check.Memory = options.MEMORY,
) -> int:
    """Check a certificate and explain it, with its prompts and chains."""
    check_allowed("--rows", rows, range(1, 2**20 + 1))
    if plot:
        check_suffix(plot)
        prepare_folder(plot.parent)
    with running(timeout=timeout, memory=memory):
        verdict = check.examine(file.resolve())
    if verdict["status"] != "valid":
        print(f"{file}: {check.in_words(verdict)}", file=sys.stderr)
        return check.STATUS[verdict["status"]]
    certificate = read_certificate(file)
    has_chains = certificate["kind"] in ("shattering", "labellings")
    if plot and not has_chains:
        raise InputError(f"{file}: only a witness with prompts and chains can be drawn")
    fields = [[name, _summary(value)] for name, value in certificate.items()]
    sheet = witness_sheet(certificate, rows) if has_chains else Sheet(["field", "value"], fields)
    if form != "table":
        print(sheet.written(form))
    else:
        print(f"{file}: {check.in_words(verdict)}\n")
        (kind,) = load(KINDS, certificate["kind"]).values()
        print(str(kind.__doc__).strip(), end="\n\n")
        if has_chains:
            print(
                "Each column is a prompt, oldest token first, above what each hypothesis writes.\n"
            )
        print(sheet.text(right=False))
        if has_chains and (left := len(certificate["hypotheses"]) - rows) > 0:
            print(f"… and {left:,} more; see --rows.")
    if plot:
        draw_witness(certificate, rows, plot)
    return 0


def _summary(value: object) -> str:
    text = value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))
    size = f" ({len(value):,} entries)" if isinstance(value, list) else ""
    return text if len(text) <= 100 else f"{text[:80]}…{size}"
