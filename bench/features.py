"""Every feature through the command line, on a mesh and on one of ten times the cells."""
import gzip
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from harness import CASES, PROGRAM, Effort, box, print_table, run

STEPS = 4
STREAM = {"freestream.mach": 0.1, "freestream.pressure": 100, "freestream.temperature": 100}
WALLS = STREAM | {'boundary."*".type': "wall"}
Settings = dict[str, object]


@dataclass(frozen=True)
class Feature:
    name: str
    settings: Settings = field(default_factory=dict)
    devices: str = "host"
    ranks: int = 1
    case: str = "vortex"


def on_a_box(side: int) -> Iterator[Feature]:
    flat = round(side**1.5)
    yield Feature("hexahedra")
    yield Feature("quadrilaterals", {"mesh.box": {"cells": [flat, flat], "lower": [0, 0], "upper": [6.3, 6.3]},
                                     "initial.velocity": ["sin(x) * cos(y)", "-cos(x) * sin(y)"]})
    yield Feature("periodic", {"mesh.periodic": [["xmin", "xmax"], ["ymin", "ymax"]]})
    yield Feature("two ranks", devices="host:1", ranks=2)
    yield Feature("OpenCL", devices="opencl:0")
    yield Feature("single precision", {"execution.precision": "single"})
    yield Feature("third order", {"scheme.order": 3})
    yield Feature("LES from a spectrum", {"flow.turbulence": "wale", "initial.turbulence.rms": 0.1,
                                          "initial.turbulence.length": 0.5})
    yield Feature("DDES, with wall distances", {**WALLS, "flow.turbulence": "ddes"})
    yield Feature("implicit in time", {"time.mode": "implicit", "time.step": 0.5 / side})
    yield Feature("implicit, SST", {**WALLS, "flow.turbulence": "sst", "time.mode": "implicit",
                                    "time.step": 0.5 / side})
    yield Feature("incompressible", {"time.step": 0.5 / side}, case="cavity")
    yield Feature("a checkpoint each step", {"output.checkpoint_steps": 1})
    yield Feature("a snapshot each step", {"output.volume": True, "output.snapshot_steps": 1})
    yield Feature("CGNS and the report", {"output.volume": True, "output.cgns": True, "output.report": True})
    yield Feature("statistics", {"statistics.start": 0, "statistics.homogeneous": ["x", "z"]})
    yield Feature("a slice and a line", {"slices.cut.point": [0, 0, 0.1], "slices.cut.normal": [0, 0, 1],
                                         "lines.rod.from": [1, 1, 1], "lines.rod.to": [5, 5, 5]})
    yield Feature("FW-H", {**STREAM, 'boundary."*".type': "nonreflecting", "acoustics.surface.lower": [1] * 3,
                           "acoustics.surface.upper": [5] * 3, "acoustics.spheres.far.radius": 100})


def from_files(side: int, folder: Path) -> Iterator[Feature]:
    """Tetrahedra, about as many as the box has cells."""
    def saved(name: str, *words: str | Path) -> Path:
        subprocess.run(["gmsh", *words, "-o", folder / name], check=True, capture_output=True)
        return folder / name

    binary = saved("binary.msh", "-3", "-bin", CASES / "cube.geo", "-setnumber", "side", str(side * 3 // 5),
                   "-setnumber", "hexahedra", "0")
    text = saved("text.msh", "-0", binary)
    packed = folder / "text.msh.gz"
    packed.write_bytes(gzip.compress(text.read_bytes(), 1))
    subprocess.run([PROGRAM, "convert", "--force", binary, folder / "mesh.cgns"], check=True, capture_output=True)
    for path in binary, text, packed, saved("mesh.su2", "-0", binary), folder / "mesh.cgns":
        yield Feature(f"tetrahedra, {path.name}", {"mesh": {"file": str(path)}})
    yield Feature("tetrahedra, two ranks", {"mesh": {"file": str(binary)}}, "host:1", ranks=2)
    yield Feature("tetrahedra, third order", {"mesh": {"file": str(binary)}, "scheme.order": 3})


def costs(feature: Feature, side: int) -> list[float]:
    """Microseconds a cell: before the first step, for a step with its output, and after the last."""
    result = run(box(side) | {"time.steps": STEPS} | feature.settings, feature.devices, ranks=feature.ranks,
                 case=feature.case)
    end = result.summary["performance"]["seconds"]["total"] - result.step_starts[-1] - result.durations["steps"][-1]
    parts = result.step_starts[0], result.seconds_a_step(1), end
    return [1e6 * seconds / result.summary["cells"] for seconds in parts]


def main(effort: Effort) -> None:
    sides = round(effort.side / 10**(1 / 3)), effort.side
    rows: dict[str, list[str]] = {}
    with tempfile.TemporaryDirectory(prefix="bora-bench-") as folder:
        for side in sides:
            for feature in (*on_a_box(side), *from_files(side, Path(folder))):
                rounds = [costs(feature, side) for _ in range(effort.rounds)]
                rows.setdefault(feature.name, []).extend(f"{min(each):.2f}" for each in zip(*rounds))
    print_table(f"Microseconds a cell, on {sides[0]}^3 cells and then on {sides[1]}^3",
                [("", *2 * ["start", "step", "end"]), *((name, *cells) for name, cells in rows.items())])
