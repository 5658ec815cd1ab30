"""The constructions against the checker, and the figures of docs/theory against both."""

import re
from itertools import count, islice, product, takewhile
from math import gcd, log2
from pathlib import Path
from random import Random

import pytest

from verify.dimensions.constructions.blocks import PAIRS, TRIPLES
from verify.dimensions.constructions.digits import Hopping, Resting
from verify.dimensions.constructions.lower_bounds import best_construction, held, latch, one_step
from verify.trusted.classes.linear import Linear
from verify.trusted.core.checker import check

THEORY = Path(__file__).parents[2] / "docs/theory"
PAGE = (THEORY / "lower-bounds.md").read_text()
THREE_DIGITS = next(Resting.ladder(3))
SMALL = [
    *(one_step(d) for d in (1, 6)),
    *(latch(d, T) for d, T in product((2, 7), (1, 2, 30))),
    *(held(PAIRS, d, T) for d, T in product((16, 17), (2, 3, 4, 10**9 + 1))),
    *(held(TRIPLES, 35, T) for T in (3, 4, 5, 10**9)),
    *(held(next(Resting.ladder(2)), 45, T) for T in range(7, 15)),
    held(THREE_DIGITS, 100, 10**9),
    held(next(Hopping.ladder(3)), 965, 213),
]


@pytest.mark.parametrize("built", SMALL, ids=lambda built: built.name)
def test_the_size_is_what_the_checker_finds(built):
    assert check(built.certificate()).lower == built.size > 0


@pytest.mark.parametrize(("kind", "m"), list(product((Resting, Hopping), (2, 3, 4, 7, 8, 16))))
def test_the_three_conditions_on_copies(kind, m):
    for program in islice(kind.ladder(m), 0, 40, 13):
        q, copy_lags, digit_lags = program.longest, set(program.copy_lags()), program.digit_lags()
        reads = {(i - 1) * q: i for i in range(1, m + 1)}
        copies = {}
        for i in range(1, m):
            steps = [(i - 1) * q + r for r in program.copies(i, q)]
            digits = [i, *list(range(1, i + 1)) * len(steps)]
            copies |= dict(zip(steps, digits, strict=False))
        enabled = reads | copies
        for r, i in copies.items():
            assert {enabled[r - lag] for lag in copy_lags if r - lag in enabled} == {i}
        for r, i in reads.items():
            assert enabled.keys() & range(r - m - 1 + i, r + i) == {r}
            assert not any(r - lag in enabled for lag in copy_lags)
            seen = sorted(
                (g, enabled[r - lag]) for lag, g in digit_lags.items() if r - lag in enabled
            )
            assert seen == [(g, g) for g in range(1, i)]


@pytest.mark.parametrize("k", range(1, 6))
def test_hops_give_enough_periods(k):
    Z = 4 * (k + 2) * (k + 6) << k
    enough = next(p for p in Hopping.ladder(1 << k) if Z << k <= 6 * p.L)
    assert enough.longest <= Z
    assert Z << k >= enough.L


def test_the_theorem():
    random = Random(0)
    for _ in range(300):
        d, T = (int(2 ** random.uniform(1, top)) for top in (14, 16))
        size, M = best_construction(d, T).size, min(d, T)
        assert size >= max(d - 1, 2 * d - (23 if T % 2 else 17), (T > 2) * (7 * d - 204) / 3)
        assert size >= d * max(M ** (1 / 3) / 125, M**0.5 / (400 * log2(M)))


def test_nothing_is_lost_against_digits_with_no_hold_and_empty_gaps():
    for m, Q, K, slack in product((1, 2, 3, 5), (1, 2, 3, 9), (1, 2, 40), (1, 2, 50)):
        rows = sum(gcd(c, q) == 1 for q in range(1, Q + 1) for c in range(q))
        T = (m - 1) * (m + 1) * max(Q, 2) + slack
        d = 4 * T + m + K * ((m + 1) * rows + T - 1)
        assert best_construction(d, T).size >= K * (m + 1) * rows * m


def test_the_table_of_blocks():
    for blocks in PAIRS, TRIPLES:
        assert len(blocks.numbers()) == 2 ** len(blocks.controls)
        for marks in blocks.controls:
            places = [[y + r for y in marks] for r in range(blocks.P)]
            offsets = [sum(w for x, w in enumerate(blocks.offsets) if x in on) for on in places]
            changes = [
                x for x in range(-99, 99) if blocks.answer(marks, x - 1) ^ blocks.answer(marks, x)
            ]
            cells = (", ".join(map(str, cell)) for cell in (blocks.feedback, offsets, changes))
            assert f"| {blocks.P} | {' | '.join(cells)} |".replace("-", "−") in PAGE


def test_the_least_windows_that_pass():
    def first(programs, slope, extra):
        built = (held(p, d, p.P) for d in count(2) for p in programs if d > 4 * p.P)
        found = next(c for c in built if c.size > slope * c.d + extra)
        return f"{found.d}, at T = {found.T}"

    blocks = PAIRS, TRIPLES
    ladders = (kind.ladder(m) for kind in (Resting, Hopping) for m in range(2, 25))
    digits = [p for ladder in ladders for p in takewhile(lambda p: p.P <= 500, ladder)]
    for name, line in ("d + 1", (1, 1)), ("2d", (2, 0)):
        assert f"| {name} | {first(blocks, *line)} | {first(digits, *line)} |" in PAGE


def test_the_picture_of_a_chain():
    found = held(THREE_DIGITS, 100, 17).certificate()
    w = [0] * 101
    for lag, weight in found["base"] + found["directions"][0] + found["directions"][2]:
        w[lag] += weight
    (tokens,) = re.findall(r"^token (.*)", PAGE, re.M)
    assert [int(z > 0) for z in Linear(100).chain(w, found["points"][2], 17)] == [
        *map(int, tokens.split())
    ]


@pytest.mark.parametrize(("k", "W"), [(0, 401), (8, 256)])
def test_the_windows_at_which_the_square_root_construction_passes(k, W):
    J, Z = 2**k, (2 * k + 1) * (3 * k + 2) * W
    periods = range(Z, Z + J)
    size = W * sum(q - sum(gcd(p, q) for p in periods if p != q) for q in periods)
    d, T = 200 * ((J + 1) * (Z + J) + 1), 200 * (W * (Z + J) - 1)
    assert size > d + 1
    row = f"| {k} | {W} | {d:,} | {T:,} | {size:,} |"
    assert row in (THEORY / "square-root-below.md").read_text()
