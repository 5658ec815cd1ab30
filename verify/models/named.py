"""Objects that a name and parameters describe in full, in a certificate or on a command line."""

import dataclasses
import importlib
import pkgutil
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from types import ModuleType
from typing import Any, ClassVar, Self

from verify.errors import InputError, brief


def integer(least: int, most: int, default: Any = dataclasses.MISSING) -> Any:
    """Declares a parameter that is an integer from `least` to `most`."""
    return dataclasses.field(default=default, metadata={"allowed": range(least, most + 1)})


def choice(*options: str) -> Any:
    """Declares a parameter that is one of `options`, by default the first."""
    return dataclasses.field(default=options[0], metadata={"allowed": options})


def parsed(parse: Callable[[str], Any], default: Any = dataclasses.MISSING) -> Any:
    """Declares a parameter of any other type, which `parse` reads as one value or a list."""
    return dataclasses.field(default=default, metadata={"parse": parse})


def data(default: Any = dataclasses.MISSING) -> Any:
    """Declares a parameter too bulky to print. Its owner validates it."""
    return dataclasses.field(default=default, repr=False)


@dataclasses.dataclass(frozen=True)
class Named:
    """A frozen dataclass whose fields are its parameters.

    A direct subclass is a family, such as the base classes. Any member of it that sets `name`,
    in any module of the family's package, is found by `find` with no list to edit.
    """

    name: ClassVar[str]
    family: ClassVar[str]
    listed: ClassVar[bool] = True  # whether `find` finds it

    def __post_init__(self) -> None:
        for field in dataclasses.fields(self):
            value = frozen(getattr(self, field.name))
            object.__setattr__(self, field.name, value)
            if "allowed" in field.metadata:
                check_allowed(field.name, value, field.metadata["allowed"])

    @property
    def params(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in dataclasses.fields(self)}

    @property
    def shown_params(self) -> dict[str, Any]:
        return {f.name: getattr(self, f.name) for f in dataclasses.fields(self) if f.repr}

    def __str__(self) -> str:
        listed = ", ".join(f"{key}={value}" for key, value in self.shown_params.items())
        return f"{self.name}({listed})"

    @classmethod
    def parameters(cls) -> list[str]:
        return [field.name for field in dataclasses.fields(cls)]

    @classmethod
    def from_params(cls, params: Mapping[str, Any]) -> Self:
        for key in params:
            if key not in cls.parameters():
                takes = ", ".join(cls.parameters()) or "none"
                raise InputError(f"{cls.name} has no parameter {brief(key)}; it takes {takes}")
        for field in dataclasses.fields(cls):
            if field.name not in params and field.default is dataclasses.MISSING:
                raise InputError(f"{cls.name} needs the parameter {field.name}")
        return cls(**params)

    @classmethod
    def members(cls) -> dict[str, type[Self]]:
        """The built-in members of this family, by name."""
        package = cls.__module__.rpartition(".")[0]
        modules = {module.__name__ for module in modules_of(package)}
        named = (c for c in _descendants(cls) if "name" in vars(c) and c.listed)
        found = (c for c in named if c.__module__ in modules)
        return {member.name: member for member in sorted(found, key=lambda c: c.name)}

    @classmethod
    def find(cls, name: object) -> type[Self]:
        members = cls.members()
        if not isinstance(name, str) or name not in members:
            known = ", ".join(members)
            raise InputError(f"unknown {cls.family} {brief(name)}; choose from {known}")
        return members[name]


@cache
def modules_of(package: str) -> list[ModuleType]:
    """Imports every module of a package and of its subpackages."""
    found = pkgutil.walk_packages(importlib.import_module(package).__path__, f"{package}.")
    return [importlib.import_module(module.name) for module in found]


def check_allowed(name: str, value: object, allowed: range | tuple[str, ...]) -> None:
    if isinstance(allowed, range):
        if type(value) is not int or value not in allowed:
            span = f"{allowed[0]:,} to {allowed[-1]:,}"
            raise InputError(f"{name} must be an integer from {span}, not {brief(value)}")
    elif value not in allowed:
        raise InputError(f"{name} must be {' or '.join(allowed)}, not {brief(value)}")


def frozen(value: Any) -> Any:
    """JSON data with its lists as tuples, at every depth, and numpy's values as Python's."""
    value = value.tolist() if hasattr(value, "tolist") else value
    return tuple(map(frozen, value)) if isinstance(value, list | tuple) else value


def integers(value: object, length: int | None, what: str) -> tuple[int, ...]:
    """Untrusted data as a tuple of integers. A float or a Boolean is not one."""
    if (
        not isinstance(value, list | tuple)
        or length not in (None, len(value))
        or any(type(item) is not int for item in value)
    ):
        count = "" if length is None else f"{length} "
        raise InputError(f"{what} must be a list of {count}integers, not {brief(value)}")
    return tuple(value)


def _descendants(cls: type[Any]) -> Iterator[type[Any]]:
    for child in cls.__subclasses__():
        yield child
        yield from _descendants(child)
