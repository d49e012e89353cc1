"""Wall-modelled LES of channel flow at Re_tau 392 by both solvers, against Moser, Kim and Mansour."""
from pathlib import Path

import numpy as np

import channel_dns
import report
from published import read_table
from runs import Runner

DNS = "reference/mkm1999_channel_retau395.csv"
INPUTS = [DNS]

MACH = 0.3
CASE = {
    "mesh.box.cells": [48, 20, 32],
    "mesh.box.lower": [0, -1, 0],
    "mesh.box.upper": [2 * np.pi, 1, np.pi],
    "mesh.periodic": [["xmin", "xmax"], ["zmin", "zmax"]],
    "flow.turbulence": "sigma",
    "flow_rate.bulk_velocity": [1, 0, 0],
    "initial.velocity": ["1.125*(1 - y^8)", 0, 0],
    "initial.turbulence.rms": 0.12,
    "initial.turbulence.length": 0.25,
    "initial.turbulence.envelope": "1 - y^8",
    'boundary."y*".type': "wall",
    "time.end": 300,
    "statistics.start": 100,
    "statistics.homogeneous": ["x", "z"],
    "output.volume": False,
}
SOLVERS: dict[str, dict[str, object]] = {
    "incompressible": {"flow.equations": "incompressible"},
    "compressible": {"flow.equations": "navier-stokes", "fluid.gas_constant": 1, "initial.density": 1,
                     "initial.pressure": 1 / (1.4 * MACH**2), "time.cfl": 2.2},
}


def main(data: Path, runner: Runner) -> None:
    dns = read_table(data / DNS)
    viscosity = 1 / (dns["y_plus"][-1] * channel_dns.bulk_velocity(dns))
    figure, panels = report.new_figure(1, 2, (9, 3.8))
    for i, (name, settings) in enumerate(SOLVERS.items()):
        solution = runner.march(f"modelled_channel_{name}", {**CASE, **settings, "fluid.viscosity": viscosity})
        channel_dns.compare(solution, viscosity, dns, panels, name, f"C{i}")
    channel_dns.finish(figure, panels, dns, "modelled_channel")
