"""One cell of a learning curve: what is drawn, what the learner sees, and which learner it is."""

import re
from fractions import Fraction
from typing import Any

from verify.runtime.quantity import OfClass
from verify.trusted.classes.linear import as_linear
from verify.trusted.concepts import STEPS, EndToEnd
from verify.trusted.core.errors import InputError, brief, check_allowed, check_limit
from verify.trusted.core.named import choice, data, integer, normalised, optional

FRESH_PROMPTS = 2000
MAX_ENTRIES = 2**27  #: m·T·(d + 1) of a curve, with its fresh prompts; m·T·16 for `list`
LEARNERS = {  # the supervisions that each learner takes
    "max-margin": ("cot", "separate"),
    "logistic": ("cot", "separate"),
    "local-search": ("e2e",),
    "mean-field": ("e2e",),
    "list": ("cot", "separate", "e2e"),
}
NOISE_FREE = ("max-margin", "local-search")  # These must fit every example.


def read_noise(given: object) -> Fraction:
    text = str(given).strip()
    if re.fullmatch(r"\d{1,20}/0*[1-9]\d{0,19}|\d?\.?\d{1,20}(e-\d\d?)?", text):  # noqa: SIM102
        if (noise := Fraction(text)) < Fraction(1, 2):
            return noise
    raise InputError(f"noise must be below 1/2, such as 0, 1/10 or 0.1, not {brief(text)}")


class Experiment(OfClass):
    name = "sampled error"
    concepts: EndToEnd = data()
    m: int = integer(0, 10**6, 100)
    supervision: str = choice("cot", "separate", "e2e")
    noise: Fraction = normalised(read_noise, Fraction(0))
    learner: str = optional(choice("auto", *LEARNERS))

    def check_size(self) -> None:
        if not isinstance(self.concepts, EndToEnd):
            raise InputError(f"a curve is that of a class end to end, not of {self.concepts}")
        check_allowed("T", self.concepts.T, STEPS)
        if self.fitted_by == "list":
            self._check_list()
        else:
            self._check_optimiser()

    @classmethod
    def feature(cls, params: dict[str, Any]) -> str:
        """Noise and separate weights lead a user's rule to strings outside its own chains."""
        leaves = params.get("supervision") == "separate" or read_noise(params.get("noise", 0))
        return "one-rule" if leaves else ""

    @property
    def fitted_by(self) -> str:
        """The learner, with `auto` resolved."""
        if self.learner != "auto":
            return self.learner
        if not self._is_threshold:
            return "list"
        if self.supervision == "e2e":
            return "mean-field" if self.noise else "local-search"
        return "logistic" if self.noise else "max-margin"

    def defaults(self) -> dict[str, Any]:
        return super().defaults() | {"learner": self.fitted_by}

    @property
    def _is_threshold(self) -> bool:
        linear = as_linear(self.concepts.base)
        return linear is not None and linear.prompts == "full"

    def _check_optimiser(self) -> None:
        learner, base = self.fitted_by, self.concepts.base
        if not self._is_threshold:
            raise InputError(f"{learner} fits linear with real weights and full prompts alone")
        if self.supervision not in LEARNERS[learner]:
            takes = " or ".join(LEARNERS[learner])
            raise InputError(f"{learner} takes the supervision {takes}, not {self.supervision}")
        if self.noise and learner in NOISE_FREE:
            raise InputError(f"{learner} must fit every example, so it takes no noise")
        d, T = base.params["d"], self.concepts.T
        entries = self.m * T * (d + 1) + FRESH_PROMPTS * (d + T)
        check_limit(entries, MAX_ENTRIES, f"at d={d}, T={T}, m={self.m}, a seed has", "entries")

    def _check_list(self) -> None:
        base = self.concepts.base
        base.check_domain_size()
        check_limit(self.m * self.concepts.T, MAX_ENTRIES // 16, "a seed has", "tokens")
        if self.feature(self.params):
            base.require("one-rule", "noise" if self.noise else "separate supervision")
        if self.noise and (len(base.tokens) != 2 or base.params.get("stop") is not None):
            needs = "so it needs two tokens and no stop token"
            raise InputError(f"noise flips a token, {needs}; {base} has {brief(base.tokens)}")
