"""The error of a learner, estimated from independent seeds. Each runs in a child process."""

from collections import Counter
from collections.abc import Callable, Collection, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from fractions import Fraction
from math import sqrt
from statistics import fmean, stdev
from typing import Any, Self

from verify.curves.experiment import Experiment, read_noise
from verify.errors import Stopped
from verify.runtime.run import call, in_order
from verify.runtime.settings import current, using
from verify.trusted.concepts import EndToEnd
from verify.trusted.core.errors import check_allowed

SEEDS = 20
MAX_SEEDS = 10**5  #: seeds for each cell of a curve
FAILED_ERROR = 1 / 2  # A fit that gives no rule scores as a coin would.


@dataclass(frozen=True)
class Estimate:
    """A mean error, with its 95% Student interval from `low` to `high`."""

    quantity: Experiment = field(repr=False)
    seeds: int
    mean: float
    low: float
    high: float
    failures: Counter[str]  # how many fits failed, for each reason

    @classmethod
    def of(cls, experiment: Experiment, trials: Sequence[float | str]) -> Self:
        """The estimate from some trials, each an error or the reason why its fit failed."""
        from scipy.special import stdtrit

        errors = [FAILED_ERROR if isinstance(trial, str) else trial for trial in trials]
        failures = Counter(trial for trial in trials if isinstance(trial, str))
        seeds, mean = len(errors), fmean(errors)
        radius = float(stdtrit(seeds - 1, 0.975)) * stdev(errors) / sqrt(seeds)
        return cls(experiment, seeds, mean, mean - radius, mean + radius, failures)

    @property
    def failed(self) -> int:
        return self.failures.total()

    def figures(self, decimals: int | None = None) -> dict[str, float]:
        ends = {"mean": self.mean, "low": self.low, "high": self.high}
        rounded = {name: x if decimals is None else round(x, decimals) for name, x in ends.items()}
        return rounded | {"failed": self.failed, "seeds": self.seeds}

    def columns(self, decimals: int | None = None) -> dict[str, Any]:
        return {"learner": self.quantity.fitted_by, **self.figures(decimals)}

    def to_json(self) -> dict[str, Any]:
        return self.quantity.describe() | self.columns() | {"failures": self.failures}

    def text(self, decimals: int | None = None) -> str:
        places = 3 if decimals is None else decimals
        text = f"{self.mean:.{places}f} ± {self.high - self.mean:.{places}f}"
        return f"{text} ({self.failed} failed)" if self.failed else text

    __str__ = text


def sampled_error(
    concepts: EndToEnd,
    m: int,
    supervision: str = "cot",
    noise: Fraction | float | str = 0,
    learner: str = "auto",
    seeds: int = SEEDS,
    **settings: Any,
) -> Estimate:
    """Estimates the error on fresh prompts after m examples: one cell of `curve`."""
    experiment = Experiment(concepts, m, supervision, read_noise(noise), learner=learner)
    with using(**settings):
        [estimate] = estimates([experiment], seeds)
    return estimate


def estimates(
    experiments: Collection[Experiment],
    seeds: int,
    on_trial: Callable[[str], None] = lambda _: None,
) -> Generator[Estimate, None, None]:
    """An estimate for each experiment. Seed i draws the same target in all of them."""
    check_allowed("seeds", seeds, range(2, MAX_SEEDS + 1))
    work = [(experiment, (current().seed, i)) for experiment in experiments for i in range(seeds)]
    with closing(in_order(lambda item: _trial(*item), work)) as finished:
        for experiment in experiments:
            trials = []
            for _ in range(seeds):
                trials.append(next(finished))
                on_trial(str(experiment))
            yield Estimate.of(experiment, trials)


def _trial(experiment: Experiment, seed: Sequence[int]) -> float | str:
    """The error of one seed, or the reason why its fit failed."""
    try:
        return call(_fresh_error, experiment, seed)
    except Stopped as reason:
        return str(reason)


def _fresh_error(experiment: Experiment, seed: Sequence[int]) -> float:
    from numpy.random import default_rng

    from verify.curves import listed, thresholds

    kind = listed if experiment.fitted_by == "list" else thresholds
    return float(kind.fresh_error(experiment, default_rng(seed)))
