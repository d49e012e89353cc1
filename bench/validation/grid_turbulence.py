"""Decaying grid turbulence by each LES and DES model, against Comte-Bellot and Corrsin."""
from pathlib import Path

import numpy as np

import report
import snapshots
from published import Array
from runs import Runner, Solution

SPECTRA = "reference/comte_bellot_corrsin1971_spectra.csv"
INPUTS = [SPECTRA]

# In centimetres and seconds. The stream of 10 m/s passes a mesh of 5.08 cm.
MODELS = ("smagorinsky", "wale", "sigma", "ddes", "iddes")
SIDE = 32
LENGTH = 10.8 * 5.08
STATIONS = (42, 98, 171)
DELAYS = [(station - STATIONS[0]) * 5.08 / 1000 for station in STATIONS[1:]]
SOUND_SPEED = 300  # a turbulent Mach number of 0.1
CASE = {
    "mesh.box.lower": [0, 0, 0],
    "mesh.box.upper": [LENGTH] * 3,
    "mesh.periodic": [[f"{axis}min", f"{axis}max"] for axis in "xyz"],
    "flow.equations": "navier-stokes",
    "fluid.gas_constant": 1,
    "fluid.viscosity": 0.15,
    "initial.density": 1,
    "initial.pressure": SOUND_SPEED**2 / 1.4,
}


def measured(data: Path) -> list[Array]:
    """Rows of k and E for each station."""
    rows = [line for line in (data / SPECTRA).read_text().splitlines() if not line.startswith("#")]
    table = np.genfromtxt(rows, delimiter=",", skip_header=1)
    return [table[np.isfinite(table[:, column])][:, [0, column]] for column in (1, 2, 3)]


def spectrum(solution: Solution, side: int) -> tuple[Array, Array]:
    cells = snapshots.cells(solution)
    velocity = np.zeros((side, side, side, 3))
    velocity[tuple((cells[axis] * side / LENGTH).astype(int) for axis in "xyz")] = cells["velocity"]
    energy = 0.5 * np.sum(abs(np.fft.fftn(velocity, axes=(0, 1, 2)) / side**3)**2, axis=3)
    shells = np.rint(np.linalg.norm(np.meshgrid(*[np.fft.fftfreq(side, 1 / side)] * 3), axis=0)).astype(int)
    spacing = 2 * np.pi / LENGTH
    return spacing * np.arange(1, side // 2), np.bincount(shells.ravel(), energy.ravel())[1:side // 2] / spacing


def decay(runner: Runner, model: str, side: int, start: Array) -> list[tuple[Array, Array]]:
    """The spectra at the later stations."""
    case: dict[str, object] = {**CASE, "mesh.box.cells": [side] * 3, "flow.turbulence": model}
    name = f"grid_turbulence_{model}_{side}"
    first = runner.march(f"{name}_98", {**case, "initial.turbulence.spectrum": start.tolist(), "time.end": DELAYS[0]})
    case = {key: value for key, value in case.items() if not key.startswith("initial.")}
    second = runner.march(f"{name}_171", {**case, "initial.checkpoint": first.folder / "checkpoint.h5",
                                          "time.end": DELAYS[1] - DELAYS[0]})
    return [spectrum(first, side), spectrum(second, side)]


def at(wavenumbers: Array, table: Array) -> Array:
    """Straight between rows on logarithmic axes, and k^4 below the first."""
    below = np.minimum(wavenumbers / table[0, 0], 1)**4
    return np.array(below * np.exp(np.interp(np.log(wavenumbers), *np.log(table.T))))


def main(data: Path, runner: Runner) -> None:
    start, *later = tables = measured(data)
    figure, panels = report.new_figure(1, 2, (9, 3.8))
    for side, panel in zip((SIDE, 2 * SIDE), panels):
        for model in MODELS if side == SIDE else ("sigma", "ddes"):
            for station, table, (k, energy) in zip(STATIONS[1:], later, decay(runner, model, side, start)):
                report.compare(f"resolved energy at {station}", energy.sum() * k[0],
                               {"experiment, same shells": at(k, table).sum() * k[0]})
                panel.loglog(k, energy, color=f"C{MODELS.index(model)}", linewidth=1.1,
                             label=model if station == STATIONS[1] else None)
        for table in tables:
            panel.loglog(*table.T, **report.EXPERIMENT)
        panel.set(title=f"{side}³ cells", xlabel="$k$ (1/cm)", ylabel="$E$ (cm³/s²)", xlim=(0.1, 6), ylim=(1, 600))
        panel.legend(loc="lower left", fontsize=8.5)
    report.save(figure, "grid_turbulence", "Circles: Comte-Bellot and Corrsin (1971) at 42, 98 and 171 mesh lengths")
