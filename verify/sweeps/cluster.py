"""Runs jobs on Dask distributed. Each task drives a child process, as a local thread does."""

import logging
import threading
from collections.abc import Callable
from typing import Any

import cloudpickle

from verify.errors import InputError
from verify.measures.executor import Ended, Work, relay
from verify.solvers.worker import Died, Limits

CONNECT_SECONDS = 10
WORKER_SECONDS = 600  # how long a batch queue may take to start the first worker


class Cluster:
    """A job's items arrive together, when it ends. Only this process writes to the store."""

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
        try:
            self.client.wait_for_workers(1, timeout=WORKER_SECONDS)
        except TimeoutError:
            raise InputError(f"no worker joined {address} in {WORKER_SECONDS} s") from None

    @property
    def width(self) -> int:
        try:
            return max(1, sum(self.client.nthreads().values()))
        except (OSError, RuntimeError):
            return 1

    def start(
        self, work: Work, limits: Limits, deliver: Callable[[object], None]
    ) -> Callable[[], None]:
        running: list[Any] = []

        def run() -> None:
            try:
                running.append(
                    self.client.submit(_task, cloudpickle.dumps(work), limits, pure=False)
                )
                items = cloudpickle.loads(running[0].result())
            except BaseException as error:
                items = [Ended(Died(f"the cluster lost the job ({type(error).__name__})"))]
            for item in items:
                deliver(item)

        thread = threading.Thread(target=run, daemon=True)
        thread.start()

        def cancel() -> None:
            while thread.is_alive() and not running:
                thread.join(0.01)
            self.client.cancel(running)

        return cancel


def _task(work: bytes, limits: Limits) -> bytes:
    """Dask only marks a running task as cancelled, so the task watches for the mark."""
    from distributed import get_worker

    worker = get_worker()
    state = worker.state.tasks[worker.get_current_task()]
    items: list[object] = []
    relay(cloudpickle.loads(work), limits, items.append, lambda: state.state == "cancelled")
    return bytes(cloudpickle.dumps(items))
