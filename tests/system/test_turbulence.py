"""The RANS models, mostly on the flat plate of NASA's Turbulence Modeling Resource: Mach 0.2, Reynolds number 5e6."""
from dataclasses import replace
from functools import reduce

import numpy as np
import pytest
from pytest import approx

from cases import GAMMA, PRANDTL, SPECIFIC_HEAT, everywhere, periodic, stream, viscous
from meshes import Array, Mesh, block, rotation, sector
from program import Case, Workspace
from results import Results, assert_same_bits

MODELS = ["sa", "sst"]
REYNOLDS = 5e6
SPEED = 0.2 * GAMMA**0.5
STATION = 0.97
# At the station, by CFL3D on the Resource's finest grid. Its SST is the variant with vorticity in the production.
FRICTION = {"sa": 0.002706, "sst": 0.002691}
WALL_UNIT = 1 / (REYNOLDS * np.sqrt(FRICTION["sa"] / 2))


def plate_mesh(y_plus: float, along: int, up: int) -> Mesh:
    """The plate runs from x = 0 to 2, behind a stretch named `ahead`. The first centres lie at about `y_plus`."""
    ahead = along // 4
    front = np.geomspace(0.02, 0.35, ahead + 1) - 0.02
    xs = np.concatenate([-front[:0:-1], np.geomspace(0.05, 2.05, along - ahead + 1) - 0.05])
    ratios = np.linspace(1.001, 4, 3000)
    ratio = ratios[np.searchsorted((ratios**up - 1) / (ratios - 1), 1 / (2 * y_plus * WALL_UNIT))]
    mesh = block("quadrilaterals", along, up).mapped(
        lambda x, y, z: (xs[np.rint(x * along).astype(int)], (ratio**(up * y) - 1) / (ratio**up - 1), z))
    sides = dict(mesh.boundaries)
    floor = sides.pop("ymin")
    return replace(mesh, boundaries=sides | {"ahead": floor[:ahead], "plate": floor[ahead:]})


def plate(model: str, y_plus: float = 0.25, along: int = 32, up: int = 64) -> Case:
    return viscous("constant") | stream(0.2) | {
        "mesh.file": plate_mesh(y_plus, along, up), "flow.turbulence": model, "freestream.reynolds": REYNOLDS,
        "boundary.xmin.type": "inlet", "boundary.xmax.type": "outlet", "boundary.ymax.type": "farfield",
        "boundary.ahead.type": "symmetry", "boundary.plate.type": "wall", "time.mode": "steady"}


def coarse_plate(model: str) -> Case:
    return plate(model, y_plus=1, along=12, up=24)


def along_plate(results: Results, values: Array, x: float = STATION) -> float:
    surface = results.surface
    centers = surface.mesh.points[np.array(surface.mesh.cells)].mean(axis=1)[:, 0]
    order = np.argsort(centers)
    return float(np.interp(x, centers[order], values[order]))


def friction(results: Results, x: float = STATION) -> float:
    return along_plate(results, results.surface["skin_friction"][:, 0], x)


@pytest.mark.slow
@pytest.mark.parametrize("model", MODELS)
def test_resolved_plate_has_the_published_friction_and_the_law_of_the_wall(bora: Workspace, model: str) -> None:
    results = bora.run(plate(model))
    print(results.summary["steps"], "steps, friction", friction(results))
    assert friction(results) == approx(FRICTION[model], rel=0.02)

    fields = results.volume
    x, y, _ = fields.mesh.centers.T
    station = x[abs(x - STATION).argmin()]
    column = abs(x - station) < 1e-6
    shear_speed = np.sqrt(friction(results, station) / 2)
    y_plus, u_plus = y[column] * REYNOLDS * shear_speed, fields["velocity"][column, 0] / (SPEED * shear_speed)
    sublayer, log_layer = y_plus < 3, (y_plus > 60) & (y_plus < 300)
    assert sublayer.sum() > 2 and log_layer.sum() > 2
    assert u_plus[sublayer] == approx(y_plus[sublayer], rel=0.02)
    assert u_plus[log_layer] == approx(np.log(y_plus[log_layer]) / 0.41 + 5, rel=0.04)
    eddy_ratio = fields["eddy_viscosity"][column] * REYNOLDS / SPEED
    assert eddy_ratio[log_layer] == approx(0.41 * y_plus[log_layer], rel=0.25)


@pytest.mark.slow
@pytest.mark.parametrize("y_plus, up, tolerance", [(30, 32, 0.08), (100, 28, 0.05)])
@pytest.mark.parametrize("model", MODELS)
def test_wall_law_keeps_the_friction_on_coarse_cells(bora: Workspace, model: str, y_plus: float, up: int,
                                                     tolerance: float) -> None:
    results = bora.run(plate(model, y_plus, up=up))
    print(results.summary["steps"], "steps, friction", friction(results))
    assert along_plate(results, results.surface["y_plus"]) == approx(y_plus, rel=0.1)
    assert friction(results) == approx(FRICTION[model], rel=tolerance)


@pytest.mark.slow
@pytest.mark.parametrize("y_plus, up", [(0.25, 48), (50, 28)])
@pytest.mark.parametrize("model", MODELS)
def test_cooled_plate_follows_reynolds_analogy(bora: Workspace, model: str, y_plus: float, up: int) -> None:
    """In Colburn's form, with a recovery factor of Pr^(1/3). It is itself good to about a tenth."""
    results = bora.run(plate(model, y_plus, along=20, up=up) | {"boundary.plate.temperature": 0.9})
    recovery = 1 + PRANDTL**(1 / 3) * SPEED**2 / (2 * SPECIFIC_HEAT)
    stanton = along_plate(results, results.surface["heat_flux"]) / (SPEED * SPECIFIC_HEAT * (recovery - 0.9))
    print(results.summary["steps"], "steps, analogy factor", 2 * stanton / friction(results))
    assert 2 * stanton / friction(results) == approx(PRANDTL**(-2 / 3), rel=0.1)


