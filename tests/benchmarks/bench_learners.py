"""The CoT learner on 1,000 and 10,000 chains, and on exponential weights.

Each time is that of all the work of `fit`: the LP, the rounding, and the replay of every chain.
"""

from claims.thresholds.planted import planted_chains, planted_weights
from tests.benchmarks.timing import row, timed
from verify.fitting.stages import Stages
from verify.runtime.quantity import Job
from verify.trusted.classes.linear import Linear
from verify.trusted.fitting.sample import Sample


def comparisons(bits):
    """Steps that compare two binary numbers: each digit has to outweigh all the lower ones."""
    examples = []
    for digit in range(bits):
        for equal in (1, -1), (-1, 1):
            lags = (-1, -1) * digit + (1, 1) + equal * (bits - digit - 1)
            examples += [(tuple(z * t for t in lags[::-1]), (z,)) for z in (1, -1)]
    return Sample(Linear(2 * bits), 1, tuple(examples))


cases = [("planted", planted_chains(planted_weights(100), 50, m)) for m in (1_000, 10_000)]
for name, sample in [*cases, ("adversarial", comparisons(64))]:
    (found,), seconds = timed(list, Stages(sample, "chain", Job()).consistent())
    work = f"`fit` {len(sample.examples):,} {name} chains at d = {sample.base.d}, T = {sample.T}"
    row(work, f"{max(map(abs, found['hypothesis'])).bit_length()}-bit weights", seconds)
