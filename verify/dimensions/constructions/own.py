"""Tests a user's construction: on every labelling, or by a certificate for affine weights."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import product
from math import lcm
from operator import sub
from os import PathLike
from pathlib import Path
from random import Random
from typing import Any, NoReturn

from verify.errors import Stopped
from verify.formats.constructions import Labelling, OwnConstruction, Vector
from verify.formats.python import caller_of
from verify.formats.steps import explained, steps_of
from verify.runtime.bounds import Bounds
from verify.runtime.evidence import replay
from verify.runtime.run import call, forked
from verify.runtime.settings import current, using
from verify.trusted.classes.linear import Linear, Weights
from verify.trusted.concepts import EndToEnd
from verify.trusted.core.errors import InputError, TooLarge, brief, frozen
from verify.trusted.core.finding import Certificate, Rejected, WrongChain, certificate
from verify.trusted.dimensions.check_affine_shattering import weights_for
from verify.trusted.iteration import String

MAX_LISTED = 16  # up to this many prompts, a construction runs on every labelling
SAMPLES = 64  # random labellings on which a larger one is compared with the affine weights

Tried = dict[Labelling, Vector]  # the user's weights for some labellings


class ZeroOneLinear(Linear):
    """Linear thresholds, written for the tokens 0 and 1."""

    tokens = (0, 1)

    def next_token(self, h: Any, string: Sequence[int]) -> int:
        return max(0, super().next_token(h, string))


@dataclass(frozen=True)
class Target:
    """The prompts that a construction is to shatter, in the user's tokens."""

    concepts: EndToEnd
    prompts: Sequence[String] = ()
    zero_one: bool = False

    @property
    def points(self) -> list[String]:
        """The prompts in the tokens ±1, as a certificate has them."""
        return [tuple(token or -1 for token in prompt) for prompt in self.prompts]

    def check_labels(self, tried: Tried) -> list[Weights]:
        """Runs the weights, and returns them as integers for ±1. A wrong label raises Rejected."""
        hypotheses = [tuple(map(int, self._signed(w, _denominator(w)))) for w in tried.values()]
        answers = self.concepts.labels(hypotheses, self.points)
        for (labels, weights), *given in zip(tried.items(), *answers, strict=True):
            for i, prompt in enumerate(self.prompts):
                if given[i] != labels[i]:
                    base = ZeroOneLinear(len(prompt)) if self.zero_one else self.concepts.base
                    own = EndToEnd(base, self.concepts.T)
                    wrong = WrongChain(own, weights, prompt, bool(labels[i]), labels)
                    raise Rejected(f"your weights mislabel prompt {i}, counted from 0", wrong)
        return hypotheses

    def replay_listed(self, tried: Tried) -> Bounds:
        """The bound that the checker finds in the weights for all labellings."""
        given = {"points": self.points, "hypotheses": self.check_labels(tried)}
        return replay(certificate("shattering", **self.concepts.describe(), **given))

    def infer_affine(self, corners: Tried, samples: Tried) -> tuple[Certificate, Tried]:
        """An unchecked affine certificate, and those of the samples that it does not agree with.

        `corners` has the weights for no label 1, and then those for a lone 1 at each prompt.
        """
        scale = lcm(*map(_denominator, corners.values()))
        zero, *others = (self._signed(weights, scale) for weights in corners.values())
        vectors = [zero, *(map(sub, other, zero) for other in others)]
        base, *directions = ([[lag, int(w)] for lag, w in enumerate(v) if w] for v in vectors)
        given = {"points": self.points, "base": base, "directions": directions}
        witness = certificate("affine_shattering", **self.concepts.describe(), **given)
        return witness, {
            labels: weights
            for labels, weights in samples.items()
            if self._signed(weights, scale) != weights_for(witness, labels)
        }

    def _signed(self, weights: Vector, scale: int) -> Vector:
        """The user's weights as weights for the tokens ±1, times `scale`."""
        bias = weights[0] + sum(weights) if self.zero_one else weights[0]
        return tuple(scale * weight for weight in (bias, *weights[1:]))


def _denominator(weights: Vector) -> int:
    return lcm(*(weight.denominator for weight in weights))


