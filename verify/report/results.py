"""The results of a probe or a curve, as a table in a terminal, a paper or a notebook."""

import re
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from verify.claims.definition import Plot
from verify.curves.estimate import Estimate
from verify.formats.sheet import Sheet, json_line
from verify.report.plots import Point, draw, save
from verify.runtime.bounds import Bounds
from verify.runtime.cell import Result
from verify.trusted.core.errors import InputError, check_allowed

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

Cell = TypeVar("Cell", bound=Result | Estimate)
DECIMALS = range(16)


class Results(list[Cell]):
    """A list with one result, or one estimate, for each cell of a grid."""

    def __init__(self, cells: Iterable[Cell] = (), of: str = "") -> None:
        super().__init__(cells)
        self.of = of  # the class, as the user named it

    @property
    def params(self) -> list[dict[str, Any]]:
        """The parameters of each cell, with an optional one filled in if any cell states it."""
        stated = [cell.quantity.describe()["params"] for cell in self]
        keys = list(dict.fromkeys(key for params in stated for key in params))
        full = (c.quantity.defaults() | params for c, params in zip(self, stated, strict=True))
        return [{key: params[key] for key in keys} for params in full]

    @property
    def varying(self) -> list[str]:
        """The parameters that are not the same in all cells."""
        first, *others = self.params
        return [key for key in first if any(other.get(key) != first[key] for other in others)]

    @property
    def axes(self) -> list[str]:
        """The parameters that label rows, then the one that labels columns: T if it can."""
        names, varying = list(self.params[0]), self.varying
        by_steps = "T" in varying or ("T" in names and len(varying) < 2)
        across = "T" if by_steps else (varying or names[:1])[-1]
        down = [key for key in varying if key != across]
        return [*(down or [key for key in names if key != across][:1]), across]

    @property
    def title(self) -> str:
        return self._title(self.axes)

    def _title(self, shown: list[str]) -> str:
        """The quantity, the class, and the parameters that are not `shown` elsewhere."""
        fixed = [f"{key}={value}" for key, value in self.params[0].items() if key not in shown]
        return ", ".join([" of ".join(filter(None, [self[0].quantity.name, self.of])), *fixed])

    def sheet(self, decimals: int | None = None) -> Sheet:
        check_allowed("decimals", decimals or 0, DECIMALS)
        axes = self.axes
        places = ({key: params[key] for key in axes} for params in self.params)
        texts = (_value(cell).text(decimals) for cell in self)
        return Sheet.pivot(zip(places, texts, strict=True), axes[-1])

    def markdown(self, decimals: int | None = None) -> str:
        return self.sheet(decimals).markdown()

    def latex(self, decimals: int | None = None) -> str:
        return self.sheet(decimals).latex()

    def json(self) -> str:
        return "\n".join(json_line(cell.to_json()) for cell in self)

    def csv(self, decimals: int | None = None) -> str:
        records = []
        for cell, params in zip(self, self.params, strict=True):
            names = {key: cell.quantity.describe()[key] or "" for key in ("quantity", "class")}
            records.append(names | params | _value(cell).columns(decimals))
        return Sheet.of(records).csv()

    def frame(self) -> "DataFrame":
        """A pandas frame with a row for each cell, and a column for each parameter and value.

        Fractions become floats, so the column `exact` says where two bounds meet.
        """
        from pandas import DataFrame

        rows = []
        for value, params in zip(map(_value, self), self.params, strict=True):
            exact = {"exact": value.exact} if isinstance(value, Bounds) else {}
            rows.append({k: _numeric(v) for k, v in (params | value.columns() | exact).items()})
        return DataFrame(rows)

    def plot(self, path: Path | str | None = None) -> "Figure":
        """A Matplotlib figure, which a notebook shows. A path saves it as SVG, PDF or PNG.

        The values are drawn against m if it varies, or else the last integer axis that varies.
        """
        varying, params = self.varying, self.params
        integers = [key for key in self.axes if all(type(p[key]) is int for p in params)]
        if not integers:
            raise InputError(f"a plot needs a range of integers, and {self.axes[-1]} is not one")
        across = max(reversed(integers), key=lambda key: (key in varying, key == "m"))
        others = [key for key in varying if key != across]
        few = [key for key in others if key in integers and len({p[key] for p in params}) <= 6]
        panels = few[-1] if few and others[1:] else ""
        plot = Plot(across, [""], self[0].quantity.name, panels=panels)
        points = list(map(Point, params, map(_value, self)))
        figure = draw(plot, points, title=self._title([across, *others]))
        if path is not None:
            save(figure, Path(path))
        return figure

    def __str__(self) -> str:
        return f"{self.title}\n{self.sheet().text()}" if self else "no results"

    __repr__ = __str__

    def _repr_html_(self) -> str:
        return self.sheet().html() if self else ""


def evidence(bounds: Bounds) -> str:
    """What the bounds rest on, as in "witness / proof", without trivial bounds or repeats."""
    telling = (bound.evidence for bound in bounds.sides.values() if not bound.trivial)
    return " / ".join(dict.fromkeys(telling)) or "none"


def evidence_summary(all_bounds: Iterable[Bounds]) -> str:
    """Each kind of evidence, with the number of values that rest on it."""
    counts = Counter(map(evidence, all_bounds)).most_common()
    return ", ".join(f"{name} ({count})" for name, count in counts)


def _value(cell: Result | Estimate) -> Bounds | Estimate:
    return cell.bounds if isinstance(cell, Result) else cell


def _numeric(entry: object) -> object:
    """A fraction, or a parameter such as "1/10", as a number for a frame. Others stay."""
    if isinstance(entry, str) and re.fullmatch(r"\d+/[1-9]\d*", entry):
        return float(Fraction(entry))
    if isinstance(entry, Fraction):
        return int(entry) if entry.denominator == 1 else float(entry)
    return entry
