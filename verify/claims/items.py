"""Each instance of each claim as one pytest item, such as tightness[D=2,T=3]."""

from pathlib import Path
from typing import Any

import pytest

from verify.claims.checks import Verdict
from verify.claims.definition import Claim, instance_id, tier
from verify.claims.discovery import claims_in, is_builtin
from verify.runtime.grid import Params
from verify.trusted.core.errors import InputError


class ClaimFile(pytest.File):
    def collect(self) -> list[pytest.Item]:
        try:
            return items_of(claims_in(self.path), self)
        except InputError as error:
            raise self.CollectError(str(error)) from None


def items_of(claims: list[Claim], parent: pytest.Collector) -> list[pytest.Item]:
    items: list[pytest.Item] = []
    for claim in claims:
        for params in claim.instances(_tier(parent.config)):
            name = f"{claim.name}[{instance_id(params)}]" if params else claim.name
            items.append(InstanceItem.from_parent(parent, name=name, claim=claim, params=params))
    return items


def _tier(config: pytest.Config) -> str:
    return "full" if config.getoption("tier", None) == "full" else "quick"


class InstanceItem(pytest.Item):
    def __init__(self, *, claim: Claim, params: Params, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.claim, self.params = claim, params

    def runtest(self) -> None:
        tier.set(_tier(self.config))
        outcome = self.claim(**self.params)
        found = "\n".join(map(str, outcome.checks))
        if outcome.failed:
            lead = "no counterexample" if self.claim.correction else "refuted"
            pytest.fail(f"{lead}: {self.claim.title}\n{found}", pytrace=False)
        undecided = outcome.verdict == Verdict.UNDECIDED
        if (undecided or outcome.stopped) and tier.get() == "quick" and is_builtin(self.path):
            pytest.fail(f"undecided ({outcome.stopped}), in the quick tier\n{found}", pytrace=False)
        if undecided:
            pytest.skip(f"undecided: {found}")

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, InputError):
            return str(excinfo.value)
        excinfo.traceback = excinfo.traceback.cut(path=self.path)
        return super().repr_failure(excinfo, "short")

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.claim.code.co_firstlineno - 1, self.name
