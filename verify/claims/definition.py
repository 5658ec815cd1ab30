"""A claim: its statement, its grids, and the function that checks one instance."""

import inspect
import re
import sys
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from contextvars import ContextVar, copy_context
from dataclasses import dataclass, field
from numbers import Real
from pathlib import Path
from typing import Any

from iterated_models_pytest import REGISTRY
from verify.claims.checks import Check, Item, Measurement, Verdict, answer, made_items
from verify.errors import Inexact, Stopped
from verify.formats.steps import explained
from verify.runtime.bounds import Bounds
from verify.runtime.grid import Params
from verify.runtime.outcome import Outcome
from verify.runtime.settings import current, using
from verify.runtime.updates import Progress
from verify.trusted.core.errors import InputError
from verify.trusted.core.finding import Rejected

TIERS = ("quick", "full")
_tier: ContextVar[str] = ContextVar("tier", default="quick")
Values = list[dict[str, Any]]  # for each instance: its parameters, and its values by label
Sentences = Callable[[Values], Iterable[str | tuple[str, bool]]]  # each computed, or with its truth
NOT_RAW_DOCSTRING = re.compile(r'(?s):\s*\n\s*("""|\'\'\')(?P<text>.*?)\1')
COMMAND_THAT_IS_AN_ESCAPE = re.compile(r"(?<!\\)\\[abfnrtv][a-z]+")
Body = Callable[..., Iterable[Item] | Check]


@dataclass(frozen=True)
class Plot:
    """The checks with these labels against the parameter x. Predictions are dashed.

    `panels` names a parameter that gets a panel for each value; the others get a line for each.
    """

    x: str
    labels: Sequence[str]
    y: str = ""
    panels: str = ""
    log_x: bool = False
    log_y: bool = False
    where: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    lower_only: bool = False  # leaves out the bars from lower to upper bounds


@dataclass(eq=False)
class Claim:
    """The function's docstring is the title, a blank line, and the statement in Markdown."""

    body: Body
    quick: Sequence[Params]  # the instances that every run checks, as from `grid`
    full: Sequence[Params] = ()  # the instances that the full tier adds
    source: str = ""  # where the statement comes from
    caveat: str = ""  # what the finite check does not show
    plots: Sequence[Plot] = ()  # a `Plot` for each figure on its page
    pivot: tuple[str, str] | None = None  # parameters for the rows and columns of a lead table
    correction: str = ""  # for a refutation: the statement that is true in its place
    suggests: str = ""  # for an open question: what the values suggest
    lean: str | tuple[str, ...] = ()  # the theorems of lean/ that prove it for all sizes
    symbolic: bool = False  # its checks ask Z3 about unknown sizes, with a control that must fail
    proof: str = ""  # a written proof for all sizes, as a path such as "docs/theory/tight.md"
    paper: str = ""  # a paper that proves it, by its key in the bibliography
    finds: Sentences | None = None  # what the values show. A false sentence fails the page
    note: str = ""  # makes it a remark on the source in place of a verdict, and says why
    is_open: bool = False
    method: str = ""  # the engine that computes its values, and how the question is encoded
    extend: str = ""  # a command that computes more values

    def __post_init__(self) -> None:
        full_is_an_iterator = isinstance(self.full, Iterator)
        self.quick, self.full = list(self.quick), list(self.full)
        # With these two, pytest's marks work both above and below the decorator.
        self.__name__, self.pytestmark = self.name, getattr(self.body, "pytestmark", [])
        if not self.quick or (full_is_an_iterator and not self.full):
            raise InputError(f"the claim {self.name} has a grid that is empty, or used up")
        if not self.body.__doc__:
            raise InputError(f"the claim {self.name} needs a docstring")
        for params in (*self.quick, *self.full):
            self._check_params(params)
        _running_module().setdefault(REGISTRY, []).append(self)

    def _check_params(self, params: Params) -> None:
        """Refuses an instance that does not fit the function, the plots or the pivot table."""
        try:
            inspect.signature(self.body).bind(**params)
        except TypeError as error:
            raise InputError(f"the grid of {self.name} does not fit it: {error}") from None
        axes = [name for plot in self.plots for name in (plot.x, plot.panels) if name]
        for name in {*axes, *(self.pivot or ())} - params.keys():
            raise InputError(f"{self.name} plots or pivots on {name}, which its grid lacks")

    def check_docstring(self) -> None:
        """Python reads the \\f of \\frac as one character, unless the string is raw."""
        with suppress(OSError):
            written = NOT_RAW_DOCSTRING.search(inspect.getsource(self.body))
            formulas = "".join(written["text"].split("$")[1::2]) if written else ""
            if slip := COMMAND_THAT_IS_AN_ESCAPE.search(formulas):
                place = f"{self.file}, line {self.line}"
                raise InputError(f'{place}: {slip[0]} needs a raw docstring, which starts r"""')

    @property
    def file(self) -> Path:
        return Path(inspect.getfile(inspect.unwrap(self.body)))

    @property
    def line(self) -> int:
        return int(inspect.unwrap(self.body).__code__.co_firstlineno)

    @property
    def name(self) -> str:
        return self.body.__name__

    @property
    def theorems(self) -> tuple[str, ...]:
        return (self.lean,) if isinstance(self.lean, str) else self.lean

    @property
    def title(self) -> str:
        return " ".join(inspect.cleandoc(self.body.__doc__ or "").partition("\n\n")[0].split())

    @property
    def statement(self) -> str:
        return inspect.cleandoc(self.body.__doc__ or "").partition("\n\n")[2]

    def instances(self, tier: str) -> list[Params]:
        """The tier's instances, sorted: numbers by value, and others by where they first appear."""
        added = [params for params in self.full if tier == "full" and params not in self.quick]
        listed = [*self.quick, *added]
        values = [value for params in listed for value in params.values()]

        def rank(params: Params) -> list[Any]:
            return [v if isinstance(v, Real) else values.index(v) for v in params.values()]

        return sorted(listed, key=rank)

    def __call__(self, **params: Any) -> "Instance":
        return self.run(params, _tier.get())

    def run(self, params: Params, tier: str) -> "Instance":
        """Checks one instance. Upper bounds are certified unless the claim says otherwise."""
        return copy_context().run(self._run, params, tier)

    def _run(self, params: Params, tier: str) -> "Instance":
        """Runs the body, and collects its checks. A limit or a rejection ends it early."""
        items: list[Item] = []
        stops: list[str | None] = []
        rejected, watch = "", current().watch
        made: list[Item] = []
        made_items.set(made)
        _tier.set(tier)

        def note_stop(outcome: Outcome, progress: Progress) -> None:
            stops.append(outcome.stopped)
            watch(outcome, progress)

        try:
            with using(proofs=True, watch=note_stop):
                items.extend(_yielded_and_returned(self.body(**params)))
        except (Inexact, Stopped, Rejected) as reason:
            stops.append(str(reason))
            rejected = explained(reason) if isinstance(reason, Rejected) else ""
            items.append(answer(f"the rest of the claim ({reason})", Bounds(), True))
        yielded = set(map(id, items))
        items += [item for item in made if id(item) not in yielded]
        has_values = any(isinstance(item, Check | Measurement) for item in items)
        if not has_values or not all(isinstance(item, Item) for item in items):
            raise InputError(f"the claim {self.name} must yield checks, such as equal(…)")
        return Instance(self, params, items, rejected, stopped=next(filter(None, stops), None))

    def sentences(self, instances: Sequence["Instance"]) -> dict[str, bool | None]:
        """Each sentence from `finds`, with its truth. If one is repeated, all must be true."""
        try:
            found = (
                list(_yielded_and_returned(self.finds([i.row for i in instances])))
                if self.finds
                else []
            )
        except (Inexact, KeyError):
            if not any(instance.stopped for instance in instances):
                raise
            return {"Too few values are exact to sum them up.": None}
        sentences: dict[str, bool | None] = {}
        for sentence in found:
            text, truth = (sentence, True) if isinstance(sentence, str) else sentence
            sentences[text] = sentences.get(text, True) and bool(truth)
        return sentences


