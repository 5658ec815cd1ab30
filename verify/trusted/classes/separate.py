"""Separate weights: step t uses its own rule h_t, where an iterated model uses one throughout."""

from collections.abc import Sequence
from functools import cache

from verify.trusted.classes.linear import Linear, Weighted, Weights
from verify.trusted.core.errors import check_limit, items
from verify.trusted.core.named import choice, integer
from verify.trusted.iteration import MAX_HYPOTHESES, BaseClass, Hypothesis, String, Token

MAX_STEPS = 2**26  #: tokens compared to merge the tuples of `separate` that act alike
MAX_RULES = 2**25  #: tuples × T, to list `separate`
Rules = tuple[Hypothesis, ...]


class Separate(Weighted):
    """T linear thresholds of the last d tokens, one for each step. The last one repeats."""

    name = "separate"
    supports = Weighted.supports - {"next-token", "one-rule"}
    d: int = integer(1, 10**6)
    T: int = integer(1, 10**6)
    prompts: str = choice("full", "short")

    def next_token(self, h: Sequence[Weights], string: Sequence[int]) -> int:
        """Applies the step's rule. Prompts are padded to d tokens, so the length gives the step."""
        return super().next_token(h[min(len(string) - self.d, self.T - 1)], string)

    def start(self, prompt: String) -> String:
        return ((0,) * self.d + tuple(prompt))[-self.d :]

    def threshold_core(self) -> Linear:
        return Linear(self.d, self.prompts)

    def hypotheses_from(self, thresholds: Sequence[Weights]) -> list[tuple[Weights, ...]]:
        return distinct_tuples(self.threshold_core(), thresholds, self.T)

    def read_hypothesis(self, data: object) -> tuple[Weights, ...]:
        thresholds = items(data, self.T, f"a hypothesis of {self}")
        return tuple(map(self.threshold_core().read_hypothesis, thresholds))


def distinct_tuples(
    base: BaseClass, hypotheses: Sequence[Hypothesis], T: int, limit: int = MAX_HYPOTHESES
) -> list[Rules]:
    """One tuple (h_1, …, h_T) for each way in which such tuples write chains on the prompts.

    A step sees only the strings that the earlier steps wrote, so rules that agree there merge.
    """
    limit = min(limit, MAX_RULES // T)
    window = slice(-base.params["d"] if "window" in base.supports else None, None)

    @cache
    def written_after(string: String) -> list[Token]:
        return [base.next_token(h, string) for h in hypotheses]

    layer: dict[tuple[String, ...], list[Rules]] = {tuple(base.domain()): [()]}  # by what is seen
    work, subject = len(hypotheses) * base.domain_size(), f"separate rules of {base} need at least"
    check_limit(work, MAX_STEPS, subject, "steps")
    for step in range(1, T + 1):
        before, layer, size = layer, {}, 0
        for strings, earlier in before.items():
            written = zip(*map(written_after, strings), strict=True)
            rule_for = dict(zip(written, hypotheses, strict=True))
            size += len(earlier) * len(rule_for)
            check_limit(size, limit, subject, f"sets of chains by step {step}")
            for tokens, h in rule_for.items():
                longer = zip(strings, tokens, strict=True) if step < T else ()
                seen = tuple(sorted({(*x, token)[window] for x, token in longer}))
                if seen not in layer:
                    work += len(hypotheses) * len(seen)
                    check_limit(work, MAX_STEPS, subject, "steps")
                layer.setdefault(seen, []).extend([(*rules, h) for rules in earlier])
    return layer[()]