@pytest.mark.parametrize("model, devices, ranks, linear_solver", [
    ("sa", "host:1", 3, "gmres"), ("sst", "host:1", 3, "gmres"), ("sa", "host:1", 1, "bicgstab"),
    pytest.param("sst", "host:1,opencl:0", 1, "gmres", marks=pytest.mark.slow)])
def test_converged_flow_does_not_depend_on_the_way_to_it(bora: Workspace, model: str, devices: str, ranks: int,
                                                         linear_solver: str) -> None:
    case = coarse_plate(model)
    alone = bora.run(case).summary
    if "," in devices:
        case |= {"execution": {"shares": [1, 1], "balance": False}}
    other = bora.run(case | {"time.linear_solver": linear_solver}, "--devices", devices, ranks=ranks).summary
    print("steps", alone["steps"], other["steps"])
    assert other["coefficients"] == approx(alone["coefficients"], rel=1e-4)
    assert linear_solver == "bicgstab" or other["steps"] <= 1.5 * alone["steps"]


@pytest.mark.parametrize("mode", ["steady", "implicit"])
@pytest.mark.parametrize("model", MODELS)
def test_seven_and_six_steps(bora: Workspace, model: str, mode: str) -> None:
    case = coarse_plate(model) | {"time.mode": mode, "time.steps": 13}
    case |= {"time.residual_drop": 14} if mode == "steady" else {"time.step": 0.01}
    status = 4 if mode == "steady" else 0
    out = bora.run(case | {"time.steps": 7}, status=status).folder
    assert_same_bits(bora.run(case, "--restart", out=out, status=status), bora.run(case, status=status))


def test_one_model_starts_from_the_field_of_another(bora: Workspace) -> None:
    start = {"initial.checkpoint": bora.run(coarse_plate("sa")).folder / "checkpoint.h5"}
    drags = [bora.run(coarse_plate("sst") | more).summary["coefficients"]["cd"] for more in (start, {})]
    assert drags[0] == approx(drags[1], rel=1e-4)


def test_free_turbulence_decays_as_the_sst_equations_say(bora: Workspace) -> None:
    """With no wall, the outer constants hold: d omega/dt = -0.0828 omega^2 and dk/dt = -0.09 omega k."""
    k, viscosity, ratio = 1.5 * (0.01 * SPEED)**2, 1e-8, 100
    fields = bora.run(viscous(viscosity) | stream(0.2) | periodic("xy") | {
        "mesh.file": block("quadrilaterals", 2, 2), "flow.turbulence": "sst", "freestream.turbulence_intensity": 0.01,
        "freestream.eddy_viscosity_ratio": ratio, "time.mode": "implicit", "time.step": 0.05, "time.end": 3}).volume
    omega = k / (ratio * viscosity)
    fall = 1 + 0.0828 * omega * 3
    assert fields["omega"] == approx(omega / fall, rel=0.01)
    assert fields["k"] == approx(k * fall**(-0.09 / 0.0828), rel=0.01)


def assert_same_flow(part: Results, whole: Results) -> None:
    count = len(part.volume.state)
    eddy_viscosity = part.volume["eddy_viscosity"]
    assert part.volume.state == approx(whole.volume.state[:count], abs=1e-5)
    assert eddy_viscosity == approx(whole.volume["eddy_viscosity"][:count], abs=1e-4 * eddy_viscosity.max())


def eddying(model: str) -> Case:
    return viscous(1e-4) | stream(0.3) | everywhere("wall") | {
        "flow.turbulence": model, "time.mode": "steady",
        **({"freestream.nu_tilde_ratio": 30} if model == "sa"
           else {"freestream.turbulence_intensity": 0.05, "freestream.eddy_viscosity_ratio": 30})}


@pytest.mark.parametrize("model", MODELS)
def test_half_channel_equals_the_whole(bora: Workspace, model: str) -> None:
    half = block("triangles", 6, 5, jitter=0.15)
    case = eddying(model) | {"boundary.xmin.type": "inlet", "boundary.xmax.type": "outlet"}
    assert_same_flow(bora.run(case | {"mesh.file": half, "boundary.ymin.type": "symmetry"}),
                     bora.run(case | {"mesh.file": half.joined(half.mirrored(1))}))


@pytest.mark.parametrize("model", MODELS)
def test_sector_of_a_swirling_flow_equals_the_annulus(bora: Workspace, model: str) -> None:
    part = sector("hexahedra", 4, 2, 3)
    annulus = reduce(lambda so_far, i: so_far.joined(part.turned(rotation([0, 0, 1], 30 * i))), range(1, 12), part)
    case = eddying(model) | {
        "initial.velocity": [0, 0, 0], "boundary.xmin.type": "outlet", "boundary.zmax.type": "symmetry",
        "boundary.xmax": {"type": "inlet", "velocity": ["-0.05*x - 0.03*y", "-0.05*y + 0.03*x", 0]}}
    assert_same_flow(bora.run(case | periodic("y") | {"mesh.file": part}), bora.run(case | {"mesh.file": annulus}))
