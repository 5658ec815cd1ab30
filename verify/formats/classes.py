"""A user's own class: a few lines of Python, or a 0/1 matrix with a row for each hypothesis."""

import logging
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial, total_ordering
from inspect import Parameter, isclass, isroutine, signature
from itertools import chain, islice, product
from pathlib import Path
from random import Random
from typing import Any

from verify.formats.matrix import read_matrix
from verify.formats.python import blaming, load_python
from verify.formats.sheet import long_integers
from verify.formats.tokens import truth
from verify.trusted.classes.matrix import DIGITS, Matrix, check_size
from verify.trusted.core.base import MAX_HYPOTHESES, MAX_PROMPTS, String
from verify.trusted.core.errors import InputError, TooLarge, brief, check_allowed

MAX_COPIED = 1024  # tokens; copying a longer string at each step would take quadratic time
SPOT_CHAINS, SPOT_SECONDS = 1000, 0.2  # for running chains again
MAX_NAME = 200
REQUIRED = Parameter.empty
_ROLES = {"answer": "function of a token", "stop": "token"}
LONG_RUN = 128  # steps from one window, to see whether a rule reads beyond its window

Params = tuple[tuple[str, Any], ...]


@total_ordering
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

    def __lt__(self, other: String) -> bool:
        return tuple(self) < tuple(other)

    def __mul__(self, times: int) -> String:
        return tuple(self) * times

    __rmul__ = __mul__

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __add__(self, other: String) -> String:
        return (*self, *other)

    def __radd__(self, other: String) -> String:
        return (*other, *self)

    def __repr__(self) -> str:
        return repr(tuple(self))


@dataclass(frozen=True)
class _Values:
    """An argument gets the value that was `chosen`, or else its own default, or else the usual."""

    chosen: dict[str, Any]
    usual: dict[str, Any]

    def of(self, function: Any, first: int = 0) -> dict[str, Any]:
        own = dict(_arguments(function)[first:])
        values = self.usual | {k: v for k, v in own.items() if v is not REQUIRED} | self.chosen
        return {name: values[name] for name in own if name in self.usual}


@dataclass(frozen=True)
class OwnClass:
    """A class from its hypotheses, its prompts and its rule `next_token(h, string)`.

    Tokens are integers. `answer(token)` says whether a last token means yes; by default 1 does. A
    chain ends at the token `stop`, and the one before that gives its answer. If `hypotheses` or
    `prompts` is a function, its arguments are the parameters of a family. `next_token`, `answer`
    and `stop` may name them too.
    """

    hypotheses: Iterable[Any] | Callable[..., Iterable[Any]]
    prompts: Iterable[Iterable[int]] | Callable[..., Iterable[Iterable[int]]]
    next_token: Callable[..., int]
    answer: Callable[..., object] | None = None
    stop: int | Callable[..., int] | None = None
    _lists: dict[Any, list[Any]] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    def parameters(self) -> dict[str, Any]:
        """Each with its first default, or with `REQUIRED`."""
        found: dict[str, Any] = {}
        for name, default in (*_arguments(self.hypotheses), *_arguments(self.prompts)):
            if name != "T" and found.get(name, REQUIRED) is REQUIRED:
                found[name] = default
        return found

    def options(self) -> dict[str, bool]:
        """Whether each parameter has a default."""
        return {name: default is not REQUIRED for name, default in self.parameters().items()}

    @long_integers()
    def at(self, T: int, given: Params = (), feature: str = "") -> Matrix:
        """The table of all that the class writes in T steps, or of more if a feature needs that."""
        defaults = self.parameters()
        chosen = {name: _meant(name, value, defaults.get(name)) for name, value in given}
        for name, value in (defaults | chosen).items():
            if value is REQUIRED:
                raise InputError(f"the class needs a value for its parameter {name}")
        plain = {k: v for k, v in defaults.items() if isinstance(v, int | float | str)} | chosen
        at = tuple((k, _shown(plain[k])) for k in defaults if k in plain)
        params = _Values(chosen, defaults | {"T": T})
        hypotheses, prompts = self._listed("hypotheses", params), self._listed("prompts", params)
        stop = _bound(self.stop, params)() if callable(self.stop) else self.stop
        rule = _Rule(
            _bound(self.next_token, params, 2), None if stop is None else _token(stop, "stop is")
        )
        layout: dict[str, Any] = {}
        if feature == "length":
            lengths = range(1, params.of(self.prompts).get("n", 0))
            each = (replace(params, chosen=chosen | {"n": n}) for n in lengths)
            shorter = (x for values in each for x in self._listed("prompts", values))
            prompts = list(dict.fromkeys([*shorter, *prompts]))
            layout = {"n": max(map(len, prompts))}
        rows = rule.rows(hypotheses, prompts, T)
        if feature == "window":
            prompts = rule.windows(hypotheses, prompts)
            layout = {"reads": prompts, "d": len(prompts[0])}
            rows = rule.rows(hypotheses, prompts, 1)
        elif feature in ("next-token", "any-string", "one-rule"):
            known = 0
            while known < len(rule.digits):  # on further strings, it may write further tokens
                known, layout = len(rule.digits), {"reads": rule.continued(prompts, T)}
                rows = rule.rows(hypotheses, layout["reads"], 1)
        if self.answer:
            answer = _bound(self.answer, params, 1)
            layout["yes"] = [t for t in rule.digits if t != rule.stop and _is_yes(answer(t), t)]
        elif rule.stop == 1:
            raise InputError("1 is the answer yes, so as the stop token it needs an answer(token)")
        layout |= {"stop": rule.stop, "at": at, "names": tuple(map(_name, hypotheses))}
        return Matrix(tuple(rows), tuple(prompts), tuple(rule.digits), T, **layout)

    def _listed(self, what: str, params: _Values) -> list[Any]:
        """Each list is made once, since an iterator serves once."""
        given = getattr(self, what)
        if (key := (what, repr(params.of(given)))) not in self._lists:
            most = MAX_PROMPTS if what == "prompts" else MAX_HYPOTHESES
            items = _list(_bound(given, params)() if callable(given) else given, what, most)
            self._lists[key] = [*dict.fromkeys(map(_prompt, items))] if what == "prompts" else items
        return self._lists[key]


