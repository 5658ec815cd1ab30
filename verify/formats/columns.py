"""Columns of examples from CSV, TSV or JSON Lines. The contents tell which, not the suffix."""

import csv
import json
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate, product
from pathlib import Path
from typing import Any

from verify.formats.text import Lines, fail, read_lines
from verify.trusted.core.errors import InputError, brief

Rows = Iterator[tuple[int, list[str], list[str]]]  # each with its line, its headings and its cells

_COLUMNS = ("prompt", "label", "chain")
_PAIRS = "prompt,label or prompt,chain"
_TITLE_LINES = 50
_JSON_START = re.compile(r"\s*(\[\s*)?\{\s*[\"'}]")
_OBJECT_START = re.compile(r"[^\s,\[\]]")
_COMMENT = re.compile(r"\s*(#(?![A-Z/0]+[?!]|##)|//|```)")  # but not a spreadsheet's #NAME?
_TOKENS = re.compile(r"""[-+\d\s,\[\]()'"]*[+01-][\])]?""")
_TEXT_GUARD = re.compile(r"""^(="|['“"])|['”"]$""")  # keeps a spreadsheet from reading a number


def read_columns(path: str | Path, limit: int) -> tuple[list[int], dict[str, list[str]]]:
    """The line of each row, and the cells by column. A file needs prompts and one other."""
    lines = [line for line in read_lines(path, limit) if line[1].strip()]
    kept = [line for line in lines if not _COMMENT.match(line[1])]
    is_json = _JSON_START.match("".join(text for _, text in kept[:3]))
    numbers, found, previous = list[int](), dict[str, list[str]](), None
    for line, headings, cells in _json_rows(path, kept) if is_json else _rows(path, lines, kept):
        if headings != previous:
            previous, names = headings, list(map(_name, headings))
            found = found or {name: [] for name in _COLUMNS if name in names}
            for name in _COLUMNS:
                if names.count(name) > 1:
                    fail(path, line, f"'{name}' is given twice")
                if (name in names) != (name in found):
                    fail(path, line if name in found else numbers[0], f"the example has no {name}")
            if "prompt" not in found or len(found) < 2:
                fail(path, line, f"an example needs {_PAIRS}")
            places = [(names.index(name), column) for name, column in found.items()]
        numbers.append(line)
        for place, column in places:
            cell = cells[place]
            column.append(_TEXT_GUARD.sub("", cell) if cell[:1] in "='“\"" else cell)
    return numbers, found


def csv_reader(texts: list[str], delimiter: str) -> Any:
    """Python's reader of CSV, with room for cells as long as these lines."""
    csv.field_size_limit(max([csv.field_size_limit(), *map(len, texts)]))
    return csv.reader(texts, delimiter=delimiter, skipinitialspace=True)


def refuse_numbered_comments(path: str | Path, lines: Iterable[tuple[int, str]]) -> None:
    """Refuses a line such as `#1,0,1`, where the first column may hold names."""
    for line, text in lines:
        if numbered := re.match(r"\s*(#\d+)\s*[,;\t| ]", text):
            way_out = "quote it, or put a space after #"
            fail(path, line, f"{numbered[1]} is a name or starts a comment; {way_out}")


def _rows(path: str | Path, lines: Lines, kept: Lines) -> Rows:
    """The rows of a delimited file, below its header. `kept` has the lines that are no comments."""
    start, delimiter, header = _find_header(path, lines)
    names = list(map(_name, header))
    places = [names.index(name) for name in _COLUMNS if name in names]
    needed, below = max(places) + 1, bisect_right(kept, start, key=lambda pair: pair[0])
    if 0 not in places:
        refuse_numbered_comments(path, lines)
    for line, text in (pair for pair in kept[:below] if pair[0] < start):
        cells = next(csv_reader([text], delimiter))
        if len(cells) >= needed and _TOKENS.fullmatch(cells[places[0]]):
            fail(path, line, f"this row stands above the header on line {start}; move it below")
    for line, cells in _split(path, kept[below:], delimiter):
        if delimiter == "|" and line == start + 1 and not "".join(cells).strip(":-"):
            fail(path, line, "this is a row or a Markdown rule; separate the cells by commas")
        if not any(cells) or cells == header:  # joined files repeat the header
            continue
        if len(cells) < needed or any(cells[len(header) :]):
            hint = "; quote a cell that holds the separator" if len(cells) > len(header) else ""
            fail(path, line, f"the header has {len(header)} cells, and this row {len(cells)}{hint}")
        yield line, header, cells


def _find_header(path: str | Path, lines: Lines) -> tuple[int, str, list[str]]:
    """The line of the header, its delimiter and its cells. A commented header is a last resort."""
    top = sorted(lines[:_TITLE_LINES], key=lambda pair: bool(_COMMENT.match(pair[1])))
    by_length = sorted(top, key=lambda pair: len(pair[1].split()))  # a title may name the columns
    for delimiters, candidates in ((",\t;|", top), (" ", by_length)):
        for (line, text), delimiter in product(candidates, delimiters):
            header: list[str] = next(csv_reader([text.strip("# ")], delimiter), [])
            if len(set(map(_name, header)) & set(_COLUMNS)) >= 2:
                return line, delimiter, list(map(str.strip, header))
    seen = f"line {lines[0][0]} reads {brief(lines[0][1])}" if lines else "the file is empty"
    raise InputError(f"{path}: there is no header {_PAIRS}; {seen}")


def _split(path: str | Path, lines: Lines, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """The cells of each CSV row, with the line on which it starts."""
    reader, taken = csv_reader([text.strip(" ") + "\n" for _, text in lines], delimiter), 0
    try:
        for cells in reader:
            if reader.line_num == len(lines) and cells[-1].endswith("\n"):
                raise csv.Error
            yield lines[taken][0], list(map(str.strip, cells))
            taken = reader.line_num
    except csv.Error:
        fail(path, lines[taken][0], "a quotation mark is never closed")


def _json_rows(path: str | Path, lines: Lines) -> Rows:
    """Objects one after another, or in one array. Numbers keep their spelling."""
    decoder = json.JSONDecoder(parse_int=str, parse_float=str, object_pairs_hook=tuple)
    text, position = "\n".join(text for _, text in lines), 0
    starts = list(accumulate(len(text) + 1 for _, text in lines))
    while start := _OBJECT_START.search(text, position):
        line = lines[bisect_right(starts, start.start())][0]
        try:
            pairs, position = decoder.raw_decode(text, start.start())
            if not isinstance(pairs, tuple):
                fail(path, line, f"expected a JSON object, not {brief(pairs)}")
            yield line, [key for key, _ in pairs], [_as_text(value) for _, value in pairs]
        except json.JSONDecodeError as error:
            fail(path, line, f"this is not JSON: {error.msg.lower()}")
        except RecursionError:
            fail(path, line, "the JSON is nested too deeply")


def _as_text(value: Any) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_as_text, value))}]"
    return value.strip() if isinstance(value, str) else json.dumps(value)


def _name(heading: str) -> str:
    """A heading in lower case and in the singular."""
    return heading.strip(" \t*:='\"“”").lower().removesuffix("s")
