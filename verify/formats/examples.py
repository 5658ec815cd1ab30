"""Examples files: columns `prompt,label` or `prompt,chain`, in CSV, TSV or JSON Lines.

For a Turing machine, a prompt is the input bits, and a chain is its steps, each written as in
the busy-beaver format (`1RB 0LA`) or as a triple (state, bit, move).
"""

import re
from array import array
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import mode
from typing import Any, NoReturn, Self, TypeVar, cast

from verify.formats.columns import read_columns
from verify.formats.machines import parse_steps
from verify.formats.text import fail
from verify.formats.tokens import (
    INTEGER,
    MIXED,
    PromptNotation,
    mixes_lower_tokens,
    parse_integers,
    parse_tokens,
    token_words,
    truth,
)
from verify.trusted.classes.matrix import Matrix
from verify.trusted.classes.turing import Turing, embed
from verify.trusted.core.errors import InputError, brief, check_limit
from verify.trusted.fitting.sample import MAX_STEPS, Sample
from verify.trusted.iteration import BaseClass, String

MAX_BYTES = 2**25  #: bytes in a file of examples, also in one that `reduce` writes
SPREADSHEET_DIGITS = 15  # the digits of a number that a spreadsheet keeps

Value = TypeVar("Value")

_AS_TEXT = "format the column as text and enter it again"
_DAMAGED = re.compile(r"(\d([.,]\d+)?[eE][+-]?\d+$)|[#=]|Err:")
_NUMERAL = re.compile(r"(0|[1-9]\d*)(\.0)?")


def read_examples(
    path: str | Path, kind: type[BaseClass], params: Mapping[str, Any]
) -> tuple[Sample, list[int]]:
    """The examples in a file for a built-in class, and the line of each.

    Where `params` leaves them out, T is the length of the chains, and the n of a transformer
    or a Turing machine is that of the prompts.
    """
    examples, given = Examples.read(path), dict(params)
    T = given.pop("T", None)
    if "length" in kind.supports and "n" not in given:
        lengths = list(map(len, examples.prompt.strings((0, 1))))
        given["n"] = max(lengths) if "tape" in kind.supports else mode(lengths)

    def base_at(T: int) -> BaseClass:
        return kind.from_params(given | ({"T": T} if "T" in kind.parameters() else {}))

    return examples.for_alphabet(base_at, T), examples.prompt.lines


@dataclass(frozen=True)
class Column:
    """The cells of one column, as text, with the line of each."""

    path: str | Path
    name: str
    lines: list[int]
    cells: list[str]

    def refuse(self, row: int, cause: str) -> NoReturn:
        fail(self.path, self.lines[row], f"the {self.name} {brief(self.cells[row])} {cause}")

    def parsed(self, parse: Callable[[str], Value]) -> list[Value]:
        """Applies `parse` to each cell, and names the line of one that it refuses."""
        found = []
        for line, cell in zip(self.lines, self.cells, strict=True):
            try:
                found.append(parse(cell))
            except InputError as error:
                fail(self.path, line, f"in the {self.name}, {error}")
        return found

    def strings(self, tokens: Sequence[int]) -> list[String]:
        """The cells as strings of a class with these two tokens."""
        joined = "".join(self.cells).encode(errors="replace")
        for pair in b"-+", b"01":
            if not joined.translate(None, pair):  # the usual notations, at speed
                table = bytes.maketrans(pair, array("b", sorted(tokens)))
                return [tuple(array("b", cell.encode().translate(table))) for cell in self.cells]
        strings = self.parsed(lambda cell: parse_tokens(cell, tokens))
        if mixes_lower_tokens(self.cells):
            fail(self.path, None, f"the {self.name}s {MIXED}")
        return strings

    def may_be_numbers(self) -> bool:
        """Whether every cell is a numeral with no leading zero, as a spreadsheet leaves them."""
        return all(map(_NUMERAL.fullmatch, self.cells))

    def check_undamaged(self) -> None:
        """Refuses tokens that a spreadsheet has taken for numbers or formulas."""
        for row, damage in enumerate(map(_DAMAGED.match, self.cells)):
            if damage:
                cause = "rounded to a number, as" if damage[1] else "taken for a formula"
                self.refuse(row, f"was {cause} by a spreadsheet; {_AS_TEXT}")
        tails = [cell[SPREADSHEET_DIGITS:] for cell in self.cells] if self.may_be_numbers() else []
        if set("".join(tails)) == {"0"} and sum(map(len, tails)) >= 20:
            self.refuse(
                next(row for row, tail in enumerate(tails) if tail),
                f"has only zeros past digit {SPREADSHEET_DIGITS}, like all the others, as if "
                "a spreadsheet rounded it; if that is meant, write the tokens as [1, 0, 0]",
            )

    def check_lengths(self, strings: list[String], least: int, most: int, why: str) -> None:
        for row, string in enumerate(strings):
            if not least <= len(string) <= most:
                count = "1 token" if len(string) == 1 else f"{len(string):,} tokens"
                if len(string) < least and _NUMERAL.fullmatch(self.cells[row]):
                    why += f"; if a spreadsheet dropped its leading zeros, {_AS_TEXT}"
                self.refuse(row, f"has {count}, but {why}")


