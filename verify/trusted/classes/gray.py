"""A class of VC dimension 1 that shatters more than T prompts end to end."""

from functools import cached_property

from verify.trusted.classes.indexed import Indexed
from verify.trusted.core.named import integer
from verify.trusted.core.sauer import shatter_limit
from verify.trusted.iteration import String


class Gray(Indexed):
    """VC dimension 1, and above T end to end: a rule counts the flips along a Gray code.

    Rule a is step a of a path through the m-cube. On prompt i it writes in binary how often the
    path has flipped coordinate i, so that the last token is that coordinate.
    """

    name = "gray"
    T: int = integer(1, 5)

    @property
    def prompt_count(self) -> int:
        """The largest cube whose path could fit in 2^T − 1 flips of each coordinate."""
        return shatter_limit(1, 2**self.T - 1)

    def hypotheses(self) -> range:
        return range(1 << self.prompt_count)

    def after(self, h: int, i: int, u: String) -> int:
        middle = int("".join(map(str, u)) + "1", 2) << self.T - 1 - len(u)
        return int(self.flips[:h].count(i) >= middle)

    @cached_property
    def flips(self) -> list[int]:
        return balanced_path(self.prompt_count, 2**self.T - 1)


def balanced_path(m: int, most: int) -> list[int]:
    """The flips of a Hamiltonian path from the origin of the m-cube, at most `most` of each."""
    flips: list[int] = []
    visited = {0}

    def extend(corner: int) -> bool:
        for i in sorted(range(m), key=flips.count):
            if corner ^ 1 << i not in visited and flips.count(i) < most:
                visited.add(corner ^ 1 << i)
                flips.append(i)
                if extend(corner ^ 1 << i):
                    return True
                visited.remove(corner ^ 1 << flips.pop())
        return len(visited) == 1 << m

    if not extend(0):
        raise ValueError(f"no path through the {m}-cube flips each coordinate at most {most} times")
    return flips
