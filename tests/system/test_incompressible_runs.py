"""Incompressible runs on several ranks and devices, across restarts, with the shared models, and with bad input."""
import numpy as np
import pytest
from pytest import approx

from cases import box, everywhere, incompressible, periodic, viscous
from meshes import block, sector
from program import Case, Workspace
from results import Results, assert_same_bits

# Every cell shape, buoyancy, a source, probes, and boundaries of five kinds, some of which vary in time.
DUCT = incompressible(0.02) | {
    "mesh.file": block("mixed", 8, 6, 4, jitter=0.15), "scheme.pressure_tolerance": 1e-11,
    "fluid.density": 1.3, "fluid.expansion": 0.5, "fluid.gravity": [0, -2, 1], "initial.temperature": "x*y",
    "boundary.xmin": {"type": "inlet", "velocity": ["1 + 0.3*sin(20*t)", "0.2*z", 0], "temperature": 1},
    "boundary.xmax": {"type": "outlet", "pressure": "5 + 0.1*y"},
    "boundary.ymin": {"type": "wall", "temperature": "x + t", "velocity": [0.1, 0, 0]},
    "boundary.ymax.type": "slip", "boundary.zmin.type": "symmetry", "boundary.zmax": {"type": "wall", "heat_flux": 0.1},
    "source": [{"force": ["y", 0, 0.1], "heat": "z", "signal": "cos(9*t)"}],
    "probes": {"middle": [0.5, 0.5, 0.5], "corner": [1, 0, 1]}, "time.steps": 20}
SWIRL = incompressible(0.01) | periodic("y") | everywhere("wall") | {
    "mesh.file": sector("tetrahedra", 5, 4, 3), "flow.turbulence": "wale", "scheme.pressure_tolerance": 1e-11,
    "initial.velocity": ["-y*z", "x*z", "sin(3*(x*x + y*y))"], "boundary.zmin.type": "symmetry", "time.steps": 20}
CAVITY = incompressible(0.01) | box([12, 12]) | everywhere("wall") | {
    "boundary.ymax": {"type": "wall", "velocity": [1, 0]}, "time.steps": 5}
CHANNEL = incompressible(0.1) | box([3, 16], [1, 2]) | periodic("x") | everywhere("wall") | {
    "fluid.density": 2, "flow_rate.bulk_velocity": [3, 0]}


def assert_close(first: Results, second: Results) -> None:
    for name in ("velocity", "pressure", "temperature"):
        assert first.volume[name] == approx(second.volume[name], abs=1e-7)
    assert first.summary["time"] == approx(second.summary["time"], rel=1e-7)


@pytest.mark.parametrize("case", [DUCT, SWIRL], ids=["duct", "swirl"])
def test_three_ranks(bora: Workspace, case: Case) -> None:
    assert_close(bora.run(case, ranks=3), bora.run(case))


def test_three_cells_on_four_ranks(bora: Workspace) -> None:
    case = CAVITY | box([3, 1])
    assert_close(bora.run(case, ranks=4), bora.run(case))


@pytest.mark.slow
@pytest.mark.parametrize("overlap", ["none", "double"])
def test_two_devices_on_each_of_two_ranks(bora: Workspace, overlap: str) -> None:
    case = DUCT | {"execution": {"overlap": overlap, "shares": [1, 1], "balance": False}}
    results = bora.run(case, "--devices", "host:1,opencl:0", ranks=2)
    assert sum(device["cells"] > 0 for device in results.summary["devices"]) == 4
    assert_close(results, bora.run(DUCT))


@pytest.mark.slow
def test_balancing_from_lopsided_shares(bora: Workspace) -> None:
    """Whether and when cells move depends on the clock. The result must not."""
    case = DUCT | {"time.steps": 60}
    results = bora.run(case | {"execution.shares": [1, 50]}, "--devices", "host:1,opencl:0")
    print("moves", results.summary["performance"]["moves"])
    assert_close(results, bora.run(case))


@pytest.mark.parametrize("case", [DUCT, SWIRL, CHANNEL | {"time.steps": 20}], ids=["duct", "swirl", "channel"])
def test_restart(bora: Workspace, case: Case) -> None:
    folder = bora.run(case | {"time.steps": 7}).folder
    assert_same_bits(bora.run(case, "--restart", out=folder), bora.run(case))


def test_restart_on_other_ranks(bora: Workspace) -> None:
    folder = bora.run(DUCT | {"time.steps": 7}, ranks=2).folder
    assert_close(bora.run(DUCT, "--restart", out=folder), bora.run(DUCT))


