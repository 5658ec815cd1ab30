"""The talk's open questions and their answers, which open the report."""

from collections.abc import Callable
from typing import NamedTuple

from verify import Values


class Question(NamedTuple):
    text: str
    answer: str | Callable[[Values], str]  # of the first claim's values, if it quotes any
    standing: str
    in_print: str
    claims: tuple[str, ...]  # the answer is shown only if none of them fails


OPENING = "# Learning iterated models: what we found"
CLOSING = ""
QUESTIONS: list[Question] = []
