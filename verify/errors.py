"""What can go wrong outside the checker. Bad input is `verify.trusted.core.errors`."""

from collections.abc import Iterator
from contextlib import contextmanager

from verify.trusted.core.finding import Rejected


class Inexact(ValueError):
    """The exact value was asked of an interval."""


class Contradiction(RuntimeError):
    """Two results that cannot both be true. Nothing that depends on them is reported."""


class Stopped(Exception):
    """A job that ended early. This is never a "no"."""


class Died(Stopped):
    """A job whose process was killed from outside, or crashed."""


@contextmanager
def must_hold(subject: str) -> Iterator[None]:
    """Turns a rejection into a contradiction, for a check of the suite's own work."""
    try:
        yield
    except Rejected as rejection:
        raise Contradiction(f"{subject} fails: {rejection}") from None
