"""Time a cell and residual by kernel and device, on hexahedra and tetrahedra, beside SU2."""
import json
import subprocess
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import su2
from harness import BUILD, CASES, PROGRAM, STAGES, Effort, Run, fastest, print_table, run


@dataclass(frozen=True)
class Shape:
    name: str
    sides: int
    refinement: float  # of the edge, for a mesh of like size


KERNELS = "gradients", "face_fluxes", "advance", "survey"
SHAPES = Shape("hexahedra", 6, 1), Shape("tetrahedra", 4, 46 / 64)


def make_mesh(shape: Shape, side: int) -> Path:
    """In SU2's format, so that both programs read one file."""
    geometry = CASES / "cube.geo"
    path = BUILD / f"bench/{shape.name}-{side}-{zlib.crc32(geometry.read_bytes()):08x}.su2"
    if not path.exists():
        draft = path.with_suffix(".draft.su2")
        subprocess.run(["gmsh", "-3", geometry, "-setnumber", "side", str(round(side * shape.refinement)),
                        "-setnumber", "hexahedra", str(int(shape.sides == 6)), "-o", draft],
                       check=True, stdout=subprocess.DEVNULL)
        draft.rename(path)
    return path


def seconds_by_kernel(result: Run) -> dict[str, float]:
    """For a cell and residual."""
    summary = result.summary
    work = summary["cells"] * summary["residual_evaluations"]
    return {name: seconds / work for name, seconds in summary["devices"][0]["kernel_seconds"].items()}


def compare(shape: Shape, devices: list[dict[str, Any]], effort: Effort) -> None:
    mesh, peer, host = make_mesh(shape, effort.side), su2.find(), devices[0]["name"]
    peer_seconds = []

    def measure(device: str) -> Run:
        if peer and device == host:
            peer_seconds.append(su2.seconds_a_residual(peer, mesh, ranks=int(host.partition(":")[2])))
        return run({"mesh.file": str(mesh), "time.steps": 30}, device)

    results = fastest([device["name"] for device in devices], measure, effort.rounds)
    cells = results[host].summary["cells"]
    columns = [["", *KERNELS, "other kernels", "whole step"]]
    for device in devices:
        result = results[device["name"]]
        kernels = seconds_by_kernel(result)
        times = [kernels.pop(name) for name in KERNELS]
        times += [sum(kernels.values()), result.seconds_a_step() / STAGES / cells]
        columns.append([device["name"], *(f"{1e9 * time:.1f} ns" for time in times)])
    print_table(f"{cells} {shape.name}, for a cell and residual", list(zip(*columns)))
    if peer_seconds:
        ratio = min(peer_seconds) / (results[host].seconds_a_step() / STAGES)
        print(f"  SU2 takes {1e9 * min(peer_seconds) / cells:.0f} ns, {ratio:.1f} times as long as {host}")


def main(effort: Effort) -> None:
    listed = json.loads(subprocess.check_output([PROGRAM, "devices", "--json"]))
    for shape in SHAPES:
        compare(shape, [device for device in listed if device["precision"] == "double"], effort)
    if not su2.find():
        print("\nTo compare with SU2, put SU2_CFD on the PATH or set SU2_PREFIX.")
