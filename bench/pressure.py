"""The pressure solve beside hypre's BoomerAMG."""
import json
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from harness import BUILD, CASES, ENVIRONMENT, ROOT, Effort, print_table

RANKS = 2  # Debian's hypre has no threads


def measure(devices: str, case: Path, *settings: str, ranks: int = 1) -> list[dict[str, Any]]:
    launcher = ["mpirun", "-np", str(ranks)] if ranks > 1 else []
    words = [*launcher, str(BUILD / "bench/pressure_solve"), devices, str(case), *settings]
    return [json.loads(line) for line in subprocess.check_output(words, env=ENVIRONMENT).splitlines()]


def cube(side: int) -> str:
    return f"mesh.box.cells={[side] * 3}"


def meshed(source: Path, path: Path, **numbers: int) -> str:
    options = [word for name, value in numbers.items() for word in ("-setnumber", name, str(value))]
    subprocess.run(["gmsh", "-3", "-bin", source, *options, "-o", path], check=True, stdout=subprocess.DEVNULL)
    return f"mesh.file={path}"


def solves(side: int, folder: Path) -> None:
    tetrahedra = meshed(CASES / "cube.geo", folder / "tetrahedra.msh", side=side * 9 // 16, hexahedra=0)
    stretched = meshed(ROOT / "configs/channel_dns.geo", folder / "channel.msh", nx=side, ny=side, nz=side, squeeze=3)
    for title, case, mesh in (("Hexahedra", CASES / "cavity.toml", cube(side)),
                              ("Tetrahedra", CASES / "cavity.toml", tetrahedra),
                              ("Stretched hexahedra", ROOT / "configs/channel_dns.toml", stretched)):
        results = measure("host:1", case, mesh, ranks=RANKS)
        print_table(f"{title}, from zero to 1e-6, on {RANKS} ranks", [("", "set-up", "solve", "iterations")] + [
            (each["name"], f"{1e3 * each['set_up']:.0f} ms", f"{1e3 * each['solve']:.0f} ms", each["iterations"])
            for each in results])


def main(effort: Effort) -> None:
    subprocess.run(["cmake", "--build", BUILD, "--target", "pressure_solve"], check=True, stdout=subprocess.DEVNULL)
    with tempfile.TemporaryDirectory(prefix="bora-bench-") as folder:
        solves(effort.side, Path(folder))
