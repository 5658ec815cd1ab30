"""`python -m verify.trusted PATH…` checks certificates with nothing but Python installed."""

import sys
from io import TextIOWrapper
from pathlib import Path
from typing import cast

from verify.trusted.core.checker import check
from verify.trusted.core.errors import InputError
from verify.trusted.core.files import certificate_files, read_certificate
from verify.trusted.core.finding import Rejected


def main() -> None:
    place = "certificates"
    cast(TextIOWrapper, sys.stdout).reconfigure(errors="backslashreplace")
    try:
        for path in certificate_files(map(Path, sys.argv[1:] or ["."])):
            place = str(path)
            finding = check(read_certificate(path))
            print(f"{place}: {finding.proves}", *finding.assumes, sep="; assuming that ")
    except (Rejected, InputError) as error:
        print(f"{place}: {error}", file=sys.stderr)
        sys.exit(1 if isinstance(error, Rejected) else 2)
    except Exception as error:  # such as a lack of memory, which rejects nothing
        print(f"{place}: internal error: {error!r}", file=sys.stderr)
        sys.exit(70)


if __name__ == "__main__":
    main()
