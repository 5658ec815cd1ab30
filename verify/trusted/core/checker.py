"""Checks a certificate of any kind. The kind K is checked by the file `check_K.py`."""

from collections.abc import Callable
from typing import TypeVar, cast

from verify.trusted.core.errors import InputError, brief
from verify.trusted.core.finding import FORMAT, Certificate, Finding
from verify.trusted.core.named import load

KINDS = "trusted/*/check_{}.py"
MISSHAPEN = (ArithmeticError, AttributeError, LookupError, RecursionError, TypeError, ValueError)
Value = TypeVar("Value")


def check(certificate: Certificate) -> Finding:
    """Says what the certificate proves. Raises Rejected, or InputError if it is malformed."""
    version = certificate.get("format") if isinstance(certificate, dict) else None
    if type(version) is not int or version < 1:
        raise InputError("not a certificate: it is no JSON object with a format number")
    if version > FORMAT:
        raise InputError(f"format {brief(version)} is newer than this release's {FORMAT}: upgrade")
    kind = certificate.get("kind")
    if not isinstance(kind, str) or kind not in (found := load(KINDS, kind)):
        raise InputError(f"unknown kind {brief(kind)}; the kinds are {', '.join(load(KINDS))}")
    return cast(Finding, read_with(found[kind].check, certificate))


def read_with(reader: Callable[[Certificate], Value], certificate: Certificate) -> Value:
    """Applies a function to a certificate whose fields may have any shape."""
    try:
        return reader(certificate)
    except InputError:
        raise
    except MISSHAPEN as error:
        place = f"a field of this {certificate['kind']} certificate"
        raise InputError(f"{place} has the wrong shape ({error})") from error
