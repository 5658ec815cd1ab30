"""A user's own class: a few lines of Python, or a 0/1 matrix with a row for each hypothesis."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any

from verify.formats.matrix import read_matrix
from verify.formats.python import blaming, load_python
from verify.trusted.classes.matrix import DIGITS, Matrix, check_size
from verify.trusted.core.base import MAX_HYPOTHESES, MAX_PROMPTS, String
from verify.trusted.core.errors import InputError, TooLarge, brief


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
        rows = []
        for h in hypotheses:
            row = []
            for string in prompts:
                for _ in range(T):
                    token = self.next_token(h, string)
                    if token not in digits or type(token) is not int:
                        token = _token(token, f"next_token({brief(h)}, {brief(string)}) gives")
                        if token not in digits and len(digits) == len(DIGITS):
                            raise TooLarge(f"the class writes more than {len(DIGITS)} tokens")
                        digits.setdefault(token, DIGITS[len(digits) % len(DIGITS)])
                    row.append(digits[token])
                    string = (*string, token)
            rows.append("".join(row))
        return Matrix(tuple(rows), tuple(prompts), tuple(digits), T)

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
    items = items() if callable(items) else items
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
