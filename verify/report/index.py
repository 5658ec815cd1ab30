"""The report's front page: every statement of the talk, and every claim with its verdict."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from verify.formats.sheet import Sheet, markdown_table
from verify.report.page import GENERATED, Page
from verify.report.results import evidence, evidence_summary

LEGEND = """\
## Legend

A value is a number when its two bounds meet, and an interval `[lower, upper]` otherwise.
A verdict covers the listed instances only, unless it says otherwise: a finite check is no theorem.

| Verdict | Meaning |
| --- | --- |
| holds | Every computed value agrees with the prediction |
| holds for all sizes | So does the general statement, which rests on what the verdict names |
| tight | An inequality is met with equality |
| refuted as stated | The counterexample was found; the page gives the correct statement |
| open | An open question, with our values |
| measured | It rests on timings, which vary by machine and prove nothing |
| undecided | A limit left an interval that neither confirms nor refutes |
| FAILED | A computed value contradicts the prediction |
| beyond a finite check | No computation decides it; the linked claims stand in for it |

Evidence is written `lower bound / upper bound`, or once if both are the same or one is trivial.

| Evidence | Meaning |
| --- | --- |
| witness | An object, replayed in integers or fractions |
| proof | A refutation or an exhaustion, replayed without any solver |
| theorem | A general bound, such as Sauer's lemma |
| search | A complete search, or a solver's word, that nobody replayed |
| recorded | A record's word: its certificate is replayed on demand, and by the full tier |
| claimed | A claim's own word: its code computed the value, and no checker replayed it |
"""


def index(pages: Mapping[str, Page], talk: Mapping[str, Sequence[Any]], tier: str) -> str:
    verdicts = Counter(page.verdict for page in pages.values()).most_common()
    values = [check.computed for page in pages.values() for check in page.checks]
    exact = Counter(evidence(bounds) for bounds in values if bounds.exact)
    counted = [[k, exact[k], n - exact[k]] for k, n in Counter(map(evidence, values)).most_common()]
    paragraphs = [
        GENERATED,
        "# Learning iterated models: exact values against the predicted bounds",
        f"`verify report --tier {tier}` checked {len(pages)} claims on "
        f"{sum(len(page.outcomes) for page in pages.values()):,} instances: "
        f"{', '.join(f'{verdict} ({count})' for verdict, count in verdicts)}. "
        "See [the talk](#the-talk-statement-by-statement), [all claims](#claims) and "
        "[the legend](#legend).",
        "## The talk, statement by statement",
        "The statements are those of Nati Srebro's talk *Learning Iterated Models*, in its order.",
    ]
    for section, statements in talk.items():
        rows = [_statement_row(statement, pages) for statement in statements]
        paragraphs += [f"### {section}", markdown_table(["Statement", "Verdict"], rows)]
    rows = [
        [
            f"[{name}]({name}.md)",
            page.claim.title.replace("|", r"\|"),
            _marked(page.verdict),
            str(len(page.outcomes)),
            evidence_summary(check.computed for check in page.checks),
        ]
        for name, page in pages.items()
    ]
    paragraphs += [
        "## Claims",
        markdown_table(["Claim", "Says", "Verdict", "Instances", "Evidence"], rows),
        "## Values by evidence",
        Sheet(["Evidence", "Exact", "Intervals"], counted).markdown(),
        LEGEND,
    ]
    return "\n\n".join(paragraphs)


def _statement_row(statement: Any, pages: Mapping[str, Page]) -> list[str]:
    links = [f"[{name}]({name}.md): {_marked(pages[name].verdict)}" for name in statement.claims]
    if statement.beyond:
        links.insert(0, f"beyond a finite check: {statement.beyond} Standing in:")
    return [statement.text.replace("|", r"\|"), "<br>".join(links)]


def _marked(verdict: str) -> str:
    return verdict if verdict in ("holds", "tight") else f"**{verdict}**"