@dataclass(frozen=True)
class Examples:
    """Examples as text. They have chains, labels or both."""

    prompt: Column
    chain: Column | None = None
    label: Column | None = None

    @classmethod
    def read(cls, path: str | Path) -> Self:
        lines, cells = read_columns(path, MAX_BYTES)
        if not lines:
            fail(path, None, "there are no examples below the header")
        check_limit(len(lines), MAX_STEPS, f"{path}: there are", "examples")
        columns = {name: Column(path, name, lines, cells[name]) for name in cells}
        for name in sorted(columns.keys() - {"label"}):
            columns[name].check_undamaged()
        return cls(**columns)

    @classmethod
    def of_pairs(cls, pairs: Sequence[tuple[Any, Any]], T: int | None) -> Self:
        """Pairs of a prompt and a target, as if each were a line of a file, counted from 0."""
        prompts, targets = ([str(pair[i]) for pair in pairs] for i in (0, 1))
        is_label = all(truth(text) and len(token_words(text)[0]) == 1 for text in targets)
        if T in (None, 1):  # then text such as + is a chain of one token
            is_label &= any(not isinstance(y, str) or y.isalpha() for _, y in pairs)
        name = "label" if is_label else "chain"
        lines = list(range(len(pairs)))
        target_column = {name: Column("examples", name, lines, targets)}
        return cls(Column("examples", "prompt", lines, prompts), **target_column)

    def for_alphabet(self, base_at: Callable[[int], BaseClass], T: int | None) -> Sample:
        """The sample for a class whose tokens are known beforehand: built in, or a 0/1 matrix."""
        base, chains = base_at(T or 1), []
        if self.chain and "tape" in base.supports:
            chains = self.chain.parsed(lambda cell: parse_steps(cell, cast(Turing, base)))
        elif self.chain:
            chains = self.chain.strings(base.tokens)
        T = self._steps(chains, T)
        return self._sample(base_at(T), T, chains)

    def for_rule(self, tabulate: Callable[[int, String], BaseClass], T: int | None) -> Sample:
        """The sample for a user's rule, which is tabulated given T and the tokens of the chains."""
        if not (column := self.chain):
            T = self._steps([], T)
            return self._sample(tabulate(T, ()), T, [])
        split = list(map(token_words, column.cells)) if T is None else []
        if all(len(words) == 1 and INTEGER.fullmatch(words[0]) for words, _ in split):
            for row, ([word], bracketed) in enumerate(split):  # nothing tells 12 from 1 2
                if abs(int(word)) >= 10 and not bracketed:
                    column.refuse(row, "may be one token or several: give T, or put spaces between")
        chains = column.parsed(lambda cell: parse_integers(cell, packed=T != 1, minus=-1))
        steps = self._steps(chains, T)
        base = tabulate(steps, tuple(sorted(set().union(*chains))))
        # The class never changes what a cell means, but it may show that the cell is ambiguous.
        packed = T != 1 and all(abs(token) < 10 for token in base.tokens)
        minus = None if 0 in (*base.tokens, *PromptNotation(base).tokens) else -1
        self._steps(column.parsed(lambda cell: parse_integers(cell, packed, minus)), steps)
        return self._sample(base, steps, chains)

    def _steps(self, chains: list[String], T: int | None) -> int:
        """T as given, or else the length of the chains, which must all have it."""
        if not (column := self.chain):
            return T or fail(self.prompt.path, None, "labels do not show the steps: give T")
        lengths, why = list(map(len, chains)), f"T is {T}"
        if T is None:
            T = max(lengths) if column.may_be_numbers() else mode(lengths)
            why = f"the chain on line {column.lines[lengths.index(T)]} has {T:,}"
        column.check_lengths(chains, 1, MAX_BYTES, "a chain needs at least one")
        column.check_lengths(chains, T, T, why)
        return T

    def _sample(self, base: BaseClass, T: int, chains: list[String]) -> Sample:
        labels = _labels(self.label) if self.label else []
        for row, (chain, label) in enumerate(zip(chains, labels, strict=False)):
            if self.label and label != base.answer(base.last_of(chain)):
                cause = "is not the answer that the chain ends in; keep one of the columns"
                self.label.refuse(row, cause)
        targets: Sequence[String | bool] = chains or labels
        return Sample(base, T, tuple(zip(_prompts(self.prompt, base), targets, strict=True)))


