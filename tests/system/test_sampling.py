"""Derived fields, slices, lines, and snapshots that are written while the run goes on."""
import re
import signal
import time

import numpy as np
import pytest
from pytest import approx

from cases import EULER, box, everywhere, periodic, stream, waves
from meshes import Array, block
from program import BORA, PATIENCE, Case, Workspace, fail_on_full_disk, finish, launcher, only_message, start
from results import Fields, Results

SLOPES = np.array([[0.01, 0.02, -0.03], [0.05, -0.04, 0.01], [0.02, 0.06, 0.07]])
LINEAR = EULER | stream(0) | everywhere("farfield") | {
    "mesh.file": block("mixed", 4, 4, 4, jitter=0.15), "time.steps": 0,
    "initial.velocity": [f"{a}*x + {b}*y + {c}*z" for a, b, c in SLOPES], "initial.pressure": "1 + 0.01*x",
    "output.fields": ["vorticity", "q_criterion", "dilatation"], 'boundary."*"': {"type": "outlet"}}
WAVES = EULER | box([24, 24]) | periodic("xy") | waves(2)


def listed(results: Results, series: str) -> dict[str, float]:
    index = (results.folder / f"{series}.pvd").read_text()
    return {name: float(time) for time, name in re.findall(r'timestep="(.*?)" file="(.*?)"', index)}


def areas_and_centers(fields: Fields) -> tuple[Array, Array]:
    """Of flat polygons, with the areas as vectors."""
    areas, centers = [], []
    for cell in fields.mesh.cells:
        corners = fields.mesh.points[list(cell)]
        fan = np.cross(corners[1:-1] - corners[0], corners[2:] - corners[0]) / 2
        areas.append(fan.sum(0))
        centers.append(np.average(corners[0] + corners[1:-1] + corners[2:], 0, np.linalg.norm(fan, axis=1)) / 3)
    return np.array(areas), np.array(centers)


def test_derived_fields_of_a_linear_flow(bora: Workspace) -> None:
    fields = bora.run(LINEAR, ranks=2).volume
    strain, spin = (SLOPES + SLOPES.T) / 2, (SLOPES - SLOPES.T) / 2
    np.testing.assert_allclose(fields["vorticity"] - 2 * spin[[2, 0, 1], [1, 2, 0]], 0, atol=1e-7)
    assert fields["q_criterion"] == approx(((spin**2).sum() - (strain**2).sum()) / 2, rel=1e-5)
    assert fields["dilatation"] == approx(np.trace(SLOPES), rel=1e-5)


@pytest.mark.parametrize("point, normal, jitter, area", [
    ([0.5, 0.5, 0.5], [1, 1, 1], 0.15, 0.75), ([0.5, 0.5, 0.5], [1, 1, 1], 0, 0.75), ([0, 0.5, 0], [0, -1, 0], 0, 1),
    ([0, 0, 0], [0, 0, 1], 0.15, 1), ([0, 0, 1], [0, 0, 1], 0.15, 1)])
def test_slice_covers_its_plane_once(bora: Workspace, point: list[float], normal: list[float], jitter: float,
                                     area: float) -> None:
    case = LINEAR | {"mesh.file": block("mixed", 4, 4, 4, jitter=jitter),
                     "slices.cut": {"point": point, "normal": normal}}
    fields = Fields(bora.run(case).folder / "slice_cut_000000.vtu")
    areas, centers = areas_and_centers(fields)
    assert areas.sum(0) == approx(area * np.array(normal))
    assert (areas @ normal > 0).all()
    assert len(np.unique(fields.mesh.points.round(9) + 0.0, axis=0)) == len(fields.mesh.points)
    assert fields["velocity"] == approx(centers @ SLOPES.T, abs=1e-7)


def test_slice_in_2d_at_intervals(bora: Workspace) -> None:
    results = bora.run(WAVES | {"time": {"mode": "explicit", "step": 0.004, "end": 0.034}, "time.mode": None,
                                "output.snapshot_interval": 0.012,
                                "slices.cut": {"point": [0, 0.25], "normal": [-1, 2], "interval": 0.01}}, ranks=2)
    assert list(listed(results, "slice_cut").values()) == approx([0, 0.012, 0.02, 0.032])
    assert list(listed(results, "volume").values()) == approx([0, 0.012, 0.024, 0.034])
    mesh = Fields(results.folder / "slice_cut_000005.vtu").mesh
    assert sum(np.linalg.norm(mesh.points[a] - mesh.points[b]) for a, b in mesh.cells) == approx(np.sqrt(1.25))


def test_line_leaves_out_what_is_not_fluid(bora: Workspace) -> None:
    case = LINEAR | {"lines.skew": {"from": [-1, 0.1, 0.2], "to": [1, 0.9, 0.6], "points": 9}}
    line = bora.run(case, ranks=2).table("line_skew")
    assert line["x"] == approx(np.linspace(0, 1, 5))
    assert line["pressure"] == approx(1 + 0.01 * line["x"], abs=1e-8)
    assert line["velocity_y"] == approx(SLOPES[1] @ [line["x"], line["y"], line["z"]], abs=1e-7)
    assert line["dilatation"] == approx(np.trace(SLOPES), rel=1e-5)


@pytest.mark.parametrize("change, words", [
    ({"slices.cut": {"point": [2, 0], "normal": [1, 0]}}, "misses the mesh"),
    ({'slices."../cut"': {"point": [0, 0], "normal": [1, 0]}}, "file names"),
    ({"lines.out": {"from": [2, 0], "to": [3, 0]}}, "none of the line's points"),
    ({"output": {"snapshot_steps": 1, "snapshot_interval": 1}}, "conflicts")])
def test_refusals(bora: Workspace, change: Case, words: str) -> None:
    assert words in bora.refusal(WAVES | {"time.steps": 1} | change)


@pytest.mark.parametrize("ranks", [1, 2])
def test_a_signal_loses_no_snapshot(bora: Workspace, ranks: int) -> None:
    out = bora.new_path("out")
    case = bora.case_file(WAVES | {"time.steps": 10**9, "output.snapshot_steps": 1})
    process = start([*launcher(ranks), BORA, "run", case, "--out", out])
    deadline = time.monotonic() + PATIENCE
    while not (out / "volume_000003.vtu").exists() and process.poll() is None and time.monotonic() < deadline:
        time.sleep(0.01)
    process.send_signal(signal.SIGUSR1)
    finish(process, 5)
    results = Results(out)
    history = results.table("history")
    assert list(listed(results, "volume").values()) == list(history["time"])
    assert not list(out.glob(".bora-*"))
    for step in (1, 2, -2):  # each holds the state of its own step
        fields = Fields(out / list(listed(results, "volume"))[step])
        energy = fields.mean(fields["density"] * (fields["velocity"]**2).sum(1) / 2)
        assert energy == approx(history["kinetic_energy"][step], rel=1e-12)


def test_a_full_disk_ends_the_run_from_the_background(bora: Workspace) -> None:
    """A limit on the size of files stands in for the full disk."""
    out = bora.new_path("out")
    case = bora.case_file(WAVES | {"time.steps": 10**9, "output.snapshot_steps": 10**8})
    output = fail_on_full_disk(60000, "run", case, "--out", out)
    assert "volume_000000.vtu" in only_message(output)
    assert not list(out.glob("*.vtu"))
