"""Prints figures and draws plots, in one style for all studies."""
from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from runs import ROOT
from snapshots import Side

FIGURES = ROOT / "docs/figures"
TMR = "NASA Turbulence Modeling Resource"

BORA = {"color": "#0b63b6", "linewidth": 1.5}
BORA_SST = {"color": "#e07b00", "linewidth": 1.5}
SHADES = ("#9cc3e6", "#4a90cf", "#083d77")  # from coarse to fine
CFL3D = {"color": "black", "linewidth": 0.9, "linestyle": "--"}
EXPERIMENT = {"color": "#b2182b", "linestyle": "", "marker": "o", "markersize": 3.5, "fillstyle": "none"}


def compare(quantity: str, value: float, references: Mapping[str, float]) -> None:
    print(f"  {quantity:<32}{value:.5g}")
    for source, reference in references.items():
        print(f"    {source:<30}{reference:<12.5g}Bora differs by {100 * (value / reference - 1):+.1f} %")


def new_figure(rows: int, columns: int, size: tuple[float, float]) -> tuple[Any, list[Any]]:
    """A figure of this size in inches, and its panels."""
    figure = Figure(figsize=size)
    panels = list(np.ravel(figure.subplots(rows, columns)))
    for panel in panels:
        panel.grid(color="0.92")
    return figure, panels


def plot_pressure(panel: Any, sides: tuple[Side, Side], label: str, style: Mapping[str, object]) -> None:
    upper, lower = sides
    panel.plot(np.append(upper.x[::-1], lower.x), np.append(upper.cp[::-1], lower.cp), label=label, **style)
    panel.set(xlabel="$x/c$", ylabel="$C_p$")
    panel.yaxis.set_inverted(True)


def save(figure: Any, name: str, credit: str) -> None:
    figure.text(0.01, 0.01, credit, fontsize=7.5, color="0.35")
    figure.tight_layout(rect=(0, 0.15 / figure.get_figheight(), 1, 1))
    FIGURES.mkdir(exist_ok=True)
    figure.savefig(FIGURES / f"{name}.png", dpi=90)
