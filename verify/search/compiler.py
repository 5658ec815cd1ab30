"""From a circuit to one iterated threshold, with the certificate that they are equal."""

from verify.certificates.finding import Certificate, certificate
from verify.models.circuit import Circuit
from verify.models.signals import simplified
from verify.models.simulation import Simulation, simulate
from verify.search.layout import short_layout


def compile_circuit(circuit: Circuit) -> Simulation:
    needed = simplified(circuit)
    return simulate(needed, short_layout(needed))


def simulation_certificate(circuit: Circuit, simulation: Simulation) -> Certificate:
    return certificate("simulation", **circuit.describe(), **vars(simulation))
