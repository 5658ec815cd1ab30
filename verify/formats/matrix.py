"""A 0/1 matrix with a row for each hypothesis, as .npy or as delimited text."""

import re
from pathlib import Path
from tokenize import TokenError

from verify.errors import InputError, brief
from verify.formats.text import fail, read_bytes, read_lines
from verify.models.matrix import MAX_ENTRIES, Matrix, check_size

MAX_BYTES = 8 * MAX_ENTRIES + 2**16
LABEL_COLUMNS = ("", "h", "hypothesis", "id", "index", "name", "row")
ENTRIES = {"0": "0", "1": "1", "+1": "1", "-1": "-", "true": "1", "false": "0"}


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
    check_size(len(array), array.shape[1], 1)
    no = -1 if (array == -1).any() else 0
    if (wrong := (array != 1) & (array != no)).any():
        row, column = np.unravel_index(wrong.argmax(), wrong.shape)
        raise InputError(f"{path}: entry [{row}, {column}] is {array[row, column]}, not {no} or 1")
    return [row.tobytes().decode() for row in (array == 1).astype(np.uint8) + np.uint8(ord("0"))]


def _text_rows(path: Path) -> list[str]:
    """Skips comments, titles and a header. A first column of names labels the rows."""
    rows: list[str] = []
    announced = False  # whether the header says that the first column holds labels
    first: tuple[int, str] | None = None  # the first row's line and label, if it has one
    signs: set[str] = set()
    for number, line in read_lines(path, MAX_BYTES):
        if not (cells := _cells(line)):
            continue
        if not rows and _is_header(cells, line):
            announced = cells[0] in LABEL_COLUMNS and len(cells) > 1
            continue
        if not rows and (announced or _is_name(cells[0])):
            first = number, cells[0]
        if first and not announced and not _is_name(cells[0]):
            fail(path, first[0], f"the entry {brief(first[1])} is not 0, 1 or -1")
        row = _row(path, number, cells[1:] if first else cells)
        if rows and len(row) != len(rows[0]):
            hint = "; a spreadsheet may have dropped leading zeros" * (
                len(cells) == 1 + bool(first)
            )
            fail(path, number, f"{len(row)} entries, but the first row has {len(rows[0])}{hint}")
        signs.update(sign for sign in "0-" if sign in row)
        if len(signs) > 1:
            fail(path, number, "the matrix mixes 0 and -1")
        rows.append(row.replace("-", "0"))
        check_size(len(rows), len(row), 1)
    if not rows or not rows[0]:
        fail(path, None, "holds no row of 0s and 1s")
    return rows


def _cells(line: str) -> list[str]:
    line = line.partition("#")[0].replace('"', "").replace("'", "").lower().strip(" ")
    separator = next((mark for mark in ";\t,|" if mark in line), None)
    if "." in line or (separator != "," and "," in line):
        line = re.sub(rf"(?<=\d){'[.]' if separator == ',' else '[.,]'}0*(e\+00)?(?!\w)", "", line)
    cells = line.split(separator)
    if separator and " " in line:
        cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _row(path: Path, number: int, cells: list[str]) -> str:
    if len(cells) == 1 and not cells[0].strip("01"):
        return cells[0]
    try:
        return "".join(map(ENTRIES.__getitem__, cells))
    except KeyError as error:
        entry = f"the entry {brief(error.args[0])} is not 0, 1 or -1"
        fail(path, number, entry if error.args[0] else "an entry is empty")


def _is_name(cell: str) -> bool:
    return cell not in ENTRIES and re.search(r"[^\W\d]", cell) is not None


def _is_header(cells: list[str], line: str) -> bool:
    """Words, or the column numbers 0, 1, 2, … that a data frame writes."""
    numbers, counted = cells[cells[0] in LABEL_COLUMNS :], list(map(str, range(len(cells) + 1)))
    if len(numbers) > 2 and numbers in (counted[: len(numbers)], counted[1:][: len(numbers)]):
        return True
    if cells == ["", "0", "1"]:
        return True
    entries = sum(cell in ENTRIES or (cell != "" and not cell.strip("01")) for cell in cells[1:])
    if not entries:
        return any(map(_is_name, cells)) and cells[0] not in ENTRIES
    is_sentence = not re.search("[;\t,|]", line) and (
        entries < len(cells) - 1 or cells[1:] == ["1"]
    )
    return is_sentence and _is_name(cells[0])
