"""The body force that holds a bulk velocity, against Poiseuille's flow."""
import numpy as np
import pytest
from pytest import approx

from cases import PRANDTL, SPECIFIC_HEAT, box, everywhere, periodic, stream, viscous
from meshes import block
from program import Case, Workspace

VISCOSITY, BULK = 0.05, 0.2
CHANNEL = viscous(VISCOSITY) | box([2, 24]) | periodic("x") | everywhere("wall") | {
    "initial.pressure": 1.0, "initial.temperature": 1.0, "flow_rate.bulk_velocity": [-BULK, 0]}
MODES = {"explicit": {"time.end": 15.0},
         "implicit": {"time.mode": "implicit", "time.step": 0.2, "time.end": 15.0},
         "steady": {"time.mode": "steady"}}


@pytest.mark.parametrize("mode", MODES)
def test_isothermal_walls_take_the_work_away(bora: Workspace, mode: str) -> None:
    results = bora.run(CHANNEL | MODES[mode] | {'boundary."*"': {"type": "wall", "temperature": 1.0}})
    history = results.table("history")
    assert history["bulk_velocity"][-1] == approx(BULK, rel=1e-5)
    assert history["body_force"][-1] == approx(12 * VISCOSITY * BULK, rel=5e-3)
    heat = sum(wall["heat_flow"] for wall in results.summary["boundaries"].values())
    assert heat == approx(results.summary["body_force"] * BULK, rel=2e-3)
    across = 2 * results.volume.mesh.centers[:, 1] - 1
    assert results.volume["velocity"][:, 0] == approx(-1.5 * BULK * (1 - across**2), abs=0.01 * BULK)
    warming = 0.75 * PRANDTL * BULK**2 / SPECIFIC_HEAT
    assert results.volume["temperature"] - 1 == approx(warming * (1 - across**4), abs=0.03 * warming)


@pytest.mark.parametrize("mode", ["explicit", "implicit"])
def test_adiabatic_channel_holds_its_rate_and_does_not_warm(bora: Workspace, mode: str) -> None:
    results = bora.run(CHANNEL | MODES[mode] | {"initial.velocity": [-BULK, 0]})
    assert results.table("history")["bulk_velocity"][20:] == approx(BULK, rel=5e-3)
    assert results.volume.mean(results.volume["pressure"]) == approx(1, abs=0.01)  # the work would add 0.14


def test_short_last_step_leaves_no_spike(bora: Workspace) -> None:
    case = CHANNEL | {"initial.velocity": [-BULK, 0], "time.step": 0.005, "time.end": 0.100001}
    forces = bora.run(case).table("history")["body_force"]
    assert forces[-1] == approx(forces[-2], rel=0.1)


def test_steady_turbulent_channel(bora: Workspace) -> None:
    """Moser, Kim and Mansour (1999) have Re_tau = 392 at a bulk Reynolds number of about 13750."""
    viscosity = 2 * BULK / 13750
    mesh = block("quadrilaterals", 2, 80).mapped(lambda x, y, z: (x, np.tanh(2.8 * (2 * y - 1)) / np.tanh(2.8), z))
    summary = bora.run(viscous(viscosity) | stream(0.17) | periodic("x") | everywhere("wall") | {
        "mesh.file": mesh, "flow.turbulence": "sa", "time.mode": "steady",
        "flow_rate.bulk_velocity": [BULK, 0]}).summary
    assert summary["bulk_velocity"] == approx(BULK, rel=1e-5)
    assert np.sqrt(summary["body_force"]) / viscosity == approx(392, rel=0.03)


def test_force_meets_another_source(bora: Workspace) -> None:
    case = CHANNEL | everywhere("slip") | {"source": [{"force": [0.3, 0]}], "time.steps": 150}
    results = bora.run(case)
    assert results.summary["body_force"] == approx(0.3)
    np.testing.assert_allclose(results.volume["velocity"][:, 0], -BULK)


@pytest.mark.parametrize("change, words", [({"flow_rate.bulk_velocity": [1, 0.1]}, "not periodic along"),
                                           ({"flow_rate.bulk_velocity": [0, 0]}, "must not be zero")])
def test_refusals(bora: Workspace, change: Case, words: str) -> None:
    assert words in bora.refusal(CHANNEL | {"time.steps": 1} | change)
