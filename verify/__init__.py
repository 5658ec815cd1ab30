"""Exact, replayable values for the learning theory of iterated next-token rules.

`verify/public.py` lists what this package offers. Everything else may change.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from verify.public import *  # noqa: F403
else:

    def __getattr__(name: str) -> object:
        private = name.startswith("_") and name != "__all__"
        if private or find_spec(f"verify.{name}") or name not in [*__dir__(), "__all__"]:
            raise AttributeError(f"module 'verify' has no attribute {name!r}")
        return getattr(import_module("verify.public"), name)

    def __dir__() -> list[str]:
        return import_module("verify.public").__all__
