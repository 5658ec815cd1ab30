import gc
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from verify.formats import examples
from verify.formats.examples import read_examples
from verify.probes import Classes
from verify.trusted.classes.linear import Linear
from verify.trusted.classes.rows import Rows
from verify.trusted.classes.separate import Separate
from verify.trusted.classes.transformer import Transformer
from verify.trusted.classes.turing import Turing, embed
from verify.trusted.core.errors import InputError, TooLarge

LABELS = (((1, -1, 1), True), ((-1, -1, 1), False))
CHAINS = (((1, -1, 1), (1, -1)), ((-1, -1, 1), (-1, 1)))


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("examples") / "data.txt"

    def read(contents, kind=Linear, **params):
        path.write_bytes(contents if isinstance(contents, bytes) else contents.encode())
        return read_examples(path, kind, params)

    return read


@pytest.mark.parametrize(
    "contents",
    [
        "prompt,label\n+-+,+\n--+,-\n",
        "prompt,label\n101,1\n001,0",
        "prompt\tlabel\r\n1 -1 1\t+1\r\n-1 -1 1\t-1\r\n",
        "\ufeffsep=;\nPrompt ; LABEL\n+−+;1,0\n−−+;−1,0\n;\n",
        "Each prompt and its label\n\nid,label,note,prompt\n1,TRUE,,+-+\n2,no,x,--+\n",
        '"prompt","label"\n"1,-1,1","1"\n"[-1, -1, 1]","-1"\n',
        'prompt,label,note\n+-+,1,"two\nlines"\n# a comment\n\n--+,0,\n',
        "# prompt label\n+-+   1\n--+   0\n",
        '# one prompt, label pair a row\nprompts,labels\n\'101,1\n="001",0\n',
        "| prompt | label |\n| +-+ | + |\n| --+ | - |\n",
        "prompt,label\n+-+,1\nprompt,label\n--+,0\n",
        "```csv\nprompt,label\n+-+,１\n--+,-1.000e+00\n```\n",
        "prompt,label,,\n---+-+,1,,\n+--+,0,,\n",
        "prompt,label\r+-+,1\r--+,0\r".encode("utf-16"),
        '{"prompt": "+-+", "label": true}\n\n{"Label": -1.0, "id": 7, "prompt": [-1, -1, 1]}\n',
        json.dumps([{"prompt": 101, "label": 1}, {"prompt": [0, 0, 1], "label": "0"}], indent=1),
    ],
)
def test_labels_as_people_save_them(read, contents):
    sample, _ = read(contents, d=3, T=2)
    assert (sample.base, sample.T, sample.examples) == (Linear(3), 2, LABELS)


def test_rows_keep_their_lines(read):
    assert read('Title\nprompt,label,x\n\n+,1,"a\nb"\n#\n-,0,\n', d=1, T=1)[1] == [4, 7]
    assert read('\n{"prompt":1,"label":1}\n\n{"prompt":0,"label":0}', d=1, T=1)[1] == [2, 4]


def test_the_file_gives_the_parameters_that_it_shows(read):
    text = "prompt,chain,label\n+-+,+-,0\n--+,-+,1\n"
    assert read(text, d=3)[0].examples == CHAINS
    assert read(text, Separate, d=3)[0].base == Separate(3, 2)
    assert read(text, Transformer, d=2, r=1)[0].base == Transformer(2, 1, n=3)


def test_short_prompts_and_other_tokens(read):
    sample, _ = read("prompt,label\n+,1\n,0\n", d=3, T=1, prompts="short")
    assert sample.examples == (((1,), True), ((), False))
    sample, _ = read("prompt,chain\n10,01\n", Rows, D=1, T=2)
    assert sample.examples == (((1, 0), (0, 1)),)


@pytest.mark.parametrize(
    "contents",
    [
        "prompt,chain\n01,1RB 0LA\n11,0NB 1LA\n",
        "prompt,chain\n1,1rz0la\n11,0NB_1LA\n",
        'prompt,chain\n01,"(1,1,+1) (0,0,-1)"\n11,1 0 0; 0 1 -1\n',
        '{"prompt":[0,1],"chain":[[1,1,1],[0,0,-1]]}\n{"prompt":"11","chain":["0NB","1LA"]}',
    ],
)
def test_turing_chains(read, contents):
    sample, _ = read(contents, Turing, S=2)
    assert sample.base == Turing(2, 2)
    assert sample.examples == (
        (embed((0, 1)), ((1, 1, 1), (0, 0, -1))),
        (embed((1, 1)), ((1, 0, 0), (0, 1, -1))),
    )


ROUNDED = "prompt,label\n" + f"{'1' * 15}{'0' * 10},1\n" * 2


