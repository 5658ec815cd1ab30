"""The memory of the compiled search: a stack of nodes, each with its buckets and candidates."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from verify.dimensions.exact.buckets import HASH_BITS, Numbers, mask_of
from verify.listing.table import Words

FOCUS = 32  # the buckets of a node that guide its choices

_NODE = np.dtype(
    [
        (name, np.int64)
        for name in (
            "point",  # the candidate that the child has chosen
            "left",  # the number of candidates
            "buckets",  # the number of buckets looked at
            "rows",  # the rows that they take up
            "waiting",  # halves of the parent's buckets that are not looked at yet
            "symmetries",  # the group elements that fix the chosen points
            "began",  # the work done before the node began
            "widening",  # the work that it has spent on new buckets
            "refreshed",  # the work done when it last went over its old buckets
            "stale",  # the old buckets that it has yet to go over
        )
    ]
)
_BUCKET = np.dtype([(name, np.int64) for name in ("start", "size", "labelling")])
_TALLY = np.dtype([(name, np.int64) for name in ("work", "events")])


class State(NamedTuple):
    """The stack of nodes, by depth. Cells and halves of depth k are numbered from 2^k."""

    nodes: NDArray[Any]
    buckets: NDArray[Any]
    halves: Numbers  # 2^32·size + 2·(the bucket that it is half of) + label
    rows: Words
    candidates: Numbers
    masks: Words
    ones: Numbers  # by depth, bucket in focus and point
    group: NDArray[np.int32]
    fixing: Numbers  # group elements, those that fix more of the chosen points first
    seen: Words
    lanes: Words
    tally: NDArray[Any]
    log: Numbers


def initial_state(
    rows: Words, group: NDArray[np.int32], size: int, points: Numbers, events: int
) -> State:
    """The root of a search for `size` of the points. Most of its memory is never touched."""
    (words, height), width = rows.shape, group.shape[1]
    state = State(
        nodes=np.zeros(size, _NODE),
        buckets=np.zeros(1 << size, _BUCKET),
        halves=np.empty(1 << size, np.int64),
        rows=np.empty((size, words, height + 1), np.uint64),
        candidates=np.empty((size, width), np.int64),
        masks=np.zeros((size, words), np.uint64),
        ones=np.empty((size, FOCUS + 1, width), np.int64),
        group=group,
        fixing=np.arange(len(group), dtype=np.int64),
        seen=np.empty(1 << HASH_BITS, np.uint64),
        lanes=np.empty(8 * words, np.uint64),
        tally=np.zeros(1, _TALLY),
        log=np.empty(events, np.int64),
    )
    state.rows[0, :, :height], state.candidates[0, : len(points)] = rows, points
    state.masks[0] = mask_of(points, words)
    root = state.nodes[0]
    root["left"], root["symmetries"], root["buckets"], root["stale"] = len(points), len(group), 1, 1
    state.buckets[1]["size"] = height
    return state
