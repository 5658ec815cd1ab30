"""A witness laid out for a reader: its prompts, and what each hypothesis writes on them."""

from pathlib import Path

from verify.formats.sheet import Sheet
from verify.formats.tokens import show_tokens
from verify.report.plots import drawing, save
from verify.trusted.concepts import STEPS, read_concepts
from verify.trusted.core.errors import InputError, brief
from verify.trusted.core.finding import Certificate
from verify.trusted.dimensions.check_affine_shattering import weights_for
from verify.trusted.iteration import BaseClass, Hypothesis, String

MAX_SHOWN_TOKENS = 40
SHADES = (  # no and yes, for a token of the prompt, of the chain, and the answer
    ((0.92, 0.92, 0.92), (0.55, 0.55, 0.55)),
    ((0.8, 0.9, 0.97), (0.0, 0.45, 0.7)),
    ((0.99, 0.88, 0.78), (0.84, 0.37, 0.0)),
)


class Witness:
    """The points of a checked certificate, and its first `rows` hypotheses, by default none."""

    def __init__(self, certificate: Certificate, rows: int = 0) -> None:
        concepts = read_concepts(certificate)
        self.base, self.steps = concepts.base, 1 if concepts.view == "next-token" else concepts.T
        points = [concepts.read_point(point) for point in certificate["points"]]
        self.titles = [_shown(self.base, x) for x in points]
        self.prompts = [x[: -concepts.T] if concepts.view == "chain-loss" else x for x in points]
        hypotheses = list(map(self.base.read_hypothesis, certificate["hypotheses"][:rows]))
        self.rows = sorted(([int(concepts.label(h, x)) for x in points], h) for h in hypotheses)
        names = certificate.get("names")
        self.names = dict(zip(hypotheses, names, strict=False)) if type(names) is list else {}

    def sheet(self) -> Sheet:
        lines = []
        for labels, h in self.rows:
            chains = (
                _shown(self.base, _chain_or_its_end(self.base, h, x, self.steps))
                for x in self.prompts
            )
            name = "".join(filter(str.isprintable, str(self.names.get(h, self.base.show(h)))))
            lines.append(["".join(map(str, labels)), name, *chains])
        return Sheet(["labels", "hypothesis", *self.titles], lines)


@drawing()
def draw_witness(witness: Witness, path: Path) -> None:
    """A panel for each prompt, and in it a row for each hypothesis: the prompt, then the chain."""
    from matplotlib.figure import Figure

    base, steps, points = witness.base, witness.steps, witness.prompts
    if not 0 < len(points) <= 32 or steps > 256:
        raise InputError("a picture holds 1 to 32 prompts, and at most 256 steps")
    hypotheses = [h for _, h in witness.rows]
    size = (1.2 + 1.3 * len(points), 1.5 + min(6, len(hypotheses) / 8))
    figure = Figure(figsize=size, layout="constrained")
    panels = figure.subplots(1, len(points), squeeze=False, sharey=True)[0]
    for axes, prompt, title in zip(panels, points, witness.titles, strict=True):
        parts = [0] * len(prompt) + [1] * (steps - 1) + [2]
        strings = [prompt + base.chain(h, prompt, steps) for h in hypotheses]
        colours = [
            [SHADES[p][base.answer(t)] for p, t in zip(parts, s, strict=True)] for s in strings
        ]
        axes.pcolormesh(colours[::-1], edgecolors="white", linewidth=0.3 * (len(hypotheses) <= 64))
        axes.set_title(title, fontsize=8, family="monospace")
        axes.set(xticks=[], yticks=[], frame_on=False)
    panels[0].set_ylabel("one hypothesis a row")
    figure.supxlabel("grey: prompt    blue: chain    orange: answer    dark: yes", fontsize=9)
    save(figure, path)


def affine_sheet(certificate: Certificate, rows: int) -> Sheet:
    """The first points' chains under the base weights, and with the point's direction added."""
    concepts, lines = read_concepts(certificate), []
    base, steps = concepts.base, min(concepts.T, MAX_SHOWN_TOKENS)
    for number, x in enumerate(certificate["points"][:rows]):
        direction, chains = certificate["directions"][number], []
        for one in None, number:
            w = weights_for(certificate, [i == one for i in range(len(certificate["points"]))])
            chains.append(_shown(base, base.chain(w, x, steps)) + "…" * (steps < concepts.T))
        ones = [lag for lag, token in enumerate(reversed(x), 1) if token > 0]
        lines.append([number, brief(ones, 40), brief(direction, 40), *chains])
    return Sheet(["point", "lags with +", "direction", "base writes", "with direction"], lines)


def _chain_or_its_end(base: BaseClass, h: Hypothesis, prompt: String, T: int) -> String:
    """The chain, or of a very long one only its last tokens, which are all that is shown."""
    if T in STEPS:
        return base.chain(h, prompt, T)
    return tuple(base.last_token(h, prompt, t) for t in range(T - MAX_SHOWN_TOKENS, T + 1))


def _shown(base: BaseClass, string: String) -> str:
    """The last tokens of a string, as text."""
    cut = "…" if len(string) > MAX_SHOWN_TOKENS else ""
    alphabet = base.tokens if set(string) <= set(base.tokens) else range(100)
    return cut + show_tokens(string[-MAX_SHOWN_TOKENS:], alphabet) or "(empty)"
