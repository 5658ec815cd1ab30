"""Runs jobs on Dask distributed. Each task drives a child process, as a local thread does."""

import logging
import threading
from collections.abc import Callable
from typing import Any

import cloudpickle

from verify.errors import Died
from verify.runtime.bounds import Bounds
from verify.runtime.executor import Deliver, Ended, Work, relay
from verify.runtime.updates import Progress
from verify.runtime.worker import Limits, stream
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

    def start(self, work: Work, limits: Limits, deliver: Deliver) -> Callable[[], None]:
        from distributed import Queue

        running: list[Any] = []

        def run() -> None:
            try:
                news = Queue(client=self.client)
                task = self.client.submit(
                    _task, cloudpickle.dumps(work), limits, news.name, pure=False
                )
                running.append(task)
                while (result := _result_soon(task)) is None:
                    for early in news.get(batch=True):
                        deliver(cloudpickle.loads(early))
                news.close()
                items = cloudpickle.loads(result)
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


def _result_soon(task: Any) -> Any:
    try:
        return task.result(timeout=1)
    except TimeoutError:
        return None


def _task(work: bytes, limits: Limits, queue: str) -> bytes:
    """Dask only marks a running task as cancelled, so the task watches for the mark."""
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
