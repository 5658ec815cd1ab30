"""Decides whether some threshold gives a labelling, by branching on the tokens of each chain.

Each case fixes the signs of the weights that meet generated tokens at the last step. A generated
token is then *helpful* if it moves the last sum towards the label. The last sum must have the
label's sign when all open tokens are helpful, and that is a linear constraint. A node solves its
constraints for the weights of least norm, takes the chain that these get most wrong, and branches
on its first open token.

The arithmetic is in floats. Weights that are found are rounded and run exactly; a "no" proves
nothing.
"""

from typing import NamedTuple

import numpy as np

from verify.dimensions.sampling import MAX_SIZE
from verify.dimensions.sampling.least_norm import (
    INFEASIBLE,
    POINT,
    Floats,
    assign,
    copy_state,
    dot,
    solve,
)
from verify.enumeration.batch import LARGEST, WIDTH, Bytes, Indices, Runner
from verify.trusted.compiled.kernels import inlined, kernel

MAX_NODES = 2000  # for one case of one labelling
MARGIN = 0.4  # that the sums of open tokens need, so that the weights can be rounded
SCALES = np.array([1, 1.5, 2, 2.5, 3, 4, 6, 12])  # of the weights, before they are rounded


class _Tree(NamedTuple):
    """The memory of the search for one labelling. Windows are numbered, and tokens are 0 or 1."""

    features: Floats  # by window
    after: Indices  # by window and token: the next window
    windows: Indices  # by chain and step, as far as its tokens are fixed
    fixed: Indices  # by chain: how many of its tokens are fixed
    labels: Indices  # by chain
    rows: Floats  # the constraints, in the order in which the path added them
    states: Floats  # by depth: the state of the least-norm solver
    path: Indices  # by depth: the chain, the branches tried, the rows, and the active rows
    scratch: Floats


class Decider:
    """Looks for real weights that give labellings of at most MAX_SIZE prompts."""

    def __init__(self, runner: Runner) -> None:
        n, depths = runner.d + 1, MAX_SIZE * (runner.T - 1) + 2
        self._lags = min(runner.d, runner.T - 1)
        self._tree = _Tree(
            features=runner.features.astype(float),
            after=runner.after,
            windows=np.zeros((MAX_SIZE, runner.T), np.int64),
            fixed=np.zeros(MAX_SIZE, np.int64),
            labels=np.zeros(MAX_SIZE, np.int64),
            rows=np.zeros((n + MAX_SIZE + 2 * depths, n)),
            states=np.zeros((depths, 2 * n + 2, n)),
            path=np.zeros((depths, 4), np.int64),
            scratch=np.zeros((2, n)),
        )

    def weights_for(self, chosen: list[int], labellings: Indices) -> Floats:
        """Weights for each of the labellings that has some. Bit i is the label of `chosen[i]`."""
        self._tree.windows[: len(chosen), 0] = chosen
        tree = self._tree._replace(labels=self._tree.labels[: len(chosen)])
        points = np.empty((len(labellings), self._tree.features.shape[1]))
        return points[: _decide_each(tree, self._lags, labellings, points)]


def rounded(points: Floats) -> Bytes:
    """Several multiples of each point, rounded. The small ones may give other labellings."""
    scales = np.minimum(SCALES[:, None], LARGEST / np.abs(points).max(axis=1, initial=1))
    weights = np.zeros((*scales.shape, WIDTH), np.int8)
    weights[..., : points.shape[1]] = np.rint(scales[..., None] * points)
    return weights.reshape(-1, WIDTH)


@kernel
def _decide_each(tree: _Tree, lags: int, labellings: Indices, points: Floats) -> int:
    """Writes the weights that it finds to the first rows of `points`, and counts them."""
    found = first = 0
    for labelling in labellings:
        for chain in range(len(tree.labels)):
            tree.labels[chain] = labelling >> chain & 1
        for case in range(1 << lags):
            depth = _search(tree, lags, first ^ case)
            if depth >= 0:
                assign(points, found, 1, tree.states[depth], POINT)
                found += 1
                first ^= case  # a case that has succeeded is likely to do so again
                break
    return found


@inlined
def _search(tree: _Tree, lags: int, negative: int) -> int:
    """Searches the case where bit l − 1 of `negative` says whether the weight at lag l is.

    Returns the depth of a state whose point gives the labelling, or −1.
    """
    rows, states, path = tree.rows, tree.states, tree.path
    for row in range(lags):
        rows[row] = 0
        rows[row, row + 1] = -2 if negative >> row & 1 else 2
    for chain in range(len(tree.labels)):
        tree.fixed[chain] = 0
        _bound_last_sum(tree, chain, negative, lags + chain)
    states[0, :2] = 0
    depth, count, active = 0, lags + len(tree.labels), 0
    for _ in range(MAX_NODES):
        active = solve(states[depth], active, rows, count, tree.scratch)
        if active != INFEASIBLE:
            chain = _worst_chain(tree, states[depth])
            if chain < 0:
                return depth
            path[depth] = chain, 0, count, active
            tree.fixed[chain] += 1
        else:
            depth -= 1
            while depth >= 0 and path[depth, 1] == 2:
                tree.fixed[path[depth, 0]] -= 1
                depth -= 1
            if depth < 0:
                break
        chain, tried, count, active = path[depth]
        path[depth, 1] += 1
        step = tree.fixed[chain] - 1
        token = _helpful(tree, chain, step, negative) ^ tried
        window = tree.windows[chain, step]
        tree.windows[chain, step + 1] = tree.after[window, token]
        assign(rows, count, 2 * token - 1, tree.features, window)
        count += 1
        if tried:  # the token is not helpful
            _bound_last_sum(tree, chain, negative, count)
            count += 1
        copy_state(states[depth + 1], states[depth], active)
        depth += 1
    return -1


@inlined
def _helpful(tree: _Tree, chain: int, step: int, negative: int) -> int:
    """The token at this step that moves the chain's last sum towards its label."""
    lag = tree.windows.shape[1] - 1 - step
    return int(tree.labels[chain] ^ negative >> lag - 1 & 1)


@inlined
def _bound_last_sum(tree: _Tree, chain: int, negative: int, row: int) -> None:
    """Writes the constraint that the answer is right if all open tokens are helpful."""
    window = tree.windows[chain, tree.fixed[chain]]
    for step in range(tree.fixed[chain], tree.windows.shape[1] - 1):
        window = tree.after[window, _helpful(tree, chain, step, negative)]
    assign(tree.rows, row, 2 * tree.labels[chain] - 1, tree.features, window)


@inlined
def _worst_chain(tree: _Tree, state: Floats) -> int:
    """The chain of least margin, or −1 if all have MARGIN.

    A chain's margin is the least size of its open sums, negated if its answer is wrong.
    """
    worst, least = -1, MARGIN
    for chain in range(len(tree.labels)):
        window, margin, token = tree.windows[chain, tree.fixed[chain]], np.inf, 0
        for _ in range(tree.fixed[chain], tree.windows.shape[1]):
            total = dot(tree.features, window, state, POINT)
            token, margin = int(total >= 0), min(margin, abs(total))
            window = tree.after[window, token]
        margin = margin if token == tree.labels[chain] else -margin
        if margin < least:
            worst, least = chain, margin
    return worst
