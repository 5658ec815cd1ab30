"""Plots, as SVG, PDF or PNG. The same results give the same bytes."""

import io
import math
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from verify.formats.output import prepare_folder, write_file
from verify.runtime.bounds import Bounds, show_number
from verify.trusted.core.errors import InputError

UNDATED: dict[str, dict[str, Any]] = {
    ".svg": {"Date": None, "Creator": None},
    ".pdf": {"CreationDate": None},
    ".png": {},
}
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#888888")
MARKERS = "osDPXph*"
LOWER_BOUND = {"linestyle": "", "marker": "^", "markerfacecolor": "none", "markersize": 6}


@dataclass
class Series:
    """A line through the exact values. An interval is a hollow ▲, with a bar up to its end."""

    name: str
    predicted: bool = False
    colour_of: str = ""  # the name of a series whose colour this one shares
    guide: bool = False  # a line to compare with, in grey
    points: list[tuple[float, float, float]] = field(default_factory=list)

    def add(self, x: float, y: Bounds | float) -> None:
        low, high = (y.lower.value, y.upper.value) if isinstance(y, Bounds) else (y, y)
        if low > sys.float_info.max / 100:
            raise InputError(f"the value {show_number(low)} is too large to plot")
        self.points.append((x, float(low), float(high) if high < 1e300 else math.inf))


def prepare_plot(path: Path) -> None:
    if path.suffix.lower() not in UNDATED:
        raise InputError(f"{path}: a plot's name ends in {', '.join(UNDATED)}")
    prepare_folder(path.parent)


@contextmanager
def drawing() -> Iterator[None]:
    """Our own style, whatever the user's matplotlibrc says."""
    from matplotlib import style

    with style.context(["default", {"svg.hashsalt": "verify", "pdf.fonttype": 42}]):
        yield


@drawing()
def draw(
    path: Path,
    panels: Mapping[str, Sequence[Series]],
    x: str,
    y: str,
    log_x: bool = False,
    log_y: bool = False,
) -> None:
    from matplotlib.figure import Figure
    from matplotlib.ticker import LogLocator, MaxNLocator, NullLocator, ScalarFormatter

    columns = 2 if len(panels) == 4 else min(3, len(panels))
    rows = -(-len(panels) // columns)
    figure = Figure(figsize=(max(6.4, 3.1 * columns + 2.2), 0.9 + 2.7 * rows), layout="constrained")
    grid = list(figure.subplots(rows, columns, squeeze=False, sharey=True).flat)
    panels = {title: sorted(lines, key=lambda s: s.guide) for title, lines in panels.items()}
    names = list(dict.fromkeys(s.colour_of or s.name for lines in panels.values() for s in lines))
    legend = {}
    for axes, lines in zip(grid, panels.values(), strict=False):
        for series in lines:
            legend[series.name] = _line(axes, series, names.index(series.colour_of or series.name))
    for number, (axes, (title, lines)) in enumerate(zip(grid, panels.items(), strict=False)):
        axes.set(xscale="log" if log_x else "linear", yscale="log" if log_y else "linear")
        axes.set(
            title=_plain(title), xlabel=_plain(x), ylabel="" if number % columns else _plain(y)
        )
        points = [point for series in lines for point in series.points]
        if log_x:
            axes.set_xticks(sorted({point[0] for point in points}))
            axes.xaxis.set(major_formatter=ScalarFormatter(), minor_locator=NullLocator())
        if log_y and axes.get_ylim()[1] < 100 * axes.get_ylim()[0]:
            axes.yaxis.set(major_locator=LogLocator(subs=(1, 2, 5)), minor_locator=NullLocator())
            axes.yaxis.set_major_formatter("{x:g}")
        for axis, place, log in (axes.xaxis, 0, log_x), (axes.yaxis, 1, log_y):
            if not log and all(point[place] % 1 == 0 for point in points):
                axis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True))
        axes.grid(alpha=0.25)
        axes.spines[["top", "right"]].set_visible(False)
    for unused in grid[len(panels) :]:
        unused.remove()
    if any(p[1] < p[2] for ss in panels.values() for s in ss if not s.predicted for p in s.points):
        legend["a lower bound"] = grid[0].plot([], [], **LOWER_BOUND, color="black")[0]
    labels = [_plain(name) for name in legend]
    if any(labels):
        figure.legend(
            legend.values(), labels, loc="outside right center", frameon=False, fontsize=9
        )
    save(figure, path)


def save(figure: Any, path: Path) -> None:
    prepare_plot(path)
    suffix = path.suffix.lower()
    figure.savefig(out := io.BytesIO(), format=suffix[1:], metadata=UNDATED[suffix], dpi=110)
    write_file(path, out.getvalue())


def _line(axes: Any, series: Series, style: int) -> Any:
    xs, lows, highs = zip(*sorted(series.points), strict=True)
    colour = COLOURS[style % len(COLOURS)]
    if series.guide:
        return axes.plot(xs, lows, ("--", ":", "-.")[style % 3], color="#666666", linewidth=1.1)[0]
    if series.predicted:
        return axes.plot(xs, lows, "--_", color=colour, linewidth=1.1, alpha=0.8)[0]
    for x, low, high in series.points:
        if low < high < math.inf:
            axes.plot([x, x], [low, high], "-_", color=colour, alpha=0.35, linewidth=2)
    bounded = [point[:2] for point in series.points if point[1] < point[2]]
    axes.plot(*zip(*bounded, strict=True), **LOWER_BOUND, color=colour)
    exact = [low if low == high else math.nan for low, high in zip(lows, highs, strict=True)]
    marker = MARKERS[style % len(MARKERS)]
    return axes.plot(xs, exact, marker=marker, color=colour, markersize=4, linewidth=1.3)[0]


def _plain(text: str) -> str:
    return text.encode(errors="backslashreplace").decode().replace("$", r"\$")
