"""Flows on polyhedra and polygons."""
import numpy as np
import pytest
from pytest import approx

from cases import EULER, GAMMA, busy_duct, everywhere, stream, viscous
from face_files import fluent_bytes
from meshes import block
from polyhedra import FaceMesh, honeycomb, merged_in_pairs
from program import Case, Workspace
from results import assert_same_bits
from test_convergence import DENSITY, PRESSURE, VELOCITY, manufactured, orders


def on(bora: Workspace, mesh: FaceMesh) -> Case:
    path = bora.new_path("mesh", ".msh")
    path.write_bytes(fluent_bytes(mesh, "30"))
    return {"mesh.file": path}


@pytest.mark.slow
def test_manufactured_solution_is_second_order(bora: Workspace) -> None:
    """The nodes move at random, so no face is flat."""
    errors = []
    for count in (5, 10):
        mesh = honeycomb(count, jitter=0.04)
        pairs = [[name, name.translate(str.maketrans("pm", "mp"))] for name in mesh.runs if name.lstrip("0")[:1] == "p"]
        case = manufactured(viscosity=0.01) | on(bora, mesh) | {"mesh.periodic": pairs, "time.end": 0.3}
        exact = np.column_stack([field.at(mesh.centers) for field in (DENSITY, *VELOCITY, PRESSURE)])
        errors.append(np.sqrt(np.average((bora.run(case).volume.state - exact)**2, axis=0, weights=mesh.volumes)))
    assert orders(errors).min() > 1.8


def test_same_bits_on_any_split(bora: Workspace) -> None:
    case = busy_duct() | on(bora, merged_in_pairs(block("mixed", 6, 4, 4, jitter=0.15))) | {"time.steps": 6}
    assert_same_bits(bora.run(case, "--devices", "host:1"), bora.run(case, "--devices", "host:1", ranks=3))


def test_uniform_stream_stays_uniform(bora: Workspace) -> None:
    mesh = honeycomb(2, jitter=0.06)
    results = bora.run(EULER | stream(0.5) | everywhere("farfield") | on(bora, mesh) | {"time.steps": 10})
    assert results.volume.state == approx(np.tile([1, 0.5 * GAMMA**0.5, 0, 0, 1], (16, 1)), abs=1e-13)


@pytest.mark.parametrize("counts", [(6, 8), (4, 8, 2)], ids=["polygons", "polyhedra"])
def test_steady_couette_flow_with_periodic_sides(bora: Workspace, counts: tuple[int, ...]) -> None:
    mesh = merged_in_pairs(block("quadrilaterals" if len(counts) == 2 else "mixed", *counts, jitter=0.15))
    results = bora.run(viscous(0.05) | on(bora, mesh) | {
        "mesh.periodic": [["xmin", "xmax"], ["zmin", "zmax"]][:len(counts) - 1], "time.mode": "steady",
        "time.residual_drop": 6, "initial": {"pressure": 1, "temperature": 1},
        "boundary.ymin": {"type": "wall", "temperature": 1},
        "boundary.ymax": {"type": "wall", "temperature": 1, "velocity": [0.01, 0, 0]}})
    assert results.volume["velocity"][:, 0] == approx(0.01 * mesh.centers[:, 1], abs=2e-5)
