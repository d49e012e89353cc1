"""Fluent, OpenFOAM, UGRID and CGNS files, with standard cells and polyhedra, and what bora convert writes."""
import gzip
import json
import lzma
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import h5py
import numpy as np
import pytest
from pytest import approx
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOCGNSReader import vtkCGNSReader

from cases import EULER, everywhere, waves
from cgns_files import write_cgns
from face_files import fluent_bytes, foam_files, mapbc_text, ugrid_bytes, write_folder
from mesh_files import su2_text
from meshes import block
from polyhedra import Face, FaceMesh, by_faces, honeycomb, merged_in_pairs
from program import Workspace, call, only_message
from results import Fields


def stretched(shapes: str, *counts: int) -> Any:
    return block(shapes, *counts, jitter=0.15).mapped(lambda x, y, z: (2 * x, 3 * y, 5 * z))


SOLID, FLAT = stretched("mixed", 4, 2, 2), stretched("triangles", 4, 3)
MESHES = {"standard": by_faces(SOLID), "polyhedra": merged_in_pairs(SOLID), "2d": by_faces(FLAT),
          "polygons": merged_in_pairs(stretched("quadrilaterals", 4, 3))}
AREAS = {3: {"xmin": 15, "xmax": 15, "ymin": 10, "ymax": 10, "zmin": 6, "zmax": 6},
         2: {"xmin": 3, "xmax": 3, "ymin": 2, "ymax": 2}}


def check(path: Path, ranks: int = 1) -> Any:
    return json.loads(call("check", path, "--json", ranks=ranks))


def areas(report: Any) -> dict[str, float]:
    return {name: boundary["area"] for name, boundary in report["boundaries"].items()}


def assert_read_as(path: Path, mesh: FaceMesh, ranks: int = 1) -> None:
    report = check(path, ranks)
    assert (report["cells"], report["volume"]) == (len(mesh.cells), approx(mesh.volumes.sum(), rel=1e-6))
    assert areas(report) == approx(AREAS[mesh.dimension], rel=1e-6)
    ratios = [mesh.volumes[face.owner] / mesh.volumes[face.neighbour] for face in mesh.faces if not face.boundary]
    assert report["volume_ratio"]["value"] == approx(max(max(ratios), 1 / min(ratios)), rel=1e-5)
    if mesh is MESHES["standard"]:
        assert report["shapes"] == {"tetrahedron": 16, "pyramid": 16, "prism": 8, "hexahedron": 8}


def written(path: Path, content: bytes) -> Path:
    path.write_bytes(content)
    return path


@pytest.mark.parametrize("name, binary, ranks", [
    ("standard", "", 3), ("polyhedra", "30", 2), ("standard", "20", 1), ("2d", "30", 1), ("polygons", "", 1)])
def test_fluent(tmp_path: Path, name: str, binary: str, ranks: int) -> None:
    assert_read_as(written(tmp_path / "a.msh", fluent_bytes(MESHES[name], binary)), MESHES[name], ranks)


def test_fluent_hanging_nodes(tmp_path: Path) -> None:
    """A cube meets two half cubes. The face that theirs replace, and its second cell, stay in the file."""
    fine = by_faces(block("hexahedra", 1, 2, 1))
    coarse = by_faces(block("hexahedra", 1, 1, 1).mapped(lambda x, y, z: (x + 1, y, z)))
    points, numbers = np.unique(np.vstack([fine.points, coarse.points]), axis=0, return_inverse=True)
    faces = [replace(face, neighbour=2, boundary="") if face.boundary == "xmax" else face for face in fine.faces]
    faces += [Face(tuple(np.add(face.nodes, len(fine.points))), 2, 3 if face.boundary == "xmin" else -1,
                   "zparent" if face.boundary == "xmin" else face.boundary) for face in coarse.faces]
    faces = sorted((replace(f, nodes=tuple(numbers[list(f.nodes)].tolist())) for f in faces), key=lambda f: f.boundary)
    trees = f"(58 (4 4 3 3)(2 1 2))\n(59 ({len(faces):x} {len(faces):x} 1 2)(2 2 3))\n"
    report = check(written(tmp_path / "a.cas", fluent_bytes(FaceMesh(3, points, faces), more=trees)))
    assert (report["shapes"], report["volume"]) == ({"hexahedron": 2, "polyhedron": 1}, approx(2))
    assert sum(areas(report).values()) == approx(10)


