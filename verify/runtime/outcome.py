"""What a piece of work leaves, whether it ran to its end or was stopped."""

from dataclasses import dataclass
from typing import Any, NoReturn

from verify.formats.sheet import Sheet
from verify.trusted.core.finding import Certificate

EXIT_STATUS = {"done": 0, "holds": 0, "found": 0, "valid": 0}
EXIT_STATUS |= {"refuted": 1, "none": 1, "rejected": 1, "refused": 2, "undecided": 3}


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """The result of some work. Each kind adds its own fields, and says how to print them."""

    seconds: float = 0
    stopped: str | None = None  # why the work did not run to its end

    @property
    def status(self) -> str:
        """One of the keys of `EXIT_STATUS`."""
        return "done"

    @property
    def certificates(self) -> dict[str, Certificate]:
        """By a name for its file, each certificate that the outcome rests on."""
        return {}

    @property
    def has_findings(self) -> bool:
        """Whether there is anything to keep, should the rest of the work be too large."""
        return self.status != "undecided"

    def sheet(self) -> Sheet:
        raise NotImplementedError

    def to_json(self) -> dict[str, Any]:
        raise NotImplementedError

    def __bool__(self) -> NoReturn:
        raise TypeError("this is not a truth value: read .status, or the .bounds of a probe's cell")

    def _repr_html_(self) -> str:
        return self.sheet().html(caption=str(self))
