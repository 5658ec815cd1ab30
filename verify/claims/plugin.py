"""The pytest plugin: each instance of each claim is one item, such as tightness[D=2,T=3]."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from verify.claims.checks import Verdict
from verify.claims.definition import TIERS, Claim, instance_id, tier
from verify.claims.discovery import claims_in, is_claim_file
from verify.runtime.grid import Params
from verify.trusted.core.errors import InputError


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--tier", choices=TIERS, default="quick", help="how many instances of a claim")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    return ClaimFile.from_parent(parent, path=file_path) if is_claim_file(file_path) else None


class ClaimFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        try:
            claims = claims_in(self.path)
        except InputError as error:
            raise self.CollectError(str(error)) from None
        for claim in claims:
            for params in claim.instances(self.config.getoption("tier")):
                name = f"{claim.name}[{instance_id(params)}]" if params else claim.name
                yield InstanceItem.from_parent(self, name=name, claim=claim, params=params)


class InstanceItem(pytest.Item):
    def __init__(self, *, claim: Claim, params: Params, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        self.claim, self.params = claim, params

    def runtest(self) -> None:
        tier.set(self.config.getoption("tier"))
        outcome = self.claim(**self.params)
        found = "\n".join(map(str, outcome.checks))
        if outcome.failed:
            lead = "no counterexample" if self.claim.correction else "refuted"
            pytest.fail(f"{lead}: {self.claim.title}\n{found}", pytrace=False)
        if outcome.verdict == Verdict.UNDECIDED:
            pytest.skip(f"undecided: {found}")

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, InputError):
            return str(excinfo.value)
        excinfo.traceback = excinfo.traceback.cut(path=self.path)
        return super().repr_failure(excinfo, "short")

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self.claim.body.__code__.co_firstlineno - 1, self.name
