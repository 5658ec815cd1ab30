"""An upper bound on a VC dimension: a search tree that rules out every larger set.

To show that no `value` + 1 points are shattered, a node holds some chosen points and proves that
no such set contains them. Its inferences rule out the remaining points until too few are left:

- A number is a labelling of the chosen points. The functions that have it must take every
  labelling of the points still missing. So a point is ruled out if either of its labels leaves
  them too few distinct patterns on the remaining points.
- A list is a point, then the inferences of a child node, which adds it to the chosen ones.
- An object is a product of symmetries that keeps the chosen set. It rules out the image of each
  point that is ruled out.
"""

from dataclasses import dataclass, field
from typing import Any

from verify.trusted.concepts import read_concepts
from verify.trusted.core.errors import integers
from verify.trusted.core.finding import Certificate, Finding, Rejected, listed, natural, require
from verify.trusted.dimensions.check_enumeration import complete_table, transpose


def check(certificate: Certificate) -> Finding:
    concepts, value = read_concepts(certificate), natural(certificate, "value")
    symmetries, tree = listed(certificate, "symmetries"), listed(certificate, "tree")
    rows, assumes = complete_table(concepts, certificate)
    functions = set(rows)
    if len(functions).bit_length() > value + 1:  # or else they are too few to shatter more
        permutations = dict(enumerate(_permutations(functions, symmetries)))
        everything = {int(row[::-1], 2) for row in functions}
        root = _Node(None, (), set(range(len(rows[0]))), value + 1, {0: everything})
        root.replay(tree, permutations)
    return Finding(f"{concepts} has VC dimension at most {value}", upper=value, assumes=assumes)


def _permutations(functions: set[str], symmetries: list[Any]) -> list[tuple[int, ...]]:
    """Checks that each symmetry, which may negate all labels, maps the class to itself."""
    yes = transpose(functions)
    no = [column.translate(str.maketrans("01", "10")) for column in yes]
    permutations = []
    for number, symmetry in enumerate(symmetries):
        images = integers(listed(symmetry, "points"), len(yes), f"symmetry {number}")
        require(sorted(images) == list(range(len(yes))), f"symmetry {number} is no permutation")
        source = no if symmetry.get("negates") is True else yes
        moved = set(transpose(source[image] for image in images))
        require(moved == functions, f"symmetry {number} does not map the class to itself")
        permutations.append(images)
    return permutations


@dataclass
class _Node:
    """The goal that no `missing` of the remaining points are shattered with the chosen ones."""

    parent: "_Node | None"
    chosen: tuple[int, ...]
    remaining: set[int]
    missing: int
    buckets: dict[int, set[int]] = field(default_factory=dict)

    def replay(self, inferences: list[Any], permutations: dict[int, tuple[int, ...]]) -> None:
        """Applies the inferences, and raises Rejected unless too few points then remain."""
        if not self.missing:
            raise Rejected(f"the tree chooses {list(self.chosen)} and does not refute them")
        for inference in inferences:
            if len(self.remaining) < self.missing:
                return
            if type(inference) is int and 0 <= inference < 1 << len(self.chosen):
                self.count(inference)
            elif isinstance(inference, list) and inference and type(point := inference[0]) is int:
                if point in self.remaining:
                    others = self.remaining - {point}
                    child = _Node(self, (*self.chosen, point), others, self.missing - 1)
                    child.replay(inference[1:], permutations)
                    self.remaining.remove(point)  # not before: the child's buckets split on it
            elif isinstance(inference, dict):
                self.mirror(listed(inference, "product"), permutations)
            else:
                raise Rejected(f"node {list(self.chosen)} has an inference of no known kind")
        if len(self.remaining) >= self.missing:
            raise Rejected(f"node {list(self.chosen)} leaves {len(self.remaining)} points")

    def bucket(self, labelling: int) -> set[int]:
        """The functions with a labelling, whose lowest bit labels the last chosen point."""
        if self.parent and labelling not in self.buckets:
            bit, mask = 1 << self.chosen[-1], sum(1 << x for x in self.remaining)
            wanted, above = bit * (labelling & 1), self.parent.bucket(labelling >> 1)
            self.buckets[labelling] = {row & mask for row in above if row & bit == wanted}
        return self.buckets[labelling]

    def count(self, labelling: int) -> None:
        """Rules out each point that, with either label, leaves this labelling too few patterns."""
        mask, needed = sum(1 << x for x in self.remaining), 1 << self.missing - 1
        patterns = self.buckets[labelling] = {row & mask for row in self.bucket(labelling)}
        self.remaining = {
            x
            for x in self.remaining
            if needed <= sum(map((1 << x).__and__, patterns)) >> x <= len(patterns) - needed
        }

    def mirror(self, product: list[Any], permutations: dict[int, tuple[int, ...]]) -> None:
        """Rules out the images of ruled-out points under a product of symmetries."""
        place = f"an inference of node {list(self.chosen)}"
        chosen, remaining = set(self.chosen), self.remaining
        for number in integers(product, None, place):
            require(number in permutations, f"{place} uses a symmetry that is not listed")
            chosen = {permutations[number][x] for x in chosen}
            remaining = {permutations[number][x] for x in remaining}
        require(chosen == set(self.chosen), f"{place} moves the chosen points")
        self.remaining = self.remaining & remaining
