"""The class `rows` with D and T unknown, as SMT-LIB text that a counterexample satisfies."""

_RULE = """
(define-sort Bits () (Array Int Bool))
(declare-const T Int) (declare-const i Int) (declare-const j Int)
(declare-const m Int) (declare-const n Int) (declare-const u Bits) (declare-const v Bits)
(declare-const row Bits) (declare-const row1 Bits) (declare-const row2 Bits)
(declare-const row3 Bits)
(assert (and (<= 0 i) (< i T) (<= 0 j) (< j T) (<= 0 m) (<= 0 n)))

; The token after the prompt for an entry of row b, and then the first `length` tokens of w.
(define-fun recited ((b Bits) (w Bits) (length Int)) Bool
  (forall ((k Int)) (=> (and (<= 0 k) (< k length)) (= (select w k) (select b k)))))
(define-fun next ((b Bits) (entry Int) (w Bits) (length Int)) Bool
  (and (< length T) {checked} (select b (ite (< length {recital}) length entry))))
"""

ROWS_CASES = {
    "recites": """(assert (and (recited row u n) (< n (- T 1))))
        (assert (not (recited row (store u n (next row i u n)) (+ n 1))))""",
    "answers": """(assert (recited row u (- T 1)))
        (assert (distinct (next row i u (- T 1)) (select row i)))""",
    "one string a row": "(assert (distinct (next row 0 u 0) (select row 0)))",
    "never two": """(assert (and (next row i u n) (next row j v m)))
        (assert (and (next row1 i u n) (not (next row1 j v m))))
        (assert (and (not (next row2 i u n)) (next row2 j v m)))
        (assert (and (not (next row3 i u n)) (not (next row3 j v m))))""",
}


def rows_counterexample(
    case: str, checked: str = "(recited b w length)", recital: str = "(- T 1)"
) -> str:
    """Satisfiable exactly when this case of the proof fails for some T. Rows are independent.

    The rule writes 0 unless `checked` holds, and recites `recital` bits before it answers.
    """
    return _RULE.format(checked=checked, recital=recital) + ROWS_CASES[case]
