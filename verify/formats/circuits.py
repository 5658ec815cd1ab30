"""Circuit files, told apart by their contents rather than by their names."""

import re
from pathlib import Path

from verify.formats.aiger import parse_aag, parse_aig
from verify.formats.bench import parse_bench
from verify.formats.netlist import Netlist
from verify.formats.text import read_bytes, split_lines

MAX_BYTES = 2**23


def read_circuit(path: str | Path) -> Netlist:
    """A combinational circuit in ISCAS .bench, AIGER .aag or AIGER .aig format."""
    data = read_bytes(path, MAX_BYTES)
    if re.match(rb"aig +[0-9]", data):
        return parse_aig(path, data)
    lines = split_lines(path, data)
    first = next((text for _, text in lines if text.strip()[:1] not in ("", "#")), "")
    if re.match(r"\s*aag\s+[0-9]", first, re.IGNORECASE):
        return parse_aag(path, lines)
    return parse_bench(path, lines)
