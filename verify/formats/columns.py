"""Named columns of text from CSV, TSV or JSON Lines. The contents tell which, not the suffix."""

import csv
import json
import re
from bisect import bisect_right
from collections.abc import Collection, Iterator
from itertools import accumulate
from pathlib import Path
from typing import Any

from verify.formats.text import fail, read_lines
from verify.trusted.core.errors import brief

Record = tuple[int, dict[str, str]]  # the line, and the text in each wanted column
Lines = list[tuple[int, str]]

_DELIMITERS = ",\t;| "
_TITLE_LINES = 50
_JSON_START = re.compile(r"\s*(\[\s*)?\{\s*[\"'}]")
_BETWEEN_OBJECTS = re.compile(r"[\s,\[\]]*")
_COMMENT = re.compile(r"\s*(#(?![A-Z/0]+[?!]|##)|//|```)")  # but not a spreadsheet's #NAME?
_TEXT_GUARD = re.compile(r"""="(.*)"|'(.*?)'?|[“"](.*)[”"]""", re.DOTALL)


def read_records(path: str | Path, columns: Collection[str], limit: int) -> list[Record]:
    """The rows of a file, with those of the columns that it has. A header names at least two."""
    lines = read_lines(path, limit)
    text = "\n".join("" if _COMMENT.match(line) else line for _, line in lines)
    if _JSON_START.match(text):
        return list(_json_records(path, text, columns))
    return list(_delimited_records(path, lines, columns))


def _delimited_records(
    path: str | Path, lines: Lines, columns: Collection[str]
) -> Iterator[Record]:
    start, delimiter, header = _find_header(path, lines, columns)
    places = _places(path, start, header, columns)
    for line, cells in _rows(path, lines[: start - 1], delimiter, strict=False):
        picked = [cells[i] for i in places.values() if i < len(cells)]
        if len(picked) == len(places) and all(re.fullmatch(r"[-+01 ,]+", cell) for cell in picked):
            fail(path, line, f"this row stands above the header on line {start}; move it below")
    markdown = delimiter == "|" and lines[start - 1][1].lstrip().startswith("|")
    for line, cells in _rows(path, lines[start + markdown :], delimiter):
        if not any(cells) or list(map(_name, cells)) == header:  # joined files repeat the header
            continue
        if any(cells[len(header) :]) or len(cells) <= max(places.values()):
            hint = "; quote a cell that holds the separator" * (len(cells) > len(header))
            count = f"{len(cells)} cell{'s' * (len(cells) > 1)}"
            fail(path, line, f"the row has {count} and the header has {len(header)}{hint}")
        yield line, {name: _unguarded(cells[i]) for name, i in places.items()}


def _find_header(
    path: str | Path, lines: Lines, columns: Collection[str]
) -> tuple[int, str, list[str]]:
    """The line of the header, its delimiter and its names. A commented header is a last resort."""
    top = [(line, text[:4096]) for line, text in lines if text.strip()][:_TITLE_LINES]
    found = [
        (line, delimiter, names)
        for line, text in sorted(top, key=lambda pair: bool(_COMMENT.match(pair[1])))
        for delimiter in _DELIMITERS
        for _, cells in _rows(path, [(line, text.lstrip("# "))], delimiter, strict=False)
        for names in [list(map(_name, cells))]
        if len(set(names) & set(columns)) >= 2
    ]
    if not found:
        first, *others = columns
        expected = " or ".join(f"{first},{other}" for other in others)
        seen = f"line {top[0][0]} reads {brief(top[0][1])}" if top else "the file is empty"
        fail(path, None, f"there is no header {expected}; {seen}")
    # A title may well name the columns in a sentence, so spaces are the last choice.
    return min(found, key=lambda header: (header[1] == " ", header[1] == " " and len(header[2])))


def _rows(
    path: str | Path, lines: Lines, delimiter: str, strict: bool = True
) -> Iterator[tuple[int, list[str]]]:
    kept = [(line, text) for line, text in lines if not _COMMENT.match(text)]
    csv.field_size_limit(max([csv.field_size_limit(), *(len(text) for _, text in kept)]))
    texts = (text.strip(" ") + "\n" for _, text in kept)
    reader = csv.reader(texts, delimiter=delimiter, skipinitialspace=True)
    taken = 0
    try:
        for cells in reader:
            if strict and reader.line_num == len(kept) and cells and cells[-1].endswith("\n"):
                fail(path, kept[taken][0], "a quotation mark is never closed")
            yield kept[taken][0], [cell.strip() for cell in cells]
            taken = reader.line_num
    except csv.Error:
        fail(path, kept[taken][0], "a quotation mark is never closed")


def _json_records(path: str | Path, text: str, columns: Collection[str]) -> Iterator[Record]:
    """Objects one after another, or in one array. Numbers keep their spelling."""
    decoder = json.JSONDecoder(
        parse_int=str, parse_float=str, parse_constant=str, object_pairs_hook=tuple
    )
    starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    position = 0
    while (gap := _BETWEEN_OBJECTS.match(text, position)) and gap.end() < len(text):
        line = bisect_right(starts, gap.end())
        try:
            pairs, position = decoder.raw_decode(text, gap.end())
            if not isinstance(pairs, tuple):
                fail(path, line, f"expected a JSON object, not {brief(pairs)}")
            places = _places(path, line, [_name(key) for key, _ in pairs], columns)
            cells = {name: _as_text(pairs[i][1]) for name, i in places.items()}
        except json.JSONDecodeError as error:
            fail(path, line, f"this is not JSON: {error.msg[0].lower()}{error.msg[1:]}")
        except RecursionError:
            fail(path, line, "the JSON is nested too deeply")
        yield line, cells


def _as_text(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_as_text, value))}]"
    return value.strip() if isinstance(value, str) else json.dumps(value)


def _places(
    path: str | Path, line: int, names: list[str], columns: Collection[str]
) -> dict[str, int]:
    for name in columns:
        if names.count(name) > 1:
            fail(path, line, f"'{name}' is given twice")
    return {name: names.index(name) for name in columns if name in names}


def _name(cell: str) -> str:
    return _unguarded(cell.strip()).strip(" *:").lower().removesuffix("s")


def _unguarded(cell: str) -> str:
    """A cell without the quotes that keep a spreadsheet from reading it as a number."""
    guarded = _TEXT_GUARD.fullmatch(cell)
    return guarded[guarded.lastindex or 0] if guarded else cell
