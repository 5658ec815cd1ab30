"""Boolean functions as truth tables.

A table is a string of 0 and 1. Entry i is the value on the input that spells i in binary, with the
oldest token as the most significant digit and true = +1.
"""

from collections.abc import Callable
from itertools import product

from verify.trusted.core.base import bitset
from verify.trusted.core.errors import InputError, brief

MAX_INPUTS = 12


def arity(table: object) -> int:
    """The number of inputs of an untrusted table."""
    if isinstance(table, str) and set(table) <= {"0", "1"}:
        for n in range(1, MAX_INPUTS + 1):
            if len(table) == 1 << n:
                return n
    lengths = f"2, 4, 8, … or {1 << MAX_INPUTS}"
    raise InputError(f"a truth table has {lengths} digits 0 and 1, unlike {brief(table)}")


def table_of(function: Callable[[tuple[int, ...]], int], n: int) -> str:
    """The table of a function from n tokens ±1 to ±1."""
    return "".join("01"[function(x) > 0] for x in product((-1, 1), repeat=n))


def parity(n: int) -> str:
    """True when an odd number of inputs are."""
    return table_of(lambda x: x.count(1) % 2, n)


def majority(n: int) -> str:
    """True when more than half of the inputs are."""
    return table_of(sum, n)


def addressing(n: int) -> str:
    """The last a inputs spell, in binary, which of the first 2^a inputs is the answer."""
    a = n.bit_length() - 1
    if a < 1 or n != a + 2**a:
        raise InputError(f"addressing has a + 2^a inputs, such as 3, 6 or 11, not {n}")
    return table_of(lambda x: x[bitset(bit > 0 for bit in x[: -a - 1 : -1])], n)


NAMED = {"parity": parity, "majority": majority, "addressing": addressing}
