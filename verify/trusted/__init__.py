"""All that a referee must trust: definitions, encodings and checkers.

It uses the standard library alone, imports nothing outside itself, and loads only what a
certificate names: `classes/NAME.py`, `*/check_KIND.py` and `*/encode_QUESTION.py`.
"""
