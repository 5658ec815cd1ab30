"""Millions of new tuples would keep Python's cycle collector busy for half of the time."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

RARELY = 10**7  # new objects between collections


@contextmanager
def rarely_collected() -> Iterator[None]:
    usual = gc.get_threshold()
    gc.set_threshold(RARELY)
    try:
        yield
    finally:
        if usual[0] != RARELY:  # or else an outer block, or another thread, restores it
            gc.set_threshold(*usual)
