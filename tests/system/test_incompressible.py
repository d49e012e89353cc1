"""The incompressible solver against exact solutions and published results."""
import numpy as np
import pytest
from pytest import approx

from cases import box, everywhere, incompressible, periodic
from meshes import Array, Mesh, block, ring, sector
from program import Case, Workspace
from results import Results

STEADY: Case = {"time.mode": "steady"}


def rms(results: Results, errors: Array) -> float:
    return float(np.sqrt(results.volume.mean((errors.reshape(len(errors), -1)**2).sum(axis=1))))


def sheared(shapes: str, side: int) -> Mesh:
    """Periodic, with grid lines that meet at up to 32 degrees from square."""
    return block(shapes, side, side).mapped(lambda x, y, z: (x + 0.1 * np.sin(2 * np.pi * y), y, z))


@pytest.mark.parametrize("make_mesh, order, largest", [
    (lambda side: block("quadrilaterals", side, side), 1.9, 0.008),
    (lambda side: sheared("quadrilaterals", side), 1.8, 0.015),
    (lambda side: block("triangles", side, side, jitter=0.2), 1.4, 0.015)], ids=["square", "sheared", "triangles"])
def test_drifting_vortices(bora: Workspace, make_mesh, order: float, largest: float) -> None:
    """Taylor's decaying array, carried along by a uniform flow."""
    viscosity, end, errors = 0.01, 0.25, []
    for side in (16, 32):
        results = bora.run(incompressible(viscosity) | periodic("xy") | {
            "mesh.file": make_mesh(side), "time.end": end,
            "initial.velocity": ["1 + sin(2*pi*x)*cos(2*pi*y)", "-cos(2*pi*x)*sin(2*pi*y)"]})
        x, y, _ = 2 * np.pi * (results.volume.mesh.centers - [end, 0, 0]).T
        size = np.exp(-8 * np.pi**2 * viscosity * end)
        exact = np.column_stack([1 + size * np.sin(x) * np.cos(y), -size * np.cos(x) * np.sin(y), 0 * x])
        errors.append(rms(results, results.volume["velocity"] - exact))
    assert np.log2(errors[0] / errors[1]) > order and errors[1] < largest
    assert rms(results, results.volume["pressure"] - size**2 * (np.cos(2 * x) + np.cos(2 * y)) / 4) < 0.02


def test_second_order_in_time(bora: Workspace) -> None:
    """An oscillating wall, with a temperature, and steps that do not divide the time."""
    case = incompressible(0.01) | box([1, 12]) | periodic("x") | everywhere("wall") | {
        "boundary.ymin": {"type": "wall", "velocity": ["sin(3*t)", 0], "temperature": "sin(2*t)"}, "time.end": 2}
    fields = [bora.run(case | {"time.step": step}).volume for step in (0.03, 0.015, 0.001)]
    for name in ("velocity", "temperature"):
        coarse, fine = (abs(each[name] - fields[-1][name]).max() for each in fields[:2])
        assert coarse / fine == approx(4, rel=0.15)


def test_energy_and_momentum_on_flat_tetrahedra(bora: Workspace) -> None:
    """Without viscosity only the projection takes energy, in proportion to the step, and nothing gives any."""
    mesh = block("tetrahedra", 6, 6, 6, jitter=0.22)
    case = incompressible(0) | periodic("xyz") | {"mesh.file": mesh, "time.end": 0.3, "initial.velocity": [
        "0.3 + sin(2*pi*x)*cos(2*pi*y)*cos(2*pi*z)", "-cos(2*pi*x)*sin(2*pi*y)*cos(2*pi*z)", 0]}
    start = bora.run(case | {"time.steps": 0}).volume
    losses = []
    for step in (0.002, 0.0005):
        results = bora.run(case | {"time.step": step})
        energy = results.table("history")["kinetic_energy"][2:]
        assert np.all(np.diff(energy) < 0)
        losses.append(1 - energy[-1] / energy[0])
        assert mesh.volumes @ results.volume["velocity"] == approx(mesh.volumes @ start["velocity"], abs=1e-6)
    assert losses[1] < 0.4 * losses[0] < 0.02


@pytest.mark.parametrize("shapes, counts", [("triangles", (8, 8)), ("mixed", (4, 4, 4))])
def test_layered_fluid_stays_at_rest(bora: Workspace, shapes: str, counts: tuple[int, ...]) -> None:
    """The pressure balances the buoyancy exactly, also far from the reference temperature."""
    results = bora.run(incompressible(0.02) | everywhere("wall") | {
        "mesh.file": block(shapes, *counts, jitter=0.2), "initial.temperature": "300 + y", "time.end": 1,
        "fluid.density": 2, "fluid.expansion": 0.1, "fluid.gravity": [0, -10, 0][:len(counts)],
        "fluid.reference_temperature": 299, 'boundary."y*"': {"type": "wall", "temperature": "300 + y"}})
    assert abs(results.volume["velocity"]).max() < 2e-5
    y = results.volume.mesh.centers[:, 1]
    assert results.volume["pressure"] == approx(2 * y + y**2 - results.volume.mean(2 * y + y**2), abs=1e-4)


