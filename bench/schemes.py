"""What each scheme, model and precision costs, and which order reaches an error of 1e-5 sooner."""
import math
import tempfile
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from harness import CASES, STAGES, Effort, box, fastest, print_table, run

VARIANTS: dict[str, dict[str, object]] = {
    "default": {},
    "single precision": {"execution.precision": "single"},
    "order 1": {"scheme.order": 1},
    "order 3": {"scheme.order": 3},
    **{flux: {"scheme.flux": flux} for flux in ("hllc", "hlle", "rusanov", "slau2")},
    "low dissipation": {"scheme.dissipation": "low"},
    **{model: {"flow.turbulence": model} for model in ("smagorinsky", "wale", "sigma", "ddes", "iddes")},
}
WANTED_ERROR = 1e-5


def costs(effort: Effort) -> None:
    results = fastest(list(VARIANTS), lambda name: run(box(effort.side) | {"time.steps": 12} | VARIANTS[name], "host"),
                      effort.rounds)
    times = {name: result.seconds_a_step() / STAGES / effort.side**3 for name, result in results.items()}
    print_table(f"{effort.side}^3 hexahedra, for a cell and residual", [
        (name, f"{1e9 * time:.1f} ns", f"{time / times['default']:.2f}") for name, time in times.items()])


def vortex_error(size: float, order: int, folder: Path) -> tuple[float, float]:
    """The rms error of the cells' mean density on triangles, and the run's seconds without Gmsh's."""
    mesh = folder / f"square_{size}.geo"
    mesh.write_text(f"size = {size};\n" + (CASES / "square.geo").read_text())
    results = [run({"mesh.file": str(mesh), "scheme.order": order}, "host", case="isentropic") for _ in range(2)]
    corners = results[0].array("Points")[results[0].array("connectivity").reshape(-1, 3), :2]

    def exact(points: NDArray[np.float64]) -> NDArray[np.float64]:
        bell = np.exp(1 - (points[..., 0] - 1)**2 - points[..., 1]**2)
        return np.array((1 - 10 / (11.2 * np.pi**2) * bell)**2.5)

    middles = (corners + np.roll(corners, 1, axis=1)) / 2
    means = (3 * exact(corners).sum(1) + 8 * exact(middles).sum(1) + 27 * exact(corners.mean(1))) / 60
    error = math.sqrt(np.mean((results[0].array("density") - means)**2))
    return error, results[1].summary["performance"]["seconds"]["total"]


def orders() -> None:
    rows = []
    with tempfile.TemporaryDirectory(prefix="bora-bench-") as folder:
        for order, sizes in ((2, (0.07, 0.035)), (3, (0.14, 0.07))):
            errors, seconds = np.log([vortex_error(size, order, Path(folder)) for size in sizes]).T
            rows.append((f"order {order}", *(f"{error:.1e}" for error in np.exp(errors)),
                         f"{np.exp(np.polyval(np.polyfit(errors, seconds, 1), np.log(WANTED_ERROR))):.1f} s"))
    print_table("The isentropic vortex on triangles", [("", "coarse", "fine", f"time to {WANTED_ERROR}"), *rows])


def main(effort: Effort) -> None:
    costs(effort)
    orders()
