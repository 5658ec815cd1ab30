"""Turns values into words, for the sentences that a page computes."""

from collections.abc import Iterable
from typing import Any

from verify import Values


def listed(items: Iterable[object]) -> str:
    *first, last = map(str, list(items) or ["none"])
    return f"{', '.join(first)} and {last}" if first else last


def places(rows: Values, names: str) -> str:
    """Such as "(d, T) = (2, 6) and (2, 12)"."""
    keys = names.split()
    found = dict.fromkeys(f"({', '.join(str(row[key]) for key in keys)})" for row in rows)
    return f"$({', '.join(keys)})$ = {listed(found)}" if rows else "no instance"


def by(rows: Values, name: str) -> dict[Any, Values]:
    return {row[name]: [other for other in rows if other[name] == row[name]] for row in rows}
