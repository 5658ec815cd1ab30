"""What a claim is: its checks, its grids, how it is found, and how pytest runs it."""

from importlib import import_module

__all__ = ["Checks", "Plot", "answer", "at_least", "at_most", "claim", "equal", "grid", "measured"]
__all__ += ["open_question", "refutation", "replayed", "searched", "value", "worked"]


def __getattr__(name: str) -> object:
    """The names that a claim is written with can be taken from here, as from `verify`."""
    if name not in __all__:
        raise AttributeError(f"module 'verify.claims' has no attribute {name!r}")
    return getattr(import_module("verify"), name)
