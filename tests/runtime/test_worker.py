import os
import signal
import time

import psutil
import pytest

from tests.support import is_gone
from verify.errors import Died, Stopped
from verify.runtime.worker import Limits, stream
from verify.trusted.core.errors import InputError

AMPLE = Limits(seconds=120, gigabytes=4)


def forever():
    yield os.getpid()
    time.sleep(1000)


def test_a_child_is_reused_also_after_an_error():
    def fails():
        yield os.getpid()
        raise InputError("bad")

    items = stream(fails, AMPLE)
    child = next(items)
    with pytest.raises(InputError, match="bad"):
        next(items)
    assert list(stream(lambda: [os.getpid()], AMPLE)) == [child]
    assert child != os.getpid()


def test_cancelling_or_abandoning_a_job_kills_its_child():
    seen = []
    with pytest.raises(Stopped, match="cancelled"):
        seen.extend(map(psutil.Process, stream(forever, AMPLE, lambda: bool(seen))))
    items = stream(forever, AMPLE)
    seen.append(psutil.Process(next(items)))
    items.close()
    assert list(map(is_gone, seen)) == [True, True]


def test_limits_stop_a_job():
    def greedy():
        hoard = b"x" * (6 * 10**8)
        yield from forever()
        yield hoard

    with pytest.raises(Stopped, match="time limit"):
        list(stream(forever, Limits(0.2, 4)))
    with pytest.raises(Stopped, match=r"memory limit of 0\.5 GB"):
        list(stream(greedy, Limits(120, 0.5)))


def test_a_killed_child_is_no_answer():
    items = stream(forever, AMPLE)
    os.kill(next(items), signal.SIGKILL)
    with pytest.raises(Died):
        next(items)
