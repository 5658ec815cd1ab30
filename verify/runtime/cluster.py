"""Runs jobs on Dask distributed. Each task drives a child process, as a local thread does."""

import logging
import math
import time
from collections.abc import Iterator
from contextlib import suppress

import cloudpickle

from verify.errors import Died, Stopped
from verify.runtime.bounds import Bounds
from verify.runtime.updates import Progress
from verify.runtime.worker import Cancelled, Limits, Work, relay, stream
from verify.trusted.core.errors import InputError

CONNECT_SECONDS = 10
WORKER_SECONDS = 600  # how long a batch queue may take to start the first worker


class Cluster:
    """A job's items arrive when it ends, and its bounds and progress also while it runs."""

    def __init__(self, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise InputError("--scheduler needs Dask: install the extra [cluster]") from None
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        try:
            self.client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            raise InputError(f"no Dask scheduler answers at {address}: {error}") from None
        self.address, self._empty_since = address, math.inf
        try:
            while not self._has_workers(f"no worker has joined {address}", WORKER_SECONDS):
                time.sleep(0.2)
        except Stopped as reason:
            raise InputError(str(reason)) from None

    @property
    def width(self) -> int:
        return self._threads() or 1

    def _threads(self) -> int | None:
        """The number of the workers' threads, or None if the scheduler does not answer."""
        try:
            return sum(self.client.nthreads().values()) if self.client.status == "running" else None
        except Exception:
            return None

    def _has_workers(self, lack: str, patience: float) -> bool:
        """Whether a worker is there. Logs a lack once, and raises Stopped past `patience`."""
        if (threads := self._threads()) is None:
            raise Stopped(f"the Dask scheduler at {self.address} was lost")
        if threads:
            self._empty_since = math.inf
        elif self._empty_since == math.inf:
            self._empty_since = time.monotonic()
            logging.getLogger("verify").info(f"{lack}; waiting up to {patience:.0f} s for one")
        elif time.monotonic() > self._empty_since + patience:
            raise Stopped(f"{lack}, after a wait of {patience:.0f} s")
        return bool(threads)

    def stream(self, work: Work, limits: Limits, cancelled: Cancelled) -> Iterator[object]:
        """The job's items, from a worker. Raises its error, or Stopped if it is cut short."""
        from asyncio import CancelledError

        from distributed import Queue

        payload, patience = cloudpickle.dumps(work), min(limits.seconds, WORKER_SECONDS)
        try:
            news = Queue(client=self.client)
            task = self.client.submit(_task, payload, limits, news.name, pure=False)
            while True:
                with suppress(TimeoutError):
                    *items, ended = cloudpickle.loads(task.result(timeout=0.5))
                    break
                if cancelled():
                    raise Stopped("cancelled")
                self._has_workers(f"no worker is left at {self.address}", patience)
                yield from map(cloudpickle.loads, news.get(batch=True))
            news.close()
            task.release()  # or else Dask computes it again if its worker is lost
        except Stopped:
            with suppress(Exception):  # the scheduler may be gone
                task.cancel()
            raise
        except (Exception, CancelledError) as error:
            lost = "its scheduler" if self._threads() is None else f"the job ({error!r:.80})"
            logging.getLogger("verify").warning(cause := f"the cluster lost {lost}")
            raise Died(cause) from None
        yield from items
        if ended.error:
            raise ended.error


def _task(work: bytes, limits: Limits, queue: str) -> bytes:
    """Runs a job on a worker, and returns its items, of which the last is `Ended`.

    Dask only marks a running task as cancelled, so the task watches for the mark.
    """
    from distributed import Queue, get_client, get_worker

    worker = get_worker()
    state, news = worker.state.tasks[worker.get_current_task()], Queue(queue, get_client())
    items: list[object] = []

    def keep(item: object) -> None:
        items.append(item)
        if isinstance(item, Bounds | Progress):
            news.put(cloudpickle.dumps(item))

    try:
        relay(stream(cloudpickle.loads(work), limits, lambda: state.state == "cancelled"), keep)
    finally:
        news.close()
    return bytes(cloudpickle.dumps(items))
