"""The tones of configs/cavity.toml against Rossiter's formula, with the pictures of docs/aeroacoustics.md."""
from pathlib import Path

import numpy as np

import report
import snapshots
from runs import Runner, Solution, example

INPUTS: list[str] = []

MACH, SPEED, LENGTH = 0.85, 289.25, 0.5
LAG, VORTEX_SPEED = 0.25, 0.57  # Rossiter (1964)
MODES = {mode: SPEED / LENGTH * (mode - LAG) / (MACH + 1 / VORTEX_SPEED) for mode in (1, 2, 3, 4)}


def draw_flow(solution: Solution) -> None:
    cells = snapshots.cells(solution)
    plane = snapshots.select(cells, abs(cells["z"] - cells["z"][np.argmin(abs(cells["z"] - 0.05))]) < 1e-6)
    figure, panels = report.new_figure(2, 1, (9, 6.2))
    views = (("vorticity (1/s)", np.linalg.norm(plane["vorticity"], axis=1), "magma_r", (0, 1.5e4), 0.08),
             ("pressure less the stream's (Pa)", plane["pressure"] - 101325, "RdBu_r", (-8e3, 8e3), 0.3))
    for panel, (title, values, colours, (low, high), top) in zip(panels, views):
        shades = panel.tripcolor(plane["x"], plane["y"], values, shading="gouraud", cmap=colours, vmin=low, vmax=high)
        for left, right in ((-1, 0), (LENGTH, 2)):
            panel.fill([left, right, right, left], [-1, -1, 0, 0], color="0.6")
        panel.set(title=title, xlim=(-0.15, 0.85), ylim=(-0.095, top), aspect="equal")
        panel.grid(False)
        figure.colorbar(shades, ax=panel, shrink=0.7)
    report.save(figure, "cavity_flow", "The middle of the span at the end of the run; lengths in metres")


def draw_sound(solution: Solution) -> None:
    figure, (near, far) = report.new_figure(1, 2, (9, 3.8))
    for panel, table, name in ((near, "probe_spectra", "rear"), (far, "spectra", "above")):
        spectra = solution.table(table)
        frequencies, levels = spectra["frequency"], spectra[f"{name}.spl"]
        shown = (frequencies > 0) & (frequencies < 1500)
        panel.plot(frequencies[shown], levels[shown], **report.BORA)
        panel.set(title=f"{table}.csv, {name}", xlabel="frequency (Hz)", ylabel="level (dB)", xlim=(0, 1500))
        for mode, expected in MODES.items():
            panel.axvline(expected, **report.CFL3D)
            band = abs(frequencies - expected) < (MODES[2] - MODES[1]) / 2
            report.compare(f"{name}: tone {mode}, at {levels[band].max():.0f} dB",
                           frequencies[band][levels[band].argmax()], {"Rossiter": expected})
    report.save(figure, "cavity_sound", "Dashed: Rossiter's formula (1964) for modes 1 to 4")


def main(data: Path, runner: Runner) -> None:
    solution = runner.march("cavity", example("cavity"))
    draw_flow(solution)
    draw_sound(solution)
