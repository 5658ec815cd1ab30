"""A witness laid out for a reader: its prompts, and what each hypothesis writes on them."""

from verify.certificates.finding import Certificate
from verify.formats.tokens import show_tokens
from verify.models.base import BaseClass, String
from verify.models.concepts import ChainLoss, read_concepts
from verify.report.sheet import Sheet

MAX_SHOWN_TOKENS = 40


def witness_sheet(certificate: Certificate, rows: int) -> Sheet:
    """For a checked certificate with `points` and `hypotheses`: a row for each labelling."""
    concepts = read_concepts(certificate)
    base, steps = concepts.base, 1 if concepts.view == "next-token" else concepts.T
    points = [concepts.read_point(point) for point in certificate["points"]]
    prompts = [x[: -concepts.T] if isinstance(concepts, ChainLoss) else x for x in points]
    lines = []
    for h in map(base.read_hypothesis, certificate["hypotheses"][:rows]):
        labels = "".join("01"[concepts.label(h, x)] for x in points)
        chains = [_shown(base, base.chain(h, prompt, steps)) for prompt in prompts]
        lines.append([labels, str(h).replace(" ", ""), *chains])
    return Sheet(["labels", "hypothesis", *(_shown(base, x) for x in points)], sorted(lines))


def _shown(base: BaseClass, string: String) -> str:
    cut = "…" * (len(string) > MAX_SHOWN_TOKENS)
    alphabet = base.tokens if set(string) <= set(base.tokens) else range(100)
    return cut + show_tokens(string[-MAX_SHOWN_TOKENS:], alphabet) or "(empty)"