@pytest.mark.parametrize("name, label_bits, ranks", [("standard", 0, 3), ("polyhedra", 32, 3), ("polyhedra", 64, 1)])
def test_openfoam(tmp_path: Path, name: str, label_bits: int, ranks: int) -> None:
    files = foam_files(MESHES[name], label_bits)
    files["owner.gz"] = gzip.compress(files.pop("owner"))
    folder = write_folder(tmp_path / "constant/polyMesh", files)
    assert_read_as({0: folder, 32: tmp_path, 64: written(tmp_path / "a.foam", b"")}[label_bits], MESHES[name], ranks)


@pytest.mark.parametrize("form", ["openfoam", "fluent"])
def test_wall_between_cells_that_share_their_nodes(bora: Workspace, form: str) -> None:
    mesh = by_faces(block("hexahedra", 2, 1, 1))
    middle, *outer = mesh.faces
    if form == "fluent":
        faces = [replace(middle, boundary="left"), *outer]
        path = written(bora.new_path("a", ".msh"), fluent_bytes(replace(mesh, faces=faces)))
    else:
        faces = [Face(middle.nodes, 0, -1, "left"), Face(middle.nodes[::-1], 1, -1, "right"), *outer]
        path = write_folder(bora.new_path("polyMesh"), foam_files(replace(mesh, faces=faces)))
    results = bora.run(EULER | everywhere("slip") | {
        "mesh.file": path, "time.steps": 5, "initial.pressure": "x<0.5?3:1"})
    assert results.volume["pressure"] == approx([3, 1])
    assert results.summary["boundaries"]["left"]["force"][0] == approx(2 if form == "fluent" else 3)


@pytest.mark.parametrize("flavour, is_flat, ranks", [
    ("", False, 3), ("b8", False, 2), ("lb4", False, 1), ("lb8l", False, 1), ("r8", False, 1), ("lr4", True, 1),
    ("", True, 1)])
def test_ugrid(tmp_path: Path, flavour: str, is_flat: bool, ranks: int) -> None:
    mesh = FLAT if is_flat else SOLID
    (tmp_path / "a.mapbc").write_text(mapbc_text(mesh))
    path = written(tmp_path / f"a.{flavour}.ugrid".replace("..", "."), ugrid_bytes(mesh, flavour))
    assert_read_as(path, MESHES["2d" if is_flat else "standard"], ranks)


def test_ugrid_without_names_or_with_the_wrong_encoding(tmp_path: Path) -> None:
    assert areas(check(written(tmp_path / "a.b8.ugrid", ugrid_bytes(SOLID, "b8"))))["30"] == approx(10)
    wrong = written(tmp_path / "b.lb8.ugrid", ugrid_bytes(SOLID, "b8"))
    assert "encoding" in only_message(call("check", wrong, status=2))


@pytest.mark.parametrize("name, layout, conditions, ranks", [
    ("polyhedra", "offsets", "faces", 3), ("polyhedra", "counts", "vertices", 2), ("standard", "unsigned", "faces", 1),
    ("polyhedra", "unsigned", "faces", 1), ("polyhedra", "parents", "faces", 3), ("polygons", "counts", "faces", 1)])
def test_cgns_polyhedra(tmp_path: Path, name: str, layout: str, conditions: str, ranks: int) -> None:
    assert_read_as(write_cgns(tmp_path / "a.cgns", [MESHES[name]], layout, conditions), MESHES[name], ranks)


def test_cgns_zones_of_polyhedra_join_by_position(tmp_path: Path) -> None:
    zone = honeycomb(2)
    zone = replace(zone, faces=[replace(face, boundary=face.boundary and "?") for face in zone.faces])
    report = check(write_cgns(tmp_path / "a.cgns", [zone, replace(zone, points=zone.points + [1, 0, 0])]), ranks=2)
    assert (report["shapes"], report["volume"]) == ({"polyhedron": 32}, approx(2))
    # Eight squares meet across the seam, and three by three hexagons.
    faces = sum(boundary["faces"] for boundary in report["boundaries"].values())
    assert faces == 2 * len(zone.runs["?"]) - 2 * (8 + 9)


