"""The bibliography, which lies with the claims. A text cites a paper by naming its key."""

from importlib import import_module


def cited(text: str | None = None) -> list[str]:
    """The entries that a text cites, or all of them."""
    papers: dict[str, str] = import_module("claims.bibliography").PAPERS
    return [" ".join(entry.split()) for key, entry in papers.items() if text is None or key in text]
