"""A class given by a table of what it writes. A certificate holds the table, never any code."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from verify.trusted.core.base import MAX_HYPOTHESES, BaseClass, String
from verify.trusted.core.errors import InputError, TooLarge, brief, integers
from verify.trusted.core.named import data, integer

MAX_ENTRIES = 5 * 10**7
DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"


@dataclass(frozen=True)
class Matrix(BaseClass):
    """Your own class: give a .py file, or a 0/1 matrix as .csv or .npy, in place of a name.

    Hypothesis h is `rows[h]`: its T tokens on each prompt in turn, each as the digit of its
    place in `alphabet`.
    """

    name = "matrix"
    supports = frozenset({"chain-loss"})
    rows: tuple[str, ...] = data()
    inputs: tuple[String, ...] = data()
    alphabet: tuple[int, ...] = data((0, 1))
    T: int = integer(1, 10**6, 1)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not all(isinstance(part, tuple) and part for part in (self.rows, self.inputs)):
            raise InputError("a matrix needs a list of rows and a list of prompts, neither empty")
        check_size(len(self.rows), len(self.inputs), self.T)
        if len(set(integers(self.alphabet, None, "the alphabet"))) != len(self.alphabet):
            raise InputError("the alphabet lists a token twice")
        if len({integers(prompt, None, "a prompt") for prompt in self.inputs}) != len(self.inputs):
            raise InputError("a prompt is listed twice")
        width, digits = len(self.inputs) * self.T, DIGITS[: len(self.alphabet)]
        for number, row in enumerate(self.rows):
            if not isinstance(row, str) or len(row) != width or row.strip(digits):
                raise InputError(f"row {number} must be {width} of the digits {digits}")

    def __str__(self) -> str:
        return f"a class of {len(self.rows):,} hypotheses on {len(self.inputs):,} prompts"

    @property
    def tokens(self) -> tuple[int, ...]:
        return self.alphabet

    def hypotheses(self) -> range:
        return range(len(self.rows))

    def domain(self) -> tuple[String, ...]:
        return self.inputs

    def next_token(self, h: int, string: Sequence[int]) -> int:
        return next(self.generate(h, tuple(string)))

    def generate(self, h: int, prompt: String) -> Iterator[int]:
        if prompt not in self._start:
            raise InputError(f"{self} is tabulated on its own prompts, not on {brief(prompt)}")
        for digit in self.rows[h][self._start[prompt] : self._start[prompt] + self.T]:
            yield self.alphabet[int(digit, 36)]

    def answer_columns(self, hypotheses: Sequence[int], T: int) -> list[int]:
        answers = {d: "01"[self.answer(t)] for d, t in zip(DIGITS, self.alphabet, strict=False)}
        joined = "".join([self.rows[h] for h in reversed(hypotheses)])
        joined, width = joined.translate(str.maketrans(answers)), len(self.rows[0])
        return [int("0" + joined[start + T - 1 :: width], 2) for start in self._start.values()]

    def size_bound(self) -> int:
        return len(self.rows)

    def read_hypothesis(self, data: object) -> int:
        if type(data) is not int or not 0 <= data < len(self.rows):
            raise InputError(f"{brief(data)} is not a hypothesis of {self}")
        return data

    @cached_property
    def _start(self) -> dict[String, int]:
        return {prompt: number * self.T for number, prompt in enumerate(self.inputs)}


def check_size(hypotheses: int, prompts: int, T: int) -> None:
    if hypotheses > MAX_HYPOTHESES or hypotheses * prompts * T > MAX_ENTRIES:
        raise TooLarge(
            f"{hypotheses:,} hypotheses on {prompts:,} prompts at T={T} need "
            f"{hypotheses * prompts * T:,} entries; the limits are {MAX_ENTRIES:,} entries "
            f"and {MAX_HYPOTHESES:,} hypotheses"
        )
