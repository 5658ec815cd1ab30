"""`verify check`."""

import json as json_module
import sys
from contextlib import closing
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

from verify.cli import options
from verify.cli.options import running
from verify.errors import Stopped
from verify.runtime.parallel import in_order
from verify.runtime.run import call
from verify.trusted.core.checker import check
from verify.trusted.core.errors import InputError
from verify.trusted.core.files import certificate_files, read_certificate
from verify.trusted.core.finding import Rejected

STATUS = {"valid": 0, "rejected": 1, "refused": 2}
TIMEOUT = 600
Timeout = Annotated[
    float, Option(metavar="SECONDS", help="Refuse a certificate that needs longer.")
]
Memory = Annotated[float, Option(metavar="GB", help="Refuse a certificate that needs more.")]


def command(
    paths: Annotated[list[Path], Argument(metavar="PATH...", help="Files, or folders of them.")],
    timeout: Timeout = TIMEOUT,
    memory: Memory = options.MEMORY,
    jobs: options.Jobs = 1,
    json: options.Json = False,
) -> int:
    """Replay certificates, with no solver, and say what each proves and assumes."""
    files, statuses = certificate_files(paths), []
    with (
        running(jobs, timeout=timeout, memory=memory) as display,
        closing(in_order(examine, [file.resolve() for file in files])) as verdicts,
    ):
        display.total = len(files)
        for file, verdict in zip(files, verdicts, strict=True):
            display.advance(str(file))
            statuses.append(verdict["status"])
            if json:
                print(json_module.dumps({"path": str(file), **verdict}, ensure_ascii=False))
            else:
                refused = verdict["status"] == "refused"
                print(f"{file}: {in_words(verdict)}", file=sys.stderr if refused else sys.stdout)
    if len(files) > 1 and not json:
        print(f"{statuses.count('valid')} of {len(files)} certificates are valid.")
    return max(STATUS[status] for status in statuses)


def examine(file: Path) -> dict[str, Any]:
    """Checks one file in a child process, within the limits on time and memory."""
    try:
        finding = call(lambda: check(read_certificate(file)))
    except Rejected as failure:
        return {"status": "rejected", "reason": str(failure)}
    except InputError as error:
        return {"status": "refused", "reason": str(error)}
    except Stopped as reason:
        return {"status": "refused", "reason": f"checking {reason}; see --timeout and --memory"}
    return {"status": "valid", "proves": finding.proves, "assumes": list(finding.assumes)}


def in_words(verdict: dict[str, Any]) -> str:
    if verdict["status"] != "valid":
        return f"{verdict['status']}: {verdict['reason']}"
    assumes = f"that {' and that '.join(verdict['assumes'])}" if verdict["assumes"] else "nothing"
    return f"valid: {verdict['proves']}. Assumes {assumes}."
