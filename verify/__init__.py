"""Exact, replayable values for the learning theory of iterated next-token rules.

`verify/public.py` lists what this package offers, and is loaded on first use.
"""

from importlib import import_module, util
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from verify.public import *  # noqa: F403
else:

    def __dir__() -> list[str]:
        return [name for name in vars(import_module("verify.public")) if name[0] != "_"]

    def __getattr__(name: str) -> object:
        if name == "__all__":
            return __dir__()
        if name.startswith("_") or util.find_spec(f"verify.{name}") or name not in __dir__():
            raise AttributeError(f"module 'verify' has no attribute {name!r}")
        return getattr(import_module("verify.public"), name)
