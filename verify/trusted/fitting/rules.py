"""Unknown next-token rules, with a literal for each thing that an example asks of them."""

from collections import defaultdict
from itertools import islice

from verify.trusted.classes.linear import Linear
from verify.trusted.classes.separate import Separate
from verify.trusted.classes.sparse import Sparse
from verify.trusted.classes.transformer import Transformer
from verify.trusted.classes.turing import Action, Entry, Machine, Replay, Turing
from verify.trusted.core.base import Hypothesis, String
from verify.trusted.core.concepts import end_to_end
from verify.trusted.core.formula import Formula, Model
from verify.trusted.dimensions.members import Threshold
from verify.trusted.fitting.sample import Sample
from verify.trusted.machines.unknown_machine import UnknownMachine


class UnknownWeights:
    """Unknown real weights. Each literal can be true only if they do what its name says."""

    def __init__(self, formula: Formula, sample: Sample) -> None:
        self.formula, self.base, self.T = formula, sample.base, sample.T
        self.d: int = self.base.params["d"]
        rule = end_to_end(self.base if isinstance(self.base, Sparse) else Linear(self.d), self.T)
        count = self.T if isinstance(self.base, Separate) else 1
        steps = len(sample.examples) * self.T
        formula.reserve((min(steps, count << self.d + 1) + count) * self.d)
        self.rules = [Threshold(formula, rule) for _ in range(count)]
        self.true = formula.var()
        formula.clause(self.true)
        if isinstance(self.base, Transformer) and self.base.bias == "no":
            for sign in (1, -1):
                formula.implies(self.true, [(self.rules[0].weights[0], sign)], 0)

    def writes(self, string: String, step: int, token: int) -> int:
        if isinstance(self.base, Transformer) and self.base.attends(string):
            return self.true if self.base.attend(string) == token else -self.true
        return self.rules[step % len(self.rules)].writes(string[-self.d :], token)

    def writes_each(self, prompt: String, chain: String) -> list[int]:
        string, start = prompt + chain, len(prompt)
        memory = len(string) if isinstance(self.base, Transformer) else self.d
        return [
            self.writes(string[max(0, start + step - memory) : start + step], step, token)
            for step, token in enumerate(chain)
        ]

    def answers(self, prompt: String, label: bool) -> int:
        """Step by step: if a string is reached and a token is written, a longer one is reached."""
        formula, memory = self.formula, 0 if isinstance(self.base, Transformer) else self.d
        formula.reserve(self.d << min(self.T - 1, memory or self.T))
        if not isinstance(self.base, Transformer | Separate):
            return self.rules[0].says(prompt, label)
        root = formula.var()
        reached = {prompt: root}
        for step in range(self.T - 1):
            later: defaultdict[String, int] = defaultdict(formula.var)
            for string, here in reached.items():
                options = {token: self.writes(string, step, token) for token in (-1, 1)}
                formula.clause(-here, *options.values())
                for token, written in options.items():
                    formula.clause(-here, -written, later[(*string, token)[-memory:]])
            reached = later
        for string, here in reached.items():
            formula.clause(-here, self.writes(string, self.T - 1, 1 if label else -1))
        return root

    def decode(self, model: Model) -> Hypothesis:
        found = tuple(rule.decode(model) for rule in self.rules)
        return found if isinstance(self.base, Separate) else found[0]


class UnknownTable:
    """An unknown Turing table, as far as chains show it."""

    def __init__(self, formula: Formula, base: Turing) -> None:
        self.formula, self.base = formula, base
        self.options: defaultdict[Entry, dict[Action, int]] = defaultdict(dict)

    def writes_each(self, prompt: String, chain: String) -> list[int]:
        replay, literals = Replay(prompt), []
        for token in chain:
            options = self.options[replay.entry]
            if token not in options:
                literal = self.formula.var()
                for other in options.values():
                    self.formula.clause(-literal, -other)
                options[token] = literal
            literals.append(options[token])
            replay.append(token)
        return literals

    def decode(self, model: Model) -> Machine:
        def token(entry: Entry) -> Action:
            return next((t for t, v in self.options[entry].items() if model[v]), (0, 0, 0))

        return tuple((token((state, 0)), token((state, 1))) for state in range(self.base.S))


class UnknownRun:
    """An unknown Turing table, run on its tape. In T steps it reads at most T input bits."""

    def __init__(self, formula: Formula, sample: Sample) -> None:
        S, self.T = sample.base.params["S"], sample.T
        formula.reserve(10 * (self.T - 1) * (self.T + S * S))
        self.machine = UnknownMachine(formula, S)
        self.decode = self.machine.decode

    def answers(self, prompt: String, label: bool) -> int:
        bits = [self.machine.gates.constant(bit) for _, bit, _ in prompt[-self.T :]]
        last = next(islice(self.machine.tape_steps(bits), self.T - 1, None))
        return last.bit if label else -last.bit