def _prompts(column: Column, base: BaseClass) -> list[String]:
    """The cells as prompts of the class. Refuses those of the wrong length."""
    if isinstance(base, Matrix) or not {"length", "weights"} & base.supports:
        notation = PromptNotation(base)
        return column.parsed(lambda cell: base.read_prompt(notation.parse(cell)))
    n, d = base.params.get("n", 0), base.params.get("d", 0)
    if "tape" in base.supports:  # the blank is 0, so leading zeros make no difference
        inputs = column.strings((0, 1))
        column.check_lengths(inputs, 0, n, f"n is {n:,}")
        check_limit(len(inputs) * n, MAX_BYTES, "the padded inputs have", "bits")
        return [embed((0,) * (n - len(bits)) + bits) for bits in inputs]
    strings = column.strings(base.tokens)
    if "length" in base.supports:
        column.check_lengths(strings, n, n, f"prompts have n = {n:,}")
        return strings
    if base.params["prompts"] == "full":
        column.check_lengths(strings, d, MAX_BYTES, f"full prompts need d = {d:,}")
    elif column.may_be_numbers():
        why = "no prompt starts with 0, so it may have lost some: write short prompts as +-+"
        column.check_lengths(strings, d, MAX_BYTES, why)
    return [string[-d:] for string in strings]


def _labels(column: Column) -> list[bool]:
    """The cells as Booleans. Refuses a column that says no by both 0 and -1."""
    plain = list(map(truth, column.cells))
    if "" in plain:
        column.refuse(plain.index(""), "is none of + and -, 1 and 0, 1 and -1, true and false")
    numerals = [cell for cell in dict.fromkeys(column.cells) if any(map(str.isdigit, cell))]
    noes = [cell for cell in numerals if truth(cell) != "1"]
    for cell in noes:
        if truth(cell) != truth(noes[0]):
            cause = f"is a second way to say no, after {noes[0]}; use 0 or -1 throughout"
            column.refuse(column.cells.index(cell), cause)
    return [label == "1" for label in plain]
