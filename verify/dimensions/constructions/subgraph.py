"""Subgraph dimension of an infinite class over all strings, as SMT-LIB text."""

from itertools import product


def subgraph_shattering(rule: str, m: int) -> str:
    """Satisfiable exactly when, for some g, the rules with θ in [0, 1) shatter m points.

    `rule` is an SMT-LIB term in `theta` and `(g x)`. Strings and g are uninterpreted.
    """
    lines = [
        "(declare-sort Text 0)",
        "(declare-fun g (Text) Real)",
        f"(define-fun h ((theta Real) (x Text)) Real {rule})",
        *(f"(declare-const x{i} Text) (declare-const level{i} Real)" for i in range(m)),
    ]
    for n, relations in enumerate(product(("<", ">="), repeat=m)):
        lines.append(f"(declare-const theta{n} Real)")
        lines.append(f"(assert (and (<= 0.0 theta{n}) (< theta{n} 1.0)))")
        lines += [f"(assert ({r} (h theta{n} x{i}) level{i}))" for i, r in enumerate(relations)]
    return "\n".join(lines)
