"""The constructions of docs/theory/lower-bounds.md, in its letters, and the best of them."""

from collections.abc import Iterator
from itertools import count, takewhile

from verify.dimensions.constructions.blocks import PAIRS, TRIPLES, Blocks
from verify.dimensions.constructions.digits import DigitReader, Hopping, Resting
from verify.dimensions.constructions.family import Construction, Family, Vector

# A program gives code of P steps for any number of places. Its marks y have −P < y < places.
Program = Blocks | DigitReader


def held(program: Program, d: int, T: int) -> Construction:
    """For any T ≥ P: the chain idles for δ steps, runs the program, then repeats its P tokens."""
    delta = T % program.P
    E = (3 if delta else 2) * program.P  # the lag that enables a step
    F = E + delta + program.P  # the lag of place 0
    places = max(0, d - F + 1)

    def placed(vector: Vector) -> Vector:
        return {F + place: weight for place, weight in vector.items()}

    def build() -> Family:
        code = program.code(places)
        vectors = [{0: code.threshold}, code.feedback, code.fixed, *code.terms.values()]
        H = 1 + sum(abs(weight) for vector in vectors for weight in vector.values())
        control = {0: -H - code.threshold, program.P: 2 * H, E: H}
        prompts = [
            [E - delta - r for r in enabled] + [F - delta + y for y in marks]
            for enabled, marks in code.prompts
        ]
        terms = {term: placed(vector) for term, vector in code.terms.items()}
        return Family(control | code.feedback | placed(code.fixed), terms, prompts)

    size = program.size(places)
    work = size * d + program.work(places, min(T, 3 * d))
    return Construction(str(program), d, T, size, work, build)


def one_step(d: int) -> Construction:
    """The empty prompt, and a lone 1 at each lag, are shattered at T = 1."""

    def build() -> Family:
        return _one_label_a_lag({0: -1}, [], range(1, d + 1))

    return Construction("one step", d, 1, d + 1, d**2, build)


def latch(d: int, T: int) -> Construction:
    """A 1 at lag 2 frees the first step, which reads a label. Later steps repeat the last token."""

    def build() -> Family:
        return _one_label_a_lag({0: -d - 1, 1: 2 * d, 2: d}, [2], range(3, d + 1))

    return Construction("the latch", d, T, d - 1, d * (d + 10 * min(T, 3 * d)), build)


def _one_label_a_lag(base: Vector, ones: list[int], lags: range) -> Family:
    """The prompt with these ones, whose label is in the bias, and with one more 1 at each lag."""
    family = Family(base)
    family.add(ones, {0: 1} | dict.fromkeys(lags, -1))
    for lag in lags:
        family.add([*ones, lag], {lag: 1})
    return family


def digit_constructions(kind: type[DigitReader], d: int, T: int) -> Iterator[Construction]:
    """One for each program of this kind whose steps fit in T, and whose weights may fit in d."""
    for m in count(2):
        programs = list(takewhile(lambda p: p.P <= T and d >= 4 * p.P + p.L, kind.ladder(m)))
        if not programs:
            return
        yield from (held(program, d, T) for program in programs)


def best_construction(d: int, T: int) -> Construction | None:
    """The construction with the most prompts. Of several, the one that is quickest to check."""
    if T == 1:
        return one_step(d)
    if d == 1:
        return None
    found = [latch(d, T), *(held(blocks, d, T) for blocks in (PAIRS, TRIPLES) if blocks.P <= T)]
    found += [*digit_constructions(Resting, d, T), *digit_constructions(Hopping, d, T)]
    return max(found, key=lambda c: (c.size, -c.work))
