"""Parts of cases that several test files share. The gas constant is 1, so pressure = density * temperature."""
from collections.abc import Sequence

from meshes import block
from program import Case

GAMMA = 1.4
PRANDTL = 0.72
SPECIFIC_HEAT = GAMMA / (GAMMA - 1)
EULER: Case = {"flow.equations": "euler", "fluid.gas_constant": 1.0, "time.mode": "explicit"}


def viscous(viscosity: float | str) -> Case:
    return EULER | {"flow.equations": "navier-stokes", "fluid.viscosity": viscosity}


def incompressible(viscosity: float | None) -> Case:
    return {"flow.equations": "incompressible", "fluid.viscosity": viscosity, "time.mode": "explicit"}


def box(cells: list[int], upper: Sequence[float] | None = None) -> Case:
    return {"mesh.box": {"cells": cells, "lower": [0] * len(cells), "upper": upper or [1] * len(cells)}}


def periodic(axes: str) -> Case:
    return {"mesh.periodic": [[f"{axis}min", f"{axis}max"] for axis in axes]}


def stream(mach: float) -> Case:
    return {"freestream.mach": mach, "freestream.pressure": 1.0, "freestream.temperature": 1.0}


def everywhere(kind: str) -> Case:
    return {'boundary."*"': {"type": kind}}


def waves(dimension: int) -> Case:
    """A lively field of period 1 with no symmetry."""
    velocity = ["0.3 + 0.2*sin(2*pi*y + 1)", "0.2*sin(2*pi*(x + z) + 2) - 0.1", "0.2 + 0.1*sin(2*pi*(x - y) + 3)"]
    return {"initial.density": "1 + 0.2*sin(2*pi*(x + y) + 4)", "initial.pressure": "1 + 0.2*sin(2*pi*(x - z) + 5)",
            "initial.velocity": velocity[:dimension]}


def busy_duct() -> Case:
    """Every cell shape, a shock, sources, probes, and boundaries of six kinds, some of which vary in time."""
    return viscous(0.002) | stream(0.3) | waves(3) | {
        "mesh.file": block("mixed", 8, 6, 4, jitter=0.15),
        "initial.pressure": "(x + 0.3*y < 0.6 ? 3 : 1) + 0.1*sin(5*z)",
        "boundary.xmin": {"type": "inlet", "total_pressure": "3.2 + 0.2*sin(20*t)", "total_temperature": 2.0},
        "boundary.xmax": {"type": "outlet"},
        "boundary.ymin": {"type": "wall", "temperature": "1.2 + 0.1*x + t", "velocity": [0.1, 0, 0]},
        "boundary.ymax": {"type": "farfield"},
        "boundary.zmin": {"type": "symmetry"},
        "boundary.zmax": {"type": "wall", "heat_flux": 0.01},
        "source": [{"mass": "0.1*x", "force": ["y", 0, 0.1], "heat": "z", "signal": "cos(9*t)"}],
        "probes": {"middle": [0.5, 0.5, 0.5], "corner": [1, 0, 1]},
        "time.steps": 20,
    }
