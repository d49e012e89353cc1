"""Nonreflecting boundaries and sponges. The density and the speed of sound are 1."""
import numpy as np
import pytest
from pytest import approx

from cases import EULER, box, everywhere, periodic
from meshes import block
from program import Case, Workspace

AMBIENT = 1 / 1.4
AIR: Case = EULER | everywhere("nonreflecting") | {
    "freestream.pressure": AMBIENT, "freestream.temperature": AMBIENT, "scheme.dissipation": "low"}


def pulse(shape: str) -> Case:
    return {"initial.pressure": f"{AMBIENT} + 1e-4*{shape}", "initial.density": f"1 + 1e-4*{shape}"}


def square(half_width: int) -> Case:
    return {"mesh.box": {"cells": [60 * half_width] * 2, "lower": [-half_width] * 2, "upper": [half_width] * 2}}


@pytest.mark.parametrize("mach", [0, 0.5])
def test_a_plane_pulse_leaves_a_duct_at_both_ends(bora: Workspace, mach: float) -> None:
    results = bora.run(AIR | box([200, 1]) | periodic("y") | pulse("(x - 0.5)/0.04*exp(0.5 - (x - 0.5)^2/0.0032)") | {
        "freestream.mach": mach, "time.end": 2, "probes.middle": [0.5, 0.5]})
    probes = results.table("probes")
    echo = np.abs(probes["middle.pressure"][probes["time"] > 0.5] - AMBIENT).max() / 0.5e-4
    print("reflection", echo)
    assert echo < 0.02


@pytest.mark.slow
@pytest.mark.parametrize("mach", [0, 0.5])
def test_a_round_pulse_leaves_at_0_and_45_degrees(bora: Workspace, mach: float) -> None:
    """The echo is the difference from a mesh twice as wide."""
    places = {"up": [-0.85, 0], "down": [0.85, 0], "side": [0, 0.85], "up45": [-0.85, 0.85], "down45": [0.85, 0.85]}
    case = AIR | pulse("exp(-(x^2 + y^2)/0.02)") | {
        "freestream.mach": mach, "time.step": 0.02, "time.end": 2.8, "probes": places, "output.volume": False}
    small, large = (bora.run(case | square(width)).table("probes") for width in (1, 2))
    echoes = {name: np.abs(small[f"{name}.pressure"] - large[f"{name}.pressure"]).max()
              / np.abs(large[f"{name}.pressure"] - AMBIENT).max() for name in places}
    print("echoes", echoes)
    assert max(echoes.values()) < 0.05


@pytest.mark.slow
def test_a_vortex_leaves(bora: Workspace) -> None:
    """Its swirl of Mach 0.02 would make a sound pressure of 0.02 if all of it came back."""
    def loudest(kind: str) -> float:
        bump = "exp((1 - ((x - 0.3)^2 + y^2)/0.0225)/2)"
        probes = bora.run(AIR | square(1) | everywhere(kind) | {
            "freestream.mach": 0.4, "time.end": 4, "probes": {"a": [-0.3, 0], "b": [0.4, 0.7]},
            "initial.velocity": [f"0.4 - 0.02*y/0.15*{bump}", f"0.02*(x - 0.3)/0.15*{bump}"],
            "initial.pressure": f"{AMBIENT} - 0.0002*{bump}^2"}).table("probes")
        return float(max(np.abs(probes[f"{name}.pressure"] - AMBIENT).max() for name in "ab") / 0.02)

    quiet, plain = loudest("nonreflecting"), loudest("farfield")
    print("reflection", quiet, plain)
    assert quiet < min(0.01, plain / 5)


@pytest.mark.parametrize("time", [{}, {"time.mode": "implicit", "time.step": 0.5}])
def test_a_duct_returns_to_its_mean_state_and_lets_a_wake_out(bora: Workspace, time: Case) -> None:
    profile = ["0.3 + 0.1*sin(2*pi*y)", 0]
    field = bora.run(AIR | box([12, 12]) | periodic("y") | time | {
        "freestream.mach": 0.3, "boundary.xmin": {"type": "nonreflecting", "velocity": profile},
        "initial.pressure": 1.02 * AMBIENT, "time.end": 100}).volume
    assert field["pressure"] == approx(AMBIENT, rel=1e-4)
    assert field["velocity"][:, 0] == approx(0.3 + 0.1 * np.sin(2 * np.pi * field.mesh.centers[:, 1]), abs=1e-3)


@pytest.mark.slow
@pytest.mark.parametrize("shapes, cells", [("quadrilaterals", (12, 12)), ("triangles", (10, 10)), ("mixed", (4, 4, 4))])
@pytest.mark.parametrize("mach", [0, 0.3, 0.85])
def test_noise_dies_on_a_rough_mesh(bora: Workspace, shapes: str, cells: tuple[int, ...], mach: float) -> None:
    field = bora.run(AIR | pulse("(1 + sin(1000*x*y + 77*x + 500*z))") | {
        "mesh.file": block(shapes, *cells, jitter=0.2), "freestream.mach": mach, "time.end": 60}).volume
    assert field["pressure"] == approx(AMBIENT, abs=2e-6)


@pytest.mark.parametrize("time, strength, left", [
    ({"time.step": 0.02}, 2, np.exp(-2)), ({"time.mode": "implicit", "time.step": 0.02}, 2, np.exp(-2)),
    ({}, 1000, 0), ({"time.mode": "implicit", "time.step": 0.1}, 1000, 0)])
def test_a_sponge_relaxes_at_its_rate_however_stiff(bora: Workspace, time: Case, strength: float, left: float) -> None:
    field = bora.run(EULER | box([2, 2]) | periodic("xy") | time | {
        "freestream.mach": 0, "freestream.pressure": 1, "freestream.temperature": 1, "initial.pressure": 1.5,
        "initial.density": 2, "sponge.strength": strength, "time.end": 1}).volume
    assert field["density"] == approx(1 + left, abs=5e-4)
    assert field["pressure"] == approx(1 + 0.5 * left, abs=5e-4)


def test_a_negative_sponge_is_refused(bora: Workspace) -> None:
    assert "must not be negative" in bora.refusal(AIR | box([2, 2]) | {"sponge.strength": "x - 0.5", "time.steps": 1})
