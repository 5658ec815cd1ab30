"""A conjecture as text. Python's parser reads it into a tree, which is walked and never run."""

import ast
import math
import operator
import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from fractions import Fraction
from functools import partial, reduce
from inspect import signature
from typing import Any

from verify.conjectures.notation import as_python, as_typed
from verify.conjectures.reals import Real, Unknown, exp, floor, least, ln, real
from verify.trusted.core.errors import InputError, brief, check_limit
from verify.trusted.core.sauer import sauer, shatter_limit

MAX_LENGTH = 300  #: characters in a conjecture
# Gives the value of a name at one cell, with the parameters that the text sets in its brackets.
Lookup = Callable[[str, dict[str, Any]], Real]
Number = Callable[[Lookup], Real]
CLASS = "class"  # among those parameters, the key of the class that the text names


FUNCTIONS: dict[str, Callable[..., Real]] = {
    "log2": lambda x: ln(x) / ln(real(2)),
    "log10": lambda x: ln(x) / ln(real(10)),
    "log": lambda x, base: ln(x) / ln(base),
    "ln": ln,
    "exp": exp,
    "sqrt": lambda x: x ** real(Fraction(1, 2)),
    "floor": floor,
    "ceil": lambda x: -floor(-x),
    "abs": lambda x: -least(x, -x),
    "min": lambda *xs: reduce(least, xs),
    "max": lambda *xs: -reduce(least, map(operator.neg, xs)),
    "binom": lambda n, k: real(math.comb(_natural(n, 10**4), _natural(k))),
    "phi": lambda D, N: real(sauer(_natural(D, 200), _natural(N))),
    "s": lambda D, K: real(shatter_limit(_natural(D, 32), _natural(K))),
}
OPERATORS: dict[type[ast.AST], Callable[[Real, Real], Real]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.MatMult: operator.mul,  # a product that was written with no sign
    ast.BitAnd: least,
    ast.BitOr: lambda a, b: -least(-a, -b),
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
    ast.FloorDiv: lambda a, b: floor(a / b),
    ast.Mod: lambda a, b: a - b * floor(a / b),
}
SIGNS: dict[type[ast.AST], set[int]] = {  # of left − right, for which the relation holds
    ast.Lt: {-1},
    ast.LtE: {-1, 0},
    ast.Eq: {0},
    ast.NotEq: {-1, 1},
    ast.GtE: {0, 1},
    ast.Gt: {1},
}


@dataclass
class Truth:
    """The verdict at one cell, and the value of each side that was compared."""

    holds: bool | None = None  # None if the bounds leave it open
    tight: bool = False  # whether some ≤ or ≥ is met with equality
    compared: list[str] = field(default_factory=list)


Statement = Callable[[Lookup, Truth], bool | None]