@dataclass
class _Rule:
    """A user's rule, and a digit for each token that it has written."""

    next_token: Callable[[Any, Any], int]
    stop: int | None
    digits: dict[int, str] = field(default_factory=dict)

    def rows(self, hypotheses: list[Any], prompts: list[String], T: int) -> list[str]:
        check_size(len(hypotheses), len(prompts), T)
        rows = ["".join([self.spelled(h, prompt, T) for prompt in prompts]) for h in hypotheses]
        random, end = Random(0), time.monotonic() + SPOT_SECONDS
        for _ in range(min(SPOT_CHAINS, 16 * len(rows) * len(prompts))):
            i, j = random.randrange(len(rows)), random.randrange(len(prompts))
            if self.spelled(hypotheses[i], prompts[j], T) != rows[i][j * T : (j + 1) * T]:
                again = f"run again on {brief(prompts[j])}, {brief(hypotheses[i])} writes otherwise"
                raise InputError(f"next_token is not a function of its arguments: {again}")
            if time.monotonic() > end:
                break
        return rows

    def spelled(self, h: Any, prompt: String, T: int) -> str:
        chain, digits = self.chain(h, prompt, T), self.digits
        for token in dict.fromkeys(chain):
            if token not in digits and len(digits) == len(DIGITS):
                raise TooLarge(f"the class writes more than {len(DIGITS)} tokens")
            digits.setdefault(token, DIGITS[len(digits) % len(DIGITS)])
        return "".join(map(digits.__getitem__, chain))

    def chain(self, h: Any, prompt: String, T: int) -> list[int]:
        tokens = list(prompt)
        for step in range(T):
            string: Any = tuple(tokens) if len(tokens) <= MAX_COPIED else _View(tokens)
            if type(token := self.next_token(h, string)) is not int:
                token = _token(token, f"next_token({brief(h)}, {brief(string)}) gives")
            tokens.append(token)
            if token == self.stop:
                tokens += [token] * (T - 1 - step)
                break
        return tokens[len(prompt) :]

    def continued(self, prompts: list[String], T: int) -> list[String]:
        """Each prompt, followed by any fewer than T of the tokens, short of a stop."""
        if any(x[-1:] == (self.stop,) for x in prompts):
            raise InputError("to read further strings, no prompt may end in the stop token")
        strings, level = dict.fromkeys(prompts), prompts
        for _ in range(T - 1):
            level = [(*x, token) for x in level for token in self.digits if token != self.stop]
            strings |= dict.fromkeys(level)
            if len(strings) > MAX_PROMPTS or (level and len(level[-1]) > MAX_COPIED):
                limits = f"{MAX_PROMPTS:,} strings of {MAX_COPIED:,} tokens"
                raise TooLarge(f"{T} steps can read more than {limits}, the limit")
        return list(strings)

    def windows(self, hypotheses: list[Any], prompts: list[String]) -> list[String]:
        """In binary order, as long as the longest prompt. Some steps test that they suffice."""
        d, others = max(map(len, prompts)), {*self.digits, *chain.from_iterable(prompts)} - {1}
        if self.stop is not None:
            raise InputError("a rule on windows has no stop token")
        if len(others) != 1:
            tokens = brief(sorted(others))
            raise InputError(f"a rule on windows has one token besides 1, and this has {tokens}")
        check_allowed("the window, which is the longest prompt,", d, range(1, 17))
        windows = list(product((*others, 1), repeat=d))
        check_size(len(hypotheses), len(windows), d + 2)
        for h in hypotheses:
            after = {window: self.chain(h, window, 1)[0] for window in windows}
            for window in windows:
                steps = LONG_RUN if window == windows[0] else d + 2
                string = (*window, *self.chain(h, window, steps))
                if any(after.get(string[t : t + d]) != string[t + d] for t in range(steps)):
                    place = f"{brief(h)} does not, on {brief(string)}"
                    raise InputError(f"a rule must read just a window of {d} tokens: {place}")
        return windows


