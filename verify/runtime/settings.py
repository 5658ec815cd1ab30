"""How quantities are computed. Claims say what to compute; whoever runs them sets these."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from numbers import Real
from typing import Any, Protocol

from verify.runtime.bounds import Bounds
from verify.runtime.executor import Executor, LocalCores
from verify.runtime.quantity import Quantity
from verify.runtime.updates import Progress
from verify.trusted.core.errors import InputError, brief
from verify.trusted.core.named import check_allowed

ENGINES = ("auto", "search", "sat", "smt", "milp")


class Ledger(Protocol):
    """Where bounds outlive a run."""

    def known(self, quantity: Quantity, engine: str) -> Bounds: ...

    def keep(self, quantity: Quantity, engine: str, bounds: Bounds, seed: int) -> None: ...


class Checkpoints(Ledger, Protocol):
    """Where the finished parts of a hard cell outlive it too."""

    def parts(self, quantity: Quantity, split: str) -> dict[int, Any]: ...

    def keep_part(self, quantity: Quantity, split: str, number: int, result: Any) -> None: ...


@dataclass(frozen=True)
class Settings:
    engine: str = "auto"
    timeout: float = 120  # seconds for each cell
    memory: float = 4  # gigabytes for each solver process
    proofs: bool = False  # whether upper bounds are to be certified too
    seed: int = 0
    store: Checkpoints | None = None
    records: Ledger | None = None
    executor: Executor = field(default_factory=LocalCores)
    watch: Callable[[Quantity, Bounds, Progress], None] = lambda *_: None
    cancelled: Callable[[], bool] = lambda: False

    def __post_init__(self) -> None:
        check_allowed("engine", self.engine, ENGINES)
        check_allowed("seed", self.seed, range(2**32))
        for name, limit in ("timeout", self.timeout), ("memory", self.memory):
            if not (isinstance(limit, Real) and limit > 0):
                raise InputError(f"{name} must be a positive number, not {brief(limit)}")


_current = ContextVar("settings", default=Settings())  # noqa: B039 (frozen)


def current() -> Settings:
    return _current.get()


@contextmanager
def using(**changes: Any) -> Iterator[Settings]:
    """Changes settings within a block: `with using(timeout=5, proofs=True): …`."""
    for name in changes.keys() - vars(current()).keys():
        raise InputError(f"there is no setting {name}; try engine, timeout, memory or proofs")
    token = _current.set(replace(current(), **changes))
    try:
        yield current()
    finally:
        _current.reset(token)
