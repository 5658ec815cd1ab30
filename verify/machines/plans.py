"""The plans for small machines, which a long search found. They are checked at every use.

`python -m verify.machines.plans INTO STATES CELLS PERIOD CLOCKS VOTES MOVES SEED` tries one search,
and keeps its plan if the period is the least so far.
"""

import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from verify.formats.output import write_file
from verify.machines.layout import Plan, quick_plans, search, threshold
from verify.trusted.core.finding import Rejected
from verify.trusted.machines.check_machine import form_of
from verify.trusted.machines.form import Form
from verify.trusted.machines.loop import Layout

FILE, FORMAT = Path(__file__).with_name("plans.json"), 1
_found: dict[str, Plan] = {}


def plan_for(form: Form) -> Plan:
    """The same for all tables with this many states."""
    blank = form.with_table((((0, 0, 0),) * 2,) * len(form.table))
    if (key := " ".join(blank.loop)) not in _found:
        _found[key] = _stored(blank) or next(_sound(blank, quick_plans(blank.loop)))
    return _found[key]


def _sound(form: Form, plans: Iterator[Plan]) -> Iterator[Plan]:
    for plan in plans:
        with suppress(Rejected):
            form.check_memory(plan.layout)
            if threshold(form.loop, plan, form.name == "sparse"):
                yield plan


def _name(form: Form) -> str:
    return f"{type(form).__name__.lower()}, {len(form.table)} states, {len(form.loop)} gates"


def _stored(form: Form) -> Plan | None:
    if not (found := json.loads(FILE.read_bytes()).get(_name(form))):
        return None
    phases = dict(zip(form.loop, found["phases"], strict=True))
    return Plan(Layout(found["period"], phases, tuple(found["clocks"])), found["starters"])


def improve(into: str, states: int, cells: int, period: int, *effort: int) -> bool:
    form = form_of((((0, 0, 0),) * 2,) * states, into, "nearest", cells, 1)
    for plan in _sound(form, filter(None, [search(form.loop, period, *effort)])):
        if not (old := _stored(form)) or period < old.layout.period:
            entry = vars(plan.layout) | {"phases": [*plan.layout.phases.values()]}
            entry |= {"starters": plan.starters, "search": effort}
            kept = json.loads(FILE.read_bytes()) | {"format": FORMAT, _name(form): entry}
            lines = (f'"{name}": {json.dumps(kept[name])}' for name in sorted(kept))
            write_file(FILE, "{\n" + ",\n".join(lines) + "\n}\n")
        return True
    return False


if __name__ == "__main__":
    sys.exit(not improve(sys.argv[1], *map(int, sys.argv[2:])))
