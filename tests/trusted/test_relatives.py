from itertools import product

import pytest

from verify.trusted.classes.reciting import Reciting
from verify.trusted.classes.unreached import Unreached


@pytest.mark.parametrize("D", [1, 2, 3])
def test_chains(D):
    for b in Reciting(D).hypotheses():
        for i, x in enumerate(Reciting(D).domain()):
            assert Reciting(D).chain(b, (0, *x), D + 4) == (*b, *[b[i]] * 4)
            assert Unreached(D).chain(b, x, 4) == (0, 0, 0, 0)
            assert Unreached(D).next_token(b, (*x, 1)) == b[i]


@pytest.mark.parametrize("base", [Reciting(2), Reciting(3), Unreached(3)], ids=str)
def test_longer_strings_show_nothing_new(base):
    def columns(strings):
        return {tuple(base.next_token(b, x) for b in base.hypotheses()) for x in strings}

    assert columns(product((0, 1), repeat=9)) == columns(base.strings())
