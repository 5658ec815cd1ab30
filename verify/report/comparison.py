"""Values beside their predictions, as a page shows them."""

import math
from collections.abc import Sequence
from decimal import Context

from verify.claims.checks import Check
from verify.formats.sheet import Sheet
from verify.report.results import evidence
from verify.runtime.bounds import Bounds, Number, show_number
from verify.runtime.grid import Params

FOLDED_ALIKE = 4  # from so many equal rows on, one stands for all


def with_decimal(value: Number) -> str:
    text, (top, bottom) = show_number(value), value.as_integer_ratio()
    return (
        f"{text} ≈ {Context(prec=3).divide(top, bottom):g}" if bottom > 20 and "/" in text else text
    )


def in_words(check: Check, bounds: Bounds) -> str:
    if bounds.exact and not check.yes_no:
        return with_decimal(bounds.value)
    if bounds.upper.value == math.inf and not check.yes_no:
        return f"≥ {with_decimal(bounds.lower.value)}"
    return check.show(bounds)


def slack(check: Check) -> Number | None:
    """The least room that an inequality is known to have."""
    if check.predicted is None or check.relation == "=":
        return None
    small, large = (check.computed, check.predicted)[:: 1 if check.relation == "≤" else -1]
    return None if small.upper.value == math.inf else large.lower.value - small.upper.value


def compared(pairs: Sequence[tuple[Params, Check]]) -> Sheet:
    rows = []
    for _, check in pairs:
        assert check.predicted is not None
        sides = {"computed": check.computed, "predicted": check.predicted}
        row = {name: in_words(check, bounds) for name, bounds in sides.items()}
        if (room := slack(check)) is not None:
            row["slack"] = "≥ " * (not all(b.exact for b in sides.values())) + with_decimal(room)
        rows.append(row | {"evidence": evidence(check.computed), "verdict": str(check.verdict)})
    if len(rows) >= FOLDED_ALIKE and all(row == rows[0] for row in rows):
        params = Sheet.of([params for params, _ in pairs])
        taken = (dict.fromkeys(map(str, column)) for column in zip(*params.rows, strict=True))
        ranges = {
            str(k): ", ".join(filter(None, v)) for k, v in zip(params.header, taken, strict=True)
        }
        return Sheet.of([{"instances": len(rows)} | ranges | rows[0]])
    return Sheet.of([params | row for (params, _), row in zip(pairs, rows, strict=True)])


def slack_note(checks: Sequence[Check]) -> str:
    if len(rooms := [room for room in map(slack, checks) if room is not None]) < 2:
        return ""
    least, most = with_decimal(min(rooms)), with_decimal(max(rooms))
    if not all(b is None or b.exact for check in checks for b in (check.computed, check.predicted)):
        return f"The slack is at least {least}."
    return f"The slack runs from {least} to {most}, and is 0 in {rooms.count(0)} of {len(rooms)}."
