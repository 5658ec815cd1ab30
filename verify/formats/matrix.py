"""A 0/1 matrix with a row for each hypothesis, as .npy or as delimited text."""

import re
from pathlib import Path
from tokenize import TokenError

from verify.formats.text import fail, read_bytes, read_lines
from verify.trusted.classes.matrix import MAX_ENTRIES, Matrix, check_size
from verify.trusted.core.errors import InputError, brief

MAX_BYTES = 8 * MAX_ENTRIES + 2**16
LABEL_COLUMNS = ("", "h", "hypothesis", "id", "index", "name", "row")
ENTRIES = {"0": "0", "1": "1", "+1": "1", "-1": "-", "+": "1", "-": "-"}
ENTRIES |= {"true": "1", "false": "0", "yes": "1", "no": "0"}
COMMENT = re.compile(r"(?i)#(?!n/a|[a-z/0]+[?!]|##+\s*([,;\t]|$)).*")  # not a spreadsheet's #N/A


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
    """Skips comments, titles and a header. A first column of distinct names labels the rows."""
    rows: list[str] = []
    announced = False  # whether the header says that the first column holds labels
    names: dict[str, int] = {}  # without such a header: the labels so far, with their lines
    signs: set[str] = set()
    for number, line in read_lines(path, MAX_BYTES):
        line = COMMENT.sub("", line).lower()
        if not (cells := _cells(line)):
            continue
        if not rows and _is_header(cells, line):
            announced = cells[0] in LABEL_COLUMNS and len(cells) > 1
            continue
        if not announced and (names or (not rows and cells[1:] and _is_name(cells[0]))):
            if cells[0] in names or not _is_name(cells[0]):
                name, place = next(iter(names.items()))
                fail(path, place, f"the entry {brief(name)} is not 0, 1 or -1, nor a row's name")
            names[cells[0]] = number
        entries = cells[announced or bool(names) :]
        row = _row(path, number, entries)
        if rows and len(row) != len(rows[0]):
            packed = len(entries) == 1 and line.strip(' "').isdigit()
            hint = "; a spreadsheet may have dropped leading zeros" * packed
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
    line = line.replace('"', "").replace("'", "").strip(" ")
    separator = next((mark for mark in ";\t,|" if mark in line), None)
    point = "[.]" if separator == "," else "[.,]"
    if "e" in line or re.search(point, line):  # 1.0 and 1.000e+00 are 1
        line = re.sub(rf"(?<![\w.])([01])({point}0*)?(e[+-]?0+)?(?![\w.])", r"\1", line)
    cells = line.split(separator)
    if separator and " " in line:
        cells = [cell.strip() for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _row(path: Path, number: int, cells: list[str]) -> str:
    if len(cells) == 1 and _is_packed(cells[0]):
        return cells[0].replace("+", "1")
    try:
        return "".join(map(ENTRIES.__getitem__, cells))
    except KeyError as error:
        entry = f"the entry {brief(error.args[0])} is not 0, 1 or -1"
        fail(path, number, entry if error.args[0] else "an entry is empty")


def _is_packed(cell: str) -> bool:
    return cell != "" and not (cell.strip("01") and cell.strip("+-"))


def _is_name(cell: str) -> bool:
    """A word, and not an entry, a number, a missing value, or a packed row with a slip in it."""
    slip = (
        len(cell) > 2 and cell.count("0") + cell.count("1") >= len(cell) - 1 and cell[0] in "01oli"
    )
    number = re.fullmatch(r"[\d.,+-]*(e[\d+-]+)?|#.*|nan?|n/a|null", cell)
    return cell not in ENTRIES and not number and not slip


def _is_header(cells: list[str], line: str) -> bool:
    """Words, or the column numbers 0, 1, 2, … that a data frame writes."""
    numbers, counted = cells[cells[0] in LABEL_COLUMNS :], list(map(str, range(len(cells) + 1)))
    if len(numbers) > 2 and numbers in (counted[: len(numbers)], counted[1:][: len(numbers)]):
        return True
    if cells == ["", "0", "1"]:
        return True
    entries = sum(cell in ENTRIES or _is_packed(cell) for cell in cells[1:])
    if not entries:
        return any(map(_is_name, cells)) and cells[0] not in ENTRIES
    if re.search("[;\t,|]", line):
        return False
    return _is_name(cells[0]) and (entries < len(cells) - 1 or cells[1:] == ["1"])  # a sentence
