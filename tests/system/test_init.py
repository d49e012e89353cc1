"""bora init writes a case that runs, and bora check measures what geometry says."""
import json
import tomllib
from dataclasses import replace
from typing import Any

import numpy as np
from pytest import approx

from cases import EULER, box, everywhere, stream, viscous
from face_files import foam_files, write_folder
from mesh_files import su2_text
from meshes import Mesh, block, ring
from polyhedra import by_faces
from program import Workspace, call


def renamed(mesh: Mesh, **names: str) -> Mesh:
    return replace(mesh, boundaries={names.get(name, name): faces for name, faces in mesh.boundaries.items()})


def guess(bora: Workspace, mesh: Any) -> Any:
    path = bora.new_path("case", ".toml")
    call("init", bora.write(su2_text(mesh), ".su2") if isinstance(mesh, Mesh) else mesh, "--out", path)
    bora.run(path, "--set", "time.steps=1", "--set", "time.residual_drop=99", status=4)
    return tomllib.loads(path.read_text())


def types(case: Any) -> dict[str, str]:
    return {name: table["type"] for name, table in case["boundary"].items()}


def test_guesses_from_places(bora: Workspace) -> None:
    odd = 'düse "1".*'
    case = guess(bora, renamed(ring(6, 16, 10), xmin=odd))
    assert types(case) == {odd: "slip", "xmax": "farfield"}
    assert (case["flow"], case["reference"]) == ({"equations": "euler"}, {"length": 1, "area": 1})


def test_guesses_from_names_and_thin_cells(bora: Workspace) -> None:
    mesh = block("quadrilaterals", 6, 12).mapped(lambda x, y, z: (x, y**4.5, z))
    case = guess(bora, renamed(mesh, xmin="Inflow_1", xmax="OUT", ymin="lower-wall", ymax="SYM"))
    assert types(case) == {"Inflow_1": "inlet", "OUT": "outlet", "lower-wall": "wall", "SYM": "symmetry"}
    assert (case["flow"]["turbulence"], case["freestream"]["reynolds"]) == ("sa", 2e6)


def test_guesses_from_the_files_own_types(bora: Workspace) -> None:
    kinds = {"xmin": "cyclic", "xmax": "cyclic", "ymin": "wall", "zmin": "empty", "zmax": "empty"}
    mesh = by_faces(block("hexahedra", 4, 4, 1).mapped(lambda x, y, z: (x, y + 0.1 * np.sin(np.pi * x) * (1 - y), z)))
    case = guess(bora, write_folder(bora.new_path("polyMesh"), foam_files(mesh, kinds=kinds)))
    assert case["mesh"]["periodic"] == [["xmax", "xmin"]]
    assert types(case) == {"ymin": "slip", "ymax": "farfield", "zmin": "symmetry", "zmax": "symmetry"}
    assert case["reference"]["lift_axis"] == "y"


def test_curved_symmetry_becomes_slip(bora: Workspace) -> None:
    assert types(guess(bora, renamed(ring(3, 16, 4), xmin="sym"))) == {"sym": "slip", "xmax": "farfield"}


def test_init_replaces_nothing_unasked(bora: Workspace) -> None:
    target = bora.write("precious", ".toml")
    assert "--force" in call("init", bora.write(su2_text(ring(2, 8, 3)), ".su2"), "--out", target, status=2)
    assert target.read_text() == "precious"


def test_quality_of_two_cells(bora: Workspace) -> None:
    """A unit square, and a parallelogram twice as wide whose centre lies 0.75 higher."""
    points = np.array([[0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 1, 0], [3, 1.5, 0], [3, 2.5, 0]], float)
    mesh = Mesh(2, points, [(0, 1, 2, 3), (1, 4, 5, 2)], {})
    report = json.loads(call("check", bora.write(su2_text(mesh), ".su2"), "--json"))
    assert report["non_orthogonality"]["value"] == approx(np.degrees(np.arctan(0.5)))
    assert (report["skewness"]["value"], report["volume_ratio"]["value"]) == (approx(0.5), approx(2))
    assert report["aspect_ratio"]["worst"] == [{"value": approx(1.25 / 0.4), "cell": 2, "place": approx([2, 1.25, 0])},
                                               {"value": approx(1), "cell": 1, "place": approx([0.5, 0.5, 0])}]


def test_expected_y_plus_is_that_of_blasius(bora: Workspace) -> None:
    case = viscous(1e-4) | box([4, 5]) | stream(0.1) | everywhere("farfield") | {
        "boundary.ymin.type": "wall", "time.steps": 1}
    report = json.loads(call("check", bora.case_file(case), "--json"))
    reynolds = 0.1 * 1.4**0.5 / 1e-4
    assert report["boundaries"]["ymin"]["y_plus"]["mean"] == approx(0.1 * 0.332**0.5 * reynolds**0.75)
    assert "y+" in report["warnings"][0]


def test_expected_steps(bora: Workspace) -> None:
    case = EULER | box([4, 4]) | everywhere("slip") | {"time.step": 2**-14, "time.end": 1}
    assert json.loads(call("check", bora.case_file(case), "--json"))["expected_steps"] == 2**14
