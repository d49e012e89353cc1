"""seeds.py FOLDER: writes a small mesh in each format, for the fuzzer to start from."""
import subprocess
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "system"))

from face_files import fluent_bytes, foam_files, mapbc_text, ugrid_bytes  # noqa: E402
from mesh_files import gmsh_text, su2_text  # noqa: E402
from meshes import block  # noqa: E402
from polyhedra import merged_in_pairs  # noqa: E402

folder = Path(sys.argv[1])
folder.mkdir(parents=True, exist_ok=True)
seeds: list[tuple[str, list[bytes]]] = []
for mesh in (block("mixed", 2, 2, 1), block("triangles", 2, 2)):
    merged = merged_in_pairs(mesh)
    seeds += [("a.su2", [su2_text(mesh).encode()]), ("a.msh", [gmsh_text(mesh).encode()])]
    seeds += [("a.msh", [fluent_bytes(merged, binary)]) for binary in ("", "20")]
    seeds += [(f"a{flavour}.ugrid", [ugrid_bytes(mesh, flavour[1:]), mapbc_text(mesh).encode()])
              for flavour in ("", ".b8", ".lr4", ".lb8l")]
    seeds += [("a.foam", list(foam_files(merged, bits).values())) for bits in (0, 32) if mesh.dimension == 3]
    scratch = folder.parent / "seed.msh"
    for options in ("msh22 -bin", "msh41", "msh41 -bin"):
        scratch.write_text(gmsh_text(mesh))
        subprocess.run(["gmsh", scratch, "-save", "-format", *options.split(), "-o", scratch], check=True, capture_output=True)
        seeds.append(("a.msh", [scratch.read_bytes()]))
for number, (name, files) in enumerate(seeds):
    (folder / f"seed-{number}").write_bytes(name.encode() + b"\n" + b"\n-----\n".join(files))