def _running_module() -> dict[str, Any]:
    """The namespace of the module whose top level led to this call."""
    frame = sys._getframe()
    while frame.f_back and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    return frame.f_globals


def _yielded_and_returned(found: Any) -> Iterator[Any]:
    """What a function yields, and then what it returns."""
    if isinstance(found, Generator):
        found = yield from found
    if found is not None and found is not True:
        yield from found if isinstance(found, Iterable) and type(found) is not str else [found]


@dataclass(frozen=True)
class Instance(Outcome):
    """A claim, checked at one setting of its parameters."""

    claim: Claim = field(repr=False)
    params: Params
    items: Sequence[Item]
    rejected: str = ""  # the checker's reason, if it rejected one of the claim's certificates

    @property
    def name(self) -> str:
        return instance_name(self.claim, self.params)

    @property
    def checks(self) -> list[Check]:
        return [item for item in self.items if isinstance(item, Check)]

    @property
    def row(self) -> dict[str, Any]:
        measured = {i.label: i.value for i in self.items if isinstance(i, Measurement)}
        return self.params | {check.label: check.computed for check in self.checks} | measured

    @property
    def verdict(self) -> Verdict | None:
        """The worst verdict of its checks, or None if none has a prediction."""
        verdicts = {check.verdict for check in self.checks}
        return next((verdict for verdict in Verdict if verdict in verdicts), None)

    @property
    def failed(self) -> bool:
        """Whether a certificate is wrong, a claim is refuted, or a refutation is not."""
        if self.rejected:
            return True
        if self.claim.correction:
            return self.verdict not in (Verdict.REFUTED, Verdict.UNDECIDED)
        return self.verdict == Verdict.REFUTED

    def __str__(self) -> str:
        if self.rejected:
            summary = f"a certificate is rejected, which refutes nothing: {self.rejected}"
        elif self.failed:
            summary = "no counterexample" if self.claim.correction else "refuted"
        else:
            verdict = "values" if self.verdict is None else self.verdict
            summary = f"undecided: {self.stopped}" if self.stopped else verdict
        return "\n  ".join([f"{self.name}: {summary}", *map(str, self.checks)])


def claim(**details: Any) -> Callable[[Body], Claim]:
    """A statement that is to hold on every instance. It needs at least the keyword `quick`."""
    return lambda body: Claim(body, **details)


def refutation(*, correction: str, **details: Any) -> Callable[[Body], Claim]:
    """A statement that is to be refuted on every instance, with the statement that is true."""
    return claim(correction=correction, **details)


def open_question(
    *, suggests: str = "", extend: str = "", **details: Any
) -> Callable[[Body], Claim]:
    """A question. The statement says what is known, and the caveat what values cannot show."""
    return claim(suggests=suggests, extend=extend, is_open=True, **details)


def full_tier() -> bool:
    """Whether the claim that is running is in the full tier, and so may take longer."""
    return _tier.get() == "full"


def instance_name(claim: Claim, params: Params) -> str:
    return f"{claim.name}[{instance_id(params)}]" if params else claim.name


def instance_id(params: Params) -> str:
    return ",".join(f"{name}={value}" for name, value in params.items())
