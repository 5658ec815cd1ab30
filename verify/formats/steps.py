"""Chains that go wrong, shown step by step."""

from operator import mul
from typing import Any

from verify.formats.sheet import Sheet
from verify.formats.tokens import show_tokens
from verify.interpreter import long_integers
from verify.trusted.classes.linear import Weighted
from verify.trusted.core.errors import brief
from verify.trusted.core.finding import Rejected, WrongChain
from verify.trusted.iteration import String

MAX_STEPS = 1000  # steps of a chain that are shown
LAGS = "lags with 1"


def steps_of(wrong: WrongChain) -> list[dict[str, Any]]:
    """The token of each step. A threshold's step also has its sum, and the lags that hold 1."""
    base, h = wrong.concepts.base, wrong.hypothesis
    prompt, T = _prompt_and_steps(wrong)
    string, steps = list(base.start(prompt)), []
    for number, token in enumerate(base.chain(h, prompt, min(T, MAX_STEPS))):
        step: dict[str, Any] = {"step": number + 1}
        if isinstance(base, Weighted):
            weights = h if "one-rule" in base.supports else h[number]
            features = base.features(string)
            lags = [lag for lag, feature in enumerate(features) if lag and feature == 1]
            step |= {LAGS: lags, "sum": sum(map(mul, weights, features))}
        steps.append(step | {"token": token})
        string.append(token)
    return steps


@long_integers()
def explained(rejection: Rejected) -> str:
    """The reason for a rejection, and then the steps of each chain that goes wrong."""
    return "\n\n".join([str(rejection), *map(_in_words, rejection.chains)])


def _prompt_and_steps(wrong: WrongChain) -> tuple[String, int]:
    view, T = wrong.concepts.view, wrong.concepts.T
    prompt = wrong.point[:-T] if view == "chain-loss" else wrong.point
    return prompt, 1 if view == "next-token" else T


def _in_words(wrong: WrongChain) -> str:
    """A wrong chain as text: the rule, the prompt, each step, and where the label is lost."""
    base, h, steps = wrong.concepts.base, wrong.hypothesis, steps_of(wrong)
    prompt, T = _prompt_and_steps(wrong)
    facts = [("wanted labelling", show_tokens(wrong.labelling, (0, 1)))] if wrong.labelling else []
    weighted = isinstance(base, Weighted)
    facts.append(("weights", " ".join(map(str, h))) if weighted else ("rule", base.show(h)))
    point = "prompt" if prompt == wrong.point else "prompt and chain"
    facts.append((point, show_tokens(wrong.point, base.tokens)))
    if wrong.label is not None:
        facts.append(
            ("wanted label" if prompt == wrong.point else "wanted loss", f"{wrong.label:d}")
        )
    short = [s | {LAGS: brief(s[LAGS], 40)} if LAGS in s else s for s in steps]
    parts = [Sheet(facts[0], facts[1:]).text(right=False), Sheet.of(short).text()]
    right = [step["step"] for step in steps if base.answer(step["token"]) == wrong.label]
    if len(steps) < T:
        parts.append(f"These are the first {len(steps):,} of {T:,} steps.")
    elif prompt == wrong.point and wrong.label is not None and T not in right:
        lost = f"From step {right[-1] + 1} on, the token" if right else f"The answer, at step {T},"
        parts.append(f"{lost} is not the label.")
    return "\n\n".join(parts)
