"""From a loop circuit to a layout and one threshold.

Besides its wires, each gate and clock has `votes` heavy taps on clocks, its *starters*, and needs
them all to reach the threshold. They also land on idle phases. Where enough of them could, a *brake*
holds that phase down: a negative tap on a clock, at a lag that joins no two live phases.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

import numpy as np

from verify.machines.annealing import anneal
from verify.trusted.core.errors import InputError, TooLarge
from verify.trusted.machines.attending import TRIGGER
from verify.trusted.machines.check_machine import MAX_WINDOW
from verify.trusted.machines.loop import Layout, Loop

BRAKES = 16  # the most idle phases that need a brake, for each live one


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
    """The taps on ±1 tokens. None if there is to be no bias and the brakes outweigh the starters."""
    layout, period, votes = plan.layout, plan.layout.period, len(plan.starters[0])
    taps, live = wire_taps(loop, layout), layout.live
    slack = sum(map(abs, taps.values())) + max(abs(gate.threshold) for gate in loop.values()) + 1
    heavy = (4 if bias else 32) * slack
    steady: Counter[int] = Counter()
    for lag, weight in taps.items():
        steady.update({(clock + lag) % period: weight for clock in layout.clocks})
    starts = [[(p - c) % period for c in cs] for p, cs in zip(live, plan.starters, strict=True)]
    fixed = {lag: heavy for lags in starts for lag in lags}
    for name, lags in zip(layout.phases, starts, strict=False):
        fixed[lags[0]] -= 2 * slack + loop[name].threshold + steady[layout.phases[name]]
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
    return taps | {min(free - brakes.keys()): -offset} if offset >= 0 else None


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
    """A plan with this period, if annealing finds one. A gate `read` asks for attention's layout."""
    names, size, random = list(loop), len(loop) + clocks, Random(seed)
    number, attends = {name: i for i, name in enumerate(names)}, "read" in loop
    pairs = {(g, number[s], 0 if j else 1) for g, x in enumerate(names) for s, j in loop[x].wires}
    wires = np.array(sorted(pair for pair in pairs if pair[0] != pair[1]), np.int64).reshape(-1, 3)
    spans = _attention_spans(names, clocks, period // 4) if attends else [(0, period - 1)] * size
    phases = [random.randint(*span) for span in spans]
    ordered = slice(number.get("read", 0), len(names))
    phases[ordered] = sorted(phases[ordered])
    leaders = [number.get(x.replace("query", "key"), g) for g, x in enumerate(names)]
    for g, leader in enumerate(leaders):
        phases[g] = phases[leader] + (g != leader) * period // 4
    leaders += range(len(names), size)
    places = np.array([(*spans[g], leaders[g], g < len(names)) for g in range(size)])
    choices = ([c for c in range(len(names), size) if c != g][:votes] for g in range(size))
    starters = np.array([(g, c) for g, sources in enumerate(choices) for c in sources])
    found, spare = np.array(phases), (BRAKES * size, votes * size * 3 // 2 if attends else 2**30)
    if not anneal(period, found, places, wires, starters, votes, spare, moves, seed):
        return None
    phases = found.tolist()
    layout = Layout(period, dict(zip(names, phases, strict=False)), tuple(phases[len(names) :]))
    return Plan(layout, found[starters[:, 1]].reshape(size, votes).tolist())


def _attention_spans(names: list[str], clocks: int, r: int) -> list[tuple[int, int]]:
    """The clocks are the trigger, two in the key that match it, and any more."""
    early, late, read = (r + 2, 2 * r - TRIGGER - 2), (3 * r + 2, 4 * r - 1), names.index("read")
    fixed = {"key": (2, r - TRIGGER - 2), "value": (r, r), "read": (2 * r, 2 * r)}
    gates = [fixed.get(x.rstrip("0123456789"), (early, late)[g > read]) for g, x in enumerate(names)]
    trigger = [(2 * r - 1 - i,) * 2 for i in range(TRIGGER)]
    others = [(r - 1, r - 1), (r - TRIGGER, r - 2), *[late, early] * clocks]
    return [*gates, *(others[:clocks - TRIGGER]), *trigger]  # type: ignore[list-item]


def own_wires(gates: Loop) -> list[Mapping[int, int]]:
    return [{j: a for (s, j), a in gate.wires.items() if s == name} for name, gate in gates.items()]


def quick_plan(loop: Loop) -> Plan:
    """The first plan that short searches find, as the period grows."""
    first, *others = own_wires(loop)
    if any(wires != first for wires in others):
        raise InputError("a gate can read itself only if every gate does so, in the same way")
    attends = "read" in loop
    clocks = 9 if attends else 5
    size = len(loop) + clocks
    period = size**2 * max(6, size // 8) // 4 * 4 // 4 // 4 * 4
    while period <= MAX_WINDOW:
        plan = search(loop, period, clocks, 3, 1000 * size, period)
        if plan and threshold(loop, plan, bias=not attends):
            return plan
        period += period // 20 * 4 + 4
    raise TooLarge(f"no layout of {len(loop):,} gates was found within d = {MAX_WINDOW:,}")
