"""From the names and ranges that a user gives to the cells that are computed."""

import dataclasses
import re
import signal
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from functools import cache
from itertools import product
from math import prod
from pathlib import Path
from typing import Any

from verify.formats.classes import OwnClass, read_class
from verify.runtime.quantity import OfClass, Quantity
from verify.runtime.settings import current
from verify.trusted.core.base import BaseClass
from verify.trusted.core.concepts import STEPS, EndToEnd
from verify.trusted.core.errors import InputError, TooLarge, brief
from verify.trusted.core.named import Named, check_allowed, frozen

MAX_CELLS = 10**5
LEAST_SECONDS = 5  # for a user's code, however short the time limit is
Params = dict[str, Any]
ClassSource = str | Path | BaseClass | OwnClass


def grid(**values: Any) -> list[Params]:
    """Every combination of the values. The last name varies fastest. Grids join with `+`."""
    axes = [v if isinstance(v, tuple | range) else [v] for v in map(frozen, values.values())]
    if (size := prod(map(len, axes))) > MAX_CELLS:
        raise TooLarge(f"the grid has {size:,} cells; the limit is {MAX_CELLS:,}")
    return [dict(zip(values, cell, strict=True)) for cell in product(*axes)]


def options_of(kind: type[Named]) -> dict[str, "dataclasses.Field[Any]"]:
    """The parameters that can be given on a command line."""
    return {field.name: field for field in dataclasses.fields(kind) if field.metadata}


class Classes:
    """A built-in class or a user's own, at any value of its parameters and of T."""

    def __init__(self, source: ClassSource) -> None:
        self.name = str(source) if isinstance(source, str | Path | BaseClass) else "your class"
        self.options: dict[str, Any] = {"T": None}
        self._own: Callable[[int], BaseClass] | None = None
        if isinstance(source, OwnClass):
            self._own = cache(source.at)
        elif isinstance(source, BaseClass):
            self._own = lambda T: source
        elif isinstance(source, Path) or re.search("[./]", self.name):
            with _time_limit() if self.name.lower().endswith(".py") else nullcontext():
                self._own = cache(read_class(Path(self.name)))
        elif self.name == "matrix":
            raise InputError("for a matrix, give its .csv or .npy file in place of the class")
        elif not isinstance(source, str):
            raise InputError(f"a class is a name, a file or an OwnClass, not {brief(source)}")
        else:
            self._kind = BaseClass.find(source)
            self.options = options_of(self._kind) | self.options

    def end_to_end(self, params: Params) -> EndToEnd:
        check_allowed("T", T := frozen(params.get("T", 1)), STEPS)
        if self._own:
            with _time_limit():
                return EndToEnd(self._own(T), T)
        own = {k: v for k, v in (params | {"T": T}).items() if k in self._kind.parameters()}
        return EndToEnd(self._kind.from_params(own), T)


@contextmanager
def _time_limit() -> Iterator[None]:
    """Users' code runs in this process, so that it runs only once. An alarm ends it."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return

    def ring(*_: object) -> None:
        raise TooLarge("reached the time limit while the class was tabulated; see --timeout")

    before = signal.signal(signal.SIGALRM, ring)
    signal.setitimer(signal.ITIMER_REAL, min(max(LEAST_SECONDS, current().timeout), 10**8))
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)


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


def read_grid(values: Mapping[str, Any], options: Mapping[str, Any]) -> list[Params]:
    """The grid of the values, in the order of the options. Text is read as on a command line."""
    for name in values:
        if name not in options:
            takes = ", ".join(map(flag, options)) or "none"
            raise InputError(f"there is no option {flag(name)} here; the parameters are {takes}")
    given = {name: values[name] for name in options if name in values}
    return grid(**{name: _read(name, value, options[name]) for name, value in given.items()})


def flag(name: str) -> str:
    return f"-{name}" if len(name) == 1 else f"--{name.replace('_', '-')}"


def _read(name: str, value: Any, option: Any) -> Any:
    if not isinstance(value, str):
        return value
    metadata: Mapping[str, Any] = option.metadata if option else {"allowed": STEPS}
    if "parse" in metadata:
        parsed = metadata["parse"](value)
        return parsed if isinstance(parsed, list) else [parsed]
    words = [word.strip() for word in value.replace("−", "-").split(",")]
    if not isinstance(metadata["allowed"], range):
        return list(dict.fromkeys(words))
    return list(dict.fromkeys(n for word in words for n in _span(name, word, metadata["allowed"])))


def _span(name: str, word: str, allowed: range) -> Iterable[int]:
    match = re.fullmatch(r"([+-]?\d{1,30})(?:\s*\.\.\s*([+-]?\d{1,30}))?", word)
    if not match:
        raise InputError(f"{flag(name)}: {brief(word)} is not an integer or a range such as 2..5")
    first, last = int(match[1]), int(match[2] or match[1])
    if first > last:
        raise InputError(f"{flag(name)}: the range {word} is empty; write {last}..{first}")
    check_allowed(name, first, allowed)
    check_allowed(name, last, allowed)
    if last - first >= MAX_CELLS:
        raise TooLarge(f"{flag(name)}: {last - first + 1:,} values; the limit is {MAX_CELLS:,}")
    return range(first, last + 1)
