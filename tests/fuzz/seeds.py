"""seeds.py FOLDER: writes small meshes for the fuzzer to start from, in a folder for each reader."""
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import h5py

sys.path.insert(0, str(Path(__file__).parents[1] / "system"))

from cgns_files import write_cgns  # noqa: E402
from face_files import fluent_bytes, foam_files, mapbc_text, ugrid_bytes  # noqa: E402
from mesh_files import gmsh_text, su2_text  # noqa: E402
from meshes import Mesh, block  # noqa: E402
from polyhedra import FaceMesh, merged_in_pairs  # noqa: E402


def saved_by_gmsh(mesh: Mesh, form: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "a.msh"
        path.write_text(gmsh_text(mesh))
        subprocess.run(["gmsh", path, "-save", "-format", *form.split(), "-o", path], check=True, capture_output=True)
        return path.read_bytes()


def tree_lines(parent: Any, depth: int = 0) -> Iterator[str]:
    """As cgns_tree.hpp reads them."""
    for name, node in parent.items():
        if name == " data":
            continue
        label, kind = (node.attrs[key].decode() for key in ("label", "type"))
        words = [depth, name.replace(" ", "_"), label, kind, 0]
        if kind != "MT":
            data = node[" data"][()]
            words[-1:] = [data.ndim, *data.shape[::-1], *([data.tobytes().decode()] if kind == "C1" else data.flat)]
        yield " ".join(map(str, words))
        yield from tree_lines(node, depth + 1)


def cgns_tree(mesh: FaceMesh, layout: str, conditions: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        with h5py.File(write_cgns(Path(folder) / "a.cgns", [mesh], layout, conditions)) as file:
            return "\n".join(tree_lines(file)).encode()


def seeds() -> Iterator[tuple[str, str, list[bytes]]]:
    """The reader, the mesh's name, and its files."""
    for tree in sorted(Path(__file__).parent.glob("*.tree")):
        yield "cgns", "a.cgns", [tree.read_bytes()]
    for layout, conditions in (("offsets", "faces"), ("counts", "vertices"), ("parents", "faces")):
        yield "cgns", "a.cgns", [cgns_tree(merged_in_pairs(block("mixed", 2, 1, 1)), layout, conditions)]
    for mesh in (block("mixed", 2, 2, 1), block("triangles", 2, 2)):
        merged = merged_in_pairs(mesh)
        yield "su2", "a.su2", [su2_text(mesh).encode()]
        for form in ("msh22", "msh22 -bin", "msh41", "msh41 -bin"):
            yield "gmsh", "a.msh", [saved_by_gmsh(mesh, form)]
        for binary in ("", "20"):
            yield "fluent", "a.msh", [fluent_bytes(merged, binary)]
        for flavour in ("", ".b8", ".lr4", ".lb8l"):
            yield "ugrid", f"a{flavour}.ugrid", [ugrid_bytes(mesh, flavour[1:]), mapbc_text(mesh).encode()]
        for bits in (0, 32) if mesh.dimension == 3 else ():
            yield "openfoam", "a.foam", list(foam_files(merged, bits).values())


for number, (reader, name, files) in enumerate(seeds()):
    corpus = Path(sys.argv[1]) / reader
    corpus.mkdir(parents=True, exist_ok=True)
    (corpus / f"seed-{number}").write_bytes(name.encode() + b"\n" + b"\n-----\n".join(files))
