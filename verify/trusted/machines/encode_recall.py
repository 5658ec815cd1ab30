"""Synthesis for the minimal transformer: weights and a prompt layout that look up a stored key."""

from collections.abc import Iterator, Sequence
from itertools import permutations, product
from typing import Any, cast

from verify.trusted.classes.linear import Weights
from verify.trusted.classes.transformer import Transformer
from verify.trusted.concepts import Concepts
from verify.trusted.core.errors import InputError, check_limit, integers, items
from verify.trusted.core.formula import Formula, Gates, Model, integer_multiple, value_of
from verify.trusted.core.named import data, integer
from verify.trusted.core.question import Decoder, Question

MAX_WINDOW = 10  #: the window d for `recall`
MAX_WORK = 10**5  #: (n + T)·T·r·4^bits for `recall`


class Recall(Question):
    """Does some transformer answer every query about two stored records, in T steps?

    A record is a key of `bits` tokens and a value. The keys differ, the query is one of them, and
    the answer is its value. The inputs are numbered: 1 is the constant +1, then come the first key
    and value, the second key and value, and the query. A layout gives each of the n prompt tokens
    as an input, or −i for the negation of input i. All the records' tokens come before all the
    query's, and none is among the last d, so the threshold never sees one.
    A witness is the weights and the layout.
    """

    name = "recall"
    concepts: Concepts = data()
    bits: int = integer(1, 3, default=1)

    def __post_init__(self) -> None:
        super().__post_init__()
        base, T = self.base, self.concepts.T
        if base.n < base.d:
            raise InputError(f"a prompt of n={base.n} tokens does not fill a window of d={base.d}")
        work = (base.n + T) * T * base.r * 4**self.bits
        check_limit(work, MAX_WORK, "recall needs (n + T)·T·r·4^bits =", "terms")
        check_limit(base.d, MAX_WINDOW, "recall is asked for a window of", "tokens")

    @property
    def base(self) -> Transformer:
        self.concepts.base.require("attention", self.name)
        return cast(Transformer, self.concepts.as_end_to_end(self.name).base)

    @property
    def stored(self) -> range:
        """The numbers of the inputs in the two records."""
        return range(2, 2 * self.bits + 4)

    @property
    def asked(self) -> range:
        """The numbers of the inputs in the query."""
        return range(self.stored.stop, self.stored.stop + self.bits)

    def cases(self) -> Iterator[tuple[dict[int, int], int]]:
        """The token that each entry of a layout stands for, and the right answer."""
        keys = list(product((-1, 1), repeat=self.bits))
        for (a, b), u, v in product(permutations(keys, 2), (-1, 1), (-1, 1)):
            for query, answer in ((a, u), (b, v)):
                inputs = enumerate((1, *a, u, *b, v, *query), 1)
                yield {s * i: s * token for i, token in inputs for s in (1, -1)}, answer

    def statement(self) -> str:
        return (
            f"with some layout of the prompt, {self.concepts} looks up "
            f"a {self.bits}-bit key that is stored beyond its window"
        )

    def encode(self, formula: Formula) -> Decoder:
        base, gates = self.base, Gates(formula)
        transformer = UnknownTransformer(gates, base)
        entries = [s * i for i in range(1, self.asked.stop) for s in (1, -1)]
        layout = [gates.one_of(f"entry {i} of the layout", entries) for i in range(base.n)]
        asking = gates.constant(False)  # the query has begun
        for place, entry in enumerate(layout):
            asking = gates.any(asking, *(entry[e] for e in entries if abs(e) in self.asked))
            barred = gates.true if place >= base.n - base.d else asking
            for e in (e for e in entries if abs(e) in self.stored):
                formula.clause(-barred, -entry[e])
        for token_of, answer in self.cases():
            string = [gates.any(*(at[e] for e in entries if token_of[e] > 0)) for at in layout]
            for _ in range(self.concepts.T):
                string.append(transformer.next_token(string))
            formula.clause(answer * string[-1])
        return lambda model: (transformer.decode(model), [value_of(at, model) for at in layout])

    def replay(self, witness: Any) -> bool:
        base, (weights, entries) = self.base, items(witness, 2, "the weights with the layout")
        w, layout = base.read_hypothesis(weights), integers(entries, base.n, "a layout")
        records = [place for place, e in enumerate(layout) if abs(e) in self.stored]
        queries = [place for place, e in enumerate(layout) if abs(e) in self.asked]
        return (
            all(0 < abs(e) < self.asked.stop for e in layout)
            and max(records, default=-1) < min([*queries, base.n - base.d])
            and all(
                base.chain(w, tuple(token_of[e] for e in layout), self.concepts.T)[-1] == answer
                for token_of, answer in self.cases()
            )
        )


class UnknownTransformer:
    """A transformer with unknown weights, on at least d tokens that are literals, true for +1."""

    def __init__(self, gates: Gates, base: Transformer) -> None:
        self.gates, self.base, formula = gates, base, gates.formula
        self.weights = [formula.real("weight {}", lag) for lag in range(base.d + 1)]
        self.plus = []  # by window, as a number with lag l at bit l − 1
        for window in product(base.tokens, repeat=base.d):
            terms = list(zip(self.weights, base.features(window), strict=True))
            self.plus.append(formula.var("the threshold writes 1 after {}", window))
            formula.implies(self.plus[-1], terms, 0)
            formula.implies(-self.plus[-1], [(weight, -z) for weight, z in terms], 1)

    def next_token(self, string: Sequence[int]) -> int:
        gates, base, plus = self.gates, self.base, self.plus
        for z in reversed(string[-base.d :]):
            plus = [gates.choose(z, plus[i + 1], plus[i]) for i in range(0, len(plus), 2)]
        if base.attention == "no" or len(string) < base.trigger:
            return plus[0]
        return gates.choose(gates.all(*string[-base.trigger :]), self._attend(string), plus[0])

    def decode(self, model: Model) -> Weights:
        bias, *lags = (model.value(weight) for weight in self.weights)
        return integer_multiple([bias * (self.base.bias == "yes"), *lags])

    def _attend(self, string: Sequence[int]) -> int:
        """The value of the best key. Keys are tried in turn, and a tie goes to the later one."""
        gates, r = self.gates, self.base.r
        starts = range(len(string) % (2 * r), len(string), 2 * r)
        value = gates.constant(self.base.no_key == "plus")
        best = [gates.constant(False)] * r  # best[j]: some key so far has more than j matches
        for start in starts if self.base.ties == "nearest" else reversed(starts):
            more_than = [gates.constant(False)] * r
            for a, b in zip(string[start : start + r], string[-r:], strict=True):
                raised = [gates.all(-gates.differ(a, b), c) for c in (gates.true, *more_than[:-1])]
                more_than = list(map(gates.any, more_than, raised))
            worse = gates.any(*(gates.all(best[j], -more_than[j]) for j in range(r)))
            value = gates.choose(worse, value, string[start + r])
            best = list(map(gates.any, best, more_than))
        return value
