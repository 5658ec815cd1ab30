"""Replays a supplement: its checksums, every certificate, and each bound that rests on one.

A row of data cites under `rests_on`, for each side, a certificate's `file` and one `reading` of it.
The bound must be that reading's number. A probe's row must be the reading's whole cell. A claim
chooses its own parameters, so its citation lists the `params` that are the certificate's too.
"""

import csv
import json
import math
import sys
from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from hashlib import sha256
from pathlib import Path
from typing import Any

from verify.trusted.core.checker import MISSHAPEN, check
from verify.trusted.core.files import SUFFIXES, read_certificate
from verify.trusted.core.finding import Rejected, require
from verify.trusted.readings import Reading, readings

FORMAT = 1
OTHER_SIDE = {"lower": "upper", "upper": "lower"}
CERTIFIED = ("witness", "proof")

Row = dict[str, Any]
Proved = Mapping[str, Mapping[str, Reading]]  # by file, and then by quantity


def replay(folder: Path) -> str:
    """Prints what each certificate proves, and returns a summary. Raises Rejected at a fault."""
    manifest = json.loads((folder / "manifest.json").read_bytes())
    require(manifest["format"] == FORMAT, "manifest.json is of another format")
    for name, digest in manifest["sha256"].items():
        found = (folder / name).is_file() and sha256((folder / name).read_bytes()).hexdigest()
        require(found == digest, f"{name} is missing, or has been changed")
    proved = check_certificates(folder, manifest["sha256"])
    counts = compare_data(folder, proved)
    replayed = sum(counts.pop(evidence, 0) for evidence in CERTIFIED)
    others = ", ".join(f"{evidence} ({count})" for evidence, count in counts.most_common())
    return (
        f"All {len(proved)} certificates are valid, and {replayed} bounds rest on them. "
        f"Bounds with no certificate here: {others or 'none'}."
    )


def check_certificates(folder: Path, names: Iterable[str]) -> Proved:
    """Checks those of the files that are certificates, and prints what each proves."""
    proved = {}
    for name in names:
        if name.startswith("certificates/") and name.endswith(SUFFIXES):
            print(name, end=": ", flush=True)
            certificate = read_certificate(folder / name)
            finding = check(certificate)
            print(finding.proves, *finding.assumes, sep="; assuming that ")
            proved[name] = {found.quantity: found for found in readings(certificate, finding)}
    return proved


def compare_data(folder: Path, proved: Proved) -> Counter[str]:
    """Compares every row of data with what is proved. Returns the count of bounds by evidence."""
    counts: Counter[str] = Counter()
    for file in sorted(folder.glob("data/*.jsonl")):
        rows = [json.loads(line) for line in file.read_bytes().splitlines()]
        for number, row in enumerate(rows, 1):
            try:
                if "measured" not in row:
                    _compare_row(row, proved)
                    counts.update(row["evidence"].values())
            except (Rejected, *MISSHAPEN) as fault:
                raise Rejected(f"data/{file.name}, line {number}: {fault}") from None
        if rows and "claim" not in rows[0]:
            _compare_table(folder / f"tables/{file.stem}.csv", rows)
    return counts


def _compare_row(row: Row, proved: Proved) -> None:
    """Checks that each certified bound is what its certificate proves, and the verdict."""
    require(row.get("format", FORMAT) == FORMAT, "the row is of another format")
    lower, upper = bound(row["lower"]), bound(row["upper"])
    require(lower <= upper, "the bounds cross")
    for side in OTHER_SIDE:
        if row["evidence"][side] in CERTIFIED:
            require(side in row.get("rests_on", ()), f"no certificate shows the {side} bound")
            value = cited_value(row, side, row["rests_on"][side], proved)
            require(value == bound(row[side]), f"the {side} bound is {value}, not {row[side]}")
    if row.get("verdict") in ("holds", "tight"):
        least, most = bound(row["predicted"]["lower"]), bound(row["predicted"]["upper"])
        holds = {"≤": upper <= least, "≥": lower >= most, "=": lower == upper == least == most}
        relation = "=" if row["verdict"] == "tight" else row["relation"]
        require(holds[relation], "the verdict does not follow from the numbers")


def cited_value(row: Row, side: str, citation: Row, proved: Proved) -> Fraction:
    """The bound on that side which the citation proves for the row's cell."""
    if "quotient" in citation:
        top, bottom = citation["quotient"]
        divisor = cited_value(row, OTHER_SIDE[side], bottom, proved)
        return cited_value(row, side, top, proved) / divisor
    file = citation["file"]
    require(file in proved, f"no certificate shows the {side} bound: {file} is not listed")
    reading = proved[file][citation["reading"]]
    cell = json.loads(json.dumps(reading.cell))
    if "claim" in row:
        same = all(row["params"][name] == cell["params"][name] for name in citation["params"])
    else:
        same = all(row.get(key) == cell.get(key) for key in ("quantity", "class", "view", "params"))
    require(same, f"{file} is about another cell: {json.dumps(cell)}")
    value = reading.ends[side == "upper"]
    if value is None:
        raise Rejected(f"{file} gives no {side} bound")
    return Fraction(value)


def _compare_table(path: Path, rows: list[Row]) -> None:
    """A probe's CSV file has a line for each row of data, with the same numbers."""
    csv.field_size_limit(2**30)
    with path.open(encoding="utf-8", newline="") as file:
        lines = list(csv.DictReader(file))
    require(len(lines) == len(rows), f"tables/{path.name} does not have the rows of the data")
    for number, (line, row) in enumerate(zip(lines, rows, strict=True), 2):
        numbers = {name: value for name, value in row["params"].items() if type(value) is int}
        for name, value in (numbers | {side: bound(row[side]) for side in OTHER_SIDE}).items():
            require(line[name] == str(value), f"tables/{path.name}, line {number}: {name} differs")


def bound(written: int | str | None) -> Fraction | float:
    """A bound as the data has it: an integer, a fraction "p/q", or null for infinity."""
    return math.inf if written is None else Fraction(written)


def main(folder: Path) -> None:
    sys.set_int_max_str_digits(0)
    try:
        print(replay(folder))
    except (OSError, Rejected, *MISSHAPEN) as error:
        sys.exit(f"FAILED: {error}")
