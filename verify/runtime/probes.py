"""From the names and ranges that a user gives to the cells that are computed."""

import logging
import re
from collections.abc import Callable, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any

from verify.errors import Stopped
from verify.formats.classes import OwnClass, read_class
from verify.formats.examples import read_examples
from verify.garbage import rarely_collected
from verify.runtime.grid import Params, options_of, read_grid
from verify.runtime.quantity import OfClass, Quantity
from verify.runtime.run import forked
from verify.trusted.core.base import BaseClass
from verify.trusted.core.concepts import ANY_STEPS, STEPS, EndToEnd
from verify.trusted.core.errors import InputError, TooLarge, brief, check_allowed, frozen
from verify.trusted.fitting.sample import Sample

LEAST_SECONDS = 5  # for a user's code, however short the time limit is
ClassSource = str | Path | BaseClass | OwnClass


class Classes:
    """A built-in class or a user's own, at any value of its parameters and of T."""

    def __init__(self, source: ClassSource) -> None:
        self.name = str(source) if isinstance(source, str | Path | BaseClass) else "your class"
        self.options: dict[str, Any] = {"T": None}
        self._own: Callable[[int], BaseClass] | None = None
        self._steps = STEPS  # a user's class is tabulated step by step
        if isinstance(source, OwnClass):
            self._own = _tabulating(self.name, source.at, LEAST_SECONDS)
        elif isinstance(source, BaseClass):
            self._own, self._steps = lambda T: source, ANY_STEPS
        elif isinstance(source, Path) or re.search("[./]", self.name):
            seconds = LEAST_SECONDS if self.name.lower().endswith(".py") else 1
            read = cache(partial(read_class, Path(self.name)))  # once, in the fork
            self._own = _tabulating(self.name, lambda T: read()(T), seconds)
        elif self.name == "matrix":
            raise InputError("for a matrix, give its .csv or .npy file in place of the class")
        elif not isinstance(source, str):
            raise InputError(f"a class is a name, a file or an OwnClass, not {brief(source)}")
        else:
            self._kind, self._steps = BaseClass.find(source), ANY_STEPS
            self.options = options_of(self._kind) | self.options

    def end_to_end(self, params: Params) -> EndToEnd:
        check_allowed("T", T := frozen(params.get("T", 1)), self._steps)
        if self._own:
            return EndToEnd(self._own(T), T)
        own = {k: v for k, v in (params | {"T": T}).items() if k in self._kind.parameters()}
        return EndToEnd(self._kind.from_params(own), T)

    @rarely_collected()
    def read_examples(self, path: str, params: Params) -> tuple[Sample, list[int]]:
        """The examples in a user's file, and the line of each."""
        if self._own:
            if Path(self.name).suffix.lower() not in ("", ".py"):
                params = {"T": 1} | params  # a matrix has no other
            self._own(params.get("T", 1))  # code has a limit of its own
        return forked(partial(read_examples, path, self._own or self._kind, params))()


def _tabulating(
    name: str, at: Callable[[int], BaseClass], seconds: int
) -> Callable[[int], BaseClass]:
    in_fork = forked(at, seconds)

    @cache
    def tabulated(T: int) -> BaseClass:
        try:
            base = in_fork(T)
        except Stopped as reason:
            cause = f"{reason} while the class was tabulated; see --timeout and --memory"
            raise TooLarge(f"{name}: {cause}") from None
        if not any(map(base.answer, base.tokens)):
            tokens = f"its tokens at T={T} are {', '.join(map(str, base.tokens))}"
            logging.getLogger("verify").warning(f"{name} never writes 1, the answer yes: {tokens}")
        return base

    return tabulated


class Probe:
    """One quantity of one class."""

    def __init__(self, quantity: str, classes: Classes | None) -> None:
        self.kind, self.classes = Quantity.find(quantity), classes
        if issubclass(self.kind, OfClass) != (classes is not None):
            needs = f"needs a class: {', '.join(BaseClass.members())}, or a file"
            raise InputError(f"{quantity} {'takes no class' if classes else needs}")
        self.options = (classes.options if classes else {}) | options_of(self.kind)

    def cell(self, params: Params) -> Quantity:
        own = {key: value for key, value in params.items() if key in self.kind.parameters()}
        if self.classes:
            own["concepts"] = self.classes.end_to_end(params)
        return self.kind.from_params(own)

    def cells(self, values: Mapping[str, Any]) -> list[Quantity]:
        return [self.cell(params) for params in read_grid(values, self.options)]
