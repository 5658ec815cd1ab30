"""Mathematics as people type it, respelled for Python's parser.

A product with no sign becomes `@`, so that an ambiguous one such as 1/dT can be told and refused.
"""

import re
from collections.abc import Collection

from verify.trusted.core.errors import InputError, brief

SPELLINGS = {
    r"≤|\\leq?\b": "<=",
    r"≥|\\geq?\b": ">=",
    r"≠|\\neq?\b": "!=",
    r"[−–]": "-",
    r"[·×]|\\cdot\b|\\times\b": "*",
    r"\^": "**",
    r"²": "**(2)",
    r"³": "**(3)",
    r"∧|\\wedge\b": "&",
    r"∨|\\vee\b": "|",
    r"\\?log(_?2|₂|_\{2\})": " log2 ",
    r"\\(?=[a-z])|\$": " ",
    r"√": " sqrt ",
    r"Φ": " phi ",
    r"⌊": " floor(",
    r"⌈": " ceil(",
    r"(?<=\w=)\{([^{}]*)\}": r"(\1,)",  # a set of steps
    r"\{": "(",
    r"[⌋⌉}]": ")",
    r"\bC(?=\()": "binom",
}
TOKEN = re.compile(r"\d+\.?\d*|\.\d+|[^\W\d]\w*|[<>=!]=|\*\*|//|\S")
LOGIC = ("and", "or", "not")


def as_python(
    text: str,
    parameters: Collection[str],
    quantities: Collection[str],
    functions: Collection[str],
    classes: Collection[str],
) -> str:
    if stray := re.search(r"""['"#@&|\[\]:;]""", text):
        raise InputError(f"{brief(stray[0])} at place {stray.start() + 1} is not arithmetic")
    for name in (name for name in (*quantities, *parameters, *classes) if "_" in name):
        text = re.sub(rf"(?i)\b{re.escape(name).replace('_', '-')}\b", name, text)
    text = re.sub(r"\s*=\s*\{", "={", text)
    for pattern, plain in SPELLINGS.items():
        text = re.sub(pattern, plain, text)
    names = {*quantities, *functions, *LOGIC}
    tokens = [t.lower() if t.lower() in names - {*parameters} else t for t in TOKEN.findall(text)]
    source, ends_operand = "", False
    for i, token in enumerate(tokens):
        before, after = tokens[i - 1] if i else "", tokens[i + 1] if tokens[i + 1 :] else ""
        is_word = token.isidentifier() and token not in LOGIC
        if ends_operand and (is_word or (token == "(" and before not in quantities)):
            source += "@"
        elif ends_operand and token[-1].isdigit():
            source += " "
        spelled = token
        is_text = (
            before == "="
            and len(tokens[i - 2]) > 1
            and _names_a_parameter(tokens[: i - 1], quantities)
        )
        known = is_text or token in {*names, *parameters, *classes}
        if is_word and not known and set(token) <= set(parameters):
            spelled = "@".join(token)
        if before in functions and token != "(":  # as in log2 T
            simple = token[0].isalnum() and after not in ("**", "(")
            if not simple or (after.isidentifier() and after not in LOGIC):
                raise InputError(f"{before} needs brackets around its argument")
            spelled = f"({spelled})"
        if token == "=" and not _names_a_parameter(tokens[:i], quantities):
            spelled = "=="
        spaced = token in LOGIC or (token[0] in "<>=!+-&|" and ends_operand and spelled != "=")
        source += f" {spelled} " if spaced else spelled
        ends_operand = token == ")" or token[-1].isdigit() or is_word
        ends_operand &= token not in functions
    return source.strip()


def as_typed(source: str) -> str:
    return source.replace("**", "^").replace("@", "").replace("&", "∧").replace("|", "∨")


def _names_a_parameter(before: list[str], quantities: Collection[str]) -> bool:
    """Whether `=` after these tokens is that of vc(T=1) or growth(T=1, m=3)."""
    return before[-2:-1] == [","] or (
        before[-2:-1] == ["("] and "".join(before[-3:-2]) in quantities
    )
