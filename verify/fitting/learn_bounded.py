"""The learner of thresholds with bounded weights or no bias: a list if short, or else a solver."""

from verify.fitting.learner import Learner

SMALL_WINDOW = 3


class BoundedLearner(Learner):
    name = "bounded"
    quick_on_chains = False

    def goes_by_list(self, engine: str) -> bool:
        small = self.sample.base.params["d"] <= SMALL_WINDOW
        return engine == "search" or (engine == "auto" and small)
