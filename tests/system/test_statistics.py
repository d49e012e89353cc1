"""Averages in time and along homogeneous directions, against exact ones and NumPy's of the snapshots."""
import numpy as np
import pytest
from pytest import approx

from cases import EULER, box, busy_duct, everywhere, periodic, stream, viscous, waves
from meshes import Array, block
from program import Case, Workspace
from results import Fields, Results, assert_same_bits

PAIRS = {"xx": (0, 0), "yy": (1, 1), "zz": (2, 2), "xy": (0, 1), "yz": (1, 2), "xz": (0, 2)}
START = 0.1
CHANNEL = viscous(0.002) | stream(0.3) | waves(3) | periodic("xz") | everywhere("wall") | {
    "mesh.file": block("hexahedra", 4, 6, 3).mapped(lambda x, y, z: (x + 0.1 * np.sin(2 * np.pi * x), y**1.5, z)),
    "flow.turbulence": "wale", "time.steps": 12, "output.snapshot_steps": 1,
    "statistics.start": START, "statistics.homogeneous": ["x", "z"]}


@pytest.fixture(scope="module")
def channel(shared_bora: Workspace) -> Results:
    return shared_bora.run(CHANNEL)


def step_weights(results: Results) -> Array:
    times = results.table("history")["time"]
    assert times[1] < START < times[-5]
    return np.diff(np.maximum(times, START), prepend=START) / (times[-1] - START)


def series(results: Results, kind: str, name: str) -> Array:
    return np.array([Fields(path)[name] for path in sorted(results.folder.glob(f"{kind}_*.vtu"))])


@pytest.mark.parametrize("kind, names", [("volume", ["density", "velocity", "temperature", "eddy_viscosity"]),
                                         ("surface", ["shear_stress", "heat_flux", "cp", "skin_friction"])])
def test_means_weigh_each_step_by_its_length(channel: Results, kind: str, names: list[str]) -> None:
    weights, last = step_weights(channel), getattr(channel, kind)
    for name in [*names, "pressure"]:
        assert last[f"mean_{name}"] == approx(np.average(series(channel, kind, name), 0, weights), 1e-10, 1e-13)
    departures = series(channel, kind, "pressure") - last["mean_pressure"]
    assert last["rms_pressure"] == approx(np.sqrt(weights @ departures**2), 1e-10)


def test_stresses_and_mean_forces(channel: Results) -> None:
    weights = step_weights(channel)
    gusts = series(channel, "volume", "velocity") - channel.volume["mean_velocity"]
    expected = np.column_stack([weights @ (gusts[..., i] * gusts[..., j]) for i, j in PAIRS.values()])
    assert channel.volume["reynolds_stress"] == approx(expected, 1e-9)
    summary = channel.summary["statistics"]
    assert summary["duration"] == approx(channel.summary["time"] - START)
    assert summary["coefficients"]["cd"] == approx(weights @ channel.table("history")["cd"], 1e-10)


@pytest.mark.parametrize("homogeneous, kept", [("xz", "y"), ("z", "xy"), ("xyz", "")])
def test_profile_is_the_average_over_time_and_layer(bora: Workspace, channel: Results, homogeneous: str,
                                                    kept: str) -> None:
    profile = bora.run(CHANNEL | {"statistics.homogeneous": list(homogeneous), "output.snapshot_steps": None}).table(
        "profile")
    mesh, velocities = channel.volume.mesh, series(channel, "volume", "velocity")
    pressures = series(channel, "volume", "pressure")
    assert len(profile["volume"]) == {"y": 6, "xy": 24, "": 1}[kept]
    for row, volume in enumerate(profile["volume"]):
        is_in = np.ones(len(mesh.cells), bool)
        for axis in kept:
            is_in &= abs(mesh.centers[:, "xyz".index(axis)] - profile[axis][row]) < 1e-9
        weights = np.outer(step_weights(channel), mesh.volumes * is_in / volume).ravel()
        assert profile["velocity_x"][row] == approx(weights @ velocities[..., 0].ravel())
        moments = np.cov([*velocities.reshape(-1, 3).T, pressures.ravel()], aweights=weights, bias=True)
        assert [profile[f"stress_{name}"][row] for name in PAIRS] == approx([moments[p] for p in PAIRS.values()])
        assert profile["rms_pressure"][row] == approx(np.sqrt(moments[3, 3]))


@pytest.mark.parametrize("bins", [None, 5])
def test_shear_across_a_bin_is_no_stress(bora: Workspace, bins: int | None) -> None:
    case = EULER | stream(0) | periodic("xz") | everywhere("slip") | {
        "mesh.file": block("tetrahedra", 6, 6, 6, jitter=0.15), "initial.velocity": ["0.3*y", 0, "0.1*sin(2*pi*x)"],
        "time.step": 1e-9, "time.steps": 1, "statistics.homogeneous": ["x", "z"], "statistics.bins": bins}
    results = bora.run(case, ranks=2)
    profile = results.table("profile")
    assert len(profile["y"]) in ([bins] if bins else range(4, 8))
    assert profile["volume"].sum() == approx(1)
    assert profile["velocity_x"] == approx(0.3 * profile["y"], abs=1e-8)
    assert profile["stress_xx"] == approx(0, abs=1e-12)
    assert profile["stress_zz"] == approx(0.1**2 / 2, rel=0.1)
    assert_same_bits(results, bora.run(case))


