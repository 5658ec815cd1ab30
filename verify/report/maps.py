"""Bounds over two parameters: a panel for each side, coloured by where each bound comes from."""

from collections.abc import Mapping
from pathlib import Path

from verify.report.plots import COLOURS, drawing, save
from verify.runtime.bounds import Bound, Bounds, Evidence


@drawing()
def draw_map(path: Path, cells: Mapping[tuple[int, int], Bounds], x: str, y: str) -> None:
    from matplotlib.figure import Figure
    from matplotlib.patches import Rectangle

    xs, ys = (sorted(set(values)) for values in zip(*cells, strict=True))
    figure = Figure(figsize=(2 + 1.6 * len(xs), 2 + 0.34 * len(ys)), layout="constrained")
    for axes, side in zip(figure.subplots(1, 2), ("lower", "upper"), strict=True):
        legend: dict[str, Rectangle] = {}
        colours: dict[str, str] = {}
        for (across, up), bounds in cells.items():
            bound, place = bounds.sides[side], (xs.index(across), ys.index(up))
            colour = colours.setdefault(_source(bound), COLOURS[len(colours) % len(COLOURS)])
            box = Rectangle(place, 1, 1, facecolor=(colour, 0.35), edgecolor="white")
            legend[_source(bound)] = axes.add_patch(box)
            text = bounds.shown(side)
            axes.text(place[0] + 0.5, place[1] + 0.5, text, ha="center", va="center", size=7)
        axes.set(title=f"{side} bound", xlabel=x, ylabel=y, xlim=(0, len(xs)), ylim=(0, len(ys)))
        for axis, values in (axes.xaxis, xs), (axes.yaxis, ys):
            axis.set_ticks([i + 0.5 for i in range(len(values))], list(map(str, values)))
        below = {"loc": "upper center", "bbox_to_anchor": (0.5, -0.14), "ncols": 2}
        axes.legend(legend.values(), legend, frameon=False, fontsize=8, **below)
    save(figure, path)


def _source(bound: Bound) -> str:
    """A cited bound's reason begins with its source. Others were computed here."""
    cited = bound.evidence in (Evidence.THEOREM, Evidence.RECORDED) or "record" in bound.reason
    return bound.reason.partition(",")[0] if cited else "computed"
