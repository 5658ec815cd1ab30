"""A supplement: results, certificates and their checker in one zip file, for a referee."""

import io
import json
from collections.abc import Iterator
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from verify import trusted
from verify.formats.output import prepare_folder, write_file
from verify.runtime.entries import origin
from verify.trusted.core.errors import InputError
from verify.trusted.supplement import FORMAT

REPLAY = """\
import sys
from pathlib import Path

sys.path.insert(0, str(folder := Path(__file__).resolve().parent))
from verify.trusted.supplement import main

main(folder)
"""
GUIDE = """\
To replay everything here, with Python 3.11 or later and nothing installed:

    python replay.py

It checks each file against manifest.json, replays each certificate, and confirms that each bound in
data/ whose evidence is `witness` or `proof` cites one of them. It counts the other bounds by their
evidence: those are not replayed. It ends with status 0 only if all of this holds.

    *.md, tables/, plots/   the results, for reading and for a paper
    data/                   every value, with the evidence and the reason for each of its bounds
    certificates/           JSON; `python -m verify.trusted FILE` checks one
    verify/trusted/         the checker: all the code that you have to trust
    manifest.json           the command, the versions of the libraries, and the checksums
"""


@contextmanager
def supplement(path: Path | None) -> Iterator[Path | None]:
    """A folder to fill. It is zipped, with the checker, unless an error ends the block."""
    if path is None:
        yield None
        return
    if path.suffix.lower() != ".zip" or path.is_dir():
        raise InputError(f"{path}: a supplement is a file whose name ends in .zip")
    prepare_folder(path.parent)
    with TemporaryDirectory() as name:
        yield (folder := Path(name))
        files = _contents(folder, "**/*.*", folder)
    checker = Path(trusted.__file__).parent
    files |= _contents(checker, "**/*.py", checker.parents[1]) | {"verify/__init__.py": b""}
    files |= {"replay.py": REPLAY.encode(), "REPLAY.txt": GUIDE.encode()}
    digests = {name: sha256(contents).hexdigest() for name, contents in files.items()}
    manifest = {"format": FORMAT, **origin(), "sha256": digests}
    files["manifest.json"] = json.dumps(manifest, indent=1).encode()
    with ZipFile(out := io.BytesIO(), "w") as archive:
        for name, contents in files.items():
            (entry := ZipInfo(name)).external_attr = 0o100644 << 16
            archive.writestr(entry, contents, ZIP_DEFLATED)
    write_file(path, out.getvalue())


def _contents(folder: Path, pattern: str, root: Path) -> dict[str, bytes]:
    files = filter(Path.is_file, sorted(folder.glob(pattern)))
    return {file.relative_to(root).as_posix(): file.read_bytes() for file in files}
