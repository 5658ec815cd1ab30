"""A lower bound on the VC dimension of thresholds, proved for all 2^N labellings at once.

The weights for a set of points are `base`, plus the `directions` of those points, plus each of the
optional `products` [points, vector] whose points are all in the set. Each chain is followed with
the labels unknown, and splits on a label only where the next token depends on it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator

from verify.trusted.classes.linear import as_linear
from verify.trusted.core.concepts import EndToEnd, read_concepts
from verify.trusted.core.errors import InputError, TooLarge, brief, integers
from verify.trusted.core.finding import Certificate, Finding, listed, require

MAX_SPLITS = 2**12  # for each point
MAX_STEPS = 2**21  # for each point, over all its branches; a cycle is followed only once

Term = tuple[int, ...]  # a product of labels, each 0 or 1; () is the constant 1
Form = dict[Term, int]  # a sum of terms with coefficients
Labels = dict[int, bool]  # those that a branch has fixed


def check(certificate: Certificate) -> Finding:
    concepts = read_concepts(certificate)
    if not (linear := as_linear(concepts.base)) or concepts.view != EndToEnd.view:
        raise InputError("affine shattering is for the class linear with any weights, end to end")
    points = [integers(point, linear.d, "a point") for point in listed(certificate, "points")]
    weights = Weights(certificate, linear.d, len(points))
    for number, point in enumerate(points):
        concepts.read_point(point)
        for labels, answer in Branches(weights, number).answers(point, concepts.T):
            ones = sorted(i for i, yes in ({number: not answer} | labels).items() if yes)
            failure = f"the weights for the set {brief(ones)} mislabel point {number}"
            require(labels.get(number) == answer, failure)
    return Finding(f"{concepts} has VC dimension at least {len(points)}", lower=len(points))


class Weights:
    """A step's sum is that of `forms[l]` over l = 0 and the lags l that hold +1."""

    def __init__(self, certificate: Certificate, d: int, size: int) -> None:
        directions = listed(certificate, "directions")
        require(len(directions) == size, f"{size} points have {len(directions)} directions")
        vectors = [
            ((), listed(certificate, "base")),
            *(((i,), v) for i, v in enumerate(directions)),
        ]
        for term, vector in listed({"products": []} | certificate, "products"):
            if not all(0 <= i < size for i in integers(term, None, "a product's points")):
                raise InputError(f"the product {brief(term)} names a point that is not listed")
            vectors.append((tuple(term), vector))
        sums: list[Form] = [defaultdict(int) for _ in range(d + 1)]
        for term, vector in vectors:
            for pair in listed({"a vector": vector}, "a vector"):
                lag, weight = integers(pair, 2, "a lag with its weight")
                if not 0 <= lag <= d:
                    raise InputError(f"the lag {brief(lag)} is not between 0 and {d}")
                sums[lag][term] += 2 * weight  # w·token is 2w·[token = +1] − w
                sums[0][term] -= weight
        self.forms = [{term: c for term, c in form.items() if c} for form in sums]
        self.least, self.most = zip(*map(extremes, self.forms), strict=True)


class Branches:
    """The chains of one point under all labellings."""

    def __init__(self, weights: Weights, number: int) -> None:
        self.weights, self.number, self.splits, self.steps = weights, number, 0, 0

    def answers(self, point: tuple[int, ...], T: int) -> Iterator[tuple[Labels, bool]]:
        """Partial labellings that cover all labellings, each with the answer that it forces."""
        d, ones = len(point), [lag for lag, token in enumerate(reversed(point), 1) if token > 0]
        labels: Labels = {}
        stack = [(labels, 0, ones, 0, ones)]
        while stack:
            labels, step, ones, marked, mark = stack.pop()
            if step > marked and ones == mark:  # the window has come back: skip whole cycles
                step = T - (T - step) % (step - marked)
            elif step > 2 * marked:
                marked, mark = step, ones
            if step == T:
                yield labels, 1 in ones
                continue
            self.steps += 1
            if self.steps > MAX_STEPS:
                raise TooLarge(f"point {self.number} takes over {MAX_STEPS:,} steps, the limit")
            older = [lag + 1 for lag in ones if lag < d]
            for finer, yes in self.tokens([0, *ones], labels):
                stack.append((finer, step + 1, [1, *older] if yes else older, marked, mark))

    def tokens(self, lags: list[int], labels: Labels) -> list[tuple[Labels, bool]]:
        """Refinements of the labels that cover them, each with the token that it forces."""
        if sum(map(self.weights.most.__getitem__, lags)) < 0:
            return [(labels, False)]
        if sum(map(self.weights.least.__getitem__, lags)) >= 0:
            return [(labels, True)]
        total: Counter[Term] = Counter()
        for lag in lags:
            total.update(self.weights.forms[lag])
        decided, stack = [], [(labels, dict(total))]
        while stack:
            labels, form = stack.pop()
            least, most = extremes(form := substituted(form, labels))
            if least >= 0 or most < 0:
                decided.append((labels, least >= 0))
                continue
            self.splits += 1
            if self.splits > MAX_SPLITS:
                raise TooLarge(f"point {self.number} needs over {MAX_SPLITS:,} splits, the limit")
            _, (free, *_) = max((abs(c), term) for term, c in form.items() if term)
            stack += [(labels | {free: yes}, form) for yes in (False, True)]
        return decided


def substituted(form: Form, labels: Labels) -> Form:
    result: Form = defaultdict(int)
    for term, coefficient in form.items():
        if coefficient and all(labels.get(i, True) for i in term):
            result[tuple(i for i in term if i not in labels)] += coefficient
    return result


def extremes(form: Form) -> tuple[int, int]:
    """Bounds on the form over all labellings, which meet when it is constant."""
    least = sum(c for term, c in form.items() if c < 0 or not term)
    return least, sum(c for term, c in form.items() if c > 0 or not term)
