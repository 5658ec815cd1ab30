from verify import Linear, at_most, claim, count, end_to_end, grid


@claim(quick=grid(d=(2, 3), T=(2, 3)), full=grid(d=4, T=(2, 3)))
def two_thirds(d, T):
    """Iteration loses a third of the thresholds

    For $d, T \\ge 2$, at most two thirds of the members of $L_d$ differ end to end.
    """
    size = count(end_to_end(Linear(d), 1)).value
    yield at_most("functions", count(end_to_end(Linear(d), T)), 2 * size // 3, by="2|L_d|/3")