@dataclass(frozen=True)
class Tested:
    """What is known of a construction. `note` says what was checked, or why it is undecided."""

    target: Target = field(repr=False)
    status: str
    note: str
    proved: Bounds = field(default_factory=Bounds)
    failure: Rejected | None = None

    @property
    def vc(self) -> Bounds:
        """The lower bound on the VC dimension. Without one, this raises Rejected or Stopped."""
        if self.status != "holds":
            raise self.failure or Stopped(self.note)
        return self.proved

    def to_json(self) -> dict[str, Any]:
        concepts, size = self.target.concepts, len(self.target.prompts)
        record = {"d": concepts.base.params["d"], "T": concepts.T, "prompts": size}
        record |= {"status": self.status, "note": self.note}
        for wrong in self.failure.chains if self.failure else ():
            record |= {"labelling": wrong.labelling, "weights": wrong.hypothesis}
            record |= {"prompt": wrong.point, "steps": steps_of(wrong)}
        return record

    def __bool__(self) -> NoReturn:
        raise TypeError("this is not a truth value: read .status")

    def __str__(self) -> str:
        if self.status == "holds":
            size = len(self.target.prompts)
            return f"{self.target.concepts} shatters these {size:,} prompts.\n{self.note}"
        reason = explained(self.failure) if self.failure else f"undecided: {self.note}"
        return f"{self.target.concepts}: {reason}"


def run_construction(
    source: OwnConstruction | str | PathLike[str], d: int, T: int, **settings: Any
) -> Tested:
    """Tests a construction, or the one in a file. `.status` is holds, refuted or undecided.

    `.vc` is the lower bound that it proves. If a labelling fails, `print` shows the wrong chain.
    """
    if isinstance(source, str | PathLike):
        current().on_file(Path(source))
    elif not isinstance(source, OwnConstruction):
        raise InputError(f"a construction is a file or an OwnConstruction, not {brief(source)}")
    target, ask = Target(EndToEnd(Linear(d), T)), forked(caller_of(OwnConstruction, source))
    d, T = frozen([d, T])  # numpy's integers would overflow
    weights = partial(ask, OwnConstruction.read_weights, d, T)
    try:
        with using(**settings):
            zero_one, prompts = ask(OwnConstruction.read_prompts, d, T)
            target = replace(target, zero_one=zero_one, prompts=prompts)
            if len(prompts) > MAX_LISTED:
                return _by_affine_weights(target, weights)
            tried = weights(list(product((0, 1), repeat=len(prompts))))
            note = f"Your weights are right on all {len(tried):,} labellings."
            return Tested(target, "holds", note, call(Target.replay_listed, target, tried))
    except Rejected as failure:
        return Tested(target, "refuted", str(failure), failure=failure)
    except Stopped as reason:
        return Tested(target, "undecided", str(reason))


def _by_affine_weights(target: Target, weights: Callable[[list[Labelling]], Tried]) -> Tested:
    """Certifies the affine weights that equal the user's where at most one label is 1.

    Only the user's own weights can refute the construction. They are run where they are seen to
    differ from the affine ones, and on a labelling for which the affine ones fail.
    """
    n, random = len(target.prompts), Random(current().seed)
    corners = weights([tuple(int(i == one) for i in range(n)) for one in range(-1, n)])
    drawn = {(1,) * n, *(tuple(random.choices((0, 1), k=n)) for _ in range(SAMPLES))}
    samples = weights(sorted(drawn - corners.keys()))
    witness, unlike = call(Target.infer_affine, target, corners, samples)
    try:
        proved = call(replay, witness)
    except Rejected as rejection:
        suspect = weights([wrong.labelling for wrong in rejection.chains])
        call(Target.check_labels, target, suspect)
        samples |= suspect
        cause = "your weights are not affine in the labels, and the inferred ones fail"
    except (Stopped, TooLarge) as reason:
        cause = f"the check of the affine weights stopped: {reason}"
    else:
        call(Target.check_labels, target, unlike)
        seen = f"differ on {len(unlike)}, and are right there too" if unlike else "agree on all"
        note = (
            f"The certificate is about affine weights, inferred from yours on the {n + 1:,} "
            f"labellings with at most one 1.\nOf {len(samples)} further labellings, yours {seen}. "
            f"On the rest of the 2^{n}, your function was not run."
        )
        return Tested(target, "holds", note, proved)
    call(Target.check_labels, target, tried := corners | samples)
    raise Stopped(f"{cause}. Yours are right on the {len(tried):,} labellings that were tried.")
