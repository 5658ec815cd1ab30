"""Finds the commands, runs one, and turns each error into one line and an exit status."""

import os
import signal
import sys
from collections.abc import Callable, Sequence
from functools import wraps
from importlib.metadata import version

import typer

from verify.errors import Contradiction, Stopped
from verify.trusted.core.errors import InputError
from verify.trusted.core.named import load

HELP = """Exact, replayable values for the learning theory of iterated next-token rules.

Exit status: 0 done (an interval is an answer); 1 refuted, no fit, or certificate rejected;
2 bad input; 3 a yes/no question left undecided; 130 interrupted."""


def application() -> typer.Typer:
    app = typer.Typer(
        help=HELP,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["--help"], "max_content_width": 100},
    )
    for name, module in load("cli/{}.py").items():
        if hasattr(module, "command"):
            # A command that takes `words` reads its own options, such as the parameters of a class.
            free = {"ignore_unknown_options": "words" in module.command.__annotations__}
            app.command(name, context_settings=free)(_flushing(module.command))
    return app


def _flushing(command: Callable[..., int | None]) -> Callable[..., int | None]:
    """Typer would give a closed pipe the status 1, which here means "refuted"."""

    @wraps(command)
    def wrapped(**options: object) -> int | None:
        try:
            status = command(**options)
            sys.stdout.flush()
        except OSError as error:
            if error.filename is None:  # or else Python fails again as it flushes stdout at exit
                os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
            if isinstance(error, BrokenPipeError):
                return 128 + signal.SIGPIPE
            raise InputError(f"{error.filename or 'stdout'}: {error.strerror}") from None
        return status

    return wrapped


def run(arguments: Sequence[str]) -> int:
    """Runs one command line, and returns its exit status."""
    if list(arguments) == ["--version"]:
        print(f"verify {version('iterated-models-verify')}")
        return 0
    arguments = ["--help" if word == "-h" else word for word in arguments or ["-h"]]
    try:
        status = application()(arguments, "verify", standalone_mode=False)
        return int(status or 0)
    except (KeyboardInterrupt, typer.Abort):
        return 130
    except typer.TyperException as error:
        return _fail(error.format_message(), 2)
    except InputError as error:
        return _fail(str(error), 2)
    except Stopped as reason:
        return _fail(f"undecided: {reason}", 3)
    except Contradiction as error:
        return _fail(f"two results contradict each other, so neither is reported: {error}", 4)


def main() -> None:
    sys.argv[0] = "verify"
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    sys.exit(run(sys.argv[1:]))


def _fail(message: str, status: int) -> int:
    print(f"verify: {' '.join(message.split())}", file=sys.stderr)
    return status
