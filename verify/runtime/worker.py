"""Child processes that run solvers. No solver stops reliably when asked, so the child is killed."""

import atexit
import os
import pickle
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from multiprocessing.connection import Connection

import cloudpickle
import psutil

from verify.errors import Died, Stopped

POLL_SECONDS = 0.05


@dataclass(frozen=True)
class Limits:
    seconds: float
    gigabytes: float


def stream(
    job: Callable[[], Iterable[object]],
    limits: Limits,
    cancelled: Callable[[], bool] = lambda: False,
) -> Iterator[object]:
    """The items of a job, as a child process yields them. Its exceptions are raised here."""
    payload = cloudpickle.dumps(job)
    deadline = time.monotonic() + limits.seconds
    child, reusable = _take_child(), False
    try:
        child.connection.send_bytes(payload)
        while True:
            if child.connection.poll(POLL_SECONDS):
                tag, item = pickle.loads(child.connection.recv_bytes())
                if tag != "item":
                    break
                yield item
            if cancelled():
                raise Stopped("cancelled")
            if time.monotonic() > deadline:
                raise Stopped("reached the time limit")
            if child.gigabytes() > limits.gigabytes:
                raise Stopped(f"reached the memory limit of {limits.gigabytes:g} GB")
        reusable = child.gigabytes() < limits.gigabytes / 2
    except (EOFError, OSError, psutil.Error):
        raise Died("the solver's process died") from None
    finally:
        if reusable:
            _idle.append(child)
        else:
            child.kill()
    if isinstance(item, MemoryError):
        raise Stopped("ran out of memory")
    if tag == "error":
        raise item


class _Child:
    def __init__(self) -> None:
        ours, theirs = socket.socketpair()
        with theirs:
            # Its own session keeps Ctrl-C from the solvers, which would take it for an answer.
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", "verify.runtime.child", str(theirs.fileno())],
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                pass_fds=[theirs.fileno()],
                start_new_session=True,
                env={"OPENBLAS_NUM_THREADS": "1", **os.environ, "PYTHONPATH": _import_path()},
            )
        self.connection = Connection(ours.detach())
        self.usage = psutil.Process(self.process.pid)
        _alive.add(self)

    def gigabytes(self) -> float:
        return float(self.usage.memory_info().rss / 1e9)

    def kill(self) -> None:
        with self.process:
            self.process.kill()
        _alive.discard(self)


_alive: set[_Child] = set()
_idle: list[_Child] = []  # imports and compilation cost more than a small solve
_lock = threading.Lock()


def _take_child() -> _Child:
    with _lock:
        while _idle:
            if (child := _idle.pop()).process.poll() is None:
                return child
            child.kill()
        return _Child()


def _import_path() -> str:
    return os.pathsep.join(entry for entry in sys.path if entry)


@atexit.register
def _kill_children() -> None:
    _lock.acquire(timeout=1)  # kept, so that no thread starts another
    for child in list(_alive):
        child.process.kill()
    for child in list(_alive):
        child.process.wait()
