"""A tabu search that swaps the prompts of a set, so as to leave the fewest labellings missing.

Random walks over small integer weights find the labellings, and in passing they score every swap.
For short chains, what the walks miss is decided, and the best swaps are scored again that way.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from verify.dimensions.sampling.archive import Archive, random_moves
from verify.dimensions.sampling.decide import Decider, rounded
from verify.dimensions.sampling.race import Swap, best_swap
from verify.enumeration.batch import BATCH, Bytes, Indices, Runner

MAX_DECIDED_T = 4
WATCHED = 256  # prompts whose answers are recorded at a time
STRIDES = 12  # of the walk, for each labelling of each set
NOMINEES = 60  # swaps that are scored by deciding their labellings
NOISE = 0.3  # on the logarithm of the walk's score of a swap
ROUNDING_LOSS = 10  # so few labellings may be missing only because their weights rounded badly
MAX_SHRINKING = 2**23  # strides in search of smaller weights
PATIENCE = 60  # swaps without progress, after which a descent ends


class TabuSearch:
    """A set of prompts, by number, and the archive of its labellings."""

    def __init__(
        self, runner: Runner, chosen: list[int], weights: Bytes, rng: np.random.Generator
    ) -> None:
        self.runner, self.rng = runner, rng
        self.moves = random_moves(runner.d, rng)
        self.decider = Decider(runner) if runner.T <= MAX_DECIDED_T else None
        self._visit(chosen, weights)

    @property
    def points(self) -> list[list[int]]:
        """The prompts of the set, as tokens."""
        return [list(self.runner.prompts[x]) for x in self.archive.chosen]

    def descend(self, size: int) -> Iterator[int]:
        """Fills the set up to `size` and swaps its prompts. Yields each set's missing labellings.

        It ends at a shattered set, or when swaps have stopped making progress.
        """
        while len(self.archive.chosen) < size:
            self._move([len(self.archive.chosen)], np.zeros(len(self.runner.prompts), bool))
        tabu_for = np.zeros(len(self.runner.prompts), int)
        fewest, stalled = 1 << size, 0
        while stalled < PATIENCE:
            yield (missing := self._walk_to_missing(fewest))
            if not missing or not self.archive.others:
                return
            stalled = 0 if missing < fewest else stalled + 1
            fewest = min(fewest, missing)
            before = set(self.archive.chosen)
            self._move(range(size), tabu_for > 0)
            tabu_for -= 1
            tabu_for[list(before.difference(self.archive.chosen))] = self.rng.integers(1, 7)
            tabu_for[self.archive.chosen[-1]] = self.rng.integers(1, 3)

    def forget_a_third(self) -> None:
        """Drops a random third of the set, so that the next descent starts elsewhere."""
        chosen = self.archive.chosen
        kept = self.rng.permutation(chosen)[: 2 * len(chosen) // 3].tolist()
        self._visit(kept, self.archive.worth_keeping())

    def small_weights(self) -> Bytes:
        """Weights for each labelling met, shrunk and sorted so that they compress well."""
        self.archive.shrink(min(4 * self._strides, MAX_SHRINKING), self.moves, self.rng)
        weights = self.archive.smallest()
        return weights[np.lexsort(weights.T[self.runner.d :: -1])]

    @property
    def _strides(self) -> int:
        return max(STRIDES << len(self.archive.chosen), 8 * BATCH)

    def _visit(self, chosen: list[int], weights: Bytes, promising: Sequence[int] = ()) -> None:
        """Moves to a set, and looks for its labellings while it watches other prompts."""
        anywhere = self.rng.permutation(len(self.runner.prompts))[:WATCHED].tolist()
        watched = list(dict.fromkeys([*chosen, *promising[: WATCHED // 2], *anywhere]))
        self.archive = archive = Archive(self.runner, chosen, watched[len(chosen) : WATCHED])
        archive.add(weights)
        if not self.decider:
            archive.walk(archive.met(), self._strides, self.moves, self.rng)
        else:  # a walk from the rare labellings, once they are found, spares the race decisions
            archive.walk(archive.met(), self._strides // 2, self.moves, self.rng)
            archive.add(rounded(self.decider.weights_for(chosen, archive.missing())))
            rare = archive.rarest_first(len(chosen))
            archive.walk(rare[: 1 + len(rare) // 4], self._strides, self.moves, self.rng)

    def _walk_to_missing(self, fewest: int) -> int:
        """Walks from the near misses while that pays. Returns how many labellings are missing."""
        missing = len(self.archive.missing())
        if self.decider and missing > ROUNDING_LOSS:
            return missing
        while missing:
            self.archive.walk(self.archive.near_misses(), self._strides // 2, self.moves, self.rng)
            before, missing = missing, len(self.archive.missing())
            if missing > min(0.9 * before, 4 * fewest + 10):
                break
        return missing

    def _move(self, places: Sequence[int], tabu: NDArray[np.bool_]) -> None:
        """Gives one of the places to one of the best other prompts. A tabu prompt must wait."""
        archive = self.archive
        scores: Indices = np.array([archive.missing_after(place) for place in places])
        noise = NOISE / 6 if self.decider else NOISE  # a race adds noise of its own
        costs = np.log(scores + 0.5) + self.rng.normal(0, noise, scores.shape)
        stays = np.append(tabu[archive.chosen], False)[places]
        barred = (stays[:, None] | tabu[archive.others]) & (scores > 0)
        ranked = np.lexsort((costs.ravel(), barred.ravel()))
        best = ranked[: np.clip(np.sum(~barred), 1, NOMINEES)]
        nominees = [Swap(places[k // scores.shape[1]], k % scores.shape[1]) for k in best.tolist()]
        place, other = best_swap(archive, self.decider, nominees) if self.decider else nominees[0]
        chosen = [*archive.chosen[:place], *archive.chosen[place + 1 :], archive.others[other]]
        promising = [archive.others[j] for j in scores.min(axis=0).argsort(kind="stable")]
        self._visit(chosen, archive.worth_keeping(), promising)
