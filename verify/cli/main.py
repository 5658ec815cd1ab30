"""Finds the commands, runs one, and turns each error into one line and an exit status."""

import os
import signal
import sys
from collections.abc import Sequence

import typer

from verify.errors import Contradiction, InputError
from verify.models.named import modules_of
from verify.solvers.worker import Stopped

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
    for module in modules_of("verify.cli"):
        if hasattr(module, "command"):
            # A command that takes `words` reads its own options, such as the parameters of a class.
            free = {"ignore_unknown_options": "words" in module.command.__annotations__}
            app.command(module.__name__.rpartition(".")[2], context_settings=free)(module.command)
    return app


def run(arguments: Sequence[str]) -> int:
    """Runs one command line, and returns its exit status."""
    try:
        status = application()(list(arguments) or ["--help"], "verify", standalone_mode=False)
        sys.stdout.flush()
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
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE


def main() -> None:
    sys.argv[0] = "verify"
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    sys.exit(run(sys.argv[1:]))


def _fail(message: str, status: int) -> int:
    print(f"verify: {' '.join(message.split())}", file=sys.stderr)
    return status
