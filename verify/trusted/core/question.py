"""A yes/no question, with the formula that is satisfiable exactly when the answer is yes."""

from collections.abc import Callable, Mapping
from typing import Any

from verify.trusted.concepts import Concepts, read_concepts
from verify.trusted.core.errors import InputError
from verify.trusted.core.finding import WrongChain
from verify.trusted.core.formula import Formula, Model
from verify.trusted.core.named import Named

Decoder = Callable[[Model], Any]


class Question(Named):
    """Its parameters are JSON data, apart from one that may be named `concepts`.

    A refutation names its question, and the checker builds the formula again. So `encode` is
    deterministic, and a released question never changes its formula: a new one takes a new name.
    """

    family = "question"
    files = "trusted/*/encode_{}.py"

    def statement(self) -> str:
        """What "yes" means. It completes "satisfiable exactly when …"."""
        raise NotImplementedError

    def encode(self, formula: Formula) -> Decoder:
        """Writes the question into an empty formula. Returns how a model gives a JSON witness."""
        raise NotImplementedError

    def replay(self, witness: Any) -> bool:
        """Whether untrusted data shows that the answer is yes, by the definitions alone."""
        raise NotImplementedError

    def wrong_chains(self, witness: Any) -> list[WrongChain]:
        """The chains that show why `replay` fails."""
        return []

    def formula(self) -> Formula:
        self.encode(formula := Formula())
        return formula

    def describe(self) -> dict[str, Any]:
        """The fields that name this question in a certificate."""
        params = {k: v.describe() if isinstance(v, Concepts) else v for k, v in self.params.items()}
        return {"question": self.name, "params": params}


def read_question(description: Mapping[str, Any]) -> Question:
    """The inverse of `Question.describe`, for untrusted data."""
    kind, params = Question.find(description.get("question")), description.get("params")
    if not isinstance(params, dict) or not isinstance(params.get("concepts", {}), dict):
        raise InputError("params, and the concepts in them, must be objects")
    return kind.from_params(
        {key: read_concepts(value) if key == "concepts" else value for key, value in params.items()}
    )