def test_a_whisper_at_atmospheric_pressure(bora: Workspace) -> None:
    amplitude, sound_speed = 1e-4, np.sqrt(1.4e5)
    wave = f"{amplitude}*sin(2*pi*x)"
    results = bora.run(EULER | box([64, 1]) | periodic("xy") | {
        "initial": {"pressure": f"1e5 + {wave}", "density": f"1 + {wave}/1.4e5",
                    "velocity": [f"{wave}/{sound_speed}", 0]}, "time.end": 1 / sound_speed, "statistics": {}})
    assert results.volume["rms_pressure"] == approx(amplitude / np.sqrt(2), rel=5e-3)
    assert results.volume["mean_pressure"] == approx(1e5, abs=5e-3 * amplitude)


EVERYTHING = busy_duct() | {
    "boundary.xmin": {"type": "inlet", "velocity": ["0.4 + 0.1*sin(9*t)", 0, 0],
                      "turbulence": {"stresses": ["1e-3*y", 1e-3, 2e-3], "length": 0.3}},
    "initial.turbulence": {"rms": 0.02, "length": 0.3}, "statistics": {"start": 0.005, "homogeneous": ["z"]},
    "slices.skew": {"point": [0.5, 0.5, 0.5], "normal": [1, 2, 3], "interval": 0.01},
    "lines.across": {"from": [0, 0, 0], "to": [1, 1, 1], "points": 9, "steps": 3},
    "output.fields": ["q_criterion"]}
DRIVEN = viscous(0.002) | stream(0.3) | waves(3) | box([8, 6, 4]) | periodic("xz") | everywhere("wall") | {
    "flow_rate.bulk_velocity": [0.3, 0, 0.1], "statistics.homogeneous": ["x", "z"], "time.steps": 20}


@pytest.mark.parametrize("case, devices", [(EVERYTHING, "host:1"), (DRIVEN, "host:1"),
                                           pytest.param(EVERYTHING, "host:1,opencl:0", marks=pytest.mark.slow),
                                           pytest.param(DRIVEN, "host:1,opencl:0", marks=pytest.mark.slow)])
def test_no_seam_at_a_restart_on_other_ranks(bora: Workspace, case: Case, devices: str) -> None:
    out = bora.run(case | {"time.steps": 7}, ranks=3).folder
    assert_same_bits(bora.run(case, "--restart", "--devices", devices, out=out, ranks=2), bora.run(case))


@pytest.mark.slow
@pytest.mark.parametrize("case", [EVERYTHING | {"slices.skew": {"point": [0.5, 0.5, 0.5], "normal": [1, 2, 3],
                                                                "steps": 50}}, DRIVEN])
def test_no_seam_when_cells_move(bora: Workspace, case: Case) -> None:
    """Whether and when they do depends on the clock."""
    case = case | {"time.steps": 150}
    results = bora.run(case | {"execution.shares": [1, 50]}, "--devices", "host:1,opencl:0", ranks=2)
    print("moves", results.summary["performance"]["moves"])
    assert_same_bits(results, bora.run(case))


def test_three_cells_on_four_ranks(bora: Workspace) -> None:
    case = EULER | box([3, 1]) | periodic("x") | everywhere("slip") | stream(0.3) | waves(2) | {
        "flow_rate.bulk_velocity": [0.3, 0], "statistics.homogeneous": ["x"], "time.steps": 6,
        "slices.cut": {"point": [0.5, 0], "normal": [1, 0]}, "lines.along": {"from": [0, 0], "to": [1, 1]}}
    out = bora.run(case | {"time.steps": 3, "slices.cut": None}).folder
    assert_same_bits(bora.run(case, "--restart", out=out, ranks=4), bora.run(case))


def test_no_seam_in_an_implicit_run(bora: Workspace) -> None:
    case = DRIVEN | {"time.mode": "implicit", "time.steps": 6}
    out = bora.run(case | {"time.steps": 3}).folder
    assert_same_bits(bora.run(case, "--restart", out=out), bora.run(case))


def test_another_start_begins_anew(bora: Workspace) -> None:
    first = bora.run(DRIVEN | {"time.steps": 5})
    time = first.summary["time"]
    results = bora.run(DRIVEN | {"statistics.start": 1e-3}, "--restart", out=first.folder)
    assert "Statistics start at" in results.output
    assert results.summary["statistics"]["start"] == time
    assert_same_bits(results, bora.run(DRIVEN | {"statistics.start": time}))
