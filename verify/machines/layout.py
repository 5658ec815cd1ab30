"""From a loop circuit to a layout and one threshold.

Besides its wires, each gate and clock has `votes` heavy taps on clocks, its *starters*, and needs
them all to reach the threshold. They also land on idle phases. Where enough of them could, a
*brake* holds that phase down: a negative tap on a clock, at a lag that joins no live phases.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

import numpy as np

from verify.machines.annealing import Array, anneal
from verify.trusted.core.errors import InputError, TooLarge
from verify.trusted.machines.attending import TRIGGER
from verify.trusted.machines.loop import MAX_WINDOW, Layout, Loop


@dataclass(frozen=True)
class Plan:
    """A layout, and for each live phase the phases of the clocks that start it."""

    layout: Layout
    starters: list[list[int]]


def wire_taps(loop: Loop, layout: Layout) -> dict[int, int]:
    """Wires of weight 0 are included, so the lags are those of every table."""
    phases = layout.phases
    return {
        j * layout.period + phases[name] - phases[source]: weight
        for name, gate in loop.items()
        for (source, j), weight in gate.wires.items()
    }


def threshold(loop: Loop, plan: Plan, bias: bool) -> dict[int, int] | None:
    """The taps on ±1 tokens. With no bias, one more brake cancels it, if there is room for one."""
    layout, period, votes = plan.layout, plan.layout.period, len(plan.starters[-1])
    taps, live = wire_taps(loop, layout), layout.live
    slack = sum(map(abs, taps.values())) + max(abs(gate.threshold) for gate in loop.values()) + 1
    heavy = (4 if bias else 256) * slack
    steady: Counter[int] = Counter()
    for lag, weight in taps.items():
        steady.update({(clock + lag) % period: weight for clock in layout.clocks})
    starts = [[(p - c) % period for c in cs] for p, cs in zip(live, plan.starters, strict=True)]
    fixed = {lag: heavy for lags in starts for lag in lags}
    for name, lags in zip(layout.phases, starts, strict=False):
        for lag in lags[:1]:
            fixed[lag] -= 2 * slack + loop[name].threshold + steady[layout.phases[name]]
    hits = Counter((p + lag) % period for lag in fixed for p in live)
    need = {p: n - votes + 1 for p, n in hits.items() if n >= votes and p not in live}
    free = set(range(period)) - {(p - q) % period for p in live for q in live}
    brakes = _brakes(need, free, layout)
    fixed |= {lag: (1 - n) * heavy - 3 * slack for lag, n in brakes.items()}
    # One tap that no table changes reads its clock some rounds earlier, and so sets d.
    beyond = max(taps, default=0) + 1
    last = min(fixed, key=lambda lag: (lag - beyond) % period)
    fixed[max(last, beyond + (last - beyond) % period)] = fixed.pop(last)
    taps |= fixed
    offset = sum(taps.values()) - 2 * (votes * heavy - 2 * slack)
    if bias:
        return taps | {0: offset}
    return taps | {min(free - brakes.keys()): -offset} if offset >= heavy else None


def _brakes(need: dict[int, int], free: set[int], layout: Layout) -> dict[int, int]:
    """Greedily, by lag: the number of hits to undo. A brake acts behind every clock."""

    def held(lag: int) -> list[int]:
        return [p for clock in layout.clocks if (p := (clock + lag) % layout.period) in need]

    lags = {p: [x for c in layout.clocks if (x := (p - c) % layout.period) in free] for p in need}
    brakes = {}
    for phase in sorted(need, key=lambda p: (-need[p], len(lags[p]), p)):
        if phase in need:
            lag = max(lags[phase], key=lambda x: sum(need[p] ** 2 for p in held(x)))
            brakes[lag] = max(need.pop(p) for p in held(lag))
    return brakes


def search(loop: Loop, period: int, clocks: int, votes: int, moves: int, seed: int) -> Plan | None:
    """A plan with this period, if annealing finds one. A gate `read` is written by attention."""
    names, size, random = list(loop), len(loop) + clocks, Random(seed)
    number, given = {name: i for i, name in enumerate(names)}, -1
    pairs = {(g, number[s], 0 if j else 1) for g, x in enumerate(names) for s, j in loop[x].wires}
    wires = np.array(sorted(pair for pair in pairs if pair[0] != pair[1]), np.int64).reshape(-1, 3)
    if "read" in loop:
        places, given = _for_attention(names, clocks, period // 4, random), number["read"]
    else:
        places = _in_progressions(names, clocks, period, random, votes == 1)
    phases, started = places[:, 3].copy(), [g for g in range(size) if g != given]
    starters = np.array([(g, len(names) + c) for g in started for c in range(votes)])
    spare = (16 if size < 45 else 48) * size  # a limit on brakes that keeps k linear
    if not anneal(
        period, phases, places, len(names), given, wires, starters, votes, spare, moves, seed
    ):
        return None
    found = phases.tolist()
    layout = Layout(period, dict(zip(names, found, strict=False)), tuple(found[len(names) :]))
    return Plan(layout, [[found[c] for h, c in starters if h == g] for g in range(size)])


def _in_progressions(
    names: list[str], clocks: int, period: int, random: Random, tie: bool
) -> Array:
    """Rows (least phase, greatest phase, leader, phase to start from).

    If tied, entries and states are two progressions, whose differences just fill an interval.
    """
    phases = [
        *sorted(random.choices(range(period), k=len(names))),
        *random.choices(range(period), k=clocks),
    ]
    places = np.array([(0, period - 1, g, phase) for g, phase in enumerate(phases)])
    groups = [[g for g, x in enumerate(names) if x.startswith(kind)] for kind in ("entry", "state")]
    random.shuffle(groups)
    for group, stride in zip(groups, (1, len(groups[0])), strict=True):
        for i, g in enumerate(group if tie else []):
            places[g] = 0, period - 1 - stride * len(group), group[0], i * stride
    return places


def _for_attention(names: list[str], clocks: int, r: int, random: Random) -> Array:
    """The clocks are the trigger, two in the key that match it, and any more."""
    early, late, read = (r + 2, 2 * r - TRIGGER - 2), (2 * r + 2, 4 * r - 1), names.index("read")
    fixed = {"key": (2, r - TRIGGER - 2), "value": (r, r), "read": (2 * r, 2 * r)}
    spans = [
        fixed.get(x.rstrip("0123456789"), (early, late)[g > read]) for g, x in enumerate(names)
    ]
    spans += [*[late, early] * clocks][: clocks - TRIGGER - 2] + [(r - TRIGGER, r - 1)] * 2
    spans += [(2 * r - 1 - i, 2 * r - 1 - i) for i in range(TRIGGER)]
    places = np.array([(*span, g, random.randint(*span)) for g, span in enumerate(spans)])
    places[read : len(names), 3].sort()
    for g, name in enumerate(names):
        if name.startswith("query"):
            key = names.index(name.replace("query", "key"))
            places[g, 2:] = key, places[key, 3] + r
    return places


def quick_plans(loop: Loop) -> Iterator[Plan]:
    """The plans that short searches find, as the period grows."""
    own = [{j: a for (s, j), a in gate.wires.items() if s == name} for name, gate in loop.items()]
    if own != own[:1] * len(own):
        raise InputError("a gate can read itself only if every gate does so, in the same way")
    size = len(loop) + 10
    period, options = size**3 // 44 * 4, [(11 if "read" in loop else 5, 3)]
    if "read" not in loop:
        period, options = size**3 // 240 * 4 + 48, [(5, 1), (5, 3)]
    while period <= MAX_WINDOW:
        for clocks, votes in options:
            if plan := search(loop, period, clocks, votes, 600 * size, period):
                yield plan
        period += period // 12 * 4
    raise TooLarge(f"no layout of {len(loop):,} gates was found within d = {MAX_WINDOW:,}")
