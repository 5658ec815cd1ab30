"""Turing machines H_S as next-token rules: the string is the whole history of the machine."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate, chain, product

from verify.trusted.core.errors import InputError, brief, check_limit, frozen, integers, items
from verify.trusted.core.named import integer
from verify.trusted.iteration import MAX_HYPOTHESES, BaseClass, String, bitsets

Action = tuple[int, int, int]  # a token: the new state, the bit written, the move
Entry = tuple[int, int]  # a place in the table: the state, the bit read
Machine = tuple[tuple[Action, ...], ...]  # a table: machine[state][bit read]
Transition = tuple[int, int, Action]  # an entry and its token

MOVES = (-1, 0, 1)


def embed(bits: Iterable[int]) -> tuple[Action, ...]:
    """An input as a prompt. The head ends on the blank just right of it, in state 0."""
    return tuple((0, bit, 1) for bit in bits)


def positions(history: Sequence[Action]) -> list[int]:
    """The cell where each token was written, and then the cell that the head is on."""
    return list(accumulate((move for _, _, move in history), initial=0))


def look_up(history: Sequence[Action]) -> int:
    """The bit under the head, by its definition: the last one written there, or 0."""
    *written_at, head = positions(history)
    visits = [i for i, position in enumerate(written_at) if position == head]
    return history[visits[-1]][1] if visits else 0


class Configuration:
    """The state, head and tape after a history. It does `look_up` in constant time."""

    def __init__(self, history: Iterable[Action] = ()) -> None:
        self.state = self.head = 0
        self.last_written: dict[int, int] = {}
        for token in history:
            self.append(token)

    def append(self, token: Action) -> None:
        self.state, self.last_written[self.head], move = token
        self.head += move

    @property
    def entry(self) -> Entry:
        """The place in the table that gives the next token."""
        return self.state, self.last_written.get(self.head, 0)

    def run(self, machine: Machine) -> Iterator[Action]:
        """Appends and yields the machine's tokens, without end."""
        while True:
            state, read = self.entry
            self.append(token := machine[state][read])
            yield token


class Turing(BaseClass):
    """Turing machines with S states on inputs of n bits. The answer is the last bit written.

    There is no `vc_bound`: the bounds that start from VC(H) hold for binary tokens only.
    """

    name = "turing"
    supports = BaseClass.supports | {"tape", "length"}
    S: int = integer(1, 10**4)
    n: int = integer(0, 10**6)

    @cached_property
    def tokens(self) -> tuple[Action, ...]:
        return tuple(product(range(self.S), (0, 1), MOVES))

    def next_token(self, h: Machine, string: Sequence[Action]) -> Action:
        state = string[-1][0] if string else 0
        return h[state][look_up(string)]

    def generate(self, h: Machine, prompt: String) -> Iterator[Action]:
        return Configuration(prompt).run(h)

    def answer(self, token: Action) -> bool:
        return token[1] == 1

    def domain(self) -> list[String]:
        self.check_domain_size()
        return [embed(bits) for bits in product((0, 1), repeat=self.n)]

    def domain_size(self) -> int:
        return 1 << self.n

    def strings(self) -> list[String]:
        """One history for each entry of the table."""
        return [((state, bit, 0),) for state in range(self.S) for bit in (0, 1)]

    def hypotheses(self) -> Iterator[Machine]:
        check_limit(self.size_bound(), MAX_HYPOTHESES, f"{self} has", "tables")
        return product(product(self.tokens, repeat=2), repeat=self.S)

    def answer_columns(self, hypotheses: Sequence[Machine], T: int) -> list[int]:
        """All machines step at once. A state, a head position or a cell is a set of machines."""
        tables = (enumerate(chain.from_iterable(h)) for h in hypotheses)
        having = bitsets(tables, len(hypotheses))
        rules = {(*divmod(entry, 2), token): some for (entry, token), some in having.items()}
        everyone = (1 << len(hypotheses)) - 1
        return [_last_bits(rules, everyone, prompt, T) for prompt in self.domain()]

    def size_bound(self) -> int:
        return int((6 * self.S) ** (2 * self.S))

    def read_token(self, data: object) -> Action:
        state, bit, move = integers(data, 3, f"a token of {self}")
        if state not in range(self.S) or bit not in (0, 1) or move not in MOVES:
            raise InputError(f"{brief(data)} is not a token (state, bit, move) of {self}")
        return state, bit, move

    def read_hypothesis(self, data: object) -> Machine:
        what = f"a table of {self}, with two tokens for each state,"
        rows = (items(row, 2, f"a row of {what}") for row in items(frozen(data), self.S, what))
        return tuple(tuple(map(self.read_token, row)) for row in rows)

    def read_prompt(self, data: object) -> String:
        prompt = tuple(map(self.read_token, items(data, self.n, f"a prompt of {self}")))
        if prompt != embed(bit for _, bit, _ in prompt):
            raise InputError(f"{brief(data)} is not a prompt of {self}: its tokens are (0, bit, 1)")
        return prompt


def _last_bits(rules: dict[Transition, int], everyone: int, prompt: String, T: int) -> int:
    """The machines that write 1 at step T, given those that have each rule."""
    start = Configuration(prompt)
    ones = defaultdict(int, {cell: everyone * bit for cell, bit in start.last_written.items()})
    at, in_state = {start.head: everyone}, defaultdict(int, {start.state: everyone})
    writing = 0
    for _ in range(T):
        reading = sum(here & ones[cell] for cell, here in at.items())  # a sum of disjoint sets
        entered: defaultdict[int, int] = defaultdict(int)
        writing, moving = 0, dict.fromkeys(MOVES, 0)
        for (state, read, (new_state, bit, move)), having in rules.items():
            acting = having & in_state[state] & (reading if read else everyone ^ reading)
            entered[new_state] |= acting
            writing |= acting if bit else 0
            moving[move] |= acting
        arrived: defaultdict[int, int] = defaultdict(int)
        for cell, here in at.items():
            ones[cell] ^= here & (ones[cell] ^ writing)
            for move, movers in moving.items():
                if going := here & movers:
                    arrived[cell + move] |= going
        at, in_state = arrived, entered
    return writing
