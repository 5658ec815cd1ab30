"""Checks a certificate of any kind. A kind is a module of this package that defines `check`."""

from collections.abc import Callable
from functools import cache

from verify.certificates.finding import FORMAT, Certificate, Finding
from verify.errors import InputError, brief
from verify.models.named import modules_of


def check(certificate: Certificate) -> Finding:
    """Says what the certificate proves. Raises Rejected, or InputError if it is malformed."""
    version = certificate.get("format") if isinstance(certificate, dict) else None
    if type(version) is not int or version < 1:
        raise InputError("not a certificate: it is no JSON object with a format number")
    if version > FORMAT:
        raise InputError(f"format {brief(version)} is newer than this release's {FORMAT}: upgrade")
    kind = certificate.get("kind")
    if not isinstance(kind, str) or kind not in kinds():
        raise InputError(f"unknown kind {brief(kind)}; the kinds are {', '.join(kinds())}")
    try:
        return kinds()[kind](certificate)
    except InputError:
        raise
    except (
        ArithmeticError,
        AttributeError,
        LookupError,
        RecursionError,
        TypeError,
        ValueError,
    ) as e:
        raise InputError(f"a field of this {kind} certificate has the wrong shape ({e})") from e


@cache
def kinds() -> dict[str, Callable[[Certificate], Finding]]:
    return {
        module.__name__.rpartition(".")[2]: module.check
        for module in modules_of("verify.certificates")
        if module.__name__ != __name__
        and getattr(vars(module).get("check"), "__module__", None) == module.__name__
    }
