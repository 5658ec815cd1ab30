"""The counts that `probe` quotes are the ones that Lean proves."""

import json
import random
import shutil
import subprocess
from itertools import islice
from pathlib import Path

import pytest

from verify.dimensions.constructions.blocks import PAIRS, TRIPLES
from verify.dimensions.constructions.digits import Hopping, Resting
from verify.dimensions.constructions.lower_bounds import held

LEAN = Path(__file__).parents[2] / "lean"


@pytest.mark.skipif(not shutil.which("lean"), reason="needs Lean")
def test_both_definitions_give_the_same_counts():
    rng, expected = random.Random(0), {}
    for _ in range(20):
        kind, m = rng.choice([Resting, Hopping]), rng.randint(2, 4)
        ladder = list(islice(kind.ladder(m), rng.randint(1, 5)))
        periods, program = [rung.longest for rung in ladder], ladder[-1]
        d, T = rng.randint(1, 20) * program.P, program.P + rng.choice([0, rng.randint(1, 1000)])
        expected[f"digitCount {d} {T} {m} {periods} {periods[-1]}"] = held(program, d, T).size
        for blocks, offsets, extra in (PAIRS, 3, 2), (TRIPLES, 15, 4):
            free = f"(places {d} {T} {blocks.P} - {offsets})"
            expected[f"{free} + {free} / {blocks.P} * {extra}"] = held(blocks, d, T).size
    for k in range(1, 5):
        expected |= {f"hopLength {k} {b}": hop for b, hop in enumerate(Hopping(2**k, 0, 0).hops)}
    statements = (LEAN / "Iterated/Statements.lean").read_text("utf-8")
    counts = (LEAN / "Iterated/Statements/Constructions.lean").read_text("utf-8")
    script = statements + counts.removeprefix("import Iterated.Statements")
    script += f"\nopen Iterated in\n#eval IO.println ([{', '.join(expected)}] : List Nat)\n"
    printed = subprocess.check_output(["lean", "--stdin"], input=script.encode(), cwd=LEAN)
    assert json.loads(printed) == list(expected.values())