class Conjecture:
    """A statement about quantities and parameters. Each part of its tree becomes a function.

    `uses` has each pair of a quantity and the class that it names, if any, with the parameters that
    every mention of it sets. `numbers` are the parameters that stand in the text as numbers.
    """

    def __init__(
        self,
        text: str,
        parameters: Collection[str],
        quantities: Collection[str],
        classes: Collection[str] = (),
    ) -> None:
        self.text, self.parameters, self.classes = text, parameters, classes
        self.quantities = {name.replace("-", "_"): name for name in quantities}
        self.uses: dict[tuple[str, str], set[str]] = {}
        self.numbers: set[str] = set()
        check_limit(len(text), MAX_LENGTH, "the conjecture has", "characters")
        self.source = as_python(text, parameters, self.quantities, [*FUNCTIONS, *classes])
        try:
            tree = ast.parse(self.source, mode="eval").body
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            rest = self.source[max(0, (getattr(error, "offset", 0) or len(self.source)) - 1) :]
            place = brief(as_typed(rest))
            raise InputError(f"cannot read the conjecture {brief(text)} at {place}") from None
        self._holds = self._statement(tree)
        if not self.uses:
            raise InputError(f"the conjecture names no quantity; they are {', '.join(quantities)}")

    def truth(self, lookup: Lookup) -> Truth:
        """The verdict at one cell, whose quantities and parameters `lookup` gives."""
        truth = Truth()
        truth.holds = self._holds(lookup, truth)
        return truth

    def _statement(self, node: ast.AST) -> Statement:
        """A comparison, or several joined by and, or and not, as a function of a cell."""
        match node:
            case ast.BoolOp(op, parts):
                return partial(_joined, list(map(self._statement, parts)), isinstance(op, ast.Or))
            case ast.UnaryOp(ast.Not(), part):
                return partial(_negated, self._statement(part))
            case ast.Compare(left, ops, others) if all(type(op) in SIGNS for op in ops):
                for middle in others[:-1]:  # in a ≤ b ∧ c ≤ d, the ∧ could be the word `and`
                    is_min_or_max = isinstance(getattr(middle, "op", None), ast.BitAnd | ast.BitOr)
                    if is_min_or_max and not self._is_bracketed(middle):
                        way_out = "write and, or, min or max"
                        raise self._refusal(middle, f"can be read in two ways: {way_out}")
                links = map(self._comparison, ops, [left, *others], others)
                return partial(_joined, list(links), False)
        raise self._refusal(node, "is not a comparison, such as vc <= d")

    def _comparison(self, op: ast.AST, a: ast.AST, b: ast.AST) -> Statement:
        numbers, texts = (self._number(a), self._number(b)), (self._text(a), self._text(b))
        names = {n.id for side in (a, b) for n in ast.walk(side) if isinstance(n, ast.Name)}
        may_be_tight = isinstance(op, ast.LtE | ast.GtE) and not names.isdisjoint(self.quantities)

        def holds(lookup: Lookup, truth: Truth) -> bool | None:
            try:
                left, right = (number(lookup) for number in numbers)
            except Unknown:
                return None
            sides = zip(texts, (str(left), str(right)), strict=True)
            truth.compared += [f"{text} = {value}" for text, value in sides if text != value]
            signs, allowed = (left - right).signs(), SIGNS[type(op)]
            truth.tight |= may_be_tight and signs == {0}
            return True if signs <= allowed else None if signs & allowed else False

        return holds

    def _number(self, node: ast.AST) -> Number:
        """An arithmetic expression as a function of a cell. Any other syntax is refused."""
        match node:
            case ast.Constant() if re.fullmatch(r"\d+\.?\d*|\.\d+", self._text(node)):
                return lambda _: real(Fraction(self._text(node)))
            case ast.Name(name) if name in self.quantities:
                return self._quantity(name, [], [])
            case ast.Name(name) if name in self.parameters:
                self.numbers.add(name)
                return lambda lookup: lookup(name, {})
            case ast.Name(name) if name in FUNCTIONS:
                raise self._refusal(node, "needs brackets around its argument")
            case ast.Name(name):
                known = ", ".join([*self.parameters, *self.quantities.values()])
                raise InputError(f"unknown name {brief(name)}; the names are {known}")
            case ast.UnaryOp(ast.USub(), operand):
                return self._applied(operator.neg, operand)
            case ast.BinOp(left, ast.MatMult()) if self._is_ambiguous(left):
                raise self._refusal(node, "can be read in two ways: add brackets")
            case ast.BinOp(left, op, right) if type(op) in OPERATORS:
                return self._applied(OPERATORS[type(op)], left, right)
            case ast.Call(ast.Name(name), args, keywords) if name in self.quantities:
                return self._quantity(name, args, keywords)
            case ast.Call(ast.Name("log"), [_], []):
                raise InputError("log needs a base: write log2(x), ln(x) or log(x, base)")
            case ast.Call(ast.Name(name), [_, *_] as args, []) if name in FUNCTIONS:
                form = signature(FUNCTIONS[name]).parameters
                if name not in ("min", "max") and len(args) != len(form):
                    raise self._refusal(node, f"is not of the form {name}({', '.join(form)})")
                return self._applied(FUNCTIONS[name], *args)
        allowed = f"numbers, names, + - * / ^ % and {', '.join(FUNCTIONS)}"
        raise self._refusal(node, f"is not arithmetic; use {allowed}")

    def _applied(self, function: Callable[..., Any], *args: ast.AST) -> Callable[[Lookup], Any]:
        """The function applied to these expressions, to be evaluated at any cell."""
        numbers = list(map(self._number, args))
        return lambda lookup: function(*(number(lookup) for number in numbers))

    def _quantity(self, name: str, args: list[Any], keywords: list[ast.keyword]) -> Number:
        """A quantity, with the class and the parameters that its brackets give."""
        if (of := ", ".join(map(self._text, args))) and of not in self.classes:
            forms = f"name the parameters, as in {name}(T=1), or one of {', '.join(self.classes)}"
            raise InputError(f"{brief(of)} is no class: {forms}")
        if name in self.parameters:
            raise InputError(f"{name} is a quantity and a parameter: rename the class's parameter")
        options = {keyword.arg: self._option(keyword.value) for keyword in keywords if keyword.arg}
        if len(options) < len(keywords):
            raise InputError(f"name each parameter of {name}, and only once")
        use = self.quantities[name], of
        self.uses[use] = self.uses.get(use, set(options)) & set(options)
        return lambda lookup: lookup(
            use[0], {k: v(lookup) for k, v in options.items()} | {CLASS: of}
        )

    def _option(self, node: ast.AST) -> Callable[[Lookup], Any]:
        """The value of a parameter that the text sets: a word, some integers, or a fraction."""
        match node:
            case ast.Name(word) if word not in {*self.parameters, *self.quantities}:
                return lambda _: word
            case ast.Set(parts) | ast.Tuple(parts):
                return self._applied(lambda *xs: tuple(_natural(x, 2**62) for x in xs), *parts)
        return self._applied(_rational, node)

    def _is_ambiguous(self, factor: ast.expr) -> bool:
        """Whether the next factor, written with no sign, may belong to a divisor or an exponent."""
        ends_in_exponent = re.search(r"\^-?[\w.]+$", self._text(factor)) is not None
        divides = isinstance(getattr(factor, "op", None), ast.Div | ast.FloorDiv | ast.Mod)
        return (divides or ends_in_exponent) and not self._is_bracketed(factor)

    def _is_bracketed(self, node: ast.expr) -> bool:
        return self.source.encode()[node.end_col_offset :].startswith(b")")

    def _text(self, node: ast.AST) -> str:
        return as_typed(ast.get_source_segment(self.source, node) or "")

    def _refusal(self, node: ast.AST, cause: str) -> InputError:
        return InputError(f"{brief(self._text(node))} {cause}")


def _joined(parts: list[Statement], decisive: bool, lookup: Lookup, truth: Truth) -> bool | None:
    """The `or` of the parts if `decisive` is True, or else their `and`. None stands for unknown.

    As in Python, the parts after a decisive one are not evaluated.
    """
    result: bool | None = not decisive
    for part in parts:
        if (holds := part(lookup, truth)) is decisive:
            return decisive
        result = None if holds is None else result
    return result


def _negated(part: Statement, lookup: Lookup, truth: Truth) -> bool | None:
    holds = part(lookup, Truth(compared=truth.compared))
    return None if holds is None else not holds


def _rational(x: Real) -> int | Fraction:
    if x.rational is None:
        raise Unknown
    return int(x.rational) if x.rational.denominator == 1 else x.rational


def _natural(x: Real, most: int = 2**64) -> int:
    if not isinstance(n := _rational(x), int) or not 0 <= n <= most:
        raise InputError(f"{x} is not an integer from 0 to {most:,}")
    return n
