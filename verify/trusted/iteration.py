"""A base class H of next-token rules, and what iterating one of them means."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, ClassVar

from verify.trusted.core.errors import InputError, TooLarge, brief, check_limit, frozen
from verify.trusted.core.named import Named

Token = Any  # an integer, a fraction or a tuple of integers
String = tuple[Token, ...]  # the oldest token first
Hypothesis = Any  # built-in classes use integers and tuples of them, which JSON can hold

MAX_PROMPTS = 2**16  #: prompts of a class that is listed
MAX_HYPOTHESES = 2**21  #: hypotheses of a class that is listed

FEATURES = {  # what a class may support, and a quantity or a certificate may need
    "next-token": "one rule whose strings can be listed",
    "chain-loss": "finitely many tokens",
    "any-string": "a rule that reads any string",
    "one-rule": "the same rule at every step",
    "window": "one rule on its last d tokens",
    "length": "prompts whose length n can vary",
    "weights": "weights",
    "attention": "attention",
    "tape": "a tape",
}


class BaseClass(Named):
    """A class defines `next_token`, `domain` and, if it is finite, `hypotheses`.

    The other methods follow from those, and are overridden where the class knows better.
    """

    family = "class"
    files = "trusted/classes/{}.py"
    supports = frozenset({"next-token", "chain-loss", "any-string", "one-rule"})
    strings_are: ClassVar[str] = "all strings"  # what `strings` stands for

    def require(self, feature: str, purpose: str) -> None:
        """Refuses a purpose that needs a feature which this class lacks."""
        if feature not in self.supports:
            able = ", ".join(n for n, c in BaseClass.members().items() if feature in c.supports)
            needs = f"{purpose} needs a class with {FEATURES[feature]}"
            raise InputError(f"{needs}, unlike {self}; choose from {able}")

    @property
    def tokens(self) -> tuple[Token, ...]:
        return (0, 1)

    def next_token(self, h: Hypothesis, string: Sequence[Token]) -> Token:
        raise NotImplementedError

    def domain(self) -> Sequence[String]:
        """The prompts."""
        raise NotImplementedError

    def hypotheses(self) -> Iterable[Hypothesis]:
        raise TooLarge(f"{self} has no finite list of hypotheses")

    def threshold_core(self) -> Any:
        """For a class with real weights, the `Linear` class whose functions it is built from."""
        return None

    def hypotheses_from(self, thresholds: Sequence[tuple[int, ...]]) -> Iterable[Hypothesis]:
        """Hypotheses with every behaviour of H, given weights for each function of the core."""
        return thresholds

    def strings(self) -> Sequence[String]:
        """The strings on which VC(H) is taken. Unless `strings_are` says less, H shows in full."""
        return self.domain()

    def answer(self, token: Token) -> bool:
        """The binary answer that a last token stands for."""
        return bool(token == 1)

    def last_of(self, chain: String) -> Token:
        """The token of a chain that gives its answer."""
        return chain[-1]

    def start(self, prompt: String) -> String:
        """The string that the rule reads at the first step."""
        return prompt

    def generate(self, h: Hypothesis, prompt: String) -> Iterator[Token]:
        """The tokens that h appends to the prompt, without end."""
        string = list(self.start(frozen(prompt)))
        while True:
            string.append(self.next_token(h, string))
            yield string[-1]

    def chain(self, h: Hypothesis, prompt: String, T: int) -> String:
        """The chain of thought: the first T generated tokens."""
        return tuple(islice(self.generate(h, prompt), T))

    def last_token(self, h: Hypothesis, prompt: String, T: int) -> Token:
        """The T-th generated token. Once a window comes again, so do the tokens after it."""
        if "window" not in self.supports or (d := vars(self)["d"]) > 32:
            return self.last_of(self.chain(h, prompt, T))
        after: dict[String, Token] = {}
        window = tuple(prompt[-d:])
        while len(after) < T and window not in after:
            after[window] = token = self.next_token(h, window)
            window = (*window, token)[-d:]
        transient = list(after).index(window) if len(after) < T else 0
        cycle = list(after.values())[transient:]
        return cycle[(T - 1 - transient) % len(cycle)]

    def answers(
        self, hypotheses: Sequence[Hypothesis], prompts: Sequence[String], T: int
    ) -> list[bytes]:
        """For each prompt, each hypothesis's answer after T steps, as 0 or 1."""
        return [bytes(self.answer(self.last_token(h, x, T)) for h in hypotheses) for x in prompts]

    def answer_columns(self, hypotheses: Sequence[Hypothesis], T: int) -> list[int]:
        """For each prompt, the set of hypotheses whose answer after T steps is yes."""
        return list(map(bitset, self.answers(hypotheses, self.domain(), T)))

    def domain_size(self) -> int:
        return len(self.domain())

    def size_bound(self) -> int | None:
        """An upper bound on |H| that needs no enumeration, if there is one."""
        return None

    def vc_bound(self) -> int | None:
        """An upper bound on VC(H) by a classical theorem, if there is one."""
        return None

    def read_hypothesis(self, data: object) -> Hypothesis:
        """Untrusted data as a member of H."""
        if repr(frozen(data)) not in self._spelled_hypotheses:
            raise InputError(f"{brief(data)} is not a hypothesis of {self}")
        return frozen(data)

    def read_prompt(self, data: object) -> String:
        """Untrusted data as a prompt."""
        return read_string(data, self._spelled_prompts, f"a prompt of {self}")

    def show(self, h: Hypothesis) -> str:
        return str(h).replace(" ", "")

    def listed_hypotheses(self, thresholds: Sequence[tuple[int, ...]] = ()) -> list[Hypothesis]:
        """All hypotheses, within the limit on their number. A core's functions must be given."""
        found = self.hypotheses_from(thresholds) if thresholds else self.hypotheses()
        listed = list(islice(found, MAX_HYPOTHESES + 1))
        if len(listed) > MAX_HYPOTHESES:
            raise TooLarge(f"{self} has more than {MAX_HYPOTHESES:,} hypotheses, the limit")
        return listed

    def check_domain_size(self) -> None:
        check_limit(self.domain_size(), MAX_PROMPTS, f"{self} has", "prompts")

    @cached_property
    def _spelled_hypotheses(self) -> set[str]:  # as spelled, since 1.0 and True equal 1
        return set(map(repr, self.listed_hypotheses()))

    @cached_property
    def _spelled_prompts(self) -> set[str]:
        self.check_domain_size()
        return set(map(repr, self.domain()))