class ClassFile:
    """The class in a file, which is read at the first use."""

    def __init__(self, path: Path) -> None:
        self.path, self.is_code = path, path.suffix.lower() == ".py"

    def options(self) -> dict[str, bool]:
        return self._code.options()

    def at(self, T: int, given: Params = (), feature: str = "") -> Matrix:
        if not self.is_code:
            matrix = self._matrix
            if T != 1:
                cause = f"a matrix has no rule to iterate, so T must be 1, not {T}"
                raise InputError(f"{self.path}: {cause}")
            return matrix
        code = self._code
        with blaming(self.path):
            try:
                return code.at(T, given, feature)
            except InputError as error:
                raise type(error)(f"{self.path}: {error}") from None

    @cached_property
    def _matrix(self) -> Matrix:
        return read_matrix(self.path)

    @cached_property
    def _code(self) -> OwnClass:
        defined, needed = vars(load_python(self.path)), ("hypotheses", "prompts", "next_token")
        for name in needed:
            if name not in defined:
                raise InputError(f"{self.path}: a class defines {', '.join(needed)}: no {name}")
        own = OwnClass(*(defined[name] for name in needed))
        known = _Values({}, own.parameters() | {"T": 1})
        for name in sorted(defined.keys() & {"answer", "stop"}):
            if _can_serve(name, defined[name], known):
                own = replace(own, **{name: defined[name]})
            elif not str(getattr(defined[name], "__module__", "")).startswith("verify."):
                self._warn(f"{name} is ignored, since it is no {_ROLES[name]}")
        for name in needed:
            if dict(_arguments(defined[name])).get("T", REQUIRED) is not REQUIRED:
                self._warn(f"T keeps its default in {name}; without one it is the number of steps")
        return own

    def _warn(self, message: str) -> None:
        logging.getLogger("verify").warning(f"{self.path}: {message}")


def _can_serve(name: str, value: Any, params: _Values) -> bool:
    """A file may use the names `answer` and `stop` for ends of its own."""
    with suppress(InputError):
        if callable(value):
            return callable(_bound(value, params, first=name == "answer"))
        if name == "stop" and not isinstance(value, bool):
            return value is None or isinstance(_token(value, name), int)
    return value is None


def _arguments(function: Any) -> list[tuple[str, Any]]:
    """The named arguments, each with its default. What is no function has none."""
    try:
        found = signature(function).parameters.values()
    except (TypeError, ValueError):
        return []
    named = (p for p in found if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD))
    return [(p.name, p.default) for p in named]


def _bound(function: Any, params: _Values, first: int = 0) -> Callable[..., Any]:
    """A function of its first arguments, given the parameters that it names after those."""
    named = params.of(function, first)
    try:
        signature(function).bind(*[None] * first, **named)
    except TypeError as error:
        shape = ("hypotheses, prompts and stop take", "answer takes a token, then")
        takes = (*shape, "next_token takes h and a string, then")[first]
        raise InputError(f"{takes} only parameters of the class: {error}") from None
    except ValueError:  # a built-in function may have no signature
        pass
    return partial(function, **named) if named else function


def _meant(name: str, value: Any, default: Any) -> Any:
    """The word False is a Boolean, unless the default is a word too. As text it would be true."""
    if not isinstance(value, str) or isinstance(default, str):
        return value
    if isinstance(default, bool) and not truth(value):
        raise InputError(f"{name} must be true or false, not {brief(value)}")
    is_flag = isinstance(default, bool) or value.lower() in ("true", "false")
    return truth(value) == "1" if is_flag else value


def _shown(value: Any) -> int | str:
    return value if type(value) in (int, str) else repr(value)


def _name(h: Any) -> str:
    named = type(h) not in (int, tuple) and (isroutine(h) or isclass(h))
    own = h if isinstance(h, str) else h.__name__ if named else repr(h).replace(", ", ",")
    return str(own[:MAX_NAME])


def _is_yes(value: Any, token: int) -> bool:
    if value not in (0, 1, -1):
        raise InputError(f"answer({token}) gives {brief(value)}, but an answer is True or False")
    return bool(value == 1)


def _prompt(given: Any) -> String:
    tokens = _list(given, "a prompt", 10**6, 0)
    return tuple(
        t if type(t) is int else _token(t, f"the prompt {brief(given)} holds") for t in tokens
    )


def _list(items: Any, what: str, most: int, least: int = 1) -> list[Any]:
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
