"""An ordinary Turing machine on a two-way tape, which the iterated model is compared with."""

from collections import deque
from collections.abc import Iterator, Sequence

from verify.trusted.classes.turing import Action, Machine


def tape_steps(machine: Machine, bits: Sequence[int]) -> Iterator[Action]:
    """The transitions taken, without end. The head starts on the blank right of the input."""
    tape, head, state = deque([*bits, 0]), len(bits), 0
    while True:
        state, bit, move = machine[state][tape[head]]
        yield state, bit, move
        tape[head] = bit
        head += move
        if head == len(tape):
            tape.append(0)
        elif head < 0:
            tape.appendleft(0)
            head = 0