def test_heated_duct(bora: Workspace) -> None:
    """Half of a plane duct, in the units of thick oil: the developed pressure drop, and a Nusselt number of 140/17."""
    density, viscosity, specific_heat, prandtl, flux = 900, 90, 2000, 2, 5e4
    results = bora.run(incompressible(viscosity) | STEADY | box([48, 12], [12, 1]) | {
        "fluid.density": density, "fluid.specific_heat": specific_heat, "fluid.prandtl": prandtl,
        "initial.temperature": 300, "boundary.xmin": {"type": "inlet", "velocity": ["0.75*(1 - y^2)", 0]},
        "boundary.xmax": {"type": "outlet", "pressure": 1e5}, "boundary.ymin.type": "symmetry",
        "boundary.ymax": {"type": "wall", "heat_flux": -flux}, "probes.axis": [6, 0]})
    boundaries, gradient = results.summary["boundaries"], 3 * viscosity * 0.5
    assert boundaries["xmax"]["mass_flow"] == approx(-boundaries["xmin"]["mass_flow"], rel=1e-9)
    assert boundaries["xmax"]["mass_flow"] == approx(0.5 * density, rel=0.002)
    assert boundaries["ymax"]["force"][0] == approx(12 * gradient, rel=0.01)
    assert results.summary["probes"]["axis"]["pressure"] - 1e5 == approx(6 * gradient, rel=0.01)
    assert boundaries["ymax"]["heat_flow"] == approx(-12 * flux)

    cells, column = results.volume, abs(results.volume.mesh.centers[:, 0] - 8.125) < 0.01
    bulk = np.average(cells["temperature"][column], weights=cells["velocity"][column, 0])
    wall = results.surface["temperature"][32]
    assert 4 * flux / (viscosity * specific_heat / prandtl * (wall - bulk)) == approx(140 / 17, rel=0.02)


def test_kovasznay_flow_with_no_outlet(bora: Workspace) -> None:
    decay = 20 - np.sqrt(400 + 4 * np.pi**2)
    velocity = [f"1 - exp({decay}*x)*cos(2*pi*y)", f"{decay}/(2*pi)*exp({decay}*x)*sin(2*pi*y)"]
    results = bora.run(incompressible(1 / 40) | STEADY | box([24, 30], [0.8, 0.9]) | {
        'boundary."*"': {"type": "inlet", "velocity": velocity}, "time.residual_drop": 5})
    x, y, _ = results.volume.mesh.centers.T
    assert rms(results, results.volume["velocity"][:, 0] - 1 + np.exp(decay * x) * np.cos(2 * np.pi * y)) < 0.004
    assert sum(each["mass_flow"] for each in results.summary["boundaries"].values()) == approx(0, abs=1e-14)


@pytest.mark.parametrize("shapes", ["quadrilaterals", "triangles"])
def test_turning_cylinder_in_a_sector(bora: Workspace, shapes: str) -> None:
    """Couette's flow between radii 1 and 2, and its stress on the inner wall, which is of first order."""
    results = bora.run(incompressible(0.2) | STEADY | periodic("y") | {
        "mesh.file": sector(shapes, 24, 12), "time.residual_drop": 5,
        "boundary.xmin": {"type": "wall", "velocity": ["-y", "x"]}, "boundary.xmax.type": "wall"})
    x, y, z = results.volume.mesh.centers.T
    exact = ((4 / (x * x + y * y) - 1) / 3)[:, None] * np.column_stack([-y, x, z])
    assert rms(results, results.volume["velocity"] - exact) < 0.003
    middle = np.radians(15)
    along = np.dot(results.summary["boundaries"]["xmin"]["force"][:2], [-np.sin(middle), np.cos(middle)])
    assert along == approx(-0.2 * 8 / 3 * 2 * np.sin(middle), rel=0.03)


def test_heated_cavity(bora: Workspace) -> None:
    """De Vahl Davis (1983) has a Nusselt number of 2.243 at a Rayleigh number of 1e4."""
    viscosity = np.sqrt(0.71 / 1e4)
    results = bora.run(incompressible(viscosity) | STEADY | box([32, 32]) | everywhere("wall") | {
        "fluid.prandtl": 0.71, "fluid.expansion": 1, "fluid.gravity": [0, -1], "time.residual_drop": 6,
        "boundary.xmin": {"type": "wall", "temperature": 0.5}, "boundary.xmax": {"type": "wall", "temperature": -0.5}})
    hot, cold = (results.summary["boundaries"][name]["heat_flow"] for name in ("xmin", "xmax"))
    assert cold * 0.71 / viscosity == approx(2.243, rel=0.015)
    assert hot == approx(-cold, rel=1e-4)


@pytest.mark.slow
def test_cylinder_in_a_stream(bora: Workspace) -> None:
    """Dennis & Chang (1970) have a drag coefficient of 2.045 at a Reynolds number of 20."""
    summary = bora.run(incompressible(None) | {
        "mesh.file": ring(36, 48, 40), "freestream": {"speed": 3, "reynolds": 20, "angle_of_attack": 30},
        "boundary.xmin.type": "wall", "boundary.xmax.type": "farfield", "time.end": 8}).summary
    assert summary["coefficients"]["cd"] == approx(2.045, rel=0.03)
    assert summary["coefficients"]["cl"] == approx(0, abs=1e-3)


def test_no_checkerboard_grows(bora: Workspace) -> None:
    """With steps far below the limit, which damp it least, and whose last one would be very short."""
    results = bora.run(incompressible(0.01) | box([16, 16]) | periodic("xy") | {
        "initial.velocity": ["sin(2*pi*x)*cos(2*pi*y)", "-cos(2*pi*x)*sin(2*pi*y)"], "time.step": 0.001,
        "time.end": 0.500001})
    x, y, _ = results.volume.mesh.centers.T
    exact = np.exp(-16 * np.pi**2 * 0.005) * (np.cos(4 * np.pi * x) + np.cos(4 * np.pi * y)) / 4
    assert results.volume["pressure"] == approx(exact, abs=0.015)
