"""Progress on stderr: one live line in a terminal, and a plain line now and then in a pipe."""

import sys
import time
from typing import Any, Self

from verify.runtime.bounds import Bounds
from verify.runtime.quantity import Quantity
from verify.runtime.updates import Progress

QUIET_SECONDS = 5  # between lines in a pipe, at first


class Display:
    def __init__(self) -> None:
        self.done = self.total = 0
        self._started = self._printed = time.monotonic()
        self._status: Any = None

    def __enter__(self) -> Self:
        if sys.stderr.isatty():
            from rich.console import Console
            from rich.live import Live

            piped = not sys.stdout.isatty()
            self._status = Live(
                console=Console(stderr=True), transient=True, redirect_stdout=not piped
            )
            self._status.start()
        return self

    def __exit__(self, *_: object) -> None:
        if self._status:
            self._status.stop()

    def watch(self, quantity: Quantity, bounds: Bounds, progress: Progress) -> None:
        left = (
            "" if progress.seconds_left is None else f", about {_span(progress.seconds_left)} left"
        )
        self.show(f"{quantity}: {bounds}, {progress.doing}{left}")

    def advance(self, what: str) -> None:
        self.done += 1
        self.show(what)

    def show(self, text: str) -> None:
        now = time.monotonic()
        count = f"{self.done}/{self.total} done, " if self.total > 1 else ""
        line = f"[{count}{_span(now - self._started)}] {text}"
        if self._status:
            from rich.text import Text

            self._status.update(Text(line, no_wrap=True, overflow="ellipsis"))
        elif now - self._printed > max(QUIET_SECONDS, (now - self._started) / 20):
            self._printed = now
            print(line, file=sys.stderr, flush=True)


def _span(seconds: float) -> str:
    if seconds < 120:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 7200 else f"{seconds / 3600:.1f} h"
