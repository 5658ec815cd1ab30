"""A class whose prompts have a length n, taken at every length from 1 to n."""

from dataclasses import replace

from verify.errors import InputError
from verify.models.base import BaseClass
from verify.models.concepts import Concepts, EndToEnd
from verify.models.transformer import Transformer
from verify.models.turing import Turing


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
