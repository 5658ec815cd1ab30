"""Numba's compiler, for kernels that allocate arrays, as a decorator that keeps their types."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """Sums of floats may be reordered, which lets them use vector instructions."""
    compiler = njit(cache=True, error_model="numpy", fastmath={"reassoc", "contract", "nsz"})
    return cast(Function, compiler(function))
