"""From a circuit to one iterated threshold, with the certificate that they are equal.

Each gate is written at its position in a layout, and all other steps write +1. A wire becomes a
weight at the lag between its ends. That weight acts at every step, so the layout must be clean. The
lone −1 of the prefix is a clock, which gives each step a bias of its own.
"""

from collections.abc import Sequence

from verify.circuits.layout import chain_length, short_layout
from verify.errors import must_hold
from verify.formats.netlist import cone_of
from verify.trusted.circuits.check_simulation import FIRST_INPUT, Signals
from verify.trusted.circuits.circuit import Circuit, Gate
from verify.trusted.circuits.simulation import Simulation
from verify.trusted.core.checker import check
from verify.trusted.core.errors import TooLarge, brief
from verify.trusted.core.finding import Certificate, certificate


def simulate(circuit: Circuit, layout: Sequence[int]) -> Simulation:
    """The threshold whose sum is twice each gate's at its position, given a clean layout."""
    n, T = circuit.inputs, chain_length(circuit, layout)
    position = [*range(n), *layout]
    weights = [0] * (n + T)
    all_wires = [a for gate in circuit.gates for _, a in gate.wires]
    on_ones = sum(all_wires)
    biases = [sum(map(abs, all_wires))] * T  # by step; this much writes +1 whatever is read
    for at, (bias, wires) in zip(layout, circuit.gates, strict=True):
        biases[at - n] = bias - on_ones + sum(a for _, a in wires)
        for node, a in wires:
            weights[at - position[node]] += 2 * a
    ones = (1,) * (T - 1)
    weights[0] = sum(biases)
    return Simulation((*weights, *(-bias for bias in biases)), (*ones, -1, *ones), T)


def compile_circuit(circuit: Circuit) -> Simulation:
    """A threshold, a prefix and a T at which the token is the circuit's output."""
    needed = simplified(circuit)
    return simulate(needed, short_layout(needed))


def simulation_certificate(circuit: Circuit, simulation: Simulation) -> Certificate:
    return certificate("simulation", **circuit.describe(), **vars(simulation))


def proved_simulation(circuit: Circuit, name: str) -> Simulation:
    """Compiles the circuit, and checks the certificate. Messages call its output `name`."""
    try:
        simulation = compile_circuit(circuit)
        with must_hold(f"the check of the threshold for {brief(name)}"):
            check(simulation_certificate(circuit, simulation))
    except TooLarge as reason:
        raise TooLarge(f"output {brief(name)}: {reason}") from None
    return simulation


def simplified(circuit: Circuit) -> Circuit:
    """An equal circuit, with negations, copies, constants and repeated gates absorbed."""
    signals = Signals(circuit.inputs)
    answer = signals.answer(circuit)  # A negative signal is a negated one.
    node = abs(answer) - FIRST_INPUT
    if node < 0:  # The function is constant.
        return Circuit(circuit.inputs, (Gate(answer, ()),))
    gates = tuple(
        Gate(bias, tuple((signal - FIRST_INPUT, weight) for signal, weight in wires))
        for bias, wires in signals.gates
    )
    *inner, last = cone_of(Circuit(circuit.inputs, gates or (Gate(0, ()),)), node).gates
    return Circuit(circuit.inputs, (*inner, last if answer > 0 else last.negated()))
