"""The CoT learner on 1,000 and 10,000 chains, and on exponential weights: python bench_learners.py

Each time is that of all the work of `fit`: the LP, the rounding, and the replay of every chain.
"""

from time import process_time

from claims.thresholds.planted import planted_chains, planted_weights
from verify.fitting.stages import Stages
from verify.runtime.quantity import Job
from verify.trusted.classes.linear import Linear
from verify.trusted.fitting.sample import Example, Sample


def comparisons(bits):
    """Steps that compare two binary numbers: each digit has to outweigh all the lower ones."""
    examples = []
    for digit in range(bits):
        for equal in (1, -1), (-1, 1):
            lags = (-1, -1) * digit + (1, 1) + equal * (bits - digit - 1)
            examples += [Example(tuple(z * t for t in lags[::-1]), (z,)) for z in (1, -1)]
    return Sample(Linear(2 * bits), 1, tuple(examples))


print("data | d | T | chains | CPU seconds | largest weight")
cases = [("planted", planted_chains(planted_weights(100), 50, m)) for m in (1_000, 10_000)]
for name, sample in [*cases, ("comparisons", comparisons(64))]:
    start = process_time()
    (found,) = Stages(sample, "chain", Job()).consistent()
    seconds, largest = process_time() - start, max(map(abs, found["hypothesis"]))
    size = f"{sample.base.d} | {sample.T} | {len(sample.examples):,}"
    print(f"{name} | {size} | {seconds:.2f} | {largest:.3g}")
