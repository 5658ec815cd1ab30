"""An upper bound on VC(L_d^e2e(T)), from the regions of weight space that m chains tell apart.

A *node* is a prompt followed by fewer than T tokens. A *behaviour* is the T tokens that some
weights write after each of m prompts. Shattering the prompts takes 2^m behaviours.

Raising the bias a little removes all ties, so each behaviour has weights with no ties and, after
scaling, with bias +1 or −1. Fix that bias. The weights then lie in R^d, and each node is a
hyperplane. Move the hyperplanes into general position, so little that every behaviour stays. The
weights of a behaviour form an open polyhedron, which the nodes on its m chains cut out.

Take a point o in general position. The point of a polyhedron's closure that is nearest to o is the
projection p of o onto a set S of at most d of its hyperplanes, and no other hyperplane holds p. The
vector from o to p is a positive combination of their inward normals. So S tells on which side of
every hyperplane the polyhedron lies near p, and with that the behaviour.

The behaviours of one bias are thus at most the sets of up to d nodes that take, from each prompt,
only nodes of one chain. Sauer's lemma would count all sets of up to d + 1 nodes.
"""

from collections.abc import Iterator
from math import comb


def behaviour_bounds(d: int, T: int) -> Iterator[int]:
    """Upper bounds on the behaviours of m = 1, 2, … prompts."""
    # j nodes of one chain are a last node, after t tokens, and j − 1 of the t before it.
    on_a_chain = [1, *(sum(comb(t, j - 1) << t for t in range(T)) for j in range(1, d + 1))]
    sets = [1] + [0] * d  # by size
    while True:
        sets = [
            sum(on_a_chain[j] * sets[size - j] for j in range(size + 1)) for size in range(d + 1)
        ]
        yield 2 * sum(sets)


def region_bound(d: int, T: int) -> int:
    return next(m for m, most in enumerate(behaviour_bounds(d, T), 1) if most < 1 << m) - 1
