"""The minimal transformer H_{d,r}: a linear threshold, and hard attention after a trigger."""

from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from operator import mul

from verify.trusted.classes.faces import face_points
from verify.trusted.classes.linear import Linear, Weighted, Weights
from verify.trusted.core.errors import InputError, TooLarge, brief, check_limit
from verify.trusted.core.named import choice, integer
from verify.trusted.iteration import MAX_PROMPTS, String, bitset, strip

MAX_LISTED_WINDOW = 5  #: the window d, to list transformers without a bias


class Transformer(Weighted):
    """A threshold of the last d tokens, but attention with keys of r tokens after a trigger.

    Tokens are ±1, and prompts have n of them. The trigger is a run of `trigger` tokens +1.
    Weights are (w_0, …, w_d) as for linear thresholds, with w_0 = 0 unless there is a `bias`.
    `ties` says which of the best keys wins, and `no_key` is the token written if there is none.
    """

    name = "transformer"
    supports = Weighted.supports | {"attention", "length"}
    d: int = integer(1, 10**6)
    r: int = integer(1, 10**6)
    trigger: int = integer(1, 10**6, default=5)
    n: int = integer(1, 10**8, default=8)
    bias: str = choice("no", "yes")
    ties: str = choice("nearest", "farthest")
    no_key: str = choice("minus", "plus")
    attention: str = choice("yes", "no")

    @cached_property
    def linear(self) -> Linear:
        """The class that takes the steps without attention, on the windows that they can see."""
        return Linear(self.d, "full" if self.n >= self.d else "short")

    @property
    def prompt_lengths(self) -> range:
        return range(self.n, self.n + 1)

    def attends(self, string: Sequence[int]) -> bool:
        """Whether the next step is an attention step. Such a step does not involve the weights."""
        return self.attention == "yes" and string[-self.trigger :].count(1) == self.trigger

    def attend(self, string: Sequence[int]) -> int:
        """The value after the key that best matches the last r tokens. Key i starts at lag 2ri."""
        string, r = strip(string), self.r
        query = string[-r:]
        starts = range(len(string) - 2 * r, -1, -2 * r)
        if not starts:
            return -1 if self.no_key == "minus" else 1
        in_order = starts if self.ties == "nearest" else starts[::-1]
        best = max(in_order, key=lambda start: sum(map(mul, query, string[start : start + r])))
        return int(string[best + r])

    def features(self, string: Sequence[int]) -> tuple[int, ...]:
        """The vector that the weights multiply. It starts with 0 if there is no bias."""
        return (int(self.bias == "yes"), *self.linear.features(string)[1:])

    def forced(self, string: Sequence[int]) -> int | None:
        return self.attend(string) if self.attends(string) else None

    def next_token(self, h: Weights, string: Sequence[int]) -> int:
        return self.forced(string) or super().next_token(h, string)

    def check_domain_size(self) -> None:
        """Refuses too many prompts, and too many windows, however short the prompts are."""
        super().check_domain_size()
        if self.linear.domain_size() > MAX_PROMPTS:
            raise TooLarge(f"{self} has 2^{self.d} windows or more; the limit is {MAX_PROMPTS:,}")

    def strings(self) -> list[String]:
        """The windows that a string of at least n tokens can end in."""
        return [window for window in self.linear.domain() if len(window) >= min(self.n, self.d)]

    def threshold_core(self) -> Linear | None:
        return self.linear if self.bias == "yes" else None

    def hypotheses(self) -> Iterator[Weights]:
        """Without a bias: weights for every pattern of signs and ties on the windows."""
        if self.bias == "yes":
            raise TooLarge(f"{self} has no finite list of hypotheses")
        subject = "to list transformers without a bias, the window has"
        check_limit(self.d, MAX_LISTED_WINDOW, subject, "tokens")
        normals = [self.features(window)[1:] for window in self.strings() if window[-1] == 1]
        return ((0, *w) for w in face_points(normals))

    def answer_columns(self, hypotheses: Sequence[Weights], T: int) -> list[int]:
        """Hypotheses that have written the same tokens so far take the next step together."""

        @cache
        def plus_on(window: String) -> int:
            return bitset(self.linear.next_token(h, window) > 0 for h in hypotheses)

        def plus_after(string: String) -> int:
            if self.attends(string):
                return -1 if self.attend(string) > 0 else 0  # −1 is the set of all
            return plus_on(string[-self.d :])

        def column(prompt: String) -> int:
            writers = {prompt: (1 << len(hypotheses)) - 1}
            for _ in range(T):
                writers = {
                    (*string, token): part
                    for string, group in writers.items()
                    for plus in [group & plus_after(string)]
                    for token, part in ((1, plus), (-1, group ^ plus))
                    if part
                }
            return sum(group for string, group in writers.items() if string[-1] == 1)

        return [column(prompt) for prompt in self.domain()]

    def size_bound(self) -> int:
        """The weights act through one threshold function."""
        return self.linear.size_bound()

    def vc_bound(self) -> int:
        return self.d + (self.bias == "yes")

    def read_hypothesis(self, data: object) -> Weights:
        weights: Weights = super().read_hypothesis(data)
        if weights[0] and self.bias == "no":
            raise InputError(f"{brief(data)} must start with 0, since {self} has no bias")
        return weights
