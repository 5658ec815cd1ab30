"""Every statement and open question of the talk, in its order, with the claims that check it."""

from verify.claims.statement import Statement

TALK: dict[str, list[Statement]] = {}
