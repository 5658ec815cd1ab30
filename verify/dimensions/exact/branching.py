"""The compiled search for a shattered set of a given size.

A node has chosen points and candidates. Each labelling of the chosen points has a bucket of
functions, and every bucket must shatter the points still missing. The smallest buckets refute
nearly everything, so a node looks at one, and at more only as far as the work below it pays for
them. A set counts as shattered once all its buckets have been looked at.

The kernel can log what it does: `check_exhaustion` replays the same inferences.
"""

import numpy as np

from verify.dimensions.exact.buckets import Numbers, copy_half, count_ones, project
from verify.dimensions.exact.stack import FOCUS, State
from verify.runtime.kernels import inlined, kernel

REFUTED, FOUND, GAVE_UP = range(3)
# An event of the log is 8·value + kind. The value is a point, a labelling or a group element.
ENTER, LEAVE, POSTPONE, DROP, BUCKET, MIRROR = range(6)

REFRESH = 3  # work on going over old buckets, as a multiple of the work since the last time
OVERHEAD = 50  # the work of looking at a bucket, in rows
TIGHT = 6  # a bucket is looked at in any case if it has less than this many times the rows it needs


@kernel
def explore(s: State, forced: Numbers, cut: int, budget: int, eagerness: float) -> int:
    """Searches the sets that hold the forced points. Nodes with `cut` points are only logged.

    `eagerness` is the work spent on new buckets, as a share of the work below their node.
    After FOUND, the set is the `point` of each node.
    """
    tally, size, k = s.tally[0], len(s.nodes), 0
    while tally["work"] <= budget:
        node, missing = s.nodes[k], size - k
        if node["left"] < missing or (k < len(forced) and not _is_candidate(s, k, forced[k])):
            if k <= len(forced):
                return REFUTED
            k -= 1
            _note(s, LEAVE, 0)
            _exclude(s, k)
            continue

        depth, half = _smallest_half(s, k)
        rows = s.halves[half] >> 32
        earned = eagerness * (tally["work"] - node["began"] - node["widening"]) - node["widening"]
        needed = missing == 1 or not node["buckets"] or rows < TIGHT << missing
        if node["stale"] or (depth and (needed or rows + OVERHEAD < earned)):
            before, is_new = tally["work"], not node["stale"]
            if not is_new:
                node["stale"] -= 1
                depth, bucket = k, node["stale"]
            else:
                bucket = _take_half(s, depth, half)
            _look(s, depth, bucket, depth == k)
            node["widening"] += (tally["work"] - before) * is_new
            node["refreshed"] = tally["work"]
            continue

        node["point"] = forced[k] if k < len(forced) else _most_constraining(s, k)
        if missing == 1:
            return FOUND
        if k + 1 == cut:
            _note(s, POSTPONE, node["point"])
            tally["work"] += s.buckets[1 << k]["size"] + OVERHEAD
            _exclude(s, k)
        else:
            _note(s, ENTER, node["point"])
            _descend(s, k)
            k += 1
    return GAVE_UP


@inlined
def _smallest_half(s: State, depth: int) -> tuple[int, int]:
    """The half to look at next, at the deepest node that has one. Depth 0 means there is none."""
    while depth and not s.nodes[depth]["waiting"]:
        depth -= 1
    end = (1 << depth) + s.nodes[depth]["waiting"]
    best = end - 1
    for half in range(max(1 << depth, end - 2 * FOCUS), end):
        if s.halves[half] < s.halves[best]:
            best = half
    return depth, best


@inlined
def _take_half(s: State, k: int, half: int) -> int:
    """Makes a waiting half the newest bucket of its node."""
    node, whole = s.nodes[k], s.buckets[(1 << k - 1) + ((s.halves[half] & 0xFFFFFFFF) >> 1)]
    bucket, label, point = (
        s.buckets[(1 << k) + node["buckets"]],
        s.halves[half] & 1,
        s.nodes[k - 1]["point"],
    )
    start, stop = whole["start"], whole["start"] + whole["size"]
    bucket["start"], bucket["labelling"] = node["rows"], 2 * whole["labelling"] + label
    bucket["size"] = copy_half(s.rows[k - 1], start, stop, point, label, s.rows[k], node["rows"])
    s.tally[0]["work"] += whole["size"] * s.rows.shape[1] // 3
    node["rows"] += bucket["size"]
    node["buckets"] += 1
    node["waiting"] -= 1
    s.halves[half] = s.halves[(1 << k) + node["waiting"]]
    return int(node["buckets"] - 1)


