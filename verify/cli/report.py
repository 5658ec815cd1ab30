"""`verify report`."""

import sys
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Annotated

from typer import Option

from verify.claims.data import differences, read_data
from verify.claims.definition import TIERS, Claim, Instance
from verify.claims.discovery import all_claims, is_builtin
from verify.cli.session import Session, shared
from verify.formats.output import write_certificates
from verify.formats.python import blaming
from verify.report.page import TABLE_SUFFIXES, Page
from verify.report.supplement import cite, supplement
from verify.runtime.grid import Params
from verify.runtime.run import in_order
from verify.runtime.worker import usable_cores
from verify.trusted.core.errors import InputError, brief, check_allowed

Names = list[str] | None
JOBS = min(4, usable_cores())


@shared("jobs scheduler store certificates supplement", timeout=600, jobs=JOBS)
def command(
    session: Session,
    tier: Annotated[str, Option(metavar="quick|full", help="full adds instances.")] = "quick",
    out: Annotated[
        Path | None, Option(metavar="DIR", help="Default: reports, or none with --supplement.")
    ] = None,
    include: Annotated[
        list[Path] | None, Option(metavar="PATH", help="Add your own claim file or folder.")
    ] = None,
    only: Annotated[
        Names, Option(metavar="CLAIM", help="Write this claim's page, and not the index.")
    ] = None,
    check: Annotated[
        bool, Option("--check", help="Write nothing; fail if a value differs from the report's.")
    ] = False,
    tables: Annotated[
        Names, Option(metavar="FORMAT", help="Also write tables/ as markdown, csv, json or latex.")
    ] = None,
    plots: Annotated[
        Names, Option(metavar="FORMAT", help="Also write plots as pdf or png.")
    ] = None,
) -> int:
    """Check every claim, and write a Markdown report: an index, and the claims' pages."""
    check_allowed("--tier", tier, TIERS)
    for form in tables or []:
        check_allowed("--tables", form, tuple(TABLE_SUFFIXES))
    for form in plots or []:
        check_allowed("--plots", form, ("svg", "pdf", "png"))
    claims = all_claims(include or [])
    for name in sorted({*(only or [])} - claims.keys()):
        raise InputError(f"unknown claim {brief(name)}; `verify list` gives their names")
    claims = {name: claims[name] for name in only or claims}
    for claim in claims.values():
        claim.check_docstring()
    if check and (session.supplement or tables or plots):
        raise InputError("--check writes nothing, and takes no option for output")
    out = out or (None if session.supplement else Path("reports"))
    if out and check:
        with session:
            return _compare(_pages(claims, tier, session), out)
    # Only here, since `all_claims` has made sure that no other package named claims hides ours.
    from claims.report.layout import Layout

    again = ["verify", "report", "--tier", tier, *(f"--include={path}" for path in include or [])]
    pages: dict[str, Page] = {}
    with supplement(session.supplement, session.used) as staged, session:
        formats = {out: tables or [], staged: ["csv", "latex", *(tables or [])]}
        layouts = {folder: Layout(folder, claims, not only) for folder in formats if folder}
        for page in _pages(claims, tier, session):
            pages[name := page.claim.name] = page
            for folder, layout in layouts.items():
                page.write_values(folder, formats[folder], plots or [])
                layout.write_page(name, pages, again)
            if staged:
                cite(staged, name, page.named_bounds())
                if not is_builtin(page.claim.file):
                    session.used.add(page.claim.file)
        for layout in () if only else layouts.values():
            layout.write_index(pages, tier)
    if out:
        print(f"Wrote {out / (only[0] if only else 'README')}.md.")
    if session.supplement:
        print(f"Wrote {session.supplement}. Unpack it, and run: python replay.py")
    return _exit_status({page.verdict for page in pages.values()})


def _compare(pages: Iterator[Page], report: Path) -> int:
    """Prints how the values differ from the report's."""
    verdicts, changes = set(), []
    for page in pages:
        stored = read_data(report / f"data/{page.claim.name}.jsonl")
        changes += [change for i in page.instances for change in differences(i, stored)]
        verdicts.add(page.verdict)
    print(*changes or [f"Every value is as in {report}."], sep="\n")
    return 1 if changes else _exit_status(verdicts)


def _exit_status(verdicts: set[str]) -> int:
    return 1 if "FAILED" in verdicts else 3 if "undecided" in verdicts else 0


def _pages(claims: dict[str, Claim], tier: str, session: Session) -> Iterator[Page]:
    """Runs the claims, and prints each verdict. Why one fails or is undecided goes to stderr."""
    work = [(claim, params) for claim in claims.values() for params in claim.instances(tier)]
    session.total = len(work)
    with closing(in_order(partial(_run, tier), work)) as finished:
        for name, claim in claims.items():
            instances = []
            for instance in islice(finished, len(claim.instances(tier))):
                instances.append(instance)
                session.advance(name)
            page = Page(claim, instances)
            with blaming(claim.file):  # The verdict runs the claim's `finds`.
                verdict = page.verdict
            print(f"{name}: {verdict}", flush=True)
            failed = [i for i in instances if i.failed] or [i for i in instances if i.stopped]
            false = [f"False: {text}" for text, truth in page.sentences.items() if truth is False]
            for trouble in [*failed[:1], *false]:
                print(trouble, file=sys.stderr)
            for stem, bounds in dict(page.named_bounds()).items():
                write_certificates(session.certificates, bounds.certificates(stem))
            yield page


def _run(tier: str, instance: tuple[Claim, Params]) -> Instance:
    claim, params = instance
    with blaming(claim.file):
        return claim.run(params, tier)
