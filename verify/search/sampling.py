"""Large shattered sets of a linear class, found with no list of the class.

A tabu search swaps the prompts of a set one larger than the record, so as to leave the fewest
labellings missing. Random walks over small integer weights find the labellings, and in passing
they score every swap.
"""

from collections.abc import Iterator, Sequence
from itertools import count

import numpy as np

from verify.certificates.finding import Certificate, certificate
from verify.errors import InputError, TooLarge
from verify.models.concepts import EndToEnd, read_concepts
from verify.models.linear import Linear
from verify.search.archive import LARGEST, WIDTH, Archive, P, random_moves
from verify.search.batch import BATCH, Bytes, Indices, Runner
from verify.steps import Progress, Step

MAX_D = 14
MAX_SIZE = 20  # of a shattered set: its certificate holds 2^size weight vectors


def sample_vc(
    concepts: EndToEnd, seed: int = 0, start: Sequence[Certificate] = ()
) -> Iterator[Step]:
    """Certificates for ever larger shattered sets, from the largest in `start` that lifts.

    It ends only at MAX_SIZE prompts, or when the class has no other set to try.
    """
    base = concepts.base
    if type(base) is not Linear:
        raise InputError(f"sampling is for the class linear, not for {base}")
    if base.d > MAX_D:
        raise TooLarge(f"sampling runs 2^{base.d} prompts at once; the limit is d = {MAX_D}")
    rng = np.random.default_rng(seed)
    points, hypotheses = _lift(base, concepts.T, start, rng)
    yield certificate("shattering", **concepts.describe(), points=points, hypotheses=hypotheses)
    if len(points) >= MAX_SIZE:
        return
    runner = Runner(base, concepts.T)
    search = _Search(runner, [runner.number[tuple(x)] for x in points], _packed(hypotheses), rng)
    while len(search.chosen) < min(MAX_SIZE, len(runner.prompts)):
        if not (yield from search.grow()):
            return
        yield certificate(
            "shattering",
            **concepts.describe(),
            points=[list(runner.prompts[x]) for x in search.chosen],
            hypotheses=search.witnesses(),
        )


def _lift(
    base: Linear, T: int, start: Sequence[Certificate], rng: np.random.Generator
) -> tuple[list[list[int]], list[list[int]]]:
    """The largest known set, with weight 0 at the new lags and any tokens there."""
    known = [(0, [[]], [[-1], [1]])]  # the bias alone shatters one prompt
    for found in start:
        source = read_concepts(found)
        if type(source) is EndToEnd and source.T == T and type(source.base) is Linear:
            d = source.base.d
            full = all(len(x) == d for x in found["points"])
            if d <= base.d and (full or base.prompts == "short"):
                known.append((d, found["points"], found["hypotheses"]))
    _, points, hypotheses = max(known, key=lambda entry: (len(entry[1]), entry[0]))
    shortest = base.prompt_lengths[0]
    return (
        [[*rng.choice(base.tokens, max(0, shortest - len(x))).tolist(), *x] for x in points],
        [[*w, *[0] * (base.d + 1 - len(w))] for w in hypotheses],
    )


def _packed(hypotheses: list[list[int]]) -> Bytes:
    """Weights as bytes. Larger ones are scaled down, and the walk finds what that loses."""
    packed = np.zeros((len(hypotheses), WIDTH), np.int8)
    for row, w in zip(packed, hypotheses, strict=True):
        largest = max(LARGEST, *map(abs, w))
        row[: len(w)] = w if largest == LARGEST else [v * LARGEST // largest for v in w]
    return packed


class _Search:
    def __init__(
        self, runner: Runner, chosen: list[int], weights: Bytes, rng: np.random.Generator
    ) -> None:
        self.runner, self.rng = runner, rng
        self.d = len(runner.prompts[-1])
        self.moves = random_moves(self.d, rng)
        self.visit(chosen, [], weights)

    def visit(self, chosen: list[int], promising: list[int], weights: Bytes) -> None:
        """Moves to a set, and walks from all its labellings, watching some other prompts."""
        anywhere = self.rng.permutation(len(self.runner.prompts))[: P["watched"]].tolist()
        watched = list(dict.fromkeys(chosen + promising[: P["watched"] // 2] + anywhere))[
            : P["watched"]
        ]
        self.chosen, self.others = chosen, watched[len(chosen) :]
        self.steps = max(P["steps"] << len(chosen), 8 * BATCH)
        self.archive = Archive(self.runner, chosen, self.others)
        self.archive.add(weights)
        self.archive.walk(self.archive.met(), self.steps, self.moves, self.rng)

    def move(self, kept: list[int], added: int, scores: Indices) -> None:
        promising = [self.others[j] for j in scores.argsort(kind="stable")]
        self.visit([*kept, self.others[added]], promising, self.archive.worth_keeping())

    def complete(self, fewest: int) -> int:
        """Walks from the near misses for as long as that pays. Returns the number still missing."""
        missing = len(self.archive.missing())
        while missing:
            self.archive.walk(
                self.archive.near_misses(), int(self.steps * P["focus"]), self.moves, self.rng
            )
            before, missing = missing, len(self.archive.missing())
            if missing > min(P["gain"] * before, P["far"] * fewest + 10):
                break
        return missing

    def grow(self):
        """Adds a prompt, and swaps until the set is shattered. False if no swap exists."""
        scores = self.archive.missing_after()
        self.move(self.chosen, int(scores.argmin()), scores)
        size = len(self.chosen)
        fewest = 1 << size
        frozen_until = np.zeros(len(self.runner.prompts), int)
        for swap in count():
            missing = self.complete(fewest)
            fewest = min(fewest, missing)
            if not missing or not self.others:
                break
            yield Progress(f"{size} prompts: all but {fewest:,} labellings found")
            table = np.array([self.archive.missing_after(i) for i in range(size)])
            tabu = (frozen_until[self.chosen] > swap)[:, None] | (frozen_until[self.others] > swap)
            costs = table + self.rng.random(table.shape) + (tabu & (table > 0)) * 2**size
            i, j = divmod(int(costs.argmin()), len(self.others))
            frozen_until[self.chosen[i]] = swap + 2 + self.rng.integers(3 * P["tabu"])
            frozen_until[self.others[j]] = swap + 2 + self.rng.integers(P["tabu"])
            self.move(self.chosen[:i] + self.chosen[i + 1 :], j, table.min(axis=0))
        return not missing

    def witnesses(self) -> list[list[int]]:
        """Weights for each labelling, sorted so that they compress well."""
        weights = self.archive.smallest()[:, : self.d + 1]
        listed: list[list[int]] = weights[np.lexsort(weights.T[::-1])].tolist()
        return listed
