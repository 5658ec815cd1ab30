"""Child processes that run solvers. No solver stops reliably when asked, so the child is killed."""

import atexit
import os
import pickle
import signal
import socket
import subprocess
import sys
import threading
import time
import weakref
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection

import cloudpickle
import psutil

from verify.errors import Died, Stopped
from verify.runtime.child import serve

POLL_SECONDS = 0.02


@dataclass(frozen=True)
class Limits:
    seconds: float
    gigabytes: float


class Pool:
    """Idle children, since imports and kernels cost more than a small job.

    A pool that holds objects forks this process, and gives them to each job as its arguments. So
    users' code need not be pickled, and never shares a process with the checker.
    """

    def __init__(self, *held: object) -> None:
        self.held, self.idle = held, list["_Child"]()
        weakref.finalize(self, _kill, self.idle)

    def take(self) -> "_Child":
        with _locks[0]:
            while self.idle:
                if (child := self.idle.pop()) in _alive and not child.connection.poll():
                    return child
                _kill([child])
            return _Child(self.held)


def stream(
    job: Callable[..., Iterable[object]],
    limits: Limits,
    cancelled: Callable[[], bool] = lambda: False,
    pool: Pool | None = None,
) -> Iterator[object]:
    """The items of a job, as a child process yields them. Its exceptions are raised here."""
    payload = cloudpickle.dumps(job)
    deadline = time.monotonic() + limits.seconds
    pool = pool or _SOLVERS
    child, reusable = pool.take(), False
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
        raise Died("the child process died") from None
    finally:
        if reusable:
            pool.idle.append(child)
        else:
            _kill([child])
    if isinstance(item, MemoryError):
        raise Stopped("ran out of memory")
    if tag == "error":
        raise item


class _Child:
    """Its own session keeps Ctrl-C from the solvers, which would take it for an answer."""

    def __init__(self, held: tuple[object, ...]) -> None:
        ours, theirs = socket.socketpair()
        watched, self.lifeline = os.pipe()
        self.connection, ends = Connection(ours.detach()), (theirs.detach(), watched)
        _alive.add(self)
        if not held:
            path = os.pathsep.join(filter(None, sys.path))
            self.process: psutil.Process = psutil.Popen(
                [sys.executable, "-P", "-m", "verify.runtime.child", *map(str, ends)],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                pass_fds=ends,
                start_new_session=True,
                env={"OPENBLAS_NUM_THREADS": "1", **os.environ, "PYTHONPATH": path},
            )
        elif pid := os.fork():
            self.process = psutil.Process(pid)
        else:
            os.setsid()
            os.dup2(2, 1)  # what users' code prints is no result
            sys.stdout = sys.stderr = os.fdopen(2, "w", 1, errors="backslashreplace", closefd=False)
            sys.set_int_max_str_digits(sys.int_info.default_max_str_digits)
            serve(*ends, *held)
        self.inherited = self.process.memory_info().rss if held else 0
        for end in ends:
            os.close(end)

    def gigabytes(self) -> float:
        return float(self.process.memory_info().rss - self.inherited) / 1e9

    def close(self) -> None:
        self.connection.close()
        os.close(self.lifeline)


def _kill(children: Iterable[_Child]) -> None:
    """Also ends whatever they started."""
    for child in list(children):
        with suppress(KeyError):
            _alive.remove(child)
            child.close()
            with suppress(OSError):
                os.killpg(child.process.pid, signal.SIGKILL)
            child.process.wait()


def _disown() -> None:
    """After a fork, the children and the lock are the other process's."""
    _locks[0] = threading.Lock()
    while _alive:
        _alive.pop().close()


@atexit.register
def _kill_all() -> None:
    _locks[0].acquire(timeout=1)  # kept, so that no thread starts another
    _kill(_alive)


_alive: set[_Child] = set()
_locks = [threading.Lock()]
_SOLVERS = Pool()
os.register_at_fork(after_in_child=_disown)
