"""The one way to run: in a child process, within the limits, keeping the best outcome so far."""

import time
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from verify.errors import Died, Stopped
from verify.runtime.executor import Ended, LocalCores, Work
from verify.runtime.outcome import Outcome
from verify.runtime.settings import current, using
from verify.runtime.updates import Progress
from verify.runtime.worker import Limits, Pool
from verify.trusted.core.errors import TooLarge

Value = TypeVar("Value")
Kind = TypeVar("Kind", bound=Outcome)


def call(function: Callable[..., Value], *args: Any) -> Value:
    """`function(*args)` in a child process. Past the limit on time or memory, it is undecided."""
    values: list[Value] = list(follow(partial(once, partial(function, *args))))
    return values[-1]


def follow(
    generator: Callable[..., Iterator[Value]], seconds: float | None = None
) -> Iterator[Value]:
    """Like `call`, for a generator."""
    with closing(
        run_all({0: generator}, current().timeout if seconds is None else seconds)
    ) as items:
        yield from (item for _, item in items)


def forked(function: Callable[..., Value], least_seconds: float = 1) -> Callable[..., Value]:
    """The function, called in a fork of this process, which serves it alone and keeps its state.

    This is for users' code and files. They get `least_seconds`, however short the time limit is.
    """
    fork = LocalCores(1, Pool(function))

    def called(*args: Any) -> Value:
        with using(executor=fork, timeout=max(least_seconds, current().timeout)):
            return call(lambda held: held(*args))  # type: ignore[no-any-return]

    return called


def best_of(outcome: Kind, news: Iterable[Kind | Progress]) -> Kind:
    """The last of ever better outcomes, each shown as it comes. A limit ends them early."""
    began, progress, watch = time.monotonic(), Progress("starting"), current().watch
    try:
        watch(outcome, progress)
        for new in news:
            outcome, progress = (outcome, new) if isinstance(new, Progress) else (new, progress)
            watch(outcome, progress)
    except (Stopped, TooLarge) as reason:
        if isinstance(reason, TooLarge) and not outcome.has_findings:
            raise
        watch(outcome := replace(outcome, stopped=str(reason)), progress)
    return replace(outcome, seconds=time.monotonic() - began)


def run_all(jobs: Mapping[int, Work], seconds: float) -> Generator[tuple[int, Any], None, None]:
    """Yields (job number, item) as items arrive. A job whose process dies is run once more."""
    arrivals: SimpleQueue[tuple[int, object]] = SimpleQueue()
    settings, deadline = current(), time.monotonic() + seconds
    waiting, retried = list(jobs)[::-1], set()
    running: dict[int, Callable[[], None]] = {}

    def deliver(number: int, item: object) -> None:
        arrivals.put((number, item))

    try:
        while waiting or running:
            if settings.cancelled():
                raise Stopped("cancelled")
            while waiting and len(running) < settings.executor.width:
                if (left := deadline - time.monotonic()) <= 0:
                    raise Stopped("reached the time limit")
                number, limits = waiting.pop(), Limits(left, settings.memory)
                running[number] = settings.executor.start(
                    jobs[number], limits, partial(deliver, number)
                )
            try:
                number, item = arrivals.get(timeout=0.2)  # wakes up to let Ctrl-C in
            except Empty:
                continue
            if not isinstance(item, Ended):
                yield number, item
                continue
            del running[number]
            if isinstance(item.error, Died) and number not in retried:
                retried.add(number)
                waiting.append(number)
            elif item.error:
                raise item.error
    finally:
        for cancel in running.values():
            cancel()


def once(function: Callable[..., Any], *held: object) -> Iterator[Any]:
    yield function(*held)
