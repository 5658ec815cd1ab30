"""A claim's part of a report: its verdict, and the files of its values."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from verify.claims.checks import Check, Measurement, Verdict
from verify.claims.data import rows_of
from verify.claims.definition import Claim, Instance, Plot, Values, instance_id
from verify.formats.output import write_file
from verify.formats.sheet import json_line
from verify.report.plots import draw_instances, save
from verify.report.tables import comparison_tables, value_tables
from verify.runtime.bounds import Bounds

TABLE_SUFFIXES = {"markdown": "md", "csv": "csv", "json": "jsonl", "latex": "tex"}


@dataclass(frozen=True)
class Page:
    """A claim with the instances that were run."""

    claim: Claim
    instances: Sequence[Instance]

    @property
    def checks(self) -> list[Check]:
        return [check for instance in self.instances for check in instance.checks]

    @property
    def rows(self) -> Values:
        return [instance.row for instance in self.instances]

    @property
    def plots(self) -> dict[str, Plot]:
        """The claim's plots, each by its path in the report, without a suffix."""
        return {f"plots/{self.claim.name}-{n}": p for n, p in enumerate(self.claim.plots, 1)}

    @cached_property
    def sentences(self) -> dict[str, bool | None]:
        """What the claim says of its values, each with its truth."""
        return self.claim.sentences(self.instances)

    @property
    def verdict(self) -> str:
        """FAILED or undecided if any part is, or else the kind of claim, or tight or holds."""
        verdicts = {instance.verdict for instance in self.instances}
        if False in self.sentences.values() or any(instance.failed for instance in self.instances):
            return "FAILED"
        if Verdict.UNDECIDED in verdicts or None in self.sentences.values():
            return "undecided"
        if self.claim.correction:
            return "refuted as stated"
        if self.claim.note:
            return "note"
        if self.claim.is_open:
            return "open"
        if any(isinstance(item, Measurement) for i in self.instances for item in i.items):
            return "measured"
        if verdicts == {None}:
            return "data"
        return "tight" if verdicts == {Verdict.TIGHT} else "holds"

    @property
    def is_confirmed(self) -> bool:
        """Whether nothing failed or is undecided. The claim may still be open, or a refutation."""
        return self.verdict not in ("FAILED", "undecided")

    def write_values(self, folder: Path, forms: Sequence[str], suffixes: Sequence[str]) -> None:
        """Writes the data, the tables in these formats, and the plots as SVG and these suffixes."""
        name = self.claim.name
        lines = (json_line(row) + "\n" for i in self.instances for row in rows_of(i))
        write_file(folder / f"data/{name}.jsonl", "".join(lines))
        tables = *value_tables(self.claim, self.instances), *comparison_tables(self.instances)
        for number, (_, sheet, _) in enumerate(tables, 1):
            for form in forms:
                path = folder / f"tables/{name}-{number}.{TABLE_SUFFIXES[form]}"
                write_file(path, sheet.written(form) + "\n")
        for stem, plot in self.plots.items():
            for suffix in {"svg", *suffixes}:
                save(draw_instances(plot, self.instances), folder / f"{stem}.{suffix}")

    def named_bounds(self) -> Iterator[tuple[str, Bounds]]:
        """For each check, a stem for the names of its certificates, and its bounds."""
        for instance in self.instances:
            cell = re.sub(r"[^\w=,]", "_", instance_id(instance.params))[:150] or "only"
            first: dict[int, int] = {}  # Bounds that several checks share keep one name.
            for number, check in enumerate(instance.checks, 1):
                number = first.setdefault(id(check.computed), number)
                yield f"{self.claim.name}/{cell}.{number}", check.computed
