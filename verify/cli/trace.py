"""`verify run`."""

import re
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from verify.cli.session import Printout, Session, shared
from verify.cli.words import one_cell, split_words, take
from verify.formats.machines import parse_machine
from verify.formats.tokens import parse_tokens, show_tokens
from verify.machines.compiler import read_compiled
from verify.machines.traces import (
    MAX_CELLS,
    compared_run,
    decoded_trace,
    machine_trace,
    run_machine,
    tape_figure,
    threshold_trace,
)
from verify.report.plots import drawing, save
from verify.runtime.run import call, forked
from verify.trusted.classes.linear import Linear, Weights
from verify.trusted.core.errors import InputError, brief, check_allowed, check_limit
from verify.trusted.core.named import integer

MACHINE_STEPS = 10**6
MAX_MACHINE_STEPS = 10**9  #: steps in a run of a Turing machine
MAX_TOKENS, MAX_PRODUCTS = 10**7, 10**9  #: T, and d·T, in a run of a weight vector


@shared("plot json")
def command(
    session: Session,
    words: Annotated[list[str], Argument(metavar="turing MACHINE | linear WEIGHTS [-T N] | FILE")],
    prompt: Annotated[
        str, Option(metavar="TOKENS", help="The input, oldest first: +-+, 101 or '1 -1 1'.")
    ] = "",
    trace: Annotated[int, Option(metavar="N", help="Show the first N steps.")] = 30,
) -> Printout:
    """Trace a Turing machine, a weight vector or a compiled machine as an iterated rule.

    verify run turing 1RB1LB_1LA1RZ runs a machine in the busy-beaver text format until it halts,
    for at most -T steps (1,000,000). Reaching the limit is exit status 3.

    verify run linear 0,-1,1 --prompt +- -T 6 writes T tokens. The weights are the bias, and then
    one for each lag.

    verify run FILE takes what verify compile MACHINE --json prints. It generates the tokens, and
    decodes the tape from them. A step that differs from the machine's is exit status 1. --plot
    draws the tape over time.
    """
    arguments, values = split_words(words)
    check_allowed("--trace", trace, range(1001))
    if len(arguments) == 1 and arguments[0] not in ("turing", "linear"):
        if values or prompt:
            raise InputError(
                "a compiled file has its own prompt and T; give them to verify compile"
            )
        return _run_compiled(Path(arguments[0]), trace, session.plot)
    if session.plot:
        raise InputError("--plot draws a compiled machine; see verify compile --help")
    kind, rule = take(arguments, "CLASS", "RULE")
    check_allowed("the class", kind, ("turing", "linear"))
    most = MAX_MACHINE_STEPS if kind == "turing" else MAX_TOKENS
    T = one_cell(values, {"T": integer(1, most)}).get("T")
    if kind == "turing":
        return _run_machine(rule, prompt, T or MACHINE_STEPS, trace)
    if T is None:
        raise InputError("a threshold never halts: give the number of steps with -T")
    return _run_threshold(rule, prompt, T, trace)


def _run_compiled(path: Path, trace: int, plot: Path | None) -> Printout:
    """Runs the weights in a compiled file, and compares each step with the machine's."""
    try:
        compiled = forked(read_compiled)(path)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    token, snapshots, wrong = call(compared_run, compiled)
    if plot:
        with drawing():
            save(tape_figure(snapshots), plot)
    record = {"class": compiled.form.name, "T": compiled.T, "answer": token}
    record |= {"steps": compiled.steps, "differs_at": wrong}
    record["tape"] = "".join(map(str, snapshots[-1].tape))
    lines = [f"{decoded_trace(snapshots[:trace]).text()}\n"] if trace else []
    agree = "Every step, decoded from the tokens, is the machine's."
    lines.append(f"Step {wrong:,} differs from the machine's." if wrong else agree)
    lines.append(f"Answer: {show_tokens([token])}, token {compiled.T:,}")
    return Printout(lines, [record], status="refuted" if wrong else "done")


def _run_machine(text: str, prompt: str, limit: int, trace: int) -> Printout:
    machine, bits = parse_machine(text), parse_tokens(prompt, (0, 1))
    run = forked(run_machine)(machine, bits, limit)
    lines = [f"{machine_trace(machine, bits, min(trace, run.steps)).text()}\n"] if trace else []
    state = f"after {_counted(run.steps, 'step')}, with {_counted(run.ones, 'one')} on the tape"
    cause = "Raise -T to go on" if run.steps == limit else f"The limit is {MAX_CELLS:,} cells"
    lines.append(f"Halts {state}." if run.halted else f"Still running {state}. {cause}.")
    record = {"class": "turing", **asdict(run)}
    return Printout(lines, [record], status="done" if run.halted else "undecided")


def _run_threshold(text: str, prompt: str, T: int, trace: int) -> Printout:
    weights, tokens = _parse_weights(text), parse_tokens(prompt)
    base = Linear(len(weights) - 1, "short")
    check_limit(T * base.d, MAX_PRODUCTS, "the run needs", "products")
    chain = call(base.chain, weights, tokens, T)
    lines = [f"{threshold_trace(base, weights, tokens, min(trace, T)).text()}\n"] if trace else []
    lines += [f"Chain: {show_tokens(chain)}", f"Answer: {show_tokens(chain[-1:])}"]
    record = {"class": "linear", "weights": weights, "prompt": tokens, "chain": chain}
    return Printout(lines, [record | {"answer": chain[-1]}])


def _parse_weights(text: str) -> Weights:
    words = re.findall(r"[^\s,;]+", text.replace("−", "-").strip().strip("[]()"))
    for lag, word in enumerate(words):
        if not re.fullmatch(r"[+-]?[0-9]{1,4000}", word):
            raise InputError(f"weight {lag}, {brief(word)}, is no integer of at most 4,000 digits")
    if len(words) < 2:
        raise InputError("give the bias and at least one more weight, such as 0,-1,1")
    return tuple(map(int, words))


def _counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"
