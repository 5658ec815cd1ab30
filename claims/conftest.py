"""What pytest asks of the built-in claims, beyond what it asks of any claim."""

import pytest

from claims import committed
from iterated_models_pytest.items import InstanceItem, chosen_tier
from verify.claims.checks import Verdict
from verify.claims.data import differences, read_data


def pytest_runtest_call(item: pytest.Item) -> None:
    """An instance must be decided in the quick tier, and have the committed report's values."""
    if not isinstance(item, InstanceItem) or (instance := item.runs[0]()).failed:
        return
    tier = chosen_tier(item.config)
    if instance.stopped or instance.verdict == Verdict.UNDECIDED:
        if tier == "quick":
            pytest.fail(str(instance), pytrace=False)
    elif changes := differences(instance, read_data(committed.DATA / f"{item.claim.name}.jsonl")):
        advice = "If the new values are right, renew the report with: make publish"
        pytest.fail("\n".join([*changes, advice]), pytrace=False)
