"""Synthetic turbulence at an inlet: the stresses that come of it, and the noise that does not."""
import numpy as np
import pytest
from pytest import approx

from cases import EULER, GAMMA, box, everywhere, periodic, stream
from program import Case, Workspace

MACH = 0.5
SPEED = MACH * np.sqrt(GAMMA)
STRESSES = {"xx": 2e-6, "yy": 1e-6, "zz": 1.4e-6, "xy": -6e-7, "yz": 0, "xz": 0}


def duct(cells: list[int], stresses: list[float | str], end: float) -> Case:
    """Of square cells, and a width of 1."""
    return EULER | stream(MACH) | box(cells, [count / cells[1] for count in cells]) | {
        "boundary.xmin": {"type": "inlet", "velocity": [SPEED, 0, 0][:len(cells)],
                          "turbulence": {"stresses": stresses, "length": 0.15}},
        "boundary.xmax": {"type": "nonreflecting", "waves": "plane"},
        "scheme.dissipation": "low", "time.end": end, "statistics.start": 3.0}


@pytest.mark.slow
def test_stresses_come_out_downstream_and_quietly(bora: Workspace) -> None:
    """Sound of the same velocity would have an rms pressure of density * sound speed * rms velocity."""
    case = duct([8, 16, 16], list(STRESSES.values()), 80.0) | periodic("yz") | {"statistics.homogeneous": ["y", "z"]}
    profile = bora.run(case).table("profile")
    for name, stress in STRESSES.items():
        assert profile[f"stress_{name}"][:-1] == approx(stress, abs=0.1 * STRESSES["xx"])
    assert profile["velocity_x"] == approx(SPEED, rel=1e-3)
    assert profile["rms_pressure"].max() < 0.05 * np.sqrt(GAMMA * STRESSES["xx"])


def test_stresses_follow_their_formulas_and_the_flow_rate_holds(bora: Workspace) -> None:
    """Between walls, below the duct's first cross mode, only a change in the flow rate would carry as sound."""
    case = duct([24, 32], ["2e-6*sin(pi*y)", "1e-6*sin(pi*y)^2", 0], 60.0) | everywhere("slip") | {
        "lines.inlet": {"from": [1 / 64, 1 / 64], "to": [1 / 64, 63 / 64], "points": 32, "interval": 0.1}}
    results = bora.run(case)
    x, y = results.volume.mesh.centers[:, :2].T
    stresses = results.volume["reynolds_stress"][x < 1 / 32]
    shape = np.sin(np.pi * y[x < 1 / 32])
    assert stresses[:, 0] == approx(2e-6 * shape, abs=4e-7)
    assert stresses[:, 1] == approx(1e-6 * shape**2, abs=2e-7)
    line = results.table("line_inlet")
    assert line["velocity_x"].reshape(-1, 32).mean(1).std() < 0.02 * np.sqrt(2e-6)


@pytest.mark.parametrize("stresses, velocity, words", [
    ([1, 1, 0, 2, 0, 0], 1, "no motion has"), (["y - 0.5", 1, 0], 1, "no motion has"), ([1, 1, 1], 1, "2D"),
    ([1, 1], 1, "expected [xx"), ([1, 1, 0], "t", "convection_velocity")])
def test_refusals(bora: Workspace, stresses: list[float | str], velocity: float | str, words: str) -> None:
    case = duct([4, 4], stresses, 1.0) | everywhere("slip")
    case["boundary.xmin"]["velocity"][0] = velocity
    assert words in bora.refusal(case)
