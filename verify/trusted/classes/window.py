"""Rules that read only their last d tokens. Iterating one is a map on windows of d tokens."""

from verify.trusted.classes.linear import Linear
from verify.trusted.classes.random import Random
from verify.trusted.classes.sparse import Sparse
from verify.trusted.core.base import BaseClass
from verify.trusted.core.errors import InputError

Windowed = Linear | Sparse | Random


def windowed(base: BaseClass) -> Windowed:
    if not isinstance(base, Windowed):
        raise InputError(f"a cycle needs one rule on a fixed window, which {base} does not have")
    return base
