"""DDES on the turbulent flat plate, whose boundary layer must keep the skin friction of RANS."""
from pathlib import Path

import numpy as np

import flat_plate
import report
import snapshots
from runs import Runner

INPUTS = [flat_plate.MESH]


def main(data: Path, runner: Runner) -> None:
    case = {**flat_plate.CASE, "mesh.file": data / flat_plate.MESH, "scheme.dissipation": "upwind"}
    rans, hybrid = (snapshots.boundary(runner.solve(f"shielding_{model}", {**case, "flow.turbulence": model}), "wall")
                    for model in ("sa", "ddes"))
    ratios = (hybrid["skin_friction"][:, 0] / rans["skin_friction"][:, 0])[rans["x"] > 0.1]
    print(f"  from x = 0.1 on, DDES has {ratios.min():.4f} to {ratios.max():.4f} of the skin friction of SA")
    report.compare("cf at x = 0.97", float(np.interp(flat_plate.STATION, hybrid["x"], hybrid["skin_friction"][:, 0])),
                   {"SA": float(np.interp(flat_plate.STATION, rans["x"], rans["skin_friction"][:, 0]))})
