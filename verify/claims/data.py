"""A report's raw data, which has a line of JSON for each value, and how a run differs from it."""

import json
from collections.abc import Iterable, Iterator
from itertools import zip_longest
from pathlib import Path
from typing import Any

from verify.claims.checks import Check, Measurement
from verify.claims.definition import Instance, instance_id
from verify.formats.sheet import json_line
from verify.trusted.core.errors import InputError

FORMAT = 1
COMPARED = ("label", "lower", "upper", "relation", "predicted", "verdict")  # Evidence may vary.
Row = dict[str, Any]


def rows_of(instance: Instance) -> Iterator[Row]:
    """A row of data for each check and each measurement of an instance."""
    place = {"format": FORMAT, "claim": instance.claim.name, "params": instance.params}
    for item in instance.items:
        if isinstance(item, Measurement):
            yield place | {"label": item.label, **item.to_json()}
        elif isinstance(item, Check):
            row = place | {"label": item.label, **item.computed.to_json()}
            if item.predicted is not None:
                predicted = item.predicted.to_json()
                row |= {"relation": item.relation, "by": item.by, "verdict": item.verdict}
                row["predicted"] = {side: predicted[side] for side in ("lower", "upper")}
            yield row


def read_data(path: Path) -> dict[str, list[Row]]:
    """The rows of each instance in one claim's file, by its `instance_id`."""
    found: dict[str, list[Row]] = {}
    try:
        for row in map(json.loads, path.read_bytes().splitlines()):
            found.setdefault(instance_id(row["params"]), []).append(row)
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise InputError(f"{path} is not a report's data: {error}") from None
    return found


def differences(instance: Instance, stored: dict[str, list[Row]]) -> list[str]:
    """A sentence for each value that is not as `read_data` found it."""
    params = json.loads(json_line(instance.params))  # as they were written and read again
    if (before := stored.get(instance_id(params))) is None:
        return [f"{instance.name} is missing from the report"]
    pairs = zip_longest(_compared(rows_of(instance)), _compared(before), fillvalue="nothing")
    return [
        f"{instance.name} now has {now}, but the report has {old}"
        for now, old in pairs
        if now != old
    ]


def _compared(rows: Iterable[Row]) -> list[str]:
    values = (row for row in rows if "measured" not in row)
    return [json_line({key: row[key] for key in COMPARED if key in row}) for row in values]
