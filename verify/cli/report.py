"""`verify report`."""

import importlib
import os
import shlex
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Annotated

from typer import Option

from verify.claims.definition import TIERS, Claim, Instance
from verify.claims.definition import tier as current_tier
from verify.claims.discovery import all_claims
from verify.cli.options import shared
from verify.cli.session import Session
from verify.formats.output import write_file
from verify.formats.python import blaming
from verify.report.data import differences
from verify.report.index import index
from verify.report.page import Page
from verify.report.write import TABLE_SUFFIXES, prepare, write_page, write_page_certificates
from verify.runtime.grid import Params
from verify.runtime.parallel import in_order
from verify.trusted.core.errors import InputError, brief, check_allowed

Names = list[str] | None


@shared("jobs scheduler store certificates", timeout=600, jobs=min(4, os.cpu_count() or 1))
def command(
    session: Session,
    tier: Annotated[str, Option(metavar="quick|full", help="How many instances.")] = "quick",
    out: Annotated[Path, Option(metavar="DIR", help="Where the report goes.")] = Path("reports"),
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
    """Check every claim, and write a Markdown report: an index, and a page for each claim."""
    check_allowed("--tier", tier, TIERS)
    for form in tables or []:
        check_allowed("--tables", form, tuple(TABLE_SUFFIXES))
    for form in plots or []:
        check_allowed("--plots", form, ("svg", "pdf", "png"))
    claims = _chosen(all_claims(include or []), only)
    for claim in claims.values():
        claim.check_docstring()
    if not check:
        prepare(out, list(claims))
    current_tier.set(tier)
    instances = [(claim, params) for claim in claims.values() for params in claim.instances(tier)]
    again = ["verify", "report", "--tier", tier, *(f"--include={path}" for path in include or [])]
    pages, problems = {}, []
    with session, closing(in_order(_run, instances)) as outcomes:
        session.total = len(instances)
        for name, claim in claims.items():
            found = []
            for outcome in islice(outcomes, len(claim.instances(tier))):
                found.append(outcome)
                session.advance(name)
            pages[name] = page = Page(claim, found)
            print(f"{name}: {page.verdict}", flush=True)
            if session.certificates:
                write_page_certificates(page, session.certificates)
            if check:
                problems += differences(page, out)
            else:
                command = shlex.join([*again, "--only", name])
                indexed = not only or (out / "README.md").exists()
                write_page(page, out, command, tables or [], plots or [], indexed)
    if check:
        print(*problems or [f"Every value is as in {out}."], sep="\n")
    else:
        if not only:
            talk = importlib.import_module("claims.talk").TALK
            write_file(out / "README.md", index(pages, talk, tier))
        print(f"Wrote {out / (f'{only[0]}.md' if only else 'README.md')}.")
    verdicts = {page.verdict for page in pages.values()}
    return 1 if problems or "FAILED" in verdicts else 3 if "undecided" in verdicts else 0


def _chosen(claims: dict[str, Claim], only: Names) -> dict[str, Claim]:
    for name in only or []:
        if name not in claims:
            raise InputError(f"unknown claim {brief(name)}; `verify list` gives their names")
    return {name: claims[name] for name in only} if only else claims


def _run(instance: tuple[Claim, Params]) -> Instance:
    claim, params = instance
    with blaming(Path(claim.code.co_filename)):
        return claim(**params)
