"""LES of the Taylor-Green vortex on hexahedra and tetrahedra, against a spectral DNS."""
from pathlib import Path

import numpy as np

import report
from published import read_table
from runs import ROOT, WORK, Runner

DNS = "reference/taylor_green_re1600_spectral512.csv"
INPUTS = [DNS]

# The cube is an eighth of the periodic box, so a side of 32 is as fine as 64^3. Gmsh's tetrahedra are about as many.
SIDES = {"hexahedra": (24, 32, 48), "tetrahedra": (14, 19, 29)}
PRESSURE = 20  # Mach 0.19
TIMES = np.arange(0.25, 14, 0.25)
CASE = {
    "mesh.scale": 0.5,
    "flow.equations": "navier-stokes",
    "flow.turbulence": "sigma",
    "fluid.gas_constant": 1,
    "fluid.viscosity": 1 / 1600,
    "initial.temperature": PRESSURE,
    "initial.pressure": f"{PRESSURE} + (cos(2*x) + cos(2*y)) * (cos(2*z) + 2) / 16",
    "initial.velocity": ["sin(x) * cos(y) * cos(z)", "-cos(x) * sin(y) * cos(z)", 0],
    'boundary."*".type': "symmetry",
    "time.end": 14,
    "time.cfl": 2.2,
    "output.volume": False,
}


def cube(shape: str, side: int) -> Path:
    path = WORK / f"cube_{shape}_{side}.geo"
    WORK.mkdir(parents=True, exist_ok=True)
    path.write_text(f"side = {side}; hexahedra = {int(shape == 'hexahedra')};\n"
                    + (ROOT / "bench/cases/cube.geo").read_text())
    return path


def main(data: Path, runner: Runner) -> None:
    dns = read_table(data / DNS)
    figure, panels = report.new_figure(2, 2, (9, 6))
    for (shape, sides), energies, dissipations in zip(SIDES.items(), panels[:2], panels[2:]):
        for side, shade in zip(sides, report.SHADES):
            solution = runner.march(f"taylor_green_{shape}_{side}", {**CASE, "mesh.file": cube(shape, side)})
            history = solution.table("history")
            energy = np.interp(TIMES, history["time"], history["kinetic_energy"])
            dissipation = -np.gradient(energy, TIMES)
            error = energy - np.interp(TIMES, dns["t"], dns["kinetic_energy"])
            print(f"  {'largest error of the energy':<32}{max(error, key=abs):+.4f}")
            report.compare("peak dissipation", dissipation.max(), {"DNS": dns["dissipation"].max()})
            report.compare("at time", TIMES[dissipation.argmax()], {"DNS": dns["t"][dns["dissipation"].argmax()]})
            energies.plot(TIMES, energy, color=shade, label=f"{solution.summary['cells']:,} cells")
            dissipations.plot(TIMES, dissipation, color=shade)
        energies.plot(dns["t"], dns["kinetic_energy"], label="DNS", **report.CFL3D)
        energies.set(title=shape.capitalize(), ylabel="kinetic energy $E$", xlim=(0, 14), ylim=(0, 0.13))
        energies.legend()
        dissipations.plot(dns["t"], dns["dissipation"], **report.CFL3D)
        dissipations.set(xlabel="$t$", ylabel="$-dE/dt$", xlim=(0, 14), ylim=(0, 0.014))
    report.save(figure, "taylor_green", "DNS: 512³ pseudo-spectral, from the First Workshop on High-Order CFD Methods")
