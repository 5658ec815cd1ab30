"""A user's own class: a few lines of Python, or a 0/1 matrix with a row for each hypothesis."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from numbers import Integral
from pathlib import Path
from tokenize import TokenError
from typing import Any

from verify.errors import InputError, TooLarge, brief
from verify.formats.python import blaming, load_python
from verify.formats.text import fail, read_bytes, read_lines
from verify.models.base import MAX_HYPOTHESES, MAX_PROMPTS, String
from verify.models.matrix import DIGITS, MAX_ENTRIES, Matrix, check_size

MAX_BYTES = 8 * MAX_ENTRIES + 2**16
ENTRIES = {"0": "0", "1": "1", "+1": "1", "-1": "-", "true": "1", "false": "0"}


@dataclass(frozen=True)
class OwnClass:
    """A class from its hypotheses, its prompts and its rule `next_token(h, string)`.

    Tokens are integers, and a last token of 1 is the answer yes.
    """

    hypotheses: Iterable[Any]
    prompts: Iterable[Iterable[int]]
    next_token: Callable[[Any, String], int]

    def at(self, T: int) -> Matrix:
        """The table of all that the class writes in T steps."""
        hypotheses, prompts = self._listed
        check_size(len(hypotheses), len(prompts), T)
        digits: dict[int, str] = {}
        rows = []
        for h in hypotheses:
            row = []
            for string in prompts:
                for _ in range(T):
                    token = self.next_token(h, string)
                    if token not in digits or type(token) is not int:
                        token = _token(token, f"next_token({brief(h)}, {brief(string)}) gives")
                        if token not in digits and len(digits) == len(DIGITS):
                            raise TooLarge(f"the class writes more than {len(DIGITS)} tokens")
                        digits.setdefault(token, DIGITS[len(digits) % len(DIGITS)])
                    row.append(digits[token])
                    string = (*string, token)
            rows.append("".join(row))
        return Matrix(tuple(rows), tuple(prompts), tuple(digits), T)

    @cached_property
    def _listed(self) -> tuple[list[Any], list[String]]:
        hypotheses = _list(self.hypotheses, "hypotheses", MAX_HYPOTHESES)
        prompts = (
            tuple(_token(t, f"the prompt {brief(p)} holds") for t in _list(p, "a prompt", 10**6, 0))
            for p in _list(self.prompts, "prompts", MAX_PROMPTS)
        )
        return hypotheses, list(dict.fromkeys(prompts))


def read_class(path: Path) -> Callable[[int], Matrix]:
    """The class in a file, for any number of steps."""
    if path.suffix.lower() != ".py":
        matrix = read_matrix(path)

        def at_one_step(T: int) -> Matrix:
            if T != 1:
                raise InputError(
                    f"{path}: a matrix has no rule to iterate, so T must be 1, not {T}"
                )
            return matrix

        return at_one_step
    defined = vars(load_python(path))
    for name in ("hypotheses", "prompts", "next_token"):
        if name not in defined:
            raise InputError(f"{path}: a class defines hypotheses, prompts, next_token: no {name}")
    own = OwnClass(defined["hypotheses"], defined["prompts"], defined["next_token"])

    def at(T: int) -> Matrix:
        with blaming(path):
            try:
                return own.at(T)
            except (InputError, TypeError) as error:
                if isinstance(error, TypeError) and "next_token" not in str(error):
                    raise
                raise InputError(f"{path}: {error}") from None

    return at


def read_matrix(path: Path) -> Matrix:
    """Entries are 0 and 1, or −1 and 1. Prompt j is the single token j."""
    rows = _npy_rows(path) if path.suffix.lower() == ".npy" else _text_rows(path)
    return Matrix(tuple(rows), tuple((j,) for j in range(len(rows[0]))))


def _npy_rows(path: Path) -> list[str]:
    import numpy as np

    try:
        array = np.lib.format.open_memmap(path, mode="r")
    except (OSError, ValueError, SyntaxError, TokenError) as error:
        read_bytes(path, MAX_BYTES)
        raise InputError(f"{path}: not a .npy array of numbers ({error})") from None
    if array.ndim != 2 or not array.size or array.dtype.kind not in "biuf":
        raise InputError(f"{path}: needs a 2-D array of numbers, not {array.dtype} {array.shape}")
    check_size(*array.shape, 1)
    no = -1 if (array == -1).any() else 0
    if (wrong := (array != 1) & (array != no)).any():
        row, column = np.unravel_index(wrong.argmax(), wrong.shape)
        raise InputError(f"{path}: entry [{row}, {column}] is {array[row, column]}, not {no} or 1")
    return [row.tobytes().decode() for row in (array == 1).astype(np.uint8) + np.uint8(ord("0"))]


def _text_rows(path: Path) -> list[str]:
    """Skips comments, and a title or header. An unnamed or named first column labels the rows."""
    rows: list[str] = []
    labelled, zero, minus = False, None, None
    for number, line in read_lines(path, MAX_BYTES):
        line = line.partition("#")[0].replace('"', "").lower()
        cells = re.sub(r"(?<=\d)\.0*(e\+00)?\b(?!\d)", "", line).translate(_SEPARATORS).split()
        if not rows and _is_header(cells, line):
            labelled = _labels_rows(line)
            continue
        if not cells:
            continue
        row = _row(cells[labelled:])
        if row is None:
            wrong = next(cell for cell in cells[labelled:] if cell not in ENTRIES)
            fail(path, number, f"the entry {brief(wrong)} is not 0, 1 or -1")
        if rows and len(row) != len(rows[0]):
            hint = "; a spreadsheet may have dropped leading zeros" * (len(cells) == 1 + labelled)
            fail(path, number, f"{len(row)} entries, but the first row has {len(rows[0])}{hint}")
        zero, minus = zero or "0" in row, minus or "-" in row
        if zero and minus:
            fail(path, number, "the matrix mixes 0 and -1")
        rows.append(row.replace("-", "0"))
        check_size(len(rows), len(row), 1)
    if not rows or not rows[0]:
        raise InputError(f"{path}: holds no row of 0s and 1s")
    return rows


_SEPARATORS = str.maketrans(",;|\t", "    ")


def _row(cells: list[str]) -> str | None:
    joined = "".join(cells)
    if not joined.strip("01") and (len(cells) == 1 or len(joined) == len(cells)):
        return joined
    return "".join(map(ENTRIES.__getitem__, cells)) if ENTRIES.keys() >= set(cells) else None


def _is_header(cells: list[str], line: str) -> bool:
    """Words, or the column numbers 0, 1, 2, … that a data frame writes."""
    counted = [str(n) for n in range(len(cells) + 1)]
    if len(cells) > 2 and cells in (counted[:-1], counted[1:]):
        return True
    if _labels_rows(line):
        return bool(cells)
    named = [bool(re.search("[a-z]", cell)) and cell not in ENTRIES for cell in cells]
    return any(named) and (_row(cells[1:]) in (None, "") or len(cells) == 2) and named[0]


def _labels_rows(header: str) -> bool:
    first = re.split("[,;\t]", header)
    return len(first) > 1 and first[0].strip() in ("", "h", "hypothesis", "name", "id", "row")


def _list(items: Any, what: str, most: int, least: int = 1) -> list[Any]:
    items = items() if callable(items) else items
    if not isinstance(items, Iterable):
        raise InputError(f"{what} must be a list or another iterable, not {brief(items)}")
    listed = list(islice(items, most + 1))
    if len(listed) > most:
        raise TooLarge(f"there are more than {most:,} {what}, the limit")
    if len(listed) < least:
        raise InputError(f"there are no {what}")
    return listed


def _token(value: object, where: str) -> int:
    if not isinstance(value, Integral) and type(value).__name__ != "bool":  # numpy's bool
        raise InputError(f"{where} {brief(value)}, but a token is an integer")
    return int(value)  # type: ignore[call-overload,no-any-return]
