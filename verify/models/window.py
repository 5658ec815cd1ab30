"""Rules that read only their last d tokens. Iterating one is a map on windows of d tokens."""

from verify.errors import InputError
from verify.models.base import BaseClass
from verify.models.linear import Linear
from verify.models.random import Random
from verify.models.sparse import Sparse

Windowed = Linear | Sparse | Random


def windowed(base: BaseClass) -> Windowed:
    if not isinstance(base, Windowed):
        raise InputError(f"a cycle needs one rule on a fixed window, which {base} does not have")
    return base
