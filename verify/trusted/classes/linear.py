"""Linear thresholds L_d: the next token is sign(w_0 + Σ w_l·Z[-l]), with sign(0) = +1.

`Weighted` holds that rule, which the other classes with weights share. `Linear` is L_d itself.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import product
from operator import mul
from typing import Any

from verify.trusted.core.errors import InputError, brief, frozen, integers
from verify.trusted.core.named import choice, integer, optional
from verify.trusted.core.sauer import sauer
from verify.trusted.iteration import BaseClass, String, bitset

MAX_PLAIN_STEPS = 2**18  # a larger witness is replayed by `lanes`

Weights = tuple[int, ...]  # (w_0, w_1, …, w_d): the bias, then the weight at each lag


def sign(total: int) -> int:
    return 1 if total >= 0 else -1


class Weighted(BaseClass):
    """Tokens are ±1. Weights are real; on finitely many windows, integers give the same functions.

    Full prompts have d tokens; short prompts have at most d, and missing tokens count as 0.
    """

    supports = BaseClass.supports | {"weights"}
    strings_are = "its windows"
    tokens = (-1, 1)
    d: int

    def next_token(self, h: Any, string: Sequence[int]) -> int:
        if type(h[-1]) is not int or (len(string) and type(string[-1]) is not int):
            h, string = frozen(h), frozen(string)  # numpy's integers would overflow
        if len(h) != self.d + 1:
            raise InputError(f"{self} takes a bias and {self.d} weights, not {brief(h)}")
        return sign(h[0] + sum(map(mul, h[1:], reversed(string))))

    def features(self, string: Sequence[int]) -> tuple[int, ...]:
        """The vector that the weights multiply: 1, then the token at each lag."""
        window = string[-self.d :]
        return (1, *reversed(window), *[0] * (self.d - len(window)))

    def shift(self, window: String, token: int) -> String:
        return (*window, token)[-self.d :]

    @cached_property
    def prompt_lengths(self) -> range:
        return range(self.d if self.params["prompts"] == "full" else 0, self.d + 1)

    def domain(self) -> list[String]:
        """Shorter prompts come first. Full prompt i is i in binary, lag l at bit l − 1."""
        self.check_domain_size()
        return [p for n in self.prompt_lengths for p in product(self.tokens, repeat=n)]

    def domain_size(self) -> int:
        return (2 << self.prompt_lengths[-1]) - (1 << self.prompt_lengths[0])

    def answer_columns(self, hypotheses: Sequence[Weights], T: int) -> list[int]:
        """All hypotheses step at once: T steps from a window are one step, then T − 1 more."""
        if "window" not in self.supports or T > 1000:  # `answers` skips cycles
            return super().answer_columns(hypotheses, T)
        plus = {x: bitset(self.next_token(h, x) > 0 for h in hypotheses) for x in self.domain()}
        yes = plus
        for _ in range(T - 1):
            yes = {
                x: (up & yes[self.shift(x, 1)]) | (~up & yes[self.shift(x, -1)])
                for x, up in plus.items()
            }
        return list(yes.values())

    def constrain(self, formula: Any, weights: list[int]) -> None:
        """Says in a formula which real vectors are weights of this class: by default, all."""

    def forced(self, string: Sequence[int]) -> int | None:
        """The next token, if it is the same for all weights."""

    def read_hypothesis(self, data: object) -> Any:
        return integers(data, self.d + 1, f"a hypothesis of {self}")

    def read_prompt(self, data: object) -> String:
        prompt = integers(data, None, f"a prompt of {self}")
        if len(prompt) not in self.prompt_lengths or not set(prompt) <= set(self.tokens):
            raise InputError(f"{brief(data)} is not a prompt of {self}")
        return prompt


class Linear(Weighted):
    """Linear thresholds of the last d tokens, which are ±1.

    With `max_weight`, the weights and the bias are integers of at most that size. With no `bias`,
    w_0 = 0. The module `bounded` lists these variants as finite classes.
    """

    name = "linear"
    supports = Weighted.supports | {"window"}
    d: int = integer(1, 10**6)
    prompts: str = choice("full", "short")
    max_weight: int | None = optional(integer(0, 10**9, None))
    bias: str = optional(choice("yes", "no"))

    def threshold_core(self) -> "Linear | None":
        return self if self.max_weight is None and self.bias == "yes" else None

    def hypotheses(self) -> Iterable[Weights]:
        from verify.trusted.classes.bounded import smallest_weights

        return super().hypotheses() if self.threshold_core() else smallest_weights(self)

    def constrain(self, formula: Any, weights: list[int]) -> None:
        from verify.trusted.classes.bounded import make_integers, needed_size

        if self.bias == "no":
            make_integers(formula, weights[:1], 0)
        if self.max_weight is not None:
            make_integers(formula, weights, needed_size(self))

    def read_hypothesis(self, data: object) -> Weights:
        w: Weights = super().read_hypothesis(data)
        large = self.max_weight is not None and max(map(abs, w)) > self.max_weight
        if large or (w[0] and self.bias == "no"):
            raise InputError(f"{brief(data)} is not a hypothesis of {self}")
        return w

    def answers(
        self, hypotheses: Sequence[Weights], prompts: Sequence[String], T: int
    ) -> list[bytes]:
        if len(hypotheses) * len(prompts) * min(T, 2**self.d) <= MAX_PLAIN_STEPS:
            return super().answers(hypotheses, prompts, T)
        from verify.trusted.classes.lanes import answers

        return answers(self.d, hypotheses, prompts, T)

    def size_bound(self) -> int:
        """Schläfli's bound on the regions that one hyperplane for each window cuts out."""
        return 2 * sauer(self.d, self.domain_size() - 1)

    def vc_bound(self) -> int:
        return self.d + (self.bias == "yes")


def as_linear(base: BaseClass) -> Linear | None:
    """The class itself, if it holds every threshold of its window and nothing else."""
    return core if (core := base.threshold_core()) == base else None
