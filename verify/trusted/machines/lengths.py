"""A class whose prompts have a length n, taken at every length from 1 to n."""

from dataclasses import replace

from verify.trusted.classes.transformer import Transformer
from verify.trusted.classes.turing import Turing
from verify.trusted.core.base import BaseClass
from verify.trusted.core.concepts import Concepts, EndToEnd
from verify.trusted.core.errors import InputError


def by_length(concepts: Concepts) -> dict[int, BaseClass]:
    """The class at each length. The hypotheses of length 1 have every behaviour on all of them."""
    base = concepts.base
    if not isinstance(concepts, EndToEnd) or not isinstance(base, Turing | Transformer):
        raise InputError(
            f"{concepts} has no prompt length to vary: choose turing or transformer, "
            "which with --attention no --bias yes is a linear threshold"
        )
    base.check_domain_size()
    return {n: replace(base, n=n) for n in range(1, base.n + 1)}
