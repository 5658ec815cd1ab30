"""A report's raw data, as JSON Lines, and how two runs are compared."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from verify.claims.checks import Check, Measurement
from verify.claims.definition import instance_id
from verify.formats.sheet import json_line
from verify.report.page import Page

FORMAT = 1


def rows(page: Page) -> Iterator[dict[str, Any]]:
    for outcome in page.outcomes:
        place = {"format": FORMAT, "claim": page.claim.name, "params": outcome.params}
        for item in outcome.items:
            if isinstance(item, Measurement):
                yield place | {"label": item.label, "measured": float(f"{item.value:.3g}")}
            elif isinstance(item, Check):
                row = place | {"label": item.label, **item.computed.to_json()}
                if item.predicted is not None:
                    predicted = item.predicted.to_json()
                    row |= {"relation": item.relation, "by": item.by, "verdict": item.verdict}
                    row["predicted"] = {side: predicted[side] for side in ("lower", "upper")}
                yield row


def json_lines(page: Page) -> str:
    return "".join(json_line(row) + "\n" for row in rows(page))


def differences(page: Page, folder: Path) -> list[str]:
    """How this run's values differ from those of the report in the folder."""
    path = folder / "data" / f"{page.claim.name}.jsonl"
    try:
        before = _values(path.read_text("utf-8"))
    except (OSError, ValueError, LookupError, TypeError):
        return [f"{path} is missing or unreadable"]
    return [
        f"{page.claim.name}{place}: now {now}, but {before.get(place, 'absent')} in {path}"
        for place, now in _values(json_lines(page)).items()
        if before.get(place) != now
    ]


def _values(text: str) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for row in map(json.loads, text.splitlines()):
        if "measured" not in row:
            place = f"[{instance_id(row['params'])}] {row['label']}"
            found = {key: row[key] for key in ("lower", "upper", "predicted") if key in row}
            values.setdefault(place, []).append(found)
    return values
