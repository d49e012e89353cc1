"""Third order, the low-dissipation flux, and the models of LES and DES."""
import numpy as np
import pytest
from pytest import approx

from cases import EULER, box, busy_duct, everywhere, periodic, stream, viscous, waves
from meshes import block, sector
from program import Case, Workspace
from results import assert_same_bits

LOW: Case = {"scheme.dissipation": "low"}
THIRD: Case = {"scheme.order": 3}


def swirl(pressure: float) -> Case:
    """The Taylor-Green vortex in a cube of period 1."""
    x, y, z = (f"(2*pi*{axis})" for axis in "xyz")
    return {"initial.velocity": [f"sin{x}*cos{y}*cos{z}", f"-cos{x}*sin{y}*cos{z}", 0], "initial.density": 1,
            "initial.pressure": f"{pressure} + (cos(2*{x}) + cos(2*{y}))*(cos(2*{z}) + 2)/16"}


@pytest.mark.parametrize("shapes, count, loss", [("hexahedra", 16, 0.01), ("tetrahedra", 10, 0.04)])
def test_low_dissipation_keeps_kinetic_energy(bora: Workspace, shapes: str, count: int, loss: float) -> None:
    """Skewed faces keep some upwinding."""
    case = EULER | periodic("xyz") | swirl(20) | {"mesh.file": block(shapes, count, count, count), "time.end": 0.25}
    low, upwind = (1 - energy[-1] / energy[0] for energy in (
        bora.run(case | scheme).table("history")["kinetic_energy"] for scheme in (LOW, {})))
    assert abs(low) < loss
    assert abs(low) < upwind / 3


@pytest.mark.slow
@pytest.mark.parametrize("order", [2, 3])
def test_low_dissipation_survives_an_inviscid_cascade_on_tetrahedra(bora: Workspace, order: int) -> None:
    results = bora.run(EULER | LOW | periodic("xyz") | swirl(5) | {
        "mesh.file": block("tetrahedra", 6, 6, 6, jitter=0.2), "scheme.order": order, "time.end": 5})
    energy = results.table("history")["kinetic_energy"]
    assert results.summary["redone_cells"] == 0
    assert energy.max() < 1.01 * energy[0] and energy[-1] < 0.5 * energy[0]


@pytest.mark.parametrize("scheme", [LOW, THIRD, LOW | THIRD], ids=str)
def test_a_shock_tube_keeps_its_plateau(bora: Workspace, scheme: Case) -> None:
    """Sod's problem; the exact values are Toro's."""
    field = bora.run(EULER | everywhere("slip") | scheme | {
        "mesh.file": block("triangles", 200, 3).mapped(lambda x, y, z: (x, 0.015 * y, z)), "time.end": 0.2,
        "initial": {"density": "x < 0.5 ? 1 : 0.125", "pressure": "x < 0.5 ? 1 : 0.1"}}).volume
    x = field.mesh.centers[:, 0]
    assert field["pressure"][(x > 0.55) & (x < 0.82)] == approx(0.30313, rel=0.02)
    assert field["density"][(x > 0.73) & (x < 0.82)] == approx(0.26557, rel=0.02)
    assert 0.12 < field["density"].min() and field["density"].max() < 1.01


@pytest.mark.parametrize("model, constant", [("smagorinsky", 0.17), ("wale", 0.5), ("sigma", 1.15)])
def test_subgrid_viscosity_of_a_linear_field(bora: Workspace, model: str, constant: float) -> None:
    g = np.array([[0.3, 0.7, -0.2], [0.1, -0.5, 0.4], [0.6, 0.25, 0.2]])
    field = bora.run(viscous(1e-9) | box([5, 5, 5]) | everywhere("slip") | {
        "flow.turbulence": model, "time.steps": 0,
        "initial": {"density": 1, "pressure": 100, "velocity": [f"{a}*x + {b}*y + {c}*z" for a, b, c in g]}}).volume
    strain, twice = np.sum((g + g.T)**2) / 4, (g @ g + g.T @ g.T) / 2
    turning = np.sum((twice - np.trace(twice) / 3 * np.eye(3))**2)
    first, second, third = np.linalg.svd(g, compute_uv=False)
    rate = {"smagorinsky": np.sqrt(2 * strain), "wale": turning**1.5 / (strain**2.5 + turning**1.25),
            "sigma": third * (first - second) * (second - third) / first**2}[model]
    assert field["eddy_viscosity"] == approx((0.2 * constant)**2 * rate, rel=1e-4)


@pytest.mark.parametrize("model", ["ddes", "iddes"])
def test_hybrid_models_become_les_away_from_walls(bora: Workspace, model: str) -> None:
    """Their eddy viscosity settles near Smagorinsky's, where that of RANS would grow without end."""
    case = viscous(1e-6) | box([12, 12, 12]) | periodic("xyz") | {
        "initial": {"density": 1, "pressure": 5, "turbulence": {"rms": 0.3, "length": 0.2}}, "time.end": 1}
    hybrid, les = (bora.run(case | {"flow.turbulence": name}).volume["eddy_viscosity"].mean()
                   for name in (model, "smagorinsky"))
    assert 0.5 * les < hybrid < 2 * les


def test_ddes_shields_a_boundary_layer(bora: Workspace) -> None:
    """The cells are shorter than the layer is thick, where plain DES would lose its friction."""
    case = viscous(2e-7) | stream(0.3) | everywhere("farfield") | {
        "mesh.file": block("quadrilaterals", 80, 32).mapped(lambda x, y, z: (x, 0.2 * np.sinh(9 * y) / np.sinh(9), z)),
        "boundary.ymin.type": "wall", "boundary.xmax.type": "outlet", "time.mode": "steady", "time.residual_drop": 5}
    hybrid, rans = (bora.run(case | {"flow.turbulence": name}).summary["coefficients"]["cd"] for name in ("ddes", "sa"))
    assert hybrid == approx(rans, rel=0.02)


@pytest.mark.parametrize("change", [THIRD | {"flow.turbulence": "sigma"}, {"flow.turbulence": "ddes"}], ids=str)
def test_ranks_and_restarts_change_no_bit(bora: Workspace, change: Case) -> None:
    case = busy_duct() | change
    first = bora.run(case | {"time.steps": 7}, ranks=3)
    assert_same_bits(bora.run(case, "--restart", out=first.folder, ranks=2), bora.run(case))


def test_third_order_conserves_across_a_rotation(bora: Workspace) -> None:
    case = EULER | THIRD | waves(3) | periodic("y") | everywhere("slip") | {
        "mesh.file": sector("tetrahedra", 4, 4, 3), "time.steps": 20}
    alone = bora.run(case)
    assert np.ptp(alone.table("history")["mass"]) < 1e-14
    assert_same_bits(bora.run(case, ranks=2), alone)
