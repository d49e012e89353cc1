"""Runs steady cases at many Mach numbers and angles with the default settings, and lists what each one takes."""
import argparse
import sys
from fnmatch import fnmatch
from pathlib import Path

import flat_plate
import naca0012
import rae2822
from runs import ROOT, Runner

Settings = dict[str, object]

SST: Settings = {"flow.turbulence": "sst"}
EULER_AIRFOIL: Settings = {
    "mesh.file": "meshes/su2/naca0012_inviscid.su2", "flow.equations": "euler",
    "boundary.airfoil.type": "slip", "boundary.farfield.type": "farfield"}
BLUNT_BODY: Settings = {
    "mesh.file": "meshes/su2/blunt_body.su2", "flow.equations": "euler",
    "boundary.wall.type": "slip", "boundary.far.type": "farfield"}
CYLINDER: Settings = {
    "mesh.file": "meshes/su2/cylinder.su2", "flow.equations": "navier-stokes", "freestream.reynolds": 40,
    "boundary.cylinder.type": "wall", "boundary.farfield.type": "farfield"}
PLATE: Settings = {**flat_plate.CASE, "mesh.file": flat_plate.MESH, "flow.turbulence": "sa"}
NACA: Settings = {**naca0012.CASE, "mesh.file": naca0012.MESH}
RAE: Settings = {**rae2822.CASE, "mesh.file": rae2822.MESH, "flow.turbulence": "sa"}
FAN: Settings = NACA | {"mesh.file": ROOT / "configs/naca0012_rans.geo"}
FINE_FAN: Settings = NACA | {"mesh.file": ROOT / "bench/validation/fine_airfoil.geo"}
WING: Settings = {
    "mesh.file": "meshes/cgns/mdolab_717_wing_5block.cgns", "flow.equations": "navier-stokes", "flow.turbulence": "sa",
    "freestream.reynolds": 1e7, "reference.length": 3.25, "reference.area": 45.5, "reference.lift_axis": "y",
    "boundary.wall.type": "wall", "boundary.Sym.type": "symmetry", "boundary.Far.type": "farfield"}

# A name, the settings, and the Mach numbers and angles to try.
FAMILIES: list[tuple[str, Settings, list[tuple[float, float]]]] = [
    ("euler", EULER_AIRFOIL, [(0.01, 2), (0.5, 3), (0.8, 1.25), (0.85, 1), (1.2, 7), (3, 15), (20, 0), (20, 10)]),
    ("blunt", BLUNT_BODY, [(3, 0), (8, 0), (20, 0)]),
    ("cylinder", CYLINDER, [(0.01, 0), (0.1, 0)]),
    ("plate-sa", PLATE, [(0.2, 0)]),
    ("plate-sst", PLATE | SST, [(0.2, 0)]),
    ("naca-sa", NACA, [(0.01, 5), (0.15, 0), (0.15, 10), (0.15, 15), (0.7, 1.5)]),
    ("naca-sst", NACA | SST, [(0.15, 0), (0.15, 10), (0.15, 15), (0.7, 1.5)]),
    ("rae-sa", RAE, [(0.3, 5), (0.729, 2.31), (0.75, 2.8)]),
    ("rae-sst", RAE | SST, [(0.729, 2.31), (0.75, 2.8)]),
    ("fan-sa", FAN, [(0.15, 10)]),
    ("fan-sst", FAN | SST, [(0.15, 10)]),
    ("fine-fan-sa", FINE_FAN, [(0.15, 10)]),
    ("fine-fan-sst", FINE_FAN | SST, [(0.15, 10)]),
    ("wing-sa", WING, [(0.3, 5), (0.78, 2)]),
    ("wing-sst", WING | SST, [(0.78, 2)]),
]
CASES = {f"{name}:{mach}:{angle}": settings | {"freestream.mach": mach, "freestream.angle_of_attack": angle}
         for name, settings, conditions in FAMILIES for mach, angle in conditions}


def main() -> None:
    parser = argparse.ArgumentParser("./dev sweep", description=__doc__, epilog="Cases: " + " ".join(CASES))
    parser.add_argument("data", type=Path, metavar="DATA", help="the folder with meshes/")
    parser.add_argument("patterns", nargs="*", default=["*"], metavar="PATTERN", help="such as 'naca-*:10' (all)")
    parser.add_argument("--program", type=Path, default=ROOT / "build/bora", help="the program to run (build/bora)")
    parser.add_argument("--devices", help="passed on to the program")
    parser.add_argument("--ranks", type=int, nargs="+", default=[1], help="each case runs on each number (1)")
    parser.add_argument("--steps", type=int, default=400, help="a case fails after so many (%(default)s)")
    arguments = parser.parse_args()
    names = [name for name in CASES if any(fnmatch(name, pattern) for pattern in arguments.patterns)]
    if not names:
        parser.error("no case matches; --help lists them")
    meshes = {name: arguments.data.resolve() / str(CASES[name]["mesh.file"]) for name in names}
    if missing := sorted({f"\n  {path}" for path in meshes.values() if not path.is_file()}):
        parser.error(f"these files are missing; docs/validation.md says where they are published:{''.join(missing)}")

    print(f"{'case:Mach:angle':<22}{'ranks':>6}{'steps':>6}{'residuals':>10}{'lift':>11}{'drag':>11}")
    failures = 0
    for name in names:
        for ranks in arguments.ranks:
            runner = Runner(arguments.program.resolve(), arguments.devices, ranks)
            summary = runner.attempt("sweep", CASES[name] | {
                "mesh.file": meshes[name], "time.steps": arguments.steps, "output.volume": False}).summary
            has_failed = summary["status"] != "converged"
            failures += has_failed
            print(f"{name:<22}{ranks:>6}{summary['steps']:>6}{summary['residual_evaluations']:>10}",
                  *(f"{summary['coefficients'][force]:>10.6f}" for force in ("cl", "cd")),
                  f" {summary['status']} at {summary['residual_drop']:.1f} orders" if has_failed else "", flush=True)
    sys.exit(1 if failures else 0)


if __name__ == "__main__":
    main()