@pytest.mark.parametrize(
    ("contents", "params", "message"),
    [
        ("prompt,label\n101,1\n1,0", {}, "line 3: the prompt '1' has 1 token.*leading zeros"),
        ("prompt,label\n101,1\n1,0", {"prompts": "short"}, "line 3: .* may have lost some"),
        ("prompt,chain\n+++,1\n+++,0\n+++,10", {"T": None}, "line 2: .*line 4 has 2.*leading"),
        ("prompt,chain\n+++,+\n+++,+-\n+++,--", {"T": None}, "line 2: .*line 3 has 2$"),
        ("prompt,chain\n+++,+++", {}, "line 2: the chain '.*' has 3 tokens, but T is 2"),
        ("prompt,chain\n+++,", {"T": None}, "line 2: .* needs at least one"),
        ("prompt,label\n1.01E+11,1", {}, "line 2: .* rounded to a number"),
        ("prompt;label\n1,01E+11;1", {}, "line 2: .* rounded to a number"),
        (ROUNDED, {}, "line 2: .* only zeros past digit 15"),
        ("prompt,label\n101,1\n#NAME?,1", {}, "line 3: .* taken for a formula"),
        ("prompt,label\n1,-1,1,1", {}, "line 2: the header has 2 cells, and this row 4; quote"),
        ("prompt,label\n+-+", {}, "line 2: the header has 2 cells, and this row 1$"),
        ('prompt,label,note\n+-+,1,"a\n--+,0,b', {}, "line 2: a quotation mark is never closed"),
        ("prompt,label\n+-+,(1)", {}, r"line 2: the label '\(1\)' is none of"),
        ("prompt,label\n+-+,", {}, "line 2: the label '' is none of"),
        ("prompt,label\n+++,0\n+++,1\n+++,-1", {}, "line 4: .* second way to say no, after 0"),
        ("prompt,label\n+x+,1", {}, "line 2: in the prompt, 'x' in"),
        ("prompt,chain,label\n+++,+-,1", {}, "line 2: .* not the answer that the chain ends in"),
        ("+++,1\nprompt,label\n---,1", {}, "line 1: this row stands above the header on line 2"),
        ("+++,true\nprompt,label\n---,no", {}, "line 1: this row stands above the header"),
        ("id,prompt,label\n#1,+++,1\n2,+++,0", {}, "line 2: #1 is a name or starts a comment"),
        ('{"prompt":[10,1],"label":1}', {}, "line 1: in the prompt, '10' in"),
        ("|prompt|chain|\n|---|--|\n|+++|++|", {}, "line 2: this is a row or a Markdown rule"),
        ("prompt,label,label\n+++,1,0", {}, "line 2: 'label' is given twice"),
        ("+-+,1\n", {}, "no header prompt,label or prompt,chain; line 1 reads"),
        ("", {}, "the file is empty"),
        ("prompt,label\n", {}, "no examples"),
        ("prompt,label\n+++,1", {"T": None}, "give T"),
        ('{"prompt":"+++","label":1}\n{"prompt":"+++"}', {}, "line 2: the example has no label"),
        ('{"prompt":"+++","label":1,"label":0}', {}, "line 1: 'label' is given twice"),
        ('{"prompt":"+++","label":1}\n{"prompt":', {}, "line 2: this is not JSON"),
        ('{"prompt":"+++","label":null}', {}, "line 1: the label 'null'"),
        ('{"x":1}', {}, "line 1: an example needs prompt,label or prompt,chain"),
        pytest.param('{"prompt":' + "[" * 10**5, {}, "nested too deeply", id="deep"),
    ],
)
def test_an_unclear_file_is_refused_by_line_and_cause(read, contents, params, message):
    with pytest.raises(InputError, match=message):
        read(contents, **{"d": 3, "T": 2} | params)


@pytest.mark.parametrize(("chain", "message"), [("1RC", "not a token"), ("1XA", "not a step")])
def test_bad_turing_steps(read, chain, message):
    with pytest.raises(InputError, match=f"line 2: in the chain, .*{message}"):
        read(f"prompt,chain\n1,{chain}", Turing, S=2)


def test_limits(read, monkeypatch):
    with pytest.raises(TooLarge, match="5,000,000 steps"):
        read("prompt,label\n" + "+,1\n" * 5, d=1, T=10**6)
    monkeypatch.setattr(examples, "MAX_BYTES", 16)
    with pytest.raises(TooLarge, match="17 bytes"):
        read("prompt,label\n+,1\n", d=1, T=1)


PIECES = ["prompt", "label", "chain", "1RA", "+-+", "101", "1.0", "E+1", *'01-,;\t|"\n\n {}[]:#=']
STARTS = ["", "prompt,label\n", "prompt;chain\n+-+;", '{"prompt":"+-+","chain":']


@settings(max_examples=250)
@given(
    st.sampled_from(STARTS),
    st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=12).map("".join),
    st.sampled_from([(Linear, {"d": 1}), (Turing, {"S": 1}), (Transformer, {"d": 1, "r": 1})]),
    st.sampled_from([None, 1]),
)
def test_any_text_is_read_or_refused_in_one_line(read, start, rest, choice, T):
    try:
        sample, lines = read(start + rest, choice[0], T=T, **choice[1])
        sound = len(lines) == len(sample.examples) > 0
    except InputError as error:
        sound = "\n" not in str(error)
    assert sound


def test_a_sample_comes_back_from_the_child_unchanged(read, tmp_path):
    (path := tmp_path / "chains.csv").write_text(text := "prompt,chain\n+-+,+-\n--+,-+\n")
    usual = gc.get_threshold()
    sample, lines = Classes("linear").read_examples(path, {"d": 3})
    assert (sample, lines) == read(text, d=3)
    assert sample.examples[1][1] == CHAINS[1][1]
    assert gc.get_threshold() == usual
