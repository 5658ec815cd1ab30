"""Learning a Turing machine from chains of thought, by copying each entry of its table."""

from collections.abc import Iterable
from dataclasses import dataclass

from verify.trusted.classes.turing import Action, Entry, Machine, Replay, Turing
from verify.trusted.core.base import String

UNSEEN: Action = (0, 0, 0)


@dataclass(frozen=True)
class Clash:
    """Two steps that fill one entry of the table differently, so that no table writes both.

    Rows and steps count from 0. The two rows may be the same.
    """

    entry: Entry
    rows: tuple[int, int]
    steps: tuple[int, int]
    tokens: tuple[Action, Action]


def memorise(base: Turing, chains: Iterable[tuple[String, String]]) -> Machine | Clash:
    """A table that writes each chain after its prompt, in time linear in the data.

    An entry that no chain uses is (0, 0, 0).
    """
    seen: dict[Entry, tuple[int, int, Action]] = {}
    for row, (prompt, chain) in enumerate(chains):
        replay = Replay(prompt)
        for step, token in enumerate(chain):
            first_row, first_step, first = seen.setdefault(replay.entry, (row, step, token))
            if first != token:
                return Clash(replay.entry, (first_row, row), (first_step, step), (first, token))
            replay.append(token)
    known = {entry: base.read_token(token) for entry, (_, _, token) in seen.items()}
    return tuple(tuple(known.get((s, bit), UNSEEN) for bit in (0, 1)) for s in range(base.S))
