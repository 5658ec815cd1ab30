"""The learner of any finite class: it tries every member."""

from verify.fitting.learner import Learner


class ListLearner(Learner):
    name = "listed"

    def goes_by_list(self, engine: str) -> bool:
        return engine in ("auto", "search")
