"""An unknown member of a class, as variables of a formula."""

from collections.abc import Callable
from functools import cache
from typing import Protocol

from verify.trusted.classes.linear import Linear, Weights, integer_multiple
from verify.trusted.classes.sparse import Sparse
from verify.trusted.core.base import Hypothesis, String
from verify.trusted.core.concepts import ChainLoss, Concepts, EndToEnd
from verify.trusted.core.errors import TooLarge
from verify.trusted.core.formula import Formula, Model


class Member(Protocol):
    def says(self, point: String, label: bool) -> int:
        """A literal that can be true only if the member gives the point this label.

        For any member of the class, all the literals that are true of it can be true at once.
        """

    def decode(self, model: Model) -> Hypothesis: ...


def has_weights(concepts: Concepts) -> bool:
    return type(concepts.base) in (Linear, Sparse) and not isinstance(concepts, ChainLoss)


def members_of(concepts: Concepts) -> Callable[[Formula], Member]:
    """A function that adds one more unknown member to a formula."""
    if has_weights(concepts):
        return lambda formula: Threshold(formula, concepts)
    return Diagram(concepts).member


def points_of(concepts: Concepts) -> list[String]:
    """All points, except perhaps some that are constant or that repeat another's labels."""
    if not has_weights(concepts):
        return Diagram(concepts).informative
    return list(concepts.base.domain())


class Threshold:
    """Real weights. Scaling them makes every negative sum at most −1, so no strict sign is lost."""

    def __init__(self, formula: Formula, concepts: Concepts) -> None:
        self.formula, self.concepts = formula, concepts
        self.linear = Linear(concepts.base.params["d"])
        self.tag = len(formula.reals)
        self.weights = [formula.real(self.tag, lag) for lag in range(self.linear.d + 1)]
        self.writes = cache(self._writes)
        if isinstance(concepts.base, Sparse):
            used = [formula.var() for _ in self.weights[1:]]
            for weight, is_used in zip(self.weights[1:], used, strict=True):
                formula.implies(-is_used, [(weight, 1)], 0)
                formula.implies(-is_used, [(weight, -1)], 0)
            formula.limit_true(concepts.base.k, used)

    def says(self, point: String, label: bool) -> int:
        steps = self.concepts.T if isinstance(self.concepts, EndToEnd) else 1
        return self._ends_with(point[-self.linear.d :], steps, 1 if label else -1)

    def decode(self, model: Model) -> Weights:
        return integer_multiple([model.value(weight) for weight in self.weights])

    def _writes(self, window: String, token: int) -> int:
        literal = self.formula.var()
        signed = (token * value for value in self.linear.features(window))
        self.formula.implies(literal, zip(self.weights, signed, strict=True), int(token < 0))
        return literal

    def _ends_with(self, start: String, steps: int, last: int) -> int:
        """A goal (window, steps) is met if the first token written leads to a goal that is met."""
        formula, pending = self.formula, []

        def goal(window: String, left: int) -> int:
            if left == 1:
                return self.writes(window, last)
            if (self.tag, window, left, last) not in formula.variables:
                pending.append((window, left))
            return formula.var(self.tag, window, left, last)

        root = goal(start, steps)
        while pending:
            window, left = pending.pop()
            met = goal(window, left)
            formula.clause(-met, self.writes(window, 1), self.writes(window, -1))
            for token in self.linear.tokens:
                following = goal(self.linear.shift(window, token), left - 1)
                formula.clause(-met, -self.writes(window, token), following)
        return root


class Diagram:
    """A finite class as the reduced decision diagram of its table. Node 0 is false, 1 is true."""

    def __init__(self, concepts: Concepts) -> None:
        if concepts.base.threshold_core() is not None:
            raise TooLarge(f"{concepts} has no formula: use the search engine")
        self.concepts, hypotheses = concepts, concepts.base.listed_hypotheses()
        columns = concepts.columns(hypotheses)
        first = {column: point for point, column in reversed(columns.items())}
        varying = [c for c in dict.fromkeys(columns.values()) if 0 < c < (1 << len(hypotheses)) - 1]
        self.informative = [first[column] for column in varying]
        levels = {column: level for level, column in enumerate(varying)}
        self.level = {point: levels[c] for point, c in columns.items() if c in levels}
        spelled = [format(column, f"0{len(hypotheses)}b")[::-1] for column in varying]
        self.rows = {"".join(row): h for h, *row in zip(hypotheses, *spelled, strict=True)}
        self.nodes: dict[tuple[int, int, int], int] = {}  # (level, low, high)
        below = dict.fromkeys(self.rows, 1)  # by prefix of a row: the node for its completions
        for level in reversed(range(len(varying))):
            below = {
                prefix: self._node(level, below.get(prefix + "0", 0), below.get(prefix + "1", 0))
                for prefix in dict.fromkeys(longer[:-1] for longer in below)
            }
        self.root = below[""]

    def _node(self, level: int, low: int, high: int) -> int:
        if low == high:
            return low
        return self.nodes.setdefault((level, low, high), len(self.nodes) + 2)

    def member(self, formula: Formula) -> "Row":
        return Row(formula, self)


class Row:
    """One variable for each label, forced to follow a path of the diagram to true."""

    def __init__(self, formula: Formula, diagram: Diagram) -> None:
        self.diagram, self.true = diagram, formula.var("true")
        self.labels = [formula.var() for _ in diagram.informative]
        reached = [-self.true, self.true, *(formula.var() for _ in diagram.nodes)]
        formula.clause(self.true)
        formula.clause(reached[diagram.root])
        for (level, low, high), node in diagram.nodes.items():
            formula.clause(-reached[node], self.labels[level], reached[low])
            formula.clause(-reached[node], -self.labels[level], reached[high])

    def says(self, point: String, label: bool) -> int:
        if point in self.diagram.level:
            yes = self.labels[self.diagram.level[point]]
        else:
            constant = self.diagram.concepts.label(next(iter(self.diagram.rows.values())), point)
            yes = self.true if constant else -self.true
        return yes if label else -yes

    def decode(self, model: Model) -> Hypothesis:
        return self.diagram.rows["".join("01"[model[label]] for label in self.labels)]
