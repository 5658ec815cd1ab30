"""The loss class of several thinkers, as a class of its own at T = 1."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import combinations_with_replacement, product
from math import comb
from typing import Any

from verify.trusted.concepts import ChainLoss, read_concepts
from verify.trusted.core.errors import check_limit, items
from verify.trusted.core.named import data, integer
from verify.trusted.iteration import MAX_HYPOTHESES, BaseClass, Hypothesis, String, bitsets

Team = tuple[Hypothesis, ...]


class Thinkers(BaseClass):
    """The loss class that `thinkers-vc` makes of another class.

    A hypothesis is `count` members of the class `of`, whose parameters and T are `given` as pairs.
    A prompt here is one of theirs followed by T tokens, and yes means that none writes those.
    """

    name = "thinkers"
    hidden = True
    supports = frozenset()
    of: str = data()
    given: tuple[tuple[str, Any], ...] = data()
    count: int = integer(1, 64)

    @cached_property
    def loss(self) -> ChainLoss:
        concepts = read_concepts({"class": self.of, "params": dict(self.given)})
        return ChainLoss(concepts.base, concepts.T)

    def next_token(self, h: Team, string: Sequence[int]) -> int:
        return int(all(self.loss.label(member, tuple(string)) for member in h))

    def domain(self) -> list[String]:
        self.check_domain_size()
        chains = list(product(self.loss.base.tokens, repeat=self.loss.T))
        return [prompt + chain for prompt in self.loss.base.domain() for chain in chains]

    def domain_size(self) -> int:
        return int(self.loss.base.domain_size() * len(self.loss.base.tokens) ** self.loss.T)

    def threshold_core(self) -> Any:
        return self.loss.base.threshold_core()

    def hypotheses(self) -> Iterable[Team]:
        return self.hypotheses_from(())

    def hypotheses_from(self, thresholds: Sequence[tuple[int, ...]]) -> Iterable[Team]:
        base, prompts = self.loss.base, self.loss.base.domain()
        listed = base.listed_hypotheses(thresholds)
        distinct = {tuple(base.chain(h, x, self.loss.T) for x in prompts): h for h in listed}
        teams = comb(len(distinct) + self.count - 1, self.count)
        check_limit(teams, MAX_HYPOTHESES, f"{self} has", "hypotheses")
        return combinations_with_replacement(map(distinct.get, sorted(distinct)), self.count)

    def answer_columns(self, hypotheses: Sequence[Team], T: int) -> list[int]:
        if T != 1:
            return super().answer_columns(hypotheses, T)
        base, everyone = self.loss.base, (1 << len(hypotheses)) - 1
        columns = dict.fromkeys(self.domain(), everyone)
        for h, teams in bitsets(hypotheses, len(hypotheses)).items():
            for x in base.domain():
                columns[x + base.chain(h, x, self.loss.T)] &= ~teams
        return list(columns.values())

    def read_hypothesis(self, data: object) -> Team:
        team = items(data, self.count, f"a hypothesis of {self}")
        return tuple(map(self.loss.base.read_hypothesis, team))

    def __str__(self) -> str:
        return f"{self.loss} with {self.count} thinker{'s' * (self.count > 1)}"
