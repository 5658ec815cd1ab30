"""Picks the consistent learner for a class, its examples and an engine."""

from verify.errors import Contradiction
from verify.fitting.chains import learn_from_chains, shrunk
from verify.fitting.fits import Conflict, Found
from verify.fitting.memorise import Clash, memorise
from verify.fitting.sparse import learn_sparse
from verify.solvers.answers import Yes, answers
from verify.trusted.classes.linear import Linear
from verify.trusted.classes.sparse import Sparse
from verify.trusted.classes.turing import Turing
from verify.trusted.core.base import BaseClass, Hypothesis
from verify.trusted.fitting.encode_fitting import Weighted, fitting
from verify.trusted.fitting.sample import Example, Sample

FIRST_EXAMPLES = 12  # for each lag or state; too few leave a solver too little to propagate
SMALL_WINDOW = 5  # up to here, a solver answers before the local search has started up


def learn(sample: Sample, engine: str, seed: int = 0, propose: bool = True) -> Found | Conflict:
    """A hypothesis that fits every example, not yet replayed, or some rows that none fits."""
    base = sample.base
    if by_list(base, engine):
        return _from_list(sample)
    if isinstance(base, Weighted) and sample.T == 1:  # a label is then a chain
        chains = tuple(Example(x, (1 if yes else -1,)) for x, yes in sample.labels)
        sample = Sample(base, 1, chains)
    if sample.has_chains and engine == "auto" and isinstance(base, Turing):
        table = memorise(base, sample.chains)
        if isinstance(table, Clash):
            return Conflict(tuple(sorted(set(table.rows))), ())
        return Found(table)
    if sample.has_chains and engine == "auto" and isinstance(base, Sparse):
        return learn_sparse(sample)
    one_lp = isinstance(base, Weighted) and not isinstance(base, Sparse)
    if sample.has_chains and engine in ("auto", "milp") and one_lp:
        return learn_from_chains(sample)
    if propose and engine == "auto" and type(base) is Linear and base.d > SMALL_WINDOW:
        from verify.fitting.local_search import propose_weights

        if weights := propose_weights(base, sample.T, sample.labels, seed):
            return Found(shrunk(sample, weights, "answer"))
    return _by_solver(sample, engine)


def by_list(base: BaseClass, engine: str) -> bool:
    return engine == "search" or (engine == "auto" and not isinstance(base, Weighted | Turing))


def _by_solver(sample: Sample, engine: str) -> Found | Conflict:
    """Starts with the first examples, and adds those that the solver's hypothesis gets wrong."""
    params, loss = sample.base.params, sample.natural_loss
    rows = list(range(len(sample.examples))[: FIRST_EXAMPLES * params.get("d", params.get("S", 1))])
    while True:
        answer = next(answers(fitting(sample.only(rows), loss), engine, proofs=False))
        if not isinstance(answer, Yes):
            return Conflict(tuple(sorted(rows)))
        h = answer.witness
        wrong = [row for row, error in enumerate(sample.errors(h, loss)) if error]
        if not wrong:
            return Found(shrunk(sample, h, loss) if isinstance(sample.base, Weighted) else h)
        if not set(rows).isdisjoint(wrong):
            raise Contradiction(f"a solver's hypothesis {h} fails the examples that it was given")
        rows += wrong[: len(rows) // 2]


def _from_list(sample: Sample) -> Found | Conflict:
    from verify.listing.table import members

    singles = {row: sample.only([row]) for row in range(len(sample.examples))}
    telling: dict[int, Sample] = {}  # the examples that refuted earlier members are tried first

    def first_wrong(h: Hypothesis, among: dict[int, Sample]) -> int | None:
        return next((row for row, one in among.items() if one.errors(h, one.natural_loss)[0]), None)

    for h in members(sample.base):
        if first_wrong(h, telling) is None:
            if (row := first_wrong(h, singles)) is None:
                return Found(h)
            telling[row] = singles[row]
    return Conflict(tuple(sorted(telling)))
