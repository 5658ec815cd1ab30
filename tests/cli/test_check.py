import gzip
import json

import pytest

from verify.trusted.core.files import MAX_BYTES


@pytest.fixture
def witness(verify, tmp_path):
    verify("probe vc linear -d 3 -T 3 --certificates proofs")
    [path] = tmp_path.glob("proofs/*at-least-3.json")
    return path


def test_a_folder_is_checked_and_explained(verify, witness):
    status, out, _ = verify("check proofs")
    assert status == 0
    assert "has VC dimension at least 3. Assumes nothing." in out
    assert "has VC dimension at most 3. Assumes nothing." in out


def test_a_rejection_names_the_step(verify, witness):
    data = json.loads(witness.read_text())
    data["hypotheses"][5] = data["hypotheses"][2]
    witness.write_text(json.dumps(data))
    status, out, _ = verify("check proofs --json")
    assert status == 1
    assert json.loads(out.splitlines()[0])["reason"] == "hypotheses 2 and 5 label the points alike"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda text: text[:100], "not valid JSON"),
        (lambda text: b"", "not valid JSON"),
        (lambda text: b"[1]", "not a certificate"),
        (lambda text: b"[" * 10**6, "nested too deeply"),
        (lambda text: b"9" * 10**5, "not valid JSON"),
        (lambda text: gzip.compress(text)[:-9], "cannot be read"),
        (lambda text: gzip.compress(b" " * 2**24, 1) * (MAX_BYTES // 2**24 + 1), "the limit"),
        (lambda text: text.replace(b'"format":1', b'"format":2'), "format 2 is newer"),
        (lambda text: text.replace(b"shattering", b"__main__"), "unknown kind"),
        (lambda text: text.replace(b'"linear"', b'"mine.py"'), "unknown class"),
        (lambda text: text, "time limit"),
    ],
)
def test_a_bad_file_is_refused_in_one_line(verify, witness, tmp_path, change, cause):
    (tmp_path / "mine.py").write_text("open('ran', 'w')")
    witness.write_bytes(change(witness.read_bytes()))
    status, _, err = verify(f"check {witness} --timeout {1e-6 if cause == 'time limit' else 100}")
    assert status == 2
    assert cause in err.splitlines()[-1]
    assert not (tmp_path / "ran").exists()


def test_missing_files_and_empty_folders(verify):
    assert verify("check nothing.json")[::2] == (2, "nothing.json: refused: no such file\n")
    assert verify("check .")[0] == 2


def test_show_draws_prompts_and_chains(verify, witness, tmp_path):
    status, out, _ = verify(f"show {witness} --plot chains.svg")
    rows = [line.split() for line in out.splitlines() if line[:1] in ("0", "1")]
    assert status == 0
    assert [row[0] for row in rows] == [f"{n:03b}" for n in range(8)]
    assert all("".join("01"[chain[-1] == "+"] for chain in row[2:]) == row[0] for row in rows)
    assert "<svg" in (tmp_path / "chains.svg").read_text()
    [proof] = tmp_path.glob("proofs/*at-most*")
    assert "search tree" in verify(f"show {proof}")[1]
