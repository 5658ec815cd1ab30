"""A circuit against a chain of thresholds: is there an input on which their answers differ?"""

from itertools import accumulate
from typing import Any

from verify.trusted.circuits.circuit import MAX_INPUTS, Circuit
from verify.trusted.classes.linear import Linear, Weights
from verify.trusted.core.errors import InputError, integers
from verify.trusted.core.formula import Formula, Gates
from verify.trusted.core.named import data, integer
from verify.trusted.core.question import Decoder, Question


class Disagreement(Question):
    """After prefix + input, step t uses rule t, and the last rule repeats. Padding is 0.

    The circuit's fields are those of `Circuit.describe`. Each token has a variable of its own, so
    the formula knows nothing of idle steps or of where the gates lie.
    """

    name = "disagreement"
    inputs: int = integer(0, MAX_INPUTS)
    gates: tuple[Any, ...] = data()
    rules: tuple[Weights, ...] = data()
    prefix: tuple[int, ...] = data()
    T: int = integer(1, 10**6)

    def __post_init__(self) -> None:
        super().__post_init__()
        Circuit.read(self.params)
        if min((len(integers(w, None, "a rule")) for w in self.rules), default=0) < 2:
            raise InputError("there must be a rule, and each needs a bias and a weight")
        if not set(integers(self.prefix, None, "the prefix")) <= {-1, 1}:
            raise InputError("the tokens of the prefix must be ±1")

    def statement(self) -> str:
        circuit = f"a circuit of {len(self.gates)} gates"
        rules = "one threshold" if len(self.rules) == 1 else "separate thresholds"
        inputs = f"some input of {self.inputs} tokens"
        return f"{circuit} differs from {self.T} steps of {rules} on {inputs}"

    def encode(self, formula: Formula) -> Decoder:
        circuit, gates = Circuit.read(self.params), Gates(formula)
        formula.reserve(self.T * max(map(len, self.rules)))
        inputs = [formula.var("input {} is 1", i) for i in range(circuit.inputs)]
        nodes = list(inputs)
        for bias, wires in circuit.gates:
            nodes.append(_threshold(gates, bias, [(nodes[node], a) for node, a in wires]))
        string = [*(gates.constant(token > 0) for token in self.prefix), *inputs]
        for bias, *weights in self._steps():
            terms = list(zip(reversed(string), weights, strict=False))
            string.append(_threshold(gates, bias, terms))
        formula.clause(gates.differ(nodes[-1], string[-1]))
        return lambda model: [1 if model[x] else -1 for x in inputs]

    def replay(self, witness: Any) -> bool:
        circuit = Circuit.read(self.params)
        inputs = integers(witness, circuit.inputs, "the input")
        string = [*self.prefix, *inputs]
        for w in self._steps():
            string.append(Linear(len(w) - 1, "short").next_token(w, string))
        return set(inputs) <= {-1, 1} and string[-1] != circuit(inputs)

    def _steps(self) -> list[Weights]:
        return [self.rules[min(t, len(self.rules) - 1)] for t in range(self.T)]


def _threshold(gates: Gates, bias: int, terms: list[tuple[int, int]]) -> int:
    """A new variable for bias + Σ weight·(±1 as the literal is true) ≥ 0, by a decision diagram."""
    bias += sum(a * x // gates.true for x, a in terms if abs(x) == gates.true)
    terms = [(x, a) for x, a in terms if a and abs(x) != gates.true]
    reach = list(accumulate((abs(a) for _, a in reversed(terms)), initial=0))[::-1]
    open_sums, totals = [], {bias}  # at each level, the partial sums whose sign can still change
    for (_, a), left in zip(terms, reach, strict=False):
        open_sums.append(sorted(total for total in totals if -left <= total < left))
        gates.formula.reserve(sum(map(len, open_sums)))
        totals = {total + step for total in open_sums[-1] for step in (a, -a)}
    below: dict[int, int] = {}

    def node(total: int) -> int:
        return below.get(total, gates.constant(total >= 0))

    for (x, a), sums in zip(reversed(terms), reversed(open_sums), strict=True):
        below = {total: gates.choose(x, node(total + a), node(total - a)) for total in sums}
    value = gates.formula.var()
    gates.formula.clause(-value, node(bias))
    gates.formula.clause(value, -node(bias))
    return value
