"""What can go wrong outside the checker. Bad input is `verify.trusted.core.errors`."""


class Inexact(ValueError):
    """The exact value was asked of an interval."""


class Contradiction(RuntimeError):
    """Two results that cannot both be true. Nothing that depends on them is reported."""


class Stopped(Exception):
    """A job that ended early. This is never a "no"."""


class Died(Stopped):
    """A job whose process was killed from outside, or crashed."""
