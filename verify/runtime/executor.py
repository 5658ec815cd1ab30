"""Where jobs run: on this machine's cores, unless a `Cluster` stands in for them."""

import threading
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from dataclasses import dataclass

from verify.runtime.worker import Limits, Pool, stream
from verify.trusted.core.errors import check_allowed

Work = Callable[..., Iterable[object]]
Deliver = Callable[[object], None]


@dataclass(frozen=True)
class Ended:
    """The last thing that a job delivers."""

    error: Exception | None = None


class LocalCores:
    """One core is not shared out: calls from different threads do not wait for each other."""

    def __init__(self, width: int = 1, pool: Pool | None = None) -> None:
        check_allowed("jobs", width, range(1, 257))
        self.width, self._pool = width, pool
        self._free = threading.Semaphore(width) if width > 1 else nullcontext()

    def start(self, work: Work, limits: Limits, deliver: Deliver) -> Callable[[], None]:
        """Delivers the job's items, then `Ended`, from any thread. Returns a way to cancel it."""
        cancelled = threading.Event()

        def run() -> None:
            with self._free:
                if not cancelled.is_set():
                    relay(stream(work, limits, cancelled.is_set, self._pool), deliver)

        threading.Thread(target=run, daemon=True).start()
        return cancelled.set


def relay(items: Iterable[object], deliver: Deliver) -> None:
    try:
        for item in items:
            deliver(item)
    except Exception as error:
        deliver(Ended(error))
    else:
        deliver(Ended())
