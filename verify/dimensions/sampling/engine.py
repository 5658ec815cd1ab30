"""Large shattered sets of a linear class, found with no list of the class.

The set grows by one prompt at a time. A size that the first few swaps do not reach is split into
parts. Each goes on from the same set under its own seed, and the first to succeed ends the others.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

import numpy as np

from verify.dimensions.sampling import MAX_D, MAX_SIZE
from verify.dimensions.sampling.archive import packed
from verify.dimensions.sampling.retracing import recipe_of, recovered
from verify.dimensions.sampling.tabu import TabuSearch
from verify.enumeration.batch import Bytes, Runner
from verify.runtime.updates import Progress, Split, Updates
from verify.trusted.classes.linear import Linear, as_linear
from verify.trusted.concepts import EndToEnd, read_concepts
from verify.trusted.core.errors import InputError, TooLarge
from verify.trusted.core.finding import Certificate, certificate

FIRST_SETS = 8  # that are tried for a size before the search is split
PARTS = 256  # of a split. If all of them fail, there is another
DESCENTS = 4  # of the tabu search, in one part

Lists = list[list[int]]


def sample_vc(
    concepts: EndToEnd, seed: int = 0, start: Sequence[Certificate] = (), most: int = MAX_SIZE
) -> Updates:
    """Certificates for ever larger shattered sets, from the largest in `start` that lifts.

    It ends only at `most` prompts, or when the class has no other set to try.
    """
    if not (base := as_linear(concepts.base)):
        raise InputError(f"sampling is for the class linear, not for {concepts.base}")
    if base.d > MAX_D:
        raise TooLarge(f"sampling runs 2^{base.d} prompts at once; the limit is d = {MAX_D}")
    points, hypotheses = _lift(base, concepts.T, start, np.random.default_rng(seed))
    yield certificate("shattering", **concepts.describe(), points=points, hypotheses=hypotheses)
    if len(points) < (most := min(most, base.domain_size())):
        yield from _Start(base, concepts.T, seed, most, points, packed(hypotheses)).grow()


@dataclass(frozen=True)
class _Start:
    """A set of prompts that searches start from, with weights for the labellings met on it."""

    base: Linear
    T: int
    seed: int
    most: int  # the size at which the search ends
    points: Lists
    weights: Bytes
    first_part: int = 1  # the number of the next part, which goes into its seed

    def grow(self) -> Updates:
        """Adds prompts to a shattered set, until a size is hard enough for a split."""
        search = self._search(0)
        for size in range(len(self.points) + 1, self.most + 1):
            for missing in islice(search.descend(size), FIRST_SETS):
                yield Progress(f"{size} prompts: all but {missing:,} labellings found")
            if missing:
                if search.archive.others:
                    weights = search.archive.smallest()
                    yield replace(self, points=search.points, weights=weights).split()
                return
            yield self._witness(search)

    def split(self) -> Split:
        """Parts that each swap the prompts of this set, which is not shattered."""
        numbers = range(self.first_part, self.first_part + PARTS)
        name = f"swap {self.points}, seed {self.seed}, from part {self.first_part}"
        return Split(name, [partial(self._part, n) for n in numbers], self._finish, bool)

    def _part(self, number: int) -> Certificate | None:
        """A recipe for a shattered set of this size, if a few descents find one."""
        search = self._search(number)
        for _ in range(DESCENTS):
            if min(search.descend(len(self.points))) == 0:
                return recipe_of(self._witness(search))
            search.forget_a_third()
        return None

    def _finish(self, results: Mapping[int, Certificate | None]) -> Updates:
        """Goes on from the set that a part has found, or else tries further seeds."""
        if recipe := next(filter(None, results.values()), None):
            witness = recovered(recipe)
            found = replace(self, points=witness["points"], weights=packed(witness["hypotheses"]))
            yield self._witness(found._search(0))
            yield from found.grow()
        else:
            yield replace(self, first_part=self.first_part + PARTS).split()

    def _search(self, part: int) -> TabuSearch:
        runner = Runner(self.base, self.T)
        chosen = [runner.number[tuple(x)] for x in self.points]
        rng = np.random.default_rng([self.seed, len(chosen), part])
        return TabuSearch(runner, chosen, self.weights, rng)

    def _witness(self, search: TabuSearch) -> Certificate:
        about = EndToEnd(self.base, self.T).describe()
        hypotheses = search.small_weights()[:, : self.base.d + 1].tolist()
        return certificate("shattering", **about, points=search.points, hypotheses=hypotheses)


def _lift(
    base: Linear, T: int, start: Sequence[Certificate], rng: np.random.Generator
) -> tuple[Lists, Lists]:
    """The largest known set, with weight 0 at the new lags and any tokens there."""
    bias = {"hypotheses": [[-1], [1]]}  # the bias alone shatters one prompt
    known: list[tuple[int, Lists, Certificate]] = [(0, [[]], bias)]
    for found in start:
        source = read_concepts(found)
        if type(source) is EndToEnd and source.T == T and (linear := as_linear(source.base)):
            d = linear.d
            full = all(len(x) == d for x in found["points"])
            if d <= base.d and (full or base.prompts == "short"):
                known.append((d, found["points"], found))
    _, points, best = max(known, key=lambda entry: (len(entry[1]), entry[0]))
    hypotheses = (recovered(best) if "hints" in best else best)["hypotheses"]
    shortest = base.prompt_lengths[0]
    return (
        [[*rng.choice(base.tokens, max(0, shortest - len(x))).tolist(), *x] for x in points],
        [[*w, *[0] * (base.d + 1 - len(w))] for w in hypotheses],
    )
