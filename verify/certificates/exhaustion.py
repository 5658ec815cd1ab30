"""An upper bound on a VC dimension: a search tree that rules out every larger set.

To show that no set of `value` + 1 points is shattered, a node of the tree holds some chosen
points and proves that no such set contains them. It rules out other points one by one, until
too few are left. A point is ruled out by

- a labelling of the chosen points and this one that too few functions have: each labelling
  must leave one function for every labelling of the points still to be chosen;
- a child node, which adds the point to the chosen ones; or
- a symmetry of the class that keeps the chosen set and maps the point to one ruled out before.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from verify.certificates.enumeration import threshold_functions
from verify.certificates.finding import Certificate, Finding, Rejected, listed, natural, require
from verify.errors import InputError
from verify.models.concepts import read_concepts
from verify.models.linear import Weights
from verify.models.named import integers


def check(certificate: Certificate) -> Finding:
    concepts, value = read_concepts(certificate), natural(certificate, "value")
    assumes: tuple[str, ...] = ()
    thresholds: list[Weights] = []
    if core := concepts.base.threshold_core():
        thresholds, assumes = threshold_functions(core, certificate)
    hypotheses = concepts.base.listed_hypotheses(thresholds)
    columns = concepts.columns(hypotheses).values()
    rows = _transpose([format(column, f"0{len(hypotheses)}b") for column in columns])
    check_tree(rows, value, listed(certificate, "symmetries"), listed(certificate, "tree"))
    return Finding(f"{concepts} has VC dimension at most {value}", upper=value, assumes=assumes)


def check_tree(rows: Sequence[str], value: int, symmetries: list[Any], tree: list[Any]) -> None:
    """Replays a tree on a class given as rows of 0 and 1, one row for each function."""
    functions = set(rows)
    yes = _transpose(list(functions))
    no = [column.translate(str.maketrans("01", "10")) for column in yes]
    permutations = []
    for number, symmetry in enumerate(symmetries):
        images = integers(listed(symmetry, "points"), len(yes), f"symmetry {number}")
        require(sorted(images) == list(range(len(yes))), f"symmetry {number} is no permutation")
        source = no if symmetry.get("negates") is True else yes
        moved = set(_transpose([source[image] for image in images]))
        require(moved == functions, f"symmetry {number} does not map the class to itself")
        permutations.append(images)
    having = [(int(zeros, 2), int(ones, 2)) for zeros, ones in zip(no, yes, strict=True)]
    _Replay(having, permutations, value + 1).node(tree, (), set(range(len(yes))))


@dataclass
class _Replay:
    having: list[tuple[int, int]]  # by point and label: the functions that give it that label
    permutations: list[tuple[int, ...]]
    size: int

    def node(self, steps: list[Any], chosen: tuple[int, ...], remaining: set[int]) -> None:
        missing = self.size - len(chosen)
        require(missing > 0, f"the tree chooses {list(chosen)} and does not refute them")
        if len(steps) % 2:
            raise InputError(f"node {list(chosen)} must alternate points and reasons")
        cells: dict[int, int] = {}  # by labelling of the chosen points: the functions with it
        for point, reason in zip(steps[::2], steps[1::2], strict=True):
            if type(point) is not int or point not in remaining:
                raise Rejected(f"node {list(chosen)} rules out a point that is not left")
            remaining.remove(point)
            if type(reason) is int:  # bit 0 labels the point, and bit i + 1 labels chosen[i]
                if reason >> 1 not in cells:
                    cells[reason >> 1] = self.cell(chosen, reason >> 1)
                functions = cells[reason >> 1] & self.having[point][reason & 1]
                if functions.bit_count().bit_length() >= missing:
                    raise Rejected(f"a labelling of {[*chosen, point]} has too many functions")
            elif isinstance(reason, list):
                self.node(reason, (*chosen, point), set(remaining))
            else:
                *kept, image = self.moved(listed(reason, "symmetries"), [*chosen, point])
                require(
                    set(kept) == set(chosen) and image != point and image not in remaining,
                    f"the symmetry at {[*chosen, point]} does not lead to a refuted set",
                )
        require(len(remaining) < missing, f"node {list(chosen)} leaves {len(remaining)} points")

    def cell(self, points: tuple[int, ...], labelling: int) -> int:
        functions = -1
        for i, point in enumerate(points):
            functions &= self.having[point][labelling >> i & 1]
        return functions

    def moved(self, word: list[Any], points: list[int]) -> list[int]:
        for number in integers(word, None, "a product of symmetries"):
            require(0 <= number < len(self.permutations), f"there is no symmetry {number}")
            points = [self.permutations[number][point] for point in points]
        return points


def _transpose(rows: Sequence[str]) -> list[str]:
    return ["".join(column) for column in zip(*rows, strict=True)]
