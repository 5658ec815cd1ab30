"""What an engine is: a generator of updates, which may be killed between any two of them.

An engine yields a certificate wherever it can. The checker replays it, and the bound is what the
checker finds. It yields `Bounds` for what nobody replays, with the evidence `search`.
"""

import resource
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from verify.runtime.bounds import Bounds


@dataclass(frozen=True)
class Progress:
    """What an engine is doing, and its estimate of the seconds left, if it has one."""

    doing: str
    seconds_left: float | None = None


class Provisional(Bounds):
    """Bounds whose witness comes next. They stand if the run is stopped, and do not end it."""


def _peak_gigabytes() -> float:
    """The most memory that this process has held. macOS counts bytes, and Linux kilobytes."""
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (1e9 if sys.platform == "darwin" else 1e6)


@dataclass(frozen=True)
class Split:
    """An engine's last update: independent parts, and the engine that goes on from their results.

    Parts run on any core or machine, and each result is stored as JSON as soon as it is known.
    `finish` gets the results by part number: all of them, unless one was `decisive`. It checks
    that they cover the problem. Within one cell, splits of the same `name` have the same parts.
    """

    name: str  # empty if the results are not to be stored
    parts: Sequence[Callable[[], Any]]
    finish: Callable[[Mapping[int, Any]], "Updates"]
    decisive: Callable[[Any], object]
    gigabytes: float = field(default_factory=_peak_gigabytes)  # a part needs what its engine did


Update: TypeAlias = dict[str, Any] | Bounds | Progress | Split
Updates: TypeAlias = Iterator[Update]
Engine: TypeAlias = Callable[[], Updates]