def test_cgns_vertex_lists_without_face_elements(bora: Workspace) -> None:
    path = bora.new_path("a", ".cgns")
    call("convert", bora.write(su2_text(SOLID), ".su2"), path)
    with h5py.File(path, "r+") as file:
        zone = file["Base/Zone"]
        for name, faces in SOLID.boundaries.items():
            for section in [key for key in zone if key.startswith(name)]:
                del zone[section]
            patch = zone["ZoneBC"][name]
            del patch["GridLocation"], patch["PointRange/ data"]
            patch.move("PointRange", "PointList")
            patch["PointList"].attrs.modify("name", b"PointList")
            patch["PointList/ data"] = np.unique(np.concatenate(faces)).astype(np.int32)[:, None] + 1
    assert_read_as(path, MESHES["standard"], ranks=2)


@pytest.mark.parametrize("ending, pack, ranks", [(".gz", gzip.compress, 2), (".xz", lzma.compress, 1)])
def test_compressed(tmp_path: Path, ending: str, pack: Callable[[bytes], bytes], ranks: int) -> None:
    packed = pack(su2_text(SOLID).encode())
    assert_read_as(written(tmp_path / f"a.su2{ending}", packed), MESHES["standard"], ranks)
    for content, words in ((packed[:-4], ": cannot be unpacked"), (pack(b"NDIME= 4\n"), ":1: NDIME")):
        path = written(tmp_path / f"b.su2{ending}", content)
        assert path.name + words in call("check", path, status=2, XDG_CACHE_HOME=str(tmp_path))
    assert not list((tmp_path / "bora/meshes").iterdir())


def test_cell_that_lacks_a_face_is_refused(tmp_path: Path) -> None:
    mesh = honeycomb(1)
    path = write_folder(tmp_path / "polyMesh", foam_files(replace(mesh, faces=mesh.faces[:-1])))
    assert "not closed" in only_message(call("check", path, status=2))


def read_with_vtk(path: Path) -> Any:
    reader = vtkCGNSReader()
    reader.SetFileName(str(path))
    reader.UpdateInformation()
    reader.EnableAllCellArrays()
    reader.Update()
    return reader.GetOutput().GetBlock(0).GetBlock(0)


@pytest.mark.parametrize("name, ranks", [("standard", 3), ("polyhedra", 3), ("2d", 1), ("polygons", 1)])
def test_convert(tmp_path: Path, name: str, ranks: int) -> None:
    mesh = MESHES[name]
    source = written(tmp_path / "a.msh", fluent_bytes(mesh))
    for ending in ("cgns", "vtu"):
        call("convert", source, tmp_path / f"b.{ending}", ranks=ranks)
    assert_read_as(tmp_path / "b.cgns", mesh)
    grids = [Fields(tmp_path / "b.vtu").grid] + ([] if name == "polygons" else [read_with_vtk(tmp_path / "b.cgns")])
    for grid in grids:
        cells = map(grid.GetCell, range(grid.GetNumberOfCells()))
        sides = [cell.GetNumberOfFaces() or cell.GetNumberOfEdges() for cell in cells]
        assert sorted(sides) == sorted(map(len, mesh.cells))


def test_convert_replaces_nothing_unasked(bora: Workspace) -> None:
    source, target = bora.write(su2_text(FLAT), ".su2"), bora.write("precious", ".cgns")
    assert "--force" in call("convert", source, target, status=2)
    assert target.read_text() == "precious"
    call("convert", source, target, "--force")
    assert_read_as(target, MESHES["2d"])


@pytest.mark.parametrize("ranks", [1, 2])
def test_results_as_cgns(bora: Workspace, ranks: int) -> None:
    case = EULER | waves(3) | everywhere("slip") | {"mesh.file": SOLID, "time.steps": 2, "output.cgns": True}
    results = bora.run(case, ranks=ranks)
    grid = read_with_vtk(results.folder / "volume_000002.cgns")
    cells = map(grid.GetCell, range(len(SOLID.cells)))
    nodes = [sorted(map(cell.GetPointId, range(cell.GetNumberOfPoints()))) for cell in cells]
    order = [nodes.index(sorted(cell)) for cell in SOLID.cells]
    for name in ("Density", "Velocity", "Pressure"):
        values = vtk_to_numpy(grid.GetCellData().GetArray(name))
        np.testing.assert_array_equal(values[order], results.volume[name.lower()])
