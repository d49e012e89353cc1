"""The lid-driven cavity against Ghia, Ghia and Shin, and the heated one against de Vahl Davis."""
from pathlib import Path

import numpy as np

import report
from published import read_table
from runs import Runner

GHIA = {"u": "reference/ghia1982_u.csv", "v": "reference/ghia1982_v.csv"}
DAVIS = "reference/de_vahl_davis1983_cavity.csv"
INPUTS = [*GHIA.values(), DAVIS]

PRANDTL = 0.71
SQUARE = {
    "mesh.box.lower": [0, 0],
    "mesh.box.upper": [1, 1],
    "flow.equations": "incompressible",
    'boundary."*".type': "wall",
    "lines.u.from": [0.5, 0],
    "lines.u.to": [0.5, 1],
    "lines.u.points": 513,
    "lines.v.from": [0, 0.5],
    "lines.v.to": [1, 0.5],
    "lines.v.points": 513,
    "time.residual_drop": 5,
    "output.volume": False,
}
LINES = (("u", "y", "velocity_x"), ("v", "x", "velocity_y"))


def lid_driven(data: Path, runner: Runner) -> None:
    figure, panels = report.new_figure(1, 2, (9, 3.8))
    for (reynolds, side), shade in zip(((100, 64), (1000, 128)), report.SHADES[::2]):
        solution = runner.solve(f"lid_cavity_{reynolds}", {
            **SQUARE, "mesh.box.cells": [side, side], "fluid.viscosity": 1 / reynolds,
            "boundary.ymax.type": "wall", "boundary.ymax.velocity": [1, 0]})
        for (name, axis, column), panel in zip(LINES, panels):
            line, ghia = solution.table(f"line_{name}"), read_table(data / GHIA[name])
            theirs = ghia[f"{name}_Re{reynolds}"]
            difference = np.abs(np.interp(ghia[axis], line[axis], line[column]) - theirs)[1:-1].max()
            print(f"  largest difference in {name}: {difference:.4f} of the lid's speed")
            panel.plot(line[axis], line[column], color=shade, label=f"Re {reynolds}, {side}² cells")
            panel.plot(ghia[axis], theirs, **report.EXPERIMENT)
            panel.set(xlabel=f"${axis}$", ylabel=f"${name}$ through the centre")
    panels[0].legend()
    report.save(figure, "lid_cavity", "Circles: Ghia, Ghia and Shin (1982)")


def heated(data: Path, runner: Runner) -> None:
    davis = read_table(data / DAVIS)
    for row, (rayleigh, side) in enumerate(zip(davis["Ra"], (32, 48, 96, 128))):
        viscosity = float(np.sqrt(PRANDTL / rayleigh))
        solution = runner.solve(f"heated_cavity_{rayleigh:.0f}", {
            **SQUARE, "mesh.box.cells": [side, side], "fluid.viscosity": viscosity, "fluid.prandtl": PRANDTL,
            "fluid.expansion": 1, "fluid.gravity": [0, -1], "boundary.xmin.type": "wall", "boundary.xmax.type": "wall",
            "boundary.xmin.temperature": 0.5, "boundary.xmax.temperature": -0.5})
        heat = solution.summary["boundaries"]["xmax"]["heat_flow"]
        report.compare("Nusselt number", heat * PRANDTL / viscosity, {"de Vahl Davis": davis["Nu_avg"][row]})
        for name, _, column in LINES:
            report.compare(f"largest {name}", solution.table(f"line_{name}")[column].max() * PRANDTL / viscosity,
                           {"de Vahl Davis": davis[f"{name}_max"][row]})


def main(data: Path, runner: Runner) -> None:
    lid_driven(data, runner)
    heated(data, runner)
