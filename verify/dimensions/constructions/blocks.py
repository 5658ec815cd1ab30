"""Programs of two or three steps, in which a chain's turns decide several labels with one weight.

The proof is in docs/theory/lower-bounds.md, whose letters these are.
"""

from dataclasses import dataclass
from itertools import combinations

from verify.dimensions.constructions.family import Code


@dataclass(frozen=True)
class Blocks:
    """Every P-th place holds a number θ, which several prompts read. The rest hold one label."""

    feedback: tuple[int, ...]  # at the lags 1..P − 1
    offsets: tuple[int, ...]  # at the first places
    controls: tuple[tuple[int, ...], ...]  # for each prompt of a block, its marks on the offsets

    @property
    def P(self) -> int:
        return len(self.feedback) + 1

    def answer(self, marks: tuple[int, ...], theta: int) -> bool:
        """The last token for a prompt with these marks, if its block holds θ."""
        chain: list[bool] = []
        for r in range(self.P):
            offset = sum(w for place, w in enumerate(self.offsets) if place - r in marks)
            recalled = sum(w * z for w, z in zip(self.feedback, reversed(chain), strict=False))
            chain.append(theta + offset + recalled >= 0)
        return chain[-1]

    def numbers(self) -> dict[tuple[int, ...], int]:
        """For each set of a block's prompts, the least θ that answers 1 on just those."""
        reach = 1 + sum(map(abs, self.feedback + self.offsets))
        return {
            tuple(i for i, marks in enumerate(self.controls) if self.answer(marks, theta)): theta
            for theta in range(reach, -reach - 1, -1)
        }

    def blocks(self, places: int) -> range:
        """The places that hold a number θ."""
        return range(len(self.offsets) + self.P - 1, places, self.P)

    def size(self, places: int) -> int:
        """The number of prompts that it shatters."""
        extra = len(self.blocks(places)) * (len(self.controls) - 1)
        return max(0, places - len(self.offsets)) + extra

    def work(self, places: int, steps: int) -> int:
        return self.size(places) * ((4 << 2 * len(self.controls)) + 20 * steps)

    def code(self, places: int) -> Code:
        """The program's weights and prompts for so many places."""
        P, theta, U = self.P, self.numbers(), len(self.offsets) + 2 * self.P
        feedback = {lag: U * w for lag, w in enumerate(self.feedback, 1)}
        code = Code(1, feedback, {place: U * w + 1 for place, w in enumerate(self.offsets)})
        for place in range(len(self.offsets), places):
            if place not in self.blocks(places):
                code.add([P - 1], [place + 1 - P], {place: 1})
                continue
            code.fixed[place], first = U * theta[()], len(code.prompts)
            run = range(place + 1 - P, place + 1)
            code.prompts += [(list(range(P)), [*marks, *run]) for marks in self.controls]
            for term in filter(None, theta):  # θ as a polynomial in the labels
                parts = (part for n in range(len(term) + 1) for part in combinations(term, n))
                weight = sum((-1) ** (len(term) - len(part)) * theta[part] for part in parts)
                code.terms[tuple(first + i for i in term)] = {place: U * weight}
        return code

    def __str__(self) -> str:
        return f"blocks of {self.P} steps"


PAIRS = Blocks((-4,), (-1, 2, 2), ((0,), (0, 1, 2), (-1, 0, 1)))
TRIPLES = Blocks(
    (-21, -32),
    (-8, 5, 21, 29, 8, 39, 2, 12, 27, 13, 24, 41, 22, 31, 47),
    ((0,), (3,), (6,), (9,), (12,)),
)
