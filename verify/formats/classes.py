"""A user's own class: a few lines of Python, or a 0/1 matrix with a row for each hypothesis."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from inspect import signature
from itertools import islice
from pathlib import Path
from random import Random
from typing import Any

from verify.formats.matrix import read_matrix
from verify.formats.python import blaming, load_python
from verify.trusted.classes.matrix import DIGITS, Matrix, check_size
from verify.trusted.core.base import MAX_HYPOTHESES, MAX_PROMPTS, String
from verify.trusted.core.errors import InputError, TooLarge, brief

MAX_COPIED = 1024  # tokens; copying a longer string at each step would take quadratic time
SPOT_CHAINS, SPOT_SECONDS = 1000, 0.2  # for running chains again


class _View(Sequence[int]):
    """A tuple in all but type: the present tokens of a list that only grows."""

    def __init__(self, tokens: list[int]) -> None:
        self._tokens, self._places = tokens, range(len(tokens))

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(places := self._places[index], int):
            return self._tokens[places]
        return tuple(map(self._tokens.__getitem__, places))

    def __iter__(self) -> Iterator[int]:
        return islice(self._tokens, len(self))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, tuple | _View) and len(self) == len(other) and self[:] == other[:]

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __add__(self, other: String) -> String:
        return (*self, *other)

    def __radd__(self, other: String) -> String:
        return (*other, *self)

    def __repr__(self) -> str:
        return repr(tuple(self))


@dataclass(frozen=True)
class OwnClass:
    """A class from its hypotheses, its prompts and its rule `next_token(h, string)`.

    Tokens are integers, and a last token of 1 is the answer yes.
    """

    hypotheses: Iterable[Any]
    prompts: Iterable[Iterable[int]]
    next_token: Callable[[Any, String], int]

    def at(self, T: int) -> Matrix:
        """The table of all that the class writes in T steps."""
        hypotheses, prompts = self._listed
        check_size(len(hypotheses), len(prompts), T)
        digits: dict[int, str] = {}

        def spelled(h: Any, prompt: String) -> str:
            chain = self._chain(h, prompt, T)
            for token in dict.fromkeys(chain):
                if token not in digits and len(digits) == len(DIGITS):
                    raise TooLarge(f"the class writes more than {len(DIGITS)} tokens")
                digits.setdefault(token, DIGITS[len(digits) % len(DIGITS)])
            return "".join(map(digits.__getitem__, chain))

        rows = ["".join([spelled(h, prompt) for prompt in prompts]) for h in hypotheses]
        random, end = Random(0), time.monotonic() + SPOT_SECONDS
        for _ in range(min(SPOT_CHAINS, 16 * len(rows) * len(prompts))):
            i, j = random.randrange(len(rows)), random.randrange(len(prompts))
            if spelled(hypotheses[i], prompts[j]) != rows[i][j * T : (j + 1) * T]:
                again = f"run again on {brief(prompts[j])}, {brief(hypotheses[i])} writes otherwise"
                raise InputError(f"next_token is not a function of its arguments: {again}")
            if time.monotonic() > end:
                break
        return Matrix(tuple(rows), tuple(prompts), tuple(digits), T)

    def _chain(self, h: Any, prompt: String, T: int) -> list[int]:
        tokens = list(prompt)
        for _ in range(T):
            string: Any = tuple(tokens) if len(tokens) <= MAX_COPIED else _View(tokens)
            if type(token := self.next_token(h, string)) is not int:
                token = _token(token, f"next_token({brief(h)}, {brief(string)}) gives")
            tokens.append(token)
        return tokens[len(prompt) :]

    @cached_property
    def _listed(self) -> tuple[list[Any], list[String]]:
        hypotheses = _list(self.hypotheses, "hypotheses", MAX_HYPOTHESES)
        prompts = (
            tuple(_token(t, f"the prompt {brief(p)} holds") for t in _list(p, "a prompt", 10**6, 0))
            for p in _list(self.prompts, "prompts", MAX_PROMPTS)
        )
        return hypotheses, list(dict.fromkeys(prompts))


def read_class(path: Path) -> Callable[[int], Matrix]:
    """The class in a file, for any number of steps."""
    if path.suffix.lower() != ".py":
        matrix = read_matrix(path)

        def at_one_step(T: int) -> Matrix:
            if T != 1:
                raise InputError(
                    f"{path}: a matrix has no rule to iterate, so T must be 1, not {T}"
                )
            return matrix

        return at_one_step
    defined = vars(load_python(path))
    for name in ("hypotheses", "prompts", "next_token"):
        if name not in defined:
            raise InputError(f"{path}: a class defines hypotheses, prompts, next_token: no {name}")
    own = OwnClass(defined["hypotheses"], defined["prompts"], defined["next_token"])

    def at(T: int) -> Matrix:
        with blaming(path):
            try:
                return own.at(T)
            except (InputError, TypeError) as error:
                if isinstance(error, TypeError) and "next_token" not in str(error):
                    raise
                raise InputError(f"{path}: {error}") from None

    return at


def _list(items: Any, what: str, most: int, least: int = 1) -> list[Any]:
    if callable(items):
        for name, parameter in signature(items).parameters.items():
            if parameter.default is parameter.empty and "*" not in str(parameter):
                raise InputError(f"{what} takes the parameter {name}, which has no value")
        items = items()
    if not isinstance(items, Iterable):
        raise InputError(f"{what} must be a list or another iterable, not {brief(items)}")
    listed = list(islice(items, most + 1))
    if len(listed) > most:
        raise TooLarge(f"there are more than {most:,} {what}, the limit")
    if len(listed) < least:
        raise InputError(f"there are no {what}")
    return listed


def _token(value: Any, where: str) -> int:
    """Booleans, numpy's numbers, whole floats and the digits of a prompt such as "01" all count."""
    with suppress(TypeError, ValueError, OverflowError):
        if isinstance(value, str) or int(value) == value:
            return int(value)
    raise InputError(f"{where} {brief(value)}, but a token is an integer")
