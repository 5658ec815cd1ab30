"""AIGER and-inverter graphs, as text (aag) or binary (aig). Wires are named by their literals."""

import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from verify.formats.netlist import MAX_NODES, AddGate, Netlist, Wiring, any_of
from verify.formats.text import fail, split_lines
from verify.trusted.circuits.circuit import Gate, conjunction
from verify.trusted.core.errors import InputError, TooLarge, brief

Lines = Iterator[tuple[int | None, str]]

_NUMBER = re.compile(r"[0-9]{1,18}")
_SYMBOL = re.compile(r"([io])([0-9]{1,18})\s+(.+)", re.IGNORECASE)


def parse_aag(path: str | Path, numbered: list[tuple[int, str]]) -> Netlist:
    lines = ((line, text) for line, text in numbered if text.strip()[:1] not in ("", "#"))
    graph = _Graph(path, lines)
    for _ in range(graph.inputs):
        line, (literal,) = graph.literals(lines, 1, "an input")
        graph.wiring.add_input(graph.defined(literal, line), line)
    outputs = [graph.literals(lines, 1, "an output") for _ in range(graph.outputs)]
    for _ in range(graph.ands):
        line, (literal, *operands) = graph.literals(lines, 3, "an AND gate")
        graph.add_and(graph.defined(literal, line), operands, line)
    return graph.netlist(outputs, lines)


def parse_aig(path: str | Path, data: bytes) -> Netlist:
    stream = BytesIO(data)
    lines = ((line, text.decode(errors="replace")) for line, text in enumerate(stream, start=1))
    if data.partition(b"\n")[0].endswith(b"\r"):
        fail(path, 1, "this binary file was damaged by a conversion of its line ends")
    graph = _Graph(path, lines)
    if graph.largest != graph.inputs + graph.ands:
        fail(path, 1, "in a binary file, M must equal I + L + A")
    for variable in range(1, graph.inputs + 1):
        graph.wiring.add_input(str(2 * variable), None)
    outputs = [graph.literals(lines, 1, "an output") for _ in range(graph.outputs)]
    for variable in range(graph.inputs + 1, graph.largest + 1):
        left = 2 * variable - _varint(path, stream)
        right = left - _varint(path, stream)
        if right < 0:
            fail(path, None, f"the AND gate {2 * variable} reads a negative literal")
        graph.add_and(str(2 * variable), [left, right], None)
    symbols = re.split(rb"(?m)^c", stream.read(), maxsplit=1)[0]  # comments may hold any bytes
    return graph.netlist(outputs, ((None, text) for _, text in split_lines(path, symbols) if text))


def _varint(path: str | Path, stream: BytesIO) -> int:
    value = shift = 0
    while shift < 64 and (byte := stream.read(1)):
        value, shift = value | (byte[0] & 127) << shift, shift + 7
        if byte[0] < 128:
            return value
    raise InputError(f"{path}: the file is damaged or ends inside its AND gates")


class _Graph:
    def __init__(self, path: str | Path, lines: Lines) -> None:
        self.path, self.wiring = path, Wiring(path)
        line, text = next(lines)
        counts = text.split()[1:]
        if not 5 <= len(counts) <= 9 or not all(map(_NUMBER.fullmatch, counts)):
            fail(path, line, f"expected the five counts M I L O A, not {brief(text.strip())}")
        self.largest, self.inputs, latches, self.outputs, self.ands, *more = map(int, counts)
        if latches:
            counted = "a latch" if latches == 1 else f"{latches} latches"
            fail(path, line, f"the circuit has {counted}; only combinational circuits compile")
        if any(more):
            fail(path, line, "bad-state, constraint, justice and fairness properties are not read")
        if (size := self.inputs + self.outputs + self.ands) >= MAX_NODES:
            needs = f"{size:,} inputs, outputs and gates"
            raise TooLarge(f"{path}: the circuit has {needs}; it must have under {MAX_NODES:,}")
        self.wiring.add_gate("0", any_of, [], None)

    def literals(self, lines: Lines, count: int, what: str) -> tuple[int | None, list[int]]:
        line, text = next(lines, (None, ""))
        if line is None:
            fail(self.path, None, f"the file ends where its header promises {what}")
        words = text.partition("#")[0].split()
        if len(words) != count or not all(map(_NUMBER.fullmatch, words)):
            fail(self.path, line, f"expected {what}, not {brief(text.strip())}")
        literals = list(map(int, words))
        if max(literals) // 2 > self.largest:
            fail(self.path, line, f"the wire {max(literals)} is undefined: M is {self.largest}")
        return line, literals

    def defined(self, literal: int, line: int | None) -> str:
        if literal < 2 or literal % 2:
            fail(self.path, line, f"an input or a gate is a positive even literal, not {literal}")
        return str(literal)

    def add_and(self, wire: str, literals: list[int], line: int | None) -> None:
        def logic(nodes: list[int], add: AddGate) -> Gate:
            return conjunction(*zip(nodes, [(-1) ** (x % 2) for x in literals], strict=True))

        self.wiring.add_gate(wire, logic, [str(x - x % 2) for x in literals], line)

    def netlist(self, outputs: list[tuple[int | None, list[int]]], rest: Lines) -> Netlist:
        """Output i is called `oi`, unless a symbol names it. A repeated name gets `_i` added."""
        names = [f"o{index}" for index in range(self.outputs)]
        for line, text in rest:
            if text.lower().split()[:1] == ["c"]:
                break
            symbol = _SYMBOL.fullmatch(text.strip())
            if not symbol:
                fail(self.path, line, f"after the last gate, {brief(text)} is not a symbol")
            is_output = symbol[1].lower() == "o"
            if int(symbol[2]) >= (self.outputs if is_output else self.inputs):
                fail(self.path, line, f"the symbol {brief(text)} names no input or output")
            if is_output:
                names[int(symbol[2])] = symbol[3]
        taken = set(names)
        for index, (name, (line, (literal,))) in enumerate(zip(names, outputs, strict=True)):
            if name in self.wiring.outputs:
                while name in taken:
                    name += f"_{index}"
                taken.add(name)
            if literal % 2 and str(literal) not in self.wiring.gates:
                self.add_and(str(literal), [literal], line)
            self.wiring.outputs[name] = (str(literal), line)
        return self.wiring.netlist()
