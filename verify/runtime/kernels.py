"""Numba's compiler, as decorators that keep the types of functions."""

import os
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import config, njit

Function = TypeVar("Function", bound=Callable[..., Any])


def jit(function: Function) -> Function:
    """For a kernel that allocates. Sums of floats may be reordered, for vector instructions."""
    return _cached(function, fastmath={"reassoc", "contract", "nsz"})


def kernel(function: Function) -> Function:
    """For a kernel that allocates nothing, so that arrays need no reference counts."""
    return _cached(function, _nrt=False)


def inlined(function: Function) -> Function:
    """For a part of a `kernel`, which Python does not call."""
    wrappers = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    compiler = njit(error_model="numpy", _nrt=False, forceinline=True, **wrappers)
    return cast(Function, compiler(function))


def _cached(function: Function, **options: Any) -> Function:
    theirs, config.CACHE_DIR = config.CACHE_DIR, _CACHE
    try:
        return cast(Function, njit(cache=True, error_model="numpy", **options)(function))
    finally:
        config.CACHE_DIR = theirs


def _cache_folder() -> str:
    """Outside the package, and named after all kernels: Numba misses a change in another file."""
    sources = (path.read_bytes() for path in sorted(Path(__file__).parents[1].rglob("*.py")))
    digest = sha256(b"".join(sources)).hexdigest()
    home = os.environ.get("XDG_CACHE_HOME") or Path("~/.cache").expanduser()
    return str(Path(config.CACHE_DIR or home, "iterated-models-verify", digest[:16]))


_CACHE = _cache_folder()
