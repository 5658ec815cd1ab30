"""Each claim from a later paper holds, and fails once a part of it is broken."""

import pytest

from claims.later import density_hunt, information, online, steps, thinkers, whole_chains
from verify import cot_agreement, density, littlestone, risk

CROWDED = density_hunt.crowded_class


def hiding_what_is_shown(concepts, m, error, seen="e2e"):
    hidden = seen if isinstance(seen, str) else {1, 2, 3} - seen
    return risk(concepts, m, error, hidden)


def with_chains_for_answers(concepts, supervision="e2e"):
    return littlestone(concepts, "e2e" if supervision == "cot" else "cot")


def with_a_larger_error(concepts, epsilon, supervision):
    return cot_agreement(concepts, "3/4", supervision=supervision)


BREAKS = [
    (steps, "some_steps", (2, 3, 4, "worst"), "risk", hiding_what_is_shown),
    (whole_chains, "whole_chains", (3, 2), "graph", density),
    (density_hunt, "density_hunt", (1, 3, 2, 0), "crowded_class", lambda _, *a: CROWDED(3, *a)),
    (online, "online_mistakes", (3, 2), "littlestone", with_chains_for_answers),
    (information, "cot_information", (2, 2, 8, 1), "cot_agreement", with_a_larger_error),
    (thinkers, "several_thinkers", (2, 2, 2), "sauer", lambda D, k: 1),
]


@pytest.mark.parametrize(("module", "name", "values", "part", "broken"), BREAKS)
def test_a_broken_claim_fails(module, name, values, part, broken, monkeypatch):
    claim = getattr(module, name)
    params = dict(zip(claim.quick[0], values, strict=True))
    assert claim(**params).verdict in ("holds", "tight")
    monkeypatch.setattr(module, part, broken)
    assert claim(**params).failed
