"""Computes one cell: starts from what is known, runs the engine, and keeps every improvement."""

import time
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, TypeVar

from verify.errors import Contradiction, Died, Stopped
from verify.runtime.bounds import Bounds
from verify.runtime.executor import Ended, Work
from verify.runtime.quantity import Job, Quantity
from verify.runtime.settings import Settings, current, using
from verify.runtime.updates import Engine, Progress, Split
from verify.runtime.worker import Limits
from verify.trusted.core.errors import TooLarge
from verify.trusted.core.finding import Rejected

Value = TypeVar("Value")


@dataclass(frozen=True)
class Result:
    quantity: Quantity
    bounds: Bounds
    seconds: float
    stopped: str | None = None  # why the engine did not run to its end

    def _repr_html_(self) -> str:
        return self.bounds._repr_html_()


def measure(quantity: Quantity, **settings: Any) -> Bounds:
    """Bounds on a quantity. Keywords override the current settings."""
    with using(**settings):
        return compute(quantity).bounds


def compute(quantity: Quantity) -> Result:
    return _Cell(quantity, current()).run()


def call(function: Callable[..., Value], *args: Any) -> Value:
    """`function(*args)` in a child process, within the current limits. Raises Stopped past them."""
    values: list[Value] = list(follow(partial(_once, partial(function, *args))))
    return values[-1]


def follow(generator: Callable[[], Iterator[Value]]) -> Iterator[Value]:
    """Like `call`, for a generator. If its process dies, it starts again from the beginning."""
    with closing(_run_all(current(), {0: generator}, current().timeout)) as items:
        yield from (item for _, item in items)


class _Cell:
    def __init__(self, quantity: Quantity, settings: Settings) -> None:
        self.quantity, self.settings, self.started = quantity, settings, time.monotonic()
        self.ledgers = [ledger for ledger in (settings.store, settings.records) if ledger]
        self.bounds, self.improved = quantity.theorems(), False
        for ledger in self.ledgers:
            self.bounds &= ledger.known(quantity, settings.engine)

    @property
    def job(self) -> Job:
        return Job(self.settings.engine, self.settings.proofs, self.settings.seed, self.bounds)

    def run(self) -> Result:
        stopped = None
        try:
            if not self.job.settled_by(self.bounds):
                job = replace(self.job, related=self.related_witnesses())
                self.started = time.monotonic()  # replaying records is not the engine's time
                split = self.run_engine(partial(self.quantity.updates, job), self.settings.timeout)
                while split:
                    engine = partial(split.finish, self.run_parts(split))
                    split = self.run_engine(engine, self.seconds_left())
        except (Stopped, TooLarge) as reason:
            if isinstance(reason, TooLarge) and not self.improved and not self.bounds.lower.value:
                raise
            stopped = str(reason)
        self.keep()
        return Result(self.quantity, self.bounds, time.monotonic() - self.started, stopped)

    def run_engine(self, engine: Engine, seconds: float) -> Split | None:
        work, split = partial(_replayed, self.quantity, engine, self.job), None
        progress = Progress("starting")
        self.settings.watch(self.quantity, self.bounds, progress)
        with closing(_run_all(self.settings, {0: work}, seconds)) as updates:
            for _, update in updates:
                if isinstance(update, Bounds):
                    self.bounds, self.improved = self.bounds & update, True
                    self.keep()
                elif isinstance(update, Progress):
                    progress = update
                else:
                    split = update
                self.settings.watch(self.quantity, self.bounds, progress)
        return split

    def run_parts(self, split: Split) -> dict[int, Any]:
        store = self.settings.store
        results = store.parts(self.quantity, split.name) if store else {}
        if any(map(split.decisive, results.values())):
            return results
        todo = {n: partial(_once, part) for n, part in enumerate(split.parts) if n not in results}
        began, total = time.monotonic(), len(split.parts)
        self.settings.watch(self.quantity, self.bounds, Progress(f"{len(todo)} parts to search"))
        with closing(_run_all(self.settings, todo, self.seconds_left())) as finished:
            for done, (number, result) in enumerate(finished, 1):
                results[number] = result
                if store:
                    store.keep_part(self.quantity, split.name, number, result)
                if split.decisive(result):
                    break
                left = (time.monotonic() - began) / done * (len(todo) - done)
                progress = Progress(f"{len(results)} of {total} parts searched", left)
                self.settings.watch(self.quantity, self.bounds, progress)
        return results

    def related_witnesses(self) -> tuple[dict[str, Any], ...]:
        found = (
            ledger.known(other, self.settings.engine).lower.certificate
            for ledger in self.ledgers
            for other in self.quantity.related()
        )
        return tuple(filter(None, found))

    def seconds_left(self) -> float:
        return self.started + self.settings.timeout - time.monotonic()

    def keep(self) -> None:
        for ledger in self.ledgers:
            ledger.keep(self.quantity, self.settings.engine, self.bounds, self.settings.seed)


def _run_all(
    settings: Settings, jobs: Mapping[int, Work], seconds: float
) -> Generator[tuple[int, Any], None, None]:
    """Yields (job number, item) as items arrive. A job whose process dies is run once more."""
    arrivals: SimpleQueue[tuple[int, object]] = SimpleQueue()
    deadline = time.monotonic() + seconds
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


def _once(function: Callable[[], Any]) -> Iterator[Any]:
    yield function()


def _replayed(quantity: Quantity, engine: Engine, job: Job) -> Iterator[Bounds | Progress | Split]:
    """In the child: turns each certificate into the bounds that the checker finds in it."""
    bounds = job.known
    for update in engine():
        if isinstance(update, dict):
            yield Progress(f"checking the {update['kind']} certificate")
            try:
                update = quantity.replay(update)
            except Rejected as rejection:
                raise Contradiction(f"an engine's certificate fails: {rejection}") from None
        yield update
        if isinstance(update, Bounds) and job.settled_by(bounds := bounds & update):
            return
