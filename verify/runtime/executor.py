"""Where jobs run: on this machine's cores, or anywhere else that offers `Executor`."""

import threading
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Protocol

from verify.runtime.worker import Limits, stream
from verify.trusted.core.named import check_allowed

Work = Callable[[], Iterable[object]]


@dataclass(frozen=True)
class Ended:
    """The last thing that a job delivers."""

    error: Exception | None = None


class Executor(Protocol):
    @property
    def width(self) -> int:
        """How many jobs run at once."""

    def start(
        self, work: Work, limits: Limits, deliver: Callable[[object], None]
    ) -> Callable[[], None]:
        """Delivers the job's items, then `Ended`, from any thread. Returns a way to cancel it."""


class LocalCores:
    def __init__(self, width: int = 1) -> None:
        check_allowed("jobs", width, range(1, 257))
        self.width, self._free = width, threading.Semaphore(width)

    def start(
        self, work: Work, limits: Limits, deliver: Callable[[object], None]
    ) -> Callable[[], None]:
        cancelled = threading.Event()

        def run() -> None:
            with self._free:
                relay(work, limits, deliver, cancelled.is_set)

        threading.Thread(target=run, daemon=True).start()
        return cancelled.set


def relay(
    work: Work, limits: Limits, deliver: Callable[[object], None], cancelled: Callable[[], bool]
) -> None:
    """Runs a job in a child process of this one."""
    try:
        for item in () if cancelled() else stream(work, limits, cancelled):
            deliver(item)
    except Exception as error:
        deliver(Ended(error))
    else:
        deliver(Ended())
