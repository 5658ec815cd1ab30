"""A certificate bounds its own cell, and none that differs from it in anything."""

import pytest

from verify import Linear, OwnClass, Rejected
from verify.circuits.synthesis import MinimalTriples
from verify.decision import Decision
from verify.probes import Classes, Probe
from verify.runtime.cell import measure
from verify.trusted.concepts import EndToEnd
from verify.trusted.dimensions.encode_shattering import Shattering
from verify.trusted.readings import readings


def own(flip):
    """Two such classes have the same parameters, and differ only in their tables."""

    def prompts(thinkers=2):  # named like the parameter of another quantity
        return [(0, 0), (0, 1), (1, 0), (1, 1)]

    return OwnClass([1, 2], prompts, lambda h, string: string[-h] ^ flip)


def cells():
    def of(quantity, source="linear", **params):
        usual = {"d": 2, "T": 2} if source == "linear" else {}
        return Probe(quantity, source and Classes(source)).cell(usual | params)

    yield from map(of, ["vc", "count", "cot-vc", "littlestone", "natarajan", "graph", "ds"])
    yield from (of("vc", **change) for change in ({"T": 3}, {"d": 1}, {"prompts": "short"}))
    yield from (of("littlestone", supervision=seen) for seen in ("cot", "1"))
    yield from (of("thinkers-vc", d=1, thinkers=count) for count in (1, 2))
    yield from (of("risk", m=m, supervision=seen) for m in (1, 2) for seen in ("e2e", "cot"))
    yield of("risk", m=1, distribution="1,1,1,2")
    yield from (of("samples", epsilon=epsilon) for epsilon in ("1/4", "1/5"))
    yield from (of("cycle", d=d, T=1) for d in (2, 3))
    yield from (of("extremal", None, D=1, T=T) for T in (1, 2))
    yield from (of(quantity, own(flip)) for quantity in ("vc", "cycle") for flip in (0, 1))
    yield from (MinimalTriples(table, 2, 2, 2) for table in ("0001", "0111"))
    yield of("growth", m=3)


@pytest.fixture(scope="module")
def proved():
    found = {cell: measure(cell, proofs=True) for cell in cells()}
    assert all(bounds.lower.certificate for bounds in found.values())
    return found


def test_each_certificate_replays_in_its_own_cell(proved):
    for cell, bounds in proved.items():
        for side, bound in bounds.sides.items():
            if bound.certificate:
                assert cell.replay(bound.certificate).sides[side].value == bound.value


def test_no_certificate_is_about_another_cell(proved):
    for cell, bounds in proved.items():
        for bound in (bound for bound in bounds.sides.values() if bound.certificate):
            found = list(readings(bound.certificate, bound.finding))
            assert [other for other in proved if any(map(other.is_about, found))] == [cell]


def test_fewer_prompts_bound_a_growth_function_from_below_alone():
    fewer, more = (
        Probe("growth", Classes("linear")).cell({"d": 2, "T": 2, "m": m}) for m in (3, 4)
    )
    found = measure(fewer, engine="sat", proofs=True)
    assert more.replay(found.lower.certificate).lower.value == found.value
    with pytest.raises(Rejected, match="not about"):
        more.replay(found.upper.certificate)
    with pytest.raises(Rejected, match="not about"):
        fewer.replay(measure(more).lower.certificate)


def test_an_answer_is_to_its_own_question():
    asked, other = (Decision(Shattering(EndToEnd(Linear(2), 2), m)) for m in (2, 3))
    with pytest.raises(Rejected, match="not about"):
        other.replay(measure(asked).lower.certificate)
