"""Each rule writes the parity of some of the last three tokens."""

from itertools import product

hypotheses = list(product([0, 1], repeat=3))
prompts = list(product([0, 1], repeat=3))


def next_token(mask, string):
    return sum(bit * token for bit, token in zip(mask, string[-3:], strict=True)) % 2
