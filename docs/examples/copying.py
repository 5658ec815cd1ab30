"""Each rule copies the token at one lag."""

from itertools import product


def hypotheses(d):
    return range(1, d + 1)


def prompts(d):
    return product([0, 1], repeat=d)


def next_token(lag, string):
    return string[-lag]
