"""The parameters of a family, as the arguments of a user's functions."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from inspect import Parameter, signature
from typing import Any

from verify.formats.tokens import truth
from verify.trusted.core.errors import InputError, brief

REQUIRED = Parameter.empty


@dataclass(frozen=True)
class Values:
    """An argument gets the value that was `chosen`, or else its own default, or else the usual."""

    chosen: dict[str, Any]
    usual: dict[str, Any]

    def of(self, function: Any, first: int = 0) -> dict[str, Any]:
        own = dict(arguments(function)[first:])
        values = self.usual | {k: v for k, v in own.items() if v is not REQUIRED} | self.chosen
        return {name: values[name] for name in own if name in self.usual}


def arguments(function: Any) -> list[tuple[str, Any]]:
    """The named arguments, each with its default. What is no function has none."""
    try:
        found = signature(function).parameters.values()
    except (TypeError, ValueError):
        return []
    named = (p for p in found if p.kind not in (p.VAR_POSITIONAL, p.VAR_KEYWORD))
    return [(p.name, p.default) for p in named]


def bound(function: Any, params: Values, first: int = 0) -> Callable[..., Any]:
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


def meant(name: str, value: Any, default: Any) -> Any:
    """The word False is a Boolean, unless the default is a word too. As text it would be true."""
    if not isinstance(value, str) or isinstance(default, str):
        return value
    if isinstance(default, bool) and not truth(value):
        raise InputError(f"{name} must be true or false, not {brief(value)}")
    is_flag = isinstance(default, bool) or value.lower() in ("true", "false")
    return truth(value) == "1" if is_flag else value
