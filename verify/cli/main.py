"""Runs a command, and turns each error into one line and an exit status."""

import errno
import logging
import os
import signal
import sys
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib.metadata import version

import typer

from verify.cli import (
    check,
    compile,
    export,
    fit,
    listing,
    probe,
    reduce,
    refute,
    report,
    shatter,
    synthesize,
    trace,
)
from verify.errors import Contradiction, Stopped
from verify.interpreter import long_integers
from verify.trusted.core.errors import InputError

HELP = """Exact, replayable values for the learning theory of iterated next-token rules.

Exit status: 0 done (an interval is an answer); 1 refuted, no fit, or certificate rejected;
2 bad input; 3 a yes/no question left undecided; 4 two results contradict each other;
70 an internal error; 130 interrupted."""
COMMANDS: dict[str, Callable[..., object]] = {
    "check": check.check,
    "compile": compile.command,
    "curve": probe.curve,
    "export": export.command,
    "fit": fit.command,
    "list": listing.command,
    "probe": probe.probe,
    "reduce": reduce.command,
    "refute": refute.command,
    "report": report.command,
    "run": trace.command,
    "shatter": shatter.command,
    "show": check.show,
    "synthesize": synthesize.command,
}
WRITE_ERRORS = (errno.EBADF, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.ENOSPC)


def application() -> typer.Typer:
    app = typer.Typer(
        help=HELP,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["--help"], "max_content_width": 100},
    )
    for name, command in COMMANDS.items():
        # A command that takes `words` reads its own options, such as the parameters of a class.
        free = {"ignore_unknown_options": "words" in command.__annotations__}
        app.command(name, context_settings=free)(command)
    return app


def run(arguments: Sequence[str]) -> int:
    """Runs one command line, and returns its exit status. Only a verdict gives 1."""
    log, notes = logging.getLogger("verify"), logging.StreamHandler()  # such as what a reader saw
    notes.setFormatter(logging.Formatter("verify: %(message)s"))
    log.handlers, log.propagate = [notes], False
    log.setLevel(logging.INFO)
    words, status = ["--help" if word == "-h" else word for word in arguments or ["-h"]], 0
    try:
        if words == ["--version"]:
            print(f"verify {version('iterated-models-verify')}")
        else:
            with long_integers():
                status = application()(words, "verify", standalone_mode=False) or 0
        sys.stdout.flush()
        return status
    except (KeyboardInterrupt, typer.Abort):
        return 130
    except typer.TyperException as error:
        return _say(error.format_message(), 2)
    except InputError as error:
        return _say(str(error), 2)
    except Stopped as reason:
        return _say(f"undecided: {reason}", 3)
    except Contradiction as error:
        return _say(f"two results contradict each other, so neither is reported: {error}", 4)
    except BaseException as error:
        return _unforeseen(error)
    finally:
        log.handlers, log.propagate = [], True
        log.setLevel(logging.NOTSET)


def _unforeseen(error: BaseException) -> int:
    """Reports an error of the system or of our own code, and returns its exit status."""
    if isinstance(error, SystemExit) and error.__context__:  # as Typer passes on a closed pipe
        error = error.__context__
    if isinstance(error, BrokenPipeError):
        return 128 + signal.SIGPIPE
    if isinstance(error, OSError) and error.strerror:
        place = error.filename or ("stdout" if error.errno in WRITE_ERRORS else "the system")
        return _say(f"{place}: {error.strerror}", 2)
    if os.environ.get("VERIFY_TRACEBACK"):
        traceback.print_exception(error)
    cause = f"{type(error).__name__}: {error}"[:300]
    return _say(f"internal error ({cause}); VERIFY_TRACEBACK=1 shows where", os.EX_SOFTWARE)


def main() -> None:
    """Sets up the signals and standard streams, runs the command line, and exits."""
    sys.argv[0] = "verify"
    os.environ["MPLBACKEND"] = "agg"  # Plots go to files, whatever a notebook above us has set.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    while (null := os.open(os.devnull, os.O_RDWR)) <= 2:  # a closed stream's number stays taken
        os.set_inheritable(null, True)
    sys.stderr = sys.stderr or os.fdopen(2, "w", errors="backslashreplace")
    if sys.stdout is None:
        sys.exit(_say("stdout is closed", 2))
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    status = run(sys.argv[1:])
    for stream in sys.stdout, sys.stderr:
        try:
            stream.flush()
        except OSError:  # or else Python fails again at exit, with a status of its own
            os.dup2(null, stream.fileno())
    sys.exit(status)


def _say(message: str, status: int) -> int:
    """Prints one line on stderr, and returns the status."""
    with suppress(OSError):
        print(f"verify: {' '.join(message.split())}", file=sys.stderr)
    return status
