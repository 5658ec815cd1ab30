"""Objects that a name and parameters describe in full, in a certificate or on a command line."""

import dataclasses
from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any, ClassVar, Self, dataclass_transform

from verify.trusted.core.errors import InputError, brief, check_allowed, frozen


def integer(least: int, most: int, default: Any = dataclasses.MISSING) -> Any:
    """Declares a parameter that is an integer from `least` to `most`."""
    return dataclasses.field(default=default, metadata={"allowed": range(least, most + 1)})


def choice(*options: str) -> Any:
    """Declares a parameter that is one of `options`, by default the first."""
    return dataclasses.field(default=options[0], metadata={"allowed": options})


def parsed(parse: Callable[[str], Any], default: Any = dataclasses.MISSING) -> Any:
    """Declares a parameter of any other type, which `parse` reads as one value or a list."""
    return dataclasses.field(default=default, metadata={"parse": parse})


def normalised(read: Callable[[Any], Any], default: Any) -> Any:
    """Declares a parameter with one normal form, which `read` makes of a value or of its text."""
    return dataclasses.field(default=default, metadata={"read": read})


def data(default: Any = dataclasses.MISSING) -> Any:
    """Declares a parameter too bulky to print. Its owner validates it."""
    return dataclasses.field(default=default, repr=False)


def optional(declared: Any) -> Any:
    """Makes a parameter keyword-only. At its default it is then in no name, key or certificate."""
    declared.kw_only = True
    return declared


@dataclass_transform(frozen_default=True)
@dataclasses.dataclass(frozen=True)
class Named:
    """A frozen dataclass whose fields are its parameters, as is each subclass that declares any.

    A direct subclass is a family, such as the base classes. A member lies in the file that the
    family's pattern `files` gives for its `name`, so it is found with no list to edit.
    """

    name: ClassVar[str]
    family: ClassVar[str]
    files: ClassVar[str]
    hidden: ClassVar[bool] = False  # found by its name, and in no list

    def __init_subclass__(cls) -> None:
        if any(isinstance(value, dataclasses.Field) for value in vars(cls).values()):
            dataclasses.dataclass(frozen=True)(cls)

    def __post_init__(self) -> None:
        for field in dataclasses.fields(self):
            read = field.metadata.get("read", frozen)
            object.__setattr__(self, field.name, read(getattr(self, field.name)))
        for field in self._stated():
            if "allowed" in field.metadata:
                check_allowed(field.name, getattr(self, field.name), field.metadata["allowed"])

    def _stated(self) -> list["dataclasses.Field[Any]"]:
        """The parameters, less the optional ones that have their defaults."""
        fields = (f for f in dataclasses.fields(self) if f.compare)
        return [f for f in fields if not f.kw_only or getattr(self, f.name) != f.default]

    @property
    def params(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in self._stated()}

    @property
    def shown_params(self) -> dict[str, Any]:
        return {f.name: getattr(self, f.name) for f in self._stated() if f.repr}

    def __str__(self) -> str:
        listed = ", ".join(f"{key}={value}" for key, value in self.shown_params.items())
        return f"{self.name}({listed})"

    @classmethod
    def parameters(cls) -> list[str]:
        return [field.name for field in dataclasses.fields(cls)]

    @classmethod
    def from_params(cls, params: Mapping[str, Any]) -> Self:
        """An instance, from parameters that are not trusted."""
        for key in params:
            if key not in cls.parameters():
                takes = ", ".join(cls.parameters()) or "none"
                raise InputError(f"{cls.name} has no parameter {brief(key)}; it takes {takes}")
        for field in dataclasses.fields(cls):
            if field.name not in params and field.default is dataclasses.MISSING:
                raise InputError(f"{cls.name} needs the parameter {field.name}")
        return cls(**params)

    @classmethod
    def members(cls, name: object = None) -> dict[str, type[Self]]:
        """The built-in members of this family. Given a name, only its own file is loaded."""
        found = [(c, m.__name__) for m in load(cls.files, name).values() for c in vars(m).values()]
        own = (c for c, home in found if cls in getattr(c, "__mro__", ()) and c.__module__ == home)
        named = {vars(c).get("name"): c for c in own if name or not c.hidden}
        return {key: named[key] for key in sorted(filter(None, named))}

    @classmethod
    def find(cls, name: object) -> type[Self]:
        if not isinstance(name, str) or name not in cls.members(name):
            known = ", ".join(cls.members())
            raise InputError(f"unknown {cls.family} {brief(name)}; choose from {known}")
        return cls.members(name)[name]


def load(pattern: str, name: object = None) -> dict[str, ModuleType]:
    """Imports the file that a pattern such as `cli/{}.py` gives for a name, or all such files."""
    found = _modules(pattern)
    wanted = found if name is None else found.keys() & {str(name).replace("-", "_")}
    return {stem: import_module(found[stem]) for stem in wanted}


@cache
def _modules(pattern: str) -> dict[str, str]:
    root, prefix = Path(__file__).parents[2], Path(pattern.format("")).name.removesuffix(".py")
    paths = (path.relative_to(root.parent) for path in root.glob(pattern.format("[a-z]*")))
    return {p.stem.removeprefix(prefix): ".".join(p.with_suffix("").parts) for p in sorted(paths)}
