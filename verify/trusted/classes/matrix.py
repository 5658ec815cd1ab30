"""A class given by a table of what it writes. A certificate holds the table, never any code."""

from collections.abc import Iterator, Sequence
from dataclasses import field
from functools import cached_property
from typing import Any

from verify.trusted.core.errors import InputError, TooLarge, brief, check_limit, integers
from verify.trusted.core.named import data, integer, optional
from verify.trusted.iteration import MAX_HYPOTHESES, BaseClass, String

MAX_ENTRIES = 5 * 10**7  #: hypotheses × prompts × T of a user's class
MAX_TOKENS = 10**6  #: different tokens of a user's class


class Matrix(BaseClass):
    """Your own class: give a .py file, or a 0/1 matrix as .csv or .npy, in place of a name.

    Hypothesis h is `rows[h]`: its T tokens on each prompt in turn, each as the `digit` of its
    place in `alphabet`. Given `reads`, a row holds the next token after each of those strings
    instead, and with `d` the rule sees only the last d tokens. Given `n`, the prompts are the
    `inputs` of that length. The last tokens in `yes` mean yes. Once `stop` is written it repeats,
    and the token before it gives the answer. `at` is where a family was tabulated.
    """

    name = "matrix"
    supports = frozenset({"chain-loss"})
    strings_are = "the strings that T steps can read"
    rows: tuple[str, ...] = data()
    inputs: tuple[String, ...] = data()
    alphabet: tuple[int, ...] = data((0, 1))
    T: int = integer(1, 10**6, 1)
    yes: tuple[int, ...] = optional(data((1,)))
    stop: int | None = optional(data(None))
    reads: tuple[String, ...] = optional(data(()))
    d: int = optional(data(0))
    n: int = optional(data(0))
    at: tuple[tuple[str, Any], ...] = optional(data(()))
    names: tuple[str, ...] = field(default=(), repr=False, compare=False)  # of the rows, for show

    def __post_init__(self) -> None:
        super().__post_init__()
        if not all(isinstance(part, tuple) and part for part in (self.rows, self.inputs)):
            raise InputError("a matrix needs a list of rows and a list of prompts, neither empty")
        strings, steps = (len(self.reads), 1) if self.reads else (len(self.inputs), self.T)
        check_size(len(self.rows), strings, steps)
        stop = 0 if self.stop is None else self.stop
        integers((*self.yes, self.d, self.n, stop), None, "options")
        if len({integers(string, None, "a string") for string in self.reads}) != len(self.reads):
            raise InputError("a string is listed twice")
        if self.d and not (self.reads == self.inputs and {*map(len, self.reads)} == {self.d}):
            raise InputError("a rule on windows is tabulated on its prompts, of d tokens each")
        if (self.d and self.stop is not None) or len(self.names) not in (0, len(self.rows)):
            raise InputError("a rule on windows has no stop, and names are one for each row")
        features = {"next-token", "any-string", "one-rule"} if self.reads else set()
        features |= {name for name, size in (("window", self.d), ("length", self.n)) if size}
        object.__setattr__(self, "supports", Matrix.supports | features)
        if len(set(integers(self.alphabet, None, "the alphabet"))) != len(self.alphabet):
            raise InputError("the alphabet lists a token twice")
        if len({integers(prompt, None, "a prompt") for prompt in self.inputs}) != len(self.inputs):
            raise InputError("a prompt is listed twice")
        width, digits = strings * steps, set(self._token)
        for number, row in enumerate(self.rows):
            if not isinstance(row, str) or len(row) != width or not digits.issuperset(row):
                raise InputError(f"row {number} must be {width} digits, each that of a token")

    def __str__(self) -> str:
        at = ", ".join(f"{name}={value}" for name, value in self.at)
        points = f"{len(self.domain()):,} {'windows' if self.d else 'prompts'}"
        return f"a class of {len(self.rows):,} hypotheses on {points}{at and f' ({at})'}"

    @property
    def shown_params(self) -> dict[str, Any]:
        return dict(self.at) | {"T": self.T}

    def show(self, h: int) -> str:
        return str(self.names[h]) if self.names else str(h)

    @property
    def tokens(self) -> tuple[int, ...]:
        return self.alphabet

    def hypotheses(self) -> range:
        return range(len(self.rows))

    def domain(self) -> tuple[String, ...]:
        return tuple(x for x in self.inputs if len(x) == self.n) if self.n else self.inputs

    def strings(self) -> tuple[String, ...]:
        return self.reads or self.domain()

    def answer(self, token: int) -> bool:
        return token in self._yes

    def last_of(self, chain: String) -> Any:
        return chain[max(chain.index(self.stop) - 1, 0) if self.stop in chain else -1]

    def next_token(self, h: int, string: Sequence[int]) -> int:
        if not self.reads:
            return next(self.generate(h, tuple(string)))
        if string and string[-1] == self.stop:
            return string[-1]
        if (read := tuple(string[-self.d :])) not in self._place:
            raise InputError(f"{self} is not tabulated on {brief(read)}")
        return self._token[self.rows[h][self._place[read]]]

    def generate(self, h: int, prompt: String) -> Iterator[int]:
        if self.reads:
            yield from super().generate(h, prompt)
        if prompt not in self._place:
            raise InputError(f"{self} is tabulated on its own prompts, not on {brief(prompt)}")
        start = self._place[prompt] * self.T
        yield from map(self._token.__getitem__, self.rows[h][start : start + self.T])

    def answer_columns(self, hypotheses: Sequence[int], T: int) -> list[int]:
        if self.reads or self.stop is not None:
            return super().answer_columns(hypotheses, T)
        answers = {d: "01"[self.answer(t)] for d, t in self._token.items()}
        joined = "".join([self.rows[h] for h in reversed(hypotheses)])
        joined, width = joined.translate(str.maketrans(answers)), len(self.rows[0])
        starts = (self._place[x] * self.T for x in self.domain())
        return [int("0" + joined[start + T - 1 :: width], 2) for start in starts]

    def size_bound(self) -> int:
        return len(self.rows)

    @cached_property
    def _token(self) -> dict[str, int]:
        return {digit(place): token for place, token in enumerate(self.alphabet)}

    @cached_property
    def _yes(self) -> frozenset[int]:
        return frozenset(self.yes)

    @cached_property
    def _place(self) -> dict[String, int]:
        return {string: number for number, string in enumerate(self.reads or self.inputs)}


def digit(place: int) -> str:
    """The character for a place in the alphabet: 0 to 9, a to z, and then from U+E024 on."""
    if place >= MAX_TOKENS:
        raise TooLarge(f"the class has more than {MAX_TOKENS:,} tokens, the limit")
    return "0123456789abcdefghijklmnopqrstuvwxyz"[place] if place < 36 else chr(0xE000 + place)


def check_size(hypotheses: int, prompts: int, T: int) -> None:
    check_limit(hypotheses, MAX_HYPOTHESES, "the class has", "hypotheses")
    subject = f"{hypotheses:,} hypotheses on {prompts:,} prompts at T={T} need"
    check_limit(hypotheses * prompts * T, MAX_ENTRIES, subject, "entries")
