"""Certificates on disk: JSON, gzipped when large."""

import gzip
import json
import zlib
from collections.abc import Iterable
from pathlib import Path

from verify.trusted.core.errors import InputError, TooLarge
from verify.trusted.core.finding import Certificate

MAX_BYTES = 2**28  #: bytes of JSON in a certificate, after decompression
SUFFIXES = (".json", ".json.gz")


def certificate_files(paths: Iterable[Path]) -> list[Path]:
    """The files named, and the certificates at any depth in the folders named."""
    files = []
    for path in paths:
        inside = sorted(file for file in path.rglob("*") if file.name.lower().endswith(SUFFIXES))
        if path.is_dir() and not inside:
            raise InputError(f"{path}: this folder holds no .json or .json.gz file")
        files += inside if path.is_dir() else [path]
    return files


def read_certificate(path: Path) -> Certificate:
    """The JSON in a file, which may be gzipped. Nothing in it is checked yet."""
    if not path.is_file():
        raise InputError("this is not a file" if path.exists() else "no such file")
    try:
        with path.open("rb") as file:
            zipped = file.peek(2)[:2] == b"\x1f\x8b"
            text = (gzip.GzipFile(fileobj=file) if zipped else file).read(MAX_BYTES + 1)
        if len(text) <= MAX_BYTES:
            certificate: Certificate = json.loads(text)
            return certificate
    except (EOFError, OSError, zlib.error) as error:
        raise InputError(f"cannot be read: {getattr(error, 'strerror', None) or error}") from None
    except RecursionError:
        raise InputError("not a certificate: its JSON is nested too deeply") from None
    except ValueError as error:
        raise InputError(f"not valid JSON: {str(error).partition('; use sys')[0]}") from None
    raise TooLarge(f"holds more than {MAX_BYTES >> 20} MiB of JSON, the limit")
