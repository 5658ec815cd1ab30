"""Replays a supplement: its checksums, every certificate, and that its data rest on them."""

import json
import sys
from collections import Counter
from hashlib import sha256
from pathlib import Path

from verify.trusted.core.checker import check
from verify.trusted.core.errors import InputError
from verify.trusted.core.files import SUFFIXES, read_certificate
from verify.trusted.core.finding import Rejected, require

FORMAT = 1


def replay(folder: Path) -> str:
    manifest, proved = json.loads((folder / "manifest.json").read_bytes()), set()
    require(manifest["format"] == FORMAT, "manifest.json is of another format")
    for name, digest in manifest["sha256"].items():
        same = (folder / name).is_file() and sha256((folder / name).read_bytes()).hexdigest()
        require(same == digest, f"{name} is missing, or has been changed")
    files = [
        n for n in manifest["sha256"] if n.startswith("certificates/") and n.endswith(SUFFIXES)
    ]
    for name in files:
        print(name, end=": ", flush=True)
        finding = check(read_certificate(folder / name))
        print(finding.proves, *finding.assumes, sep="; assuming that ")
        proved.add(finding.proves)
    counts: Counter[str] = Counter()
    for file in sorted(folder.glob("data/*.jsonl")):
        for number, row in enumerate(map(json.loads, file.read_bytes().splitlines()), 1):
            for side, evidence in row.get("evidence", {}).items():
                counts[evidence] += 1
                reason = row["reason"][side]
                if evidence in ("witness", "proof") and reason not in proved:
                    cites = any(statement in reason for statement in proved)
                    require(
                        cites, f"{file.name}, line {number}: no certificate shows that {reason}"
                    )
    replayed = counts.pop("witness", 0) + counts.pop("proof", 0)
    others = ", ".join(f"{evidence} ({count})" for evidence, count in counts.most_common())
    return (
        f"All {len(files)} certificates are valid, and {replayed} bounds rest on them. "
        f"Bounds with no certificate here: {others or 'none'}."
    )


def main(folder: Path) -> None:
    try:
        print(replay(folder))
    except (Rejected, InputError) as error:
        sys.exit(f"FAILED: {error}")
