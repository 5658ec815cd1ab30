from itertools import product
from operator import mul

from hypothesis import given
from hypothesis import strategies as st

from verify.trusted.classes.faces import face_points


def signs(w, normals):
    return tuple((p > 0) - (p < 0) for p in (sum(map(mul, w, x)) for x in normals))


def rank(rows):
    rows = [row for row in rows if any(row)]
    if not rows:
        return 0
    pivot, *rest = rows
    j = next(j for j, entry in enumerate(pivot) if entry)
    return 1 + rank(
        [[pivot[j] * a - r[j] * b for a, b in zip(r, pivot, strict=True)] for r in rest]
    )


def euler_characteristic(normals):
    """Σ (−1)^codimension over the faces. It is 1, as they partition the space into open cells."""
    tight = (
        [x for x, s in zip(normals, signs(w, normals), strict=True) if s == 0]
        for w in face_points(normals)
    )
    return sum((-1) ** rank(rows) for rows in tight)


@given(st.lists(st.tuples(*[st.integers(-2, 2)] * 3), min_size=1, max_size=6))
def test_every_face_of_any_arrangement_is_listed_once(normals):
    listed = [signs(w, normals) for w in face_points(normals)]
    assert len(listed) == len(set(listed))
    assert set(listed) >= {signs(w, normals) for w in product(range(-3, 4), repeat=3)}
    assert euler_characteristic(normals) == 1


def test_the_cube_in_five_dimensions():
    normals = [(1, *x) for x in product((-1, 1), repeat=4)]
    patterns = {signs(w, normals) for w in face_points(normals)}
    assert sum(0 not in pattern for pattern in patterns) == 1882  # the threshold functions
    assert len(patterns) == 16483
