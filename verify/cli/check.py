"""`verify check`."""

import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated, Any, cast

from typer import Argument

from verify.cli.options import shared
from verify.cli.session import Session
from verify.errors import Stopped
from verify.formats.sheet import json_line
from verify.runtime.executor import LocalCores
from verify.runtime.outcome import EXIT_STATUS
from verify.runtime.parallel import in_order
from verify.runtime.recipes import is_recipe, replay_recipe
from verify.runtime.run import call
from verify.runtime.settings import current, using
from verify.trusted.core.checker import check
from verify.trusted.core.errors import InputError
from verify.trusted.core.files import certificate_files, read_certificate
from verify.trusted.core.finding import Certificate, Finding, Rejected


@shared("jobs scheduler json", timeout=600)
def command(
    session: Session,
    paths: Annotated[list[Path], Argument(metavar="PATH...", help="Files, or folders of them.")],
) -> int:
    """Replay certificates, with no solver, and say what each proves and assumes."""
    files, statuses = certificate_files(paths), []
    with session, closing(in_order(examine, [file.resolve() for file in files])) as verdicts:
        session.total = len(files)
        for file, verdict in zip(files, verdicts, strict=True):
            session.advance(str(file))
            statuses.append(verdict["status"])
            if session.json:
                print(json_line({"path": str(file), **verdict}))
            else:
                refused = verdict["status"] == "refused"
                print(f"{file}: {in_words(verdict)}", file=sys.stderr if refused else sys.stdout)
    if len(files) > 1 and not session.json:
        print(f"{statuses.count('valid')} of {len(files)} certificates are valid.")
    if left := {recipe for path in paths for recipe in path.rglob("*.recipe")} - {*files}:
        print(f"Not replayed: {len(left)} .recipe files. Name one to replay it.", file=sys.stderr)
    return max(EXIT_STATUS[status] for status in statuses)


def examine(file: Path) -> dict[str, Any]:
    """Checks one file in a child process, within the limits on time and memory."""
    try:
        with using(executor=LocalCores()):  # a cluster may not have the file
            found = call(_finding_or_recipe, file)
        finding = found if isinstance(found, Finding) else _replayed(found)
    except Rejected as failure:
        return {"status": "rejected", "reason": str(failure)}
    except InputError as error:
        return {"status": "refused", "reason": str(error)}
    except Stopped as reason:
        return {"status": "refused", "reason": f"checking {reason}; see --timeout and --memory"}
    return {"status": "valid", "proves": finding.proves, "assumes": list(finding.assumes)}


def _finding_or_recipe(file: Path) -> Finding | Certificate:
    certificate = read_certificate(file)
    return certificate if is_recipe(certificate) else check(certificate)


def _replayed(recipe: Certificate) -> Finding:
    steps = replay_recipe(recipe, current().timeout)
    while True:
        try:
            next(steps)
        except StopIteration as end:
            return cast(Finding, end.value)


def in_words(verdict: dict[str, Any]) -> str:
    if verdict["status"] != "valid":
        return f"{verdict['status']}: {verdict['reason']}"
    assumes = f"that {' and that '.join(verdict['assumes'])}" if verdict["assumes"] else "nothing"
    return f"valid: {verdict['proves']}. Assumes {assumes}."