@inlined
def _look(s: State, k: int, number: int, is_deepest: bool) -> None:
    """Counts a bucket's patterns. The deepest node drops candidates; any other passes it on."""
    node, bucket, ones = s.nodes[k], s.buckets[(1 << k) + number], s.ones[k, min(number, FOCUS)]
    start, candidates = bucket["start"], s.candidates[k]
    s.tally[0]["work"] += bucket["size"] * s.rows.shape[1] + node["left"] + OVERHEAD
    size = bucket["size"] = project(s.rows[k], start, start + bucket["size"], s.masks[k], s.seen)
    needed, kept = 1 << len(s.nodes) - k - 1, 0
    if size >= 2 * needed or not is_deepest:
        count_ones(s.rows[k], start, start + size, candidates[: node["left"]], ones, s.lanes)
        if not is_deepest:
            _offer(s, k, number, ones[node["point"]])
            return
        for x in candidates[: node["left"]]:
            if needed <= ones[x] <= size - needed:
                candidates[kept] = x
                kept += 1
            else:
                _unmask(s, k, x)
    if kept < node["left"]:
        _note(s, BUCKET, bucket["labelling"])
    node["left"] = kept


@inlined
def _offer(s: State, k: int, number: int, yes: int) -> None:
    """Lets the child of a node know of the two halves of a bucket."""
    child, no = s.nodes[k + 1], s.buckets[(1 << k) + number]["size"] - yes
    s.halves[(2 << k) + child["waiting"]] = no << 32 | 2 * number
    s.halves[(2 << k) + child["waiting"] + 1] = yes << 32 | 2 * number + 1
    child["waiting"] += 2


@inlined
def _most_constraining(s: State, k: int) -> int:
    """The candidate that leaves the smallest halves."""
    node, best, highest = s.nodes[k], 0, -1.0
    for x in s.candidates[k, : node["left"]]:
        score = 0.0
        for number in range(min(node["buckets"], FOCUS)):
            yes = s.ones[k, number, x] + 0.5
            no = s.buckets[(1 << k) + number]["size"] + 1 - yes
            score += (yes * yes + no * no) / (yes * yes * no * no)
        if score > highest:
            best, highest = x, score
    return int(best)


@inlined
def _descend(s: State, k: int) -> None:
    """Makes the child that chooses a node's point. The node's own buckets keep its labels."""
    node, child, point = s.nodes[k], s.nodes[k + 1], s.nodes[k]["point"]
    child["left"] = child["buckets"] = child["rows"] = child["waiting"] = child["stale"] = 0
    child["widening"] = child["symmetries"] = 0
    child["began"] = child["refreshed"] = s.tally[0]["work"]
    for x in s.candidates[k, : node["left"]]:
        s.candidates[k + 1, child["left"]] = x
        child["left"] += x != point
    for w in range(s.masks.shape[1]):
        s.masks[k + 1, w] = s.masks[k, w]
    s.masks[k + 1, point >> 6] ^= np.uint64(1) << np.uint64(point & 63)
    for number in range(node["buckets"] - 1, -1, -1):
        guess = s.buckets[(1 << k) + number]["size"] // 2
        _offer(s, k, number, s.ones[k, number, point] if number < FOCUS else guess)
    for i in range(node["symmetries"]):
        if s.group[s.fixing[i], point] == point:
            j = child["symmetries"]
            s.fixing[i], s.fixing[j] = s.fixing[j], s.fixing[i]
            child["symmetries"] += 1


@inlined
def _exclude(s: State, k: int) -> None:
    """Drops a node's refuted point and its images. Old buckets may now have fewer patterns."""
    node, kept = s.nodes[k], 0
    _unmask(s, k, node["point"])
    for i in range(node["symmetries"]):
        element = s.fixing[i]
        image = s.group[element, node["point"]]
        if _is_candidate(s, k, image):
            _note(s, MIRROR, element)
            _unmask(s, k, image)
    for x in s.candidates[k, : node["left"]]:
        s.candidates[k, kept] = x
        kept += _is_candidate(s, k, x)
    node["left"], focus, cost = kept, min(node["buckets"], FOCUS), 0
    for number in range(focus):
        cost += s.buckets[(1 << k) + number]["size"] * s.rows.shape[1] + OVERHEAD
    if REFRESH * (s.tally[0]["work"] - node["refreshed"]) > cost:
        node["stale"] = focus


@inlined
def _is_candidate(s: State, k: int, x: int) -> bool:
    return bool(s.masks[k, x >> 6] >> np.uint64(x & 63) & np.uint64(1))


@inlined
def _unmask(s: State, k: int, x: int) -> None:
    s.masks[k, x >> 6] &= ~(np.uint64(1) << np.uint64(x & 63))
    _note(s, DROP, x)


@inlined
def _note(s: State, kind: int, value: int) -> None:
    tally = s.tally[0]
    if tally["events"] < len(s.log):
        s.log[tally["events"]] = 8 * value + kind
    tally["events"] += 1
