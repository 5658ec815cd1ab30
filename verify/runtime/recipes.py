"""Recipes: small certificates that stand for ones too large to keep, and are replayed on demand.

A replay makes the large certificate again, part by part, with an engine that is not trusted. A
checker reads each part as it comes. The kind K_recipe is replayed by the file `recipe_K.py`.
"""

import time
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from hashlib import sha256
from typing import Any

from verify.runtime.run import call, once, run_all
from verify.runtime.updates import Progress
from verify.trusted.core.checker import MISSHAPEN
from verify.trusted.core.errors import InputError
from verify.trusted.core.finding import FORMAT, Certificate, Finding, require
from verify.trusted.core.named import load

FILES = "*/recipe_{}.py"
LARGEST_WITNESS = 17  # points. A record keeps a recipe for a larger one


@dataclass(frozen=True)
class Plan:
    """The finding holds if no part raises. A part returns the digest of what it has checked."""

    finding: Finding
    parts: Sequence[Callable[[], str]]


def is_recipe(certificate: object) -> bool:
    """One of another format is left to the plain checker, which says what is wrong with it."""
    if not isinstance(certificate, dict) or repr(certificate.get("format")) != repr(FORMAT):
        return False
    return certificate.get("kind") in ("exhaustion_recipe", "shattering_recipe")


def promised(recipe: Certificate) -> Finding:
    """What a replay would show, on the recipe's word."""
    return _apply("promised", recipe)  # type: ignore[no-any-return]


def replay_recipe(recipe: Certificate, seconds: float) -> Generator[Progress, None, Finding]:
    """Runs the parts on all cores or on the cluster. None is ever taken from a store."""
    yield Progress("checking the recipe")
    began, digests = time.monotonic(), {}
    plan: Plan = call(_apply, "plan", recipe)
    jobs = {number: partial(once, part) for number, part in enumerate(plan.parts)}
    with closing(run_all(jobs, began + seconds - time.monotonic())) as finished:
        for number, digest in finished:
            digests[number] = digest
            left = (time.monotonic() - began) * (len(jobs) / len(digests) - 1)
            yield Progress(f"{len(digests)} of {len(jobs)} parts replayed", left)
    require(digests.keys() == jobs.keys(), "a part of the replay is missing")
    digest = sha256("".join(digests[number] for number in jobs).encode()).hexdigest()[:16]
    return replace(plan.finding, proves=f"{plan.finding.proves} (the parts have digest {digest})")


def abridged(certificate: Certificate) -> Certificate:
    """A recipe for a large witness, if it has one, and any other certificate as it is."""
    if certificate["kind"] != "shattering" or len(certificate["points"]) <= LARGEST_WITNESS:
        return certificate
    return call(_apply, "abridged", certificate)  # type: ignore[no-any-return]


def _apply(function: str, certificate: Certificate) -> Any:
    [module] = load(FILES, certificate["kind"].removesuffix("_recipe")).values()
    try:
        return getattr(module, function)(certificate)
    except InputError:
        raise
    except MISSHAPEN as error:
        raise InputError(f"a field of this recipe has the wrong shape ({error})") from error
