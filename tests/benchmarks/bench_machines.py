"""Compiling, checking and running the busy beavers: python bench_machines.py"""

from time import process_time

from verify.machines.compiler import proved_machine
from verify.machines.stepping import as_tokens, generate
from verify.trusted.core.checker import check

BEAVERS = [
    ("1RB1LB_1LA1RZ", 5, 6, 2),
    ("1RB1RZ_1LB0RC_1LC1LA", 7, 21, 2),
    ("1RB1LB_1LA0LC_1RZ1LD_1RD0RA", 16, 107, 11),
]


def timed(function, *arguments):
    start = process_time()
    return function(*arguments), process_time() - start


generate({1: 1}, as_tokens("+"), 1)  # loads the kernel
print("machine | into | ties | k | d | r | T | compile (s) | check (s) | million tokens a second")
for into, ties in ("sparse", "nearest"), ("transformer", "nearest"), ("transformer", "any"):
    for text, *job in BEAVERS:
        c, compiling = timed(proved_machine, text, into, *job, "", ties)
        checking = timed(check, c.certificate)[1]
        rate = c.T / timed(generate, c.taps, as_tokens(c.prompt), c.T, c.r)[1] / 1e6
        times = f"{compiling:.2f} | {checking:.2f} | {rate:.0f}"
        print(text, into, ties, c.k, c.d, c.r, c.T, times, sep=" | ", flush=True)