def read_string(data: object, spelled: set[str], what: str) -> String:
    """Untrusted data as one of some strings, which are given by their `repr`."""
    string: String = frozen(data)
    if repr(string) not in spelled:
        raise InputError(f"{brief(data)} is not {what}")
    return string


def bitset(members: Iterable[object]) -> int:
    """The integer whose bit i says whether item i is true."""
    return int("0" + "".join(["1" if member else "0" for member in members])[::-1], 2)


def bitsets(keys: Iterable[Iterable[Hashable]], size: int) -> dict[Any, int]:
    """Given the keys of each of `size` items, gives each key the bitset of the items with it."""
    octets: dict[Hashable, bytearray] = defaultdict(lambda: bytearray(size // 8 + 1))
    for i, own in enumerate(keys):
        for key in own:
            octets[key][i >> 3] |= 1 << (i & 7)
    return {key: int.from_bytes(value, "little") for key, value in octets.items()}


def elements(members: int) -> list[int]:
    """The numbers in a bitset."""
    found = []
    while members:
        found.append(members.bit_length() - 1)
        members ^= 1 << found[-1]
    return found


def strip(string: Sequence[Token]) -> String:
    """The string without its leading zeros, which every rule ignores."""
    start = next((i for i, token in enumerate(string) if token != 0), len(string))
    return tuple(string[start:])


def bits(number: int, length: int) -> tuple[int, ...]:
    """A number in binary, the most significant digit first."""
    return tuple(number >> i & 1 for i in reversed(range(length)))
