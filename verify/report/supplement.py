"""A supplement: results, certificates and their checker in one zip file, for a referee."""

import io
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from modulefinder import ModuleFinder
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from verify import trusted
from verify.formats.output import prepare_folder, write_certificate, write_file
from verify.formats.sheet import json_line, markdown_text
from verify.report.results import Results
from verify.runtime.bounds import Bound, Bounds, Evidence
from verify.runtime.cell import Result
from verify.runtime.entries import origin
from verify.trusted.core.errors import InputError
from verify.trusted.core.files import SUFFIXES
from verify.trusted.core.finding import Rejected
from verify.trusted.readings import readings
from verify.trusted.supplement import CERTIFIED, FORMAT, OTHER_SIDE, Row, cited_value

REPLAY = """\
import sys
from pathlib import Path

sys.path.insert(0, str(folder := Path(__file__).resolve().parent))
from verify.trusted.supplement import main

main(folder)
"""
GUIDE = """\
To replay everything here, with Python 3.11 or later and nothing installed:

    python replay.py

It checks each file against manifest.json, and replays each certificate. It compares each bound in
data/ whose evidence is `witness` or `proof`, and its cell, with what the cited certificate proves.
It ends with status 0 only if all of this holds. It counts the other bounds, which it cannot replay.
Pages, plots and LaTeX tables are made from data/, and only their checksums are checked.

    *.md, tables/, plots/   the results, for reading and for a paper
    data/                   every value, with the evidence and the certificate for each bound
    certificates/           JSON; `python -m verify.trusted FILE` checks one
    sources/                the author's own classes and claims, if any; the replay never runs them
    verify/trusted/         the checker: all the code that you have to trust
    manifest.json           the command, the versions of the libraries, and the checksums
"""


@contextmanager
def supplement(path: Path | None, used: set[Path]) -> Iterator[Path | None]:
    """Gives a folder to fill, and then zips it with the checker and the user's files, `used`."""
    if path is None:
        yield None
        return
    if path.suffix.lower() != ".zip" or path.is_dir():
        raise InputError(f"{path}: a supplement is a file whose name ends in .zip")
    prepare_folder(path.parent)
    with TemporaryDirectory() as name:
        yield (folder := Path(name))
        files = _contents(folder, "**/*.*", folder)
    files |= _sources(used)
    checker = Path(trusted.__file__).parent
    files |= _contents(checker, "**/*.py", checker.parents[1]) | {"verify/__init__.py": b""}
    files |= {"replay.py": REPLAY.encode(), "REPLAY.txt": GUIDE.encode()}
    digests = {name: sha256(contents).hexdigest() for name, contents in files.items()}
    manifest = {"format": FORMAT, **origin(), "sha256": digests}
    files["manifest.json"] = json.dumps(manifest, indent=1).encode()
    with ZipFile(out := io.BytesIO(), "w") as archive:
        for name, contents in files.items():
            (entry := ZipInfo(name)).external_attr = 0o100644 << 16
            archive.writestr(entry, contents, ZIP_DEFLATED)
    write_file(path, out.getvalue())


def write_results(folder: Path, results: Results[Result]) -> None:
    """Writes a probe's table in every format, with its data and its certificates."""
    write_file(folder / "results.md", f"# {markdown_text(results.title)}\n\n{results.markdown()}\n")
    write_file(folder / "tables/results.tex", results.latex() + "\n")
    write_file(folder / "tables/results.csv", results.csv() + "\n")
    write_file(folder / "data/results.jsonl", results.json() + "\n")
    cite(folder, "results", [(result.quantity.key, result.bounds) for result in results])


def cite(folder: Path, name: str, computed: Iterable[tuple[str, Bounds]]) -> None:
    """Writes the certificates for the rows of data/NAME.jsonl, and cites them in those rows.

    `computed` has, for each row with bounds, a stem for the names of its files, and the bounds.
    """
    path, files = folder / f"data/{name}.jsonl", dict[str, str]()  # by their JSON
    rows = [json.loads(line) for line in path.read_bytes().splitlines()]
    for row, (stem, bounds) in zip((r for r in rows if "evidence" in r), computed, strict=True):
        for label, certificate in bounds.certificates(stem).items():
            if (text := json.dumps(certificate)) not in files:
                file = write_certificate(folder / "certificates", label, certificate)
                files[text] = file.relative_to(folder).as_posix()
        row.pop("seconds", None)
        for side, bound in bounds.sides.items():
            if bound.evidence not in CERTIFIED:
                continue
            if citation := _citation(row, side, bound, files):
                row.setdefault("rests_on", {})[side] = citation
            else:  # a recipe, which takes more than Python, or a number that a claim derived
                is_recipe = str((bound.certificate or {}).get("kind")).endswith("_recipe")
                row["evidence"][side] = Evidence.RECORDED if is_recipe else Evidence.CLAIMED
    write_file(path, "".join(json_line(row) + "\n" for row in rows))


def _citation(row: Row, side: str, bound: Bound, files: dict[str, str]) -> Row | None:
    """How the replay gets this bound from the certificates, if it can."""
    if bound.parts:
        top, bottom = bound.parts
        both = [_citation(row, side, top, files), _citation(row, OTHER_SIDE[side], bottom, files)]
        return {"quotient": both} if all(both) and bottom.value else None
    file = files.get(json.dumps(bound.certificate), "")
    if not (bound.certificate and bound.finding and file.endswith(SUFFIXES)):
        return None
    for reading in readings(bound.certificate, bound.finding):
        citation: Row = {"file": file, "reading": reading.quantity}
        if "claim" in row:
            stated = reading.cell["params"].items()
            citation["params"] = [pair[0] for pair in row["params"].items() if pair in stated]
        with suppress(Rejected):
            if cited_value(row, side, citation, {file: {reading.quantity: reading}}) == bound.value:
                return citation
    return None


def _sources(used: set[Path]) -> dict[str, bytes]:
    """The user's files, with the modules that they import from their own folders."""
    paths = {path.resolve() for path in used}
    for script in [path for path in paths if path.suffix == ".py"]:
        finder = ModuleFinder([str(script.parent)], excludes=["verify", "claims"])
        with suppress(ImportError, SyntaxError):  # in a module that the run never imported
            finder.run_script(str(script))
        found = (getattr(module, "__file__", None) for module in finder.modules.values())
        paths.update(map(Path, filter(None, found)))
    root = os.path.commonpath([path.parent for path in paths]) if paths else ""
    return {f"sources/{p.relative_to(root).as_posix()}": p.read_bytes() for p in sorted(paths)}


def _contents(folder: Path, pattern: str, root: Path) -> dict[str, bytes]:
    files = filter(Path.is_file, sorted(folder.glob(pattern)))
    return {file.relative_to(root).as_posix(): file.read_bytes() for file in files}
