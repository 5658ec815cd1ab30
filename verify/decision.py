"""The answer to a yes/no question, as bounds: 1 for yes, 0 for no, and [0, 1] when undecided."""

from typing import Any

from verify.runtime.bounds import Bound, Bounds, Evidence, exactly
from verify.runtime.cell import measure
from verify.runtime.evidence import replay
from verify.runtime.quantity import Job, Quantity
from verify.runtime.updates import Updates
from verify.trusted.core.finding import Certificate, require
from verify.trusted.core.named import data
from verify.trusted.core.question import Question, read_question


class Answer(Quantity):
    """A quantity that is 1 for yes and 0 for no."""

    name = "answer"

    def theorems(self) -> Bounds:
        return Bounds(upper=Bound(1, Evidence.THEOREM, "an answer is 0 or 1", trivial=True))

    def updates(self, job: Job) -> Updates:
        """Asks the solvers once, since a yes leaves nothing more to ask."""
        if job.known.lower.value == 1:
            return
        for update in self.ask_solvers(job):
            yield update
            if isinstance(update, dict):
                return


class Decision(Answer):
    """The answer to a question, from a solver, with a certificate either way."""

    asked: Question = data()

    def question(self, k: int) -> Question:
        return self.asked

    def replay(self, certificate: Certificate) -> Bounds:
        bounds = replay(certificate, lambda reading: reading.quantity == "answer")
        require(read_question(certificate) == self.asked, f"the certificate is not about {self}")
        return bounds

    def __str__(self) -> str:
        return f"whether {self.asked.statement()}"


class Satisfiability(Answer):
    """Z3's answer on an SMT-LIB script, which has no certificate."""

    script: str = data()

    def updates(self, job: Job) -> Updates:
        from verify.solvers.smt import satisfiable

        answer = satisfiable(self.script)
        yield exactly(int(answer), Evidence.SEARCH, f"Z3 answers {'sat' if answer else 'unsat'}")


def decide(question: Question | str, **settings: Any) -> Bounds:
    """Asks a solver a question: 1 is yes, with `.lower.certificate["witness"]`, and 0 is no.

    For SMT-LIB text, Z3 says whether it is satisfiable, and nothing checks that.
    """
    asked = Satisfiability(question) if isinstance(question, str) else Decision(question)
    return measure(asked, **settings)
