"""ISCAS .bench circuits: INPUT(a), OUTPUT(z), z = NAND(a, b), and the tables that ABC writes."""

import re
from pathlib import Path

from verify.formats.netlist import Logic, Netlist, Wiring, all_of, any_of, lookup, negation, parity
from verify.formats.text import fail
from verify.trusted.core.errors import brief

MAX_TABLE_INPUTS = 8

_MANY = 10**5
_KINDS: dict[str, tuple[Logic, int, int]] = {  # with the least and the most operands
    "AND": (all_of, 1, _MANY),
    "NAND": (negation(all_of), 1, _MANY),
    "OR": (any_of, 1, _MANY),
    "NOR": (negation(any_of), 1, _MANY),
    "XOR": (parity, 2, _MANY),
    "XNOR": (negation(parity), 2, _MANY),
    "NOT": (negation(all_of), 1, 1),
    "INV": (negation(all_of), 1, 1),
    "BUF": (all_of, 1, 1),
    "BUFF": (all_of, 1, 1),
    "VDD": (all_of, 0, 0),
    "GND": (any_of, 0, 0),
}
_WIRE = r"[^\s(),;=]++"
_PORT = re.compile(rf"(INPUT|OUTPUT)\s*\(\s*({_WIRE})\s*\)", re.IGNORECASE)
_GATE = re.compile(rf"({_WIRE})\s*+=\s*+(\w++)\s*+(0[xX][0-9a-fA-F]++)?\s*+(?:\(([^()=]*+)\))?")


def parse_bench(path: str | Path, lines: list[tuple[int, str]]) -> Netlist:
    wiring = Wiring(path)
    for line, text in lines:
        statement = text.partition("#")[0].strip().removesuffix(";").rstrip()
        if port := _PORT.fullmatch(statement):
            if port[1].upper() == "INPUT":
                wiring.add_input(port[2], line)
            else:
                wiring.outputs.setdefault(port[2], (port[2], line))
        elif gate := _GATE.fullmatch(statement):
            wire, kind, table, listed = gate.groups()
            operands = re.findall(_WIRE, listed or "")
            logic = _logic(path, line, kind.upper(), table, len(operands))
            if logic is None:
                fail(path, line, f"{brief(wire)} is a latch; only combinational circuits compile")
            wiring.add_gate(wire, logic, operands, line)
        elif statement:
            expected = "INPUT(a), OUTPUT(z) or z = GATE(a, b)"
            fail(path, line, f"expected {expected}, not {brief(statement)}")
    return wiring.netlist()


def _logic(path: str | Path, line: int, kind: str, table: str | None, arity: int) -> Logic | None:
    """A latch has none."""
    if "DFF" in kind or "LATCH" in kind:
        return None
    if kind == "LUT" or table:
        if arity > MAX_TABLE_INPUTS:
            fail(path, line, f"a LUT has at most {MAX_TABLE_INPUTS} inputs, not {arity}")
        if kind != "LUT" or not table or int(table, 16) >> 2**arity:
            fail(path, line, f"expected LUT and a table of {2**arity} bits, as in LUT 0x8 (a, b)")
        return lookup(int(table, 16))
    if kind not in _KINDS:
        fail(path, line, f"unknown gate {brief(kind)}; choose from {', '.join(_KINDS)}, LUT")
    logic, least, most = _KINDS[kind]
    if not least <= arity <= most:
        takes = least if least == most else f"{least} to {most:,}"
        fail(path, line, f"the number of inputs of {kind} must be {takes}, not {arity}")
    return logic
