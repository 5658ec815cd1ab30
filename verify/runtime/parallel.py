"""Runs many cells, as many at once as the executor is wide."""

import threading
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future
from contextvars import copy_context
from typing import TypeVar

from verify.runtime.settings import current, using

Item = TypeVar("Item")
Value = TypeVar("Value")


def in_order(
    function: Callable[[Item], Value], items: Sequence[Item]
) -> Generator[Value, None, None]:
    """Like `map`. An error, or closing the generator, cancels whatever is still running."""
    if current().executor.width == 1:
        yield from map(function, items)
        return
    futures: list[Future[Value]] = [Future() for _ in items]
    todo, closed = iter(range(len(items))), threading.Event()

    def work() -> None:
        with using(cancelled=closed.is_set):
            while (number := next(todo, None)) is not None and not closed.is_set():
                try:
                    futures[number].set_result(function(items[number]))
                except Exception as error:
                    futures[number].set_exception(error)

    try:
        for _ in range(min(len(items), current().executor.width)):
            threading.Thread(target=copy_context().run, args=[work], daemon=True).start()
        yield from map(Future.result, futures)
    finally:
        closed.set()
