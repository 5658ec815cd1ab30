"""The options that commands share, and the settings that they make."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from verify.cli.progress import Display
from verify.formats.output import prepare_folder
from verify.formats.sheet import FORMATS
from verify.runtime.cluster import Cluster
from verify.runtime.executor import LocalCores
from verify.runtime.grid import Params, flag, read_grid
from verify.runtime.records import Records
from verify.runtime.settings import Settings, using
from verify.runtime.store import Store
from verify.trusted.core.errors import InputError, brief
from verify.trusted.core.named import check_allowed

TIMEOUT, MEMORY = Settings.timeout, Settings.memory


def _format(name: str) -> str:
    check_allowed("--format", name, FORMATS)
    return name


def _option(metavar: str, explanation: str, *names: str) -> Any:
    return Option(*names, metavar=metavar, help=explanation)


Engine = Annotated[str, _option("NAME", "auto, search, sat, smt or milp.")]
Timeout = Annotated[float, _option("SECONDS", "For each cell. Reaching it leaves an interval.")]
Memory = Annotated[float, _option("GB", "For each solver process. Reaching it leaves an interval.")]
Jobs = Annotated[int, _option("N", "How many local cores to use.")]
Seed = Annotated[int, _option("N", "For searches that sample, and for the class random.")]
Scheduler = Annotated[str | None, _option("ADDRESS", "Run on this Dask scheduler.")]
StoreFile = Annotated[
    Path | None, _option("FILE", "Keep results in this file, and resume from it.")
]
Certificates = Annotated[
    Path | None, _option("DIR", "Certify both bounds, and write the files here.")
]
Format = Annotated[
    str,
    Option(
        "--format",
        metavar="NAME",
        help=f"The table alone, as {', '.join(FORMATS[1:])}.",
        callback=_format,
    ),
]
Json = Annotated[bool, Option("--json", help="Print one JSON object a line.")]


@contextmanager
def running(
    jobs: int = 1,
    scheduler: str | None = None,
    store: Path | None = None,
    certificates: Path | None = None,
    record: Path | None = None,
    **settings: Any,
) -> Iterator[Display]:
    """Applies a command's options, and shows progress on stderr within the block."""
    with using(executor=LocalCores(jobs), proofs=certificates is not None, **settings):
        for folder in filter(None, (certificates, record)):
            prepare_folder(folder)
        places: dict[str, Any] = {
            "store": store and Store(store),
            "records": record and Records(record),
        }
        if scheduler:
            places["executor"] = Cluster(scheduler)
        with Display() as display, using(watch=display.watch, **places):
            yield display


def split_words(words: Sequence[str]) -> tuple[list[str], dict[str, str]]:
    """Separates the arguments from options such as `-d 2..5`, `-d5` and `--prompts=short`."""
    arguments, options = [], {}
    rest = iter(words)
    for word in rest:
        match = re.fullmatch(r"--([A-Za-z][\w-]*)(?:=(.*))?|-([A-Za-z])=?([\d.,+-]+)?", word)
        if not match:
            arguments.append(word)
            continue
        name = (match[1] or match[3]).replace("-", "_")
        value = match[2] or match[4] or next(rest, None)
        if value is None or name in options:
            raise InputError(f"{flag(name)} {'is given twice' if value else 'needs a value'}")
        options[name] = value
    return arguments, options


def take(arguments: Sequence[str], *names: str) -> list[Any]:
    """One argument for each name, or None for a missing name that is written [in brackets]."""
    if arguments[len(names) :]:
        raise InputError(f"unexpected argument {brief(arguments[len(names)])}")
    for name in names[len(arguments) :]:
        if not name.startswith("["):
            raise InputError(f"missing argument {name}; the arguments are {' '.join(names)}")
    return [*arguments, *[None] * (len(names) - len(arguments))]


def one_cell(values: Mapping[str, Any], options: Mapping[str, Any]) -> Params:
    params, *others = read_grid(values, options)
    if others:
        raise InputError("this command takes one value for each parameter, not a range or a list")
    return params
