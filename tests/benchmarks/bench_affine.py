"""The check of the best construction for `vc linear`, on all labellings at once."""

from tests.benchmarks.timing import row, timed
from verify.dimensions.constructions.lower_bounds import best_construction
from verify.trusted.core.checker import check

for d, T in (100, 10**12), (1000, 2), (2000, 97):
    finding, seconds = timed(check, best_construction(d, T).certificate())
    row(f"Check a construction at d = {d:,}, T = {T:,}", f"VC ≥ {finding.lower:,}", seconds)