@pytest.mark.slow
def test_iterations_barely_grow(bora: Workspace) -> None:
    """In the first step there is no earlier pressure to start from."""
    def iterations(side: int, ranks: int) -> float:
        case = CAVITY | {"mesh.box": {"cells": [side] * 2, "lower": [0, 0], "upper": [1, 0.1]}, "time.steps": 1}
        return float(bora.run(case, ranks=ranks).table("history")["pressure_iterations"][1])
    coarse = iterations(48, 1)
    assert coarse < 16 and max(iterations(192, 1), iterations(192, 3)) < 1.4 * coarse


def test_two_closed_regions(bora: Workspace) -> None:
    one = block("quadrilaterals", 12, 12)
    both = bora.run(CAVITY | {"mesh.box": None, "mesh.file": one.joined(one.mapped(lambda x, y, z: (x + 2, y, z))),
                              "time.steps": 300}).volume["velocity"]
    alone = bora.run(CAVITY | {"mesh.box": None, "mesh.file": one, "time.steps": 300}).volume["velocity"]
    assert both == approx(np.vstack([alone, alone]), abs=1e-5)


def test_held_flow_rate(bora: Workspace) -> None:
    history = bora.run(CHANNEL | {"time.mode": "steady"}).table("history")
    assert history["bulk_velocity"][-1] == approx(3, rel=1e-7)
    assert history["body_force"][-1] == approx(3 * 0.1 * 3, rel=0.01)


def test_subgrid_model_takes_the_energy_that_it_should(bora: Workspace) -> None:
    """Smagorinsky's viscosity in a shear wave, and the work that it does."""
    side = 32
    results = bora.run(incompressible(1e-9) | box([2, side, 2], [2 / side, 1, 2 / side]) | periodic("xyz") | {
        "flow.turbulence": "smagorinsky", "initial.velocity": ["sin(2*pi*y)", 0, 0], "time.step": 0.01,
        "time.steps": 2})
    strain = 2 * np.pi * abs(np.cos(2 * np.pi * results.volume.mesh.centers[:, 1]))
    eddy_viscosity = results.volume["eddy_viscosity"]
    assert eddy_viscosity / strain == approx(np.mean(eddy_viscosity / strain), rel=0.05)
    energy = results.table("history")["kinetic_energy"]
    assert (energy[1] - energy[2]) / 0.01 == approx(np.mean(eddy_viscosity * strain**2), rel=0.03)


def test_too_long_a_step_diverges_and_keeps_a_state(bora: Workspace) -> None:
    results = bora.run(CAVITY | {"time.step": 0.5, "time.steps": 500}, status=3)
    assert "is stable" in results.output and np.isfinite(results.volume.state).all()


@pytest.mark.parametrize("changes, words", [
    ({"boundary.xmin": {"type": "inlet", "velocity": [1, 0]}}, "no 'outlet'"),
    ({"boundary.xmin": {"type": "inlet", "total_pressure": 2}}, "needs a 'velocity'"),
    ({"boundary.xmin.type": "nonreflecting"}, "no sound"),
    ({"acoustics.surface": ["ymin"]}, "carries no sound"),
    ({"time.mode": "implicit"}, "'explicit'"),
    ({"flow.turbulence": "sst"}, "models of LES"),
    ({"fluid.viscosity": None}, "'viscosity' is missing"),
    ({"fluid.viscosity": 0}, "did you mean 'slip'"),
    ({"fluid.gravity": [0, -1]}, "both 'gravity' and 'expansion'"),
    ({"fluid.gamma": 1.4}, "incompressible"),
    ({"scheme.flux": "hllc"}, "incompressible"),
    ({"freestream.mach": 0.1}, "'speed'"),
    ({"initial.density": 2}, "fluid.density"),
    ({"source": [{"mass": 1}]}, "incompressible"),
    (viscous(0.01) | {"fluid.density": 2}, "not 'incompressible'")])
def test_what_cannot_apply(bora: Workspace, changes: Case, words: str) -> None:
    assert words in bora.refusal(CAVITY | changes)


def test_checkpoints_of_other_equations(bora: Workspace) -> None:
    gas = CAVITY | viscous(0.01)
    for first, second in ((gas, CAVITY), (CAVITY, gas)):
        assert "checkpoint" in bora.refusal(second | {"initial.checkpoint": bora.run(first).folder / "checkpoint.h5"})
