"""`verify export`."""

from functools import partial
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from verify.cli.session import Session, shared
from verify.cli.words import one_cell, split_words, take
from verify.formats.output import write_file
from verify.probes import Classes
from verify.runtime.grid import options_of
from verify.runtime.run import call, follow
from verify.solvers.export import export
from verify.trusted.core.errors import InputError
from verify.trusted.core.files import read_certificate
from verify.trusted.core.question import Question, read_question
from verify.trusted.fitting.encode_fitting import fitting

SUFFIXES = {".cnf": ".cnf", ".dimacs": ".cnf", ".smt2": ".smt2", ".smt": ".smt2", ".mps": ".mps"}


@shared()
def command(
    session: Session,
    words: Annotated[list[str], Argument(metavar="QUESTION [CLASS] [-d 3] [-T 2] [-m 5] ...")],
    out: Annotated[Path, Option("--out", "-o", metavar="FILE", help="A .cnf, .smt2 or .mps file.")],
) -> None:
    """Write a question as DIMACS, SMT-LIB or MPS, for your own solver.

    \b
    verify export shattering linear -d 3 -T 2 -m 5 --out five.cnf
    verify export consistency examples.csv linear -d 3 -T 2 --out fit.smt2
    verify export extremal -D 1 -T 2 -m 4 --out four.mps
    verify export CERTIFICATE --out question.cnf

    The suffix chooses the format, and the header says what satisfiable means. If a DIMACS file is
    unsatisfiable, its DRUP proof is written beside it. An older proof there is removed.
    """
    arguments, values = split_words(words)
    if (suffix := SUFFIXES.get(out.suffix.lower())) is None:
        raise InputError(f"{out}: the name must end in .cnf, .smt2 or .mps")
    with session:
        files = follow(partial(export, _question(arguments, values, session), suffix))
        for ending, text in files:
            if ending == ".cnf":  # before the new formula is there, whenever this run ends
                out.with_suffix(".drup").unlink(missing_ok=True)
            write_file(path := out if ending == suffix else out.with_suffix(ending), text)
            print(f"Wrote {path}", flush=True)


def _question(arguments: list[str], values: dict[str, str], session: Session) -> Question:
    """The question that the arguments name: by its own name, by examples or by a certificate."""
    name = take(arguments[:1], "QUESTION")[0]
    if name == "consistency":
        path, source = take(arguments[1:], "FILE", "CLASS")
        classes = Classes(source, session.option_names)
        sample, _ = classes.read_examples(path, one_cell(values, classes.options))
        return fitting(sample)
    if "." in name:
        take(arguments, "CERTIFICATE")
        one_cell(values, {})
        return call(_named_in, Path(name).resolve())
    kind = Question.find(name)
    if "concepts" not in kind.parameters():
        take(arguments, "QUESTION")
        return kind.from_params(one_cell(values, options_of(kind)))
    classes = Classes(take(arguments, "QUESTION", "CLASS")[1], session.option_names)
    params = one_cell(values, classes.options_with(kind))
    own = {key: value for key, value in params.items() if key in kind.parameters()}
    return kind.from_params(own | {"concepts": classes.end_to_end(params)})


def _named_in(path: Path) -> Question:
    """The question that a certificate answers."""
    try:
        certificate = read_certificate(path)
        if not isinstance(certificate, dict) or "question" not in certificate:
            raise InputError("only a solution or a refutation names a question")
        return read_question(certificate)
    except (InputError, TypeError, ValueError) as error:
        raise InputError(f"{path.name}: {error}") from None
