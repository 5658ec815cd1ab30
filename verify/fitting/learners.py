"""Which method fits which class, and the methods that need no LP: a list, a solver, a table."""

import itertools
from collections import Counter
from collections.abc import Iterable, Sequence

import numpy as np

from verify.enumeration.table import members
from verify.errors import Contradiction
from verify.fitting.chains import Conflict, by_lp, inequalities, smaller_weights
from verify.fitting.sparse import by_decomposition
from verify.solvers.answers import Yes, answers
from verify.trusted.classes.linear import as_linear
from verify.trusted.classes.turing import Action, Configuration, Entry, Machine, Turing
from verify.trusted.fitting.encode_fitting import fitting
from verify.trusted.fitting.sample import Sample
from verify.trusted.iteration import BaseClass, Hypothesis, String

LISTED_WINDOW = 3  # up to here, thresholds with bounded weights or no bias are listed
SOLVER_WINDOW = 5  # up to here, a solver answers before the local search has started up
FIRST_EXAMPLES = 12  # for each lag or state; too few leave a solver too little to propagate
UNSEEN: Action = (0, 0, 0)


def learn(sample: Sample, engine: str, seed: int | None = None) -> Hypothesis | Conflict:
    """A hypothesis that fits every example, not yet replayed, or some rows that none fits.

    Only given a seed does it try local search, which cannot show a conflict.
    """
    base, auto = sample.base, engine == "auto"
    if goes_by_list(base, engine):
        return _from_list(sample)
    if _has_free_weights(base) and sample.T == 1 and not sample.has_chains:  # labels are chains
        sample = Sample(base, 1, tuple((x, (1 if y else -1,)) for x, y in sample.labels))
    if sample.has_chains:
        if auto and isinstance(base, Turing):
            return memorise(base, sample.chains)
        if auto and base.name == "sparse":
            return by_decomposition(sample)
        if engine in ("auto", "milp") and _has_free_weights(base) and base.name != "sparse":
            return by_lp(sample)
    elif auto and seed is not None and (linear := as_linear(base)) and linear.d > SOLVER_WINDOW:
        from verify.fitting.local_search import propose_weights

        if weights := propose_weights(linear, sample.T, sample.labels, seed):
            return simpler(sample, weights, "answer")
    return _by_solver(sample, engine)


def goes_by_list(base: BaseClass, engine: str) -> bool:
    """Whether this engine tries every member of the class."""
    if engine != "auto" or _has_free_weights(base) or isinstance(base, Turing):
        return engine == "search"
    return base.name != "linear" or base.params["d"] <= LISTED_WINDOW


def simpler(sample: Sample, h: Hypothesis, loss: str) -> Hypothesis:
    """A hypothesis that is easier to read than h, and has no larger loss."""
    return smaller_weights(sample, h, loss) if _has_free_weights(sample.base) else h


def losses(sample: Sample, listed: Sequence[Hypothesis], loss: str) -> list[int]:
    """The loss of each listed member on the whole sample. Thresholds are run all at once."""
    if not {"weights", "window"} <= sample.base.supports:
        return [sum(sample.errors(h, loss)) for h in listed]
    total = np.zeros(len(listed), int)
    if loss == "answer":
        copies = Counter(sample.labels)
        columns = sample.base.answers(listed, [prompt for prompt, _ in copies], sample.T)
        for (prompt, yes), column in zip(copies, columns, strict=True):
            total += copies[prompt, yes] * (np.frombuffer(column, np.uint8) != yes)
    else:
        weights = np.array(listed, float)  # which are small, so floats are exact
        for rows in np.split(inequalities(sample)[0].rows, len(sample.examples)):
            wrong = sum(weights @ row < (row[0] < 0) for row in rows)
            total += wrong if loss == "token" else wrong > 0
    return list(total.tolist())


def memorise(base: Turing, chains: Iterable[tuple[String, String]]) -> Machine | Conflict:
    """A table that writes each chain after its prompt, in time linear in the data.

    An entry that no chain uses is (0, 0, 0). Two rows conflict if they fill one entry differently.
    """
    seen: dict[Entry, tuple[int, Action]] = {}
    for row, (prompt, chain) in enumerate(chains):
        now = Configuration(prompt)
        for token in chain:
            first_row, first = seen.setdefault(now.entry, (row, token))
            if first != token:
                return Conflict(tuple(sorted({first_row, row})), ())
            now.append(token)
    known = {entry: base.read_token(token) for entry, (_, token) in seen.items()}
    return tuple(tuple(known.get((s, bit), UNSEEN) for bit in (0, 1)) for s in range(base.S))


def _has_free_weights(base: BaseClass) -> bool:
    """Whether the class has weights, and is not `linear` with a bound on them or with no bias."""
    return "weights" in base.supports and (base.name != "linear" or as_linear(base) is not None)


def _by_solver(sample: Sample, engine: str) -> Hypothesis | Conflict:
    """Starts with the first examples, and adds those that the solver's hypothesis misses."""
    loss, size = sample.natural_loss, sample.base.params.get("d", sample.base.params.get("S", 1))
    rows = list(range(min(len(sample.examples), FIRST_EXAMPLES * size)))
    while isinstance(answer := next(answers(fitting(sample.only(rows), loss), engine, False)), Yes):
        h = answer.witness
        if not (wrong := [row for row, error in enumerate(sample.errors(h, loss)) if error]):
            return simpler(sample, h, loss)
        if not set(rows).isdisjoint(wrong):
            raise Contradiction(f"a solver's hypothesis {h} fails the examples it was given")
        rows += wrong[: len(rows) // 2]
    return Conflict(tuple(sorted(rows)))


def _from_list(sample: Sample) -> Hypothesis | Conflict:
    """Tries each member, first on the examples that refuted earlier members."""
    loss, refuting = sample.natural_loss, list[int]()
    singles = [sample.only([row]) for row in range(len(sample.examples))]
    for h in members(sample.base):
        rows = itertools.chain(refuting, range(len(singles)))
        if (wrong := next((i for i in rows if any(singles[i].errors(h, loss))), None)) is None:
            return h
        if wrong not in refuting:
            refuting.append(wrong)
    return Conflict(tuple(sorted(refuting)))
