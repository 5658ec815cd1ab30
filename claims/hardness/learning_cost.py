from dataclasses import replace
from statistics import median
from time import process_time

from claims.thresholds.planted import planted_chains, planted_weights
from verify import Checks, Linear, Plot, call, claim, equal, grid, measured, replayed
from verify.trusted.classes.weighted import Weights
from verify.trusted.fitting.sample import Example, Sample

INSTANCES, SECONDS = 5, "median CPU seconds"
LP, Z3, LOCAL = "chains-by-LP", "answers-by-Z3", "answers-by-local-search"


@claim(
    source="The talk, on iterated linear thresholds: end-to-end learning is hard, CoT is easy.",
    caveat=(
        "Hardness. These are the times of particular learners on random instances, on the machine "
        "that wrote this page, and local search fits many such instances. Only the reductions "
        "speak of all learners."
    ),
    quick=grid(learner=(LP, LOCAL), d=(4, 6, 10, 16, 32), T=4)
    + grid(learner=Z3, d=(4, 5, 6, 7), T=4)
    + grid(learner=(LP, LOCAL), d=10, T=(2, 8, 16)),
    full=grid(learner=(LP, LOCAL), d=(64, 128), T=4)
    + grid(learner=Z3, d=8, T=4)
    + grid(learner=(LP, LOCAL), d=10, T=(32, 64)),
    plots=[
        Plot("d", [SECONDS], f"{SECONDS}, T = 4", log_x=True, log_y=True, where={"T": [4]}),
        Plot("T", [SECONDS], f"{SECONDS}, d = 10", log_x=True, log_y=True, where={"d": [10]}),
    ],
)
def learning_cost(learner: str, d: int, T: int) -> Checks:
    r"""CoT is easy, end to end is hard: a measurement

    In each of 5 instances for each size, a planted threshold writes chains of $T$ tokens on
    $10d$ uniform prompts. One learner sees the chains, and solves an LP. Two see only the answers:
    Z3, which is complete, and a local search, which gives up after a fixed effort and can never
    show that there is no fit. Where it mostly gives up, its time is that of the effort. All weights
    are replayed on what their learner saw.

    The complete solver blows up with $d$. Local search is as quick as the LP on short chains, and
    falls behind as they grow, while the LP hardly notices their length.
    """
    samples = [planted_chains(planted_weights(d, s), T, 10 * d, s) for s in range(INSTANCES)]
    if learner != LP:
        samples = [replace(s, examples=tuple(map(Example._make, s.labels))) for s in samples]
    runs = [call(timed, learner, sample) for sample in samples]
    fits = [(s, weights) for s, (_, weights) in zip(samples, runs, strict=True) if weights]
    missed = sum(sum(s.errors(weights, s.natural_loss)) for s, weights in fits)
    yield equal("examples missed", replayed(missed, "the weights found were replayed"), 0)
    if learner != LOCAL:
        yield equal("instances fitted", replayed(len(fits), "the weights were replayed"), INSTANCES)
    yield measured(SECONDS, median(seconds for seconds, _ in runs))
    yield measured("instances given up", INSTANCES - len(fits))


def timed(learner: str, sample: Sample) -> tuple[float, Weights | None]:
    from verify.fitting.fits import Found
    from verify.fitting.learner import learner_of
    from verify.fitting.local_search import propose_weights

    def run(sample: Sample) -> Weights | None:
        if learner == LOCAL:
            return propose_weights(Linear(sample.base.params["d"]), sample.T, sample.labels)
        outcome = learner_of(sample).learn("smt" if learner == Z3 else "auto")
        return outcome.hypothesis if isinstance(outcome, Found) else None

    run(sample.only([0]))  # imports and compilation are not measured
    start = process_time()
    weights = run(sample)
    return process_time() - start, weights
