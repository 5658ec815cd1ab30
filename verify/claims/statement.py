"""A statement of the talk, as the report's index lists it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Statement:
    text: str
    claims: tuple[str, ...]  # the claims that check it, or stand in for it
    beyond: str = ""  # why no finite check decides it
