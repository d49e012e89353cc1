"""Shock tubes against exact Riemann solutions, violent starts, and the carbuncle."""
import numpy as np
import pytest
from pytest import approx

from cases import EULER, GAMMA, box, everywhere, periodic, stream
from gas_dynamics import State, behind_shock, pitot_pressure, riemann_density
from meshes import block
from program import Case, Workspace
from results import Fields

FLUXES = ["roe", "hllc", "hlle", "rusanov", "slau2"]
SOD = (1.0, 0.0, 1.0), (0.125, 0.0, 0.1)


def jump(left: State, right: State, place: float) -> Case:
    density, velocity, pressure = (f"x < {place} ? {a} : {b}" for a, b in zip(left, right))
    return {"initial": {"density": density, "velocity": [velocity, 0], "pressure": pressure}}


def tube(left: State, right: State, end: float, cells: int = 200) -> Case:
    return EULER | box([cells, 1]) | periodic("y") | jump(left, right, 0.5) | {
        "boundary.xmin": {"type": "outlet", "pressure": left[2]},
        "boundary.xmax": {"type": "outlet", "pressure": right[2]}, "time.end": end}


def density_error(fields: Fields, left: State, right: State, end: float) -> float:
    exact = riemann_density(left, right, (fields.mesh.centers[:, 0] - 0.5) / end)
    error = fields.mean(abs(fields["density"] - exact)) / fields.mean(exact)
    print("relative error of the density", error)
    return error


@pytest.mark.parametrize("flux", FLUXES)
def test_sod(bora: Workspace, flux: str) -> None:
    case = tube(*SOD, 0.2) | {"scheme.flux": flux}
    fields = bora.run(case).volume
    error = density_error(fields, *SOD, 0.2)
    assert error < 0.01
    assert error < 0.5 * density_error(bora.run(case | {"scheme.order": 1}).volume, *SOD, 0.2)
    assert np.diff(fields["density"]).max() < 0.005 * 0.875  # the exact density never rises along the tube


@pytest.mark.parametrize("flux", FLUXES)
@pytest.mark.parametrize("left, right, end, tolerance", [
    ((1.0, -2.0, 0.4), (1.0, 2.0, 0.4), 0.15, 0.03),
    ((1.0, -3.7, 0.4), (1.0, 3.7, 0.4), 0.08, 0.03),
    ((1.0, 0.0, 1000.0), (1.0, 0.0, 0.01), 0.012, 0.1),
], ids=["rarefaction", "near-vacuum", "blast"])
def test_severe_tube(bora: Workspace, flux: str, left: State, right: State, end: float, tolerance: float) -> None:
    fields = bora.run(tube(left, right, end, cells=400) | {"scheme.flux": flux}).volume
    assert density_error(fields, left, right, end) < tolerance


def test_no_expansion_shock_stands(bora: Workspace) -> None:
    """A standing shock with its sides swapped satisfies the jump conditions, but must open into a fan."""
    density, velocity, pressure = behind_shock(2)
    left, right = (density, 2 * GAMMA**0.5 - velocity, pressure), (1.0, 2 * GAMMA**0.5, 1.0)
    inlet = {"type": "inlet", "velocity": [left[1], 0], "temperature": pressure / density}
    fields = bora.run(tube(left, right, 0.1) | {"boundary.xmin": inlet}).volume
    assert density_error(fields, left, right, 0.1) < 0.01


@pytest.mark.parametrize("flux", ["roe", "hllc"])
def test_contact_and_shear_layer_stay_sharp(bora: Workspace, flux: str) -> None:
    case = EULER | box([8, 1]) | periodic("xy") | {
        "initial": {"density": "x < 0.5 ? 1 : 10", "pressure": 1, "velocity": [0, "x < 0.5 ? 3 : 0"]},
        "scheme.flux": flux, "time.steps": 100}
    exact = np.repeat([[1, 0, 3, 0, 1], [10, 0, 0, 0, 1]], 4, axis=0)
    assert bora.run(case).volume.state == approx(exact, abs=1e-10)


@pytest.mark.slow
@pytest.mark.parametrize("flux", ["roe", "hllc"])
def test_shock_stays_plane_in_quirks_duct(bora: Workspace, flux: str) -> None:
    """A Mach 6 shock runs along a centre line that zigzags by a thousandth of a cell."""
    mesh = block("quadrilaterals", 300, 10).mapped(
        lambda x, y, z: (300 * x, 10 * y + 1e-3 * (y == 0.5) * np.cos(300 * np.pi * x), z))
    density, velocity, pressure = behind_shock(6)
    case = EULER | jump((density, velocity, pressure), (1, 0, 1), 10) | everywhere("slip") | {
        "mesh.file": mesh, "scheme.flux": flux, "time.end": 270 / (6 * GAMMA**0.5),
        "boundary.xmin": {"type": "inlet", "velocity": [velocity, 0], "temperature": pressure / density}}
    fields = bora.run(case).volume
    rows = fields["density"].reshape(300, 10)
    assert np.ptp(rows, axis=1).max() < 0.01 * density
    assert abs(fields["velocity"][:, 1]).max() < 1e-3 * velocity
    assert np.sum(rows[:, 0] > (1 + density) / 2) == approx(280, abs=1)


@pytest.mark.slow
@pytest.mark.parametrize("shapes, mach, flux, is_steady", [
    ("quadrilaterals", 20, "roe", False), ("quadrilaterals", 20, "hllc", False), ("triangles", 8, "roe", False),
    ("quadrilaterals", 3, "roe", True), ("quadrilaterals", 20, "roe", True), ("triangles", 8, "roe", True)])
def test_cylinder_started_at_hypersonic_speed(bora: Workspace, shapes: str, mach: float, flux: str,
                                              is_steady: bool) -> None:
    """A carbuncle would spoil both the pitot pressure and the symmetry."""
    mesh = block(shapes, 24, 48).mapped(lambda x, y, z: (
        -(1 + 0.9 * (1 - x)) * np.sin(np.pi * y), -(1 + 2.2 * (1 - x)) * np.cos(np.pi * y), z))
    case = EULER | stream(mach) | everywhere("farfield") | {
        "mesh.file": mesh, "scheme.flux": flux, "boundary.xmax": {"type": "slip"}}
    results = bora.run(case | ({"time.mode": "steady"} if is_steady else {"time.end": 15 / mach}))
    pitot = pitot_pressure(mach)
    pressure = results.surface["pressure"]
    assert pressure[23:25] == approx(pitot, rel=0.03)
    assert pressure == approx(pressure[::-1], abs=1e-3 * pitot)


@pytest.mark.parametrize("flux", FLUXES)
def test_mach_8_stream_hits_one_wall_and_leaves_a_vacuum_at_another(bora: Workspace, flux: str) -> None:
    case = EULER | box([200, 1]) | periodic("y") | stream(8) | everywhere("slip") | {
        "scheme.flux": flux, "time.end": 0.05}
    results = bora.run(case)
    shock_mach = (GAMMA + 1) / 4 * 8 + np.hypot((GAMMA + 1) / 4 * 8, 1)
    assert results.surface["pressure"] == approx([0, behind_shock(shock_mach)[2]], rel=0.02, abs=0.01)
    assert results.table("history")["mass"] == approx(1, rel=1e-13)
