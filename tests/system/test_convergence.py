"""Orders of convergence against exact solutions, with the default scheme and so with the limiter on."""
import numpy as np
import pytest

from cases import EULER, GAMMA, PRANDTL, SPECIFIC_HEAT, box, periodic, viscous, waves
from meshes import Array, block
from program import Case, Workspace
from symbolic import ZERO, Formula, constant, total, wave

DENSITY = constant(1) + wave(0.1, (1, 0, 0), 0.1) + wave(0.05, (0, 1, 0), 0.3)
TEMPERATURE = constant(1) + wave(0.1, (0, 0, 1), 0.2) + wave(0.05, (1, -1, 0), 0.7)
PRESSURE = DENSITY * TEMPERATURE
VELOCITY = [constant(0.3) + wave(0.1, (1, 1, 0), 0.4), constant(-0.2) + wave(0.1, (0, 1, -1), 0.5),
            constant(0.25) + wave(0.1, (1, 0, 1), 0.6)]


def manufactured(viscosity: float) -> Case:
    """The sources that hold the fields above steady.

    Mass brings its own momentum and enthalpy, and a force its own work, so they follow from the primitive equations.
    """
    def carried(field: Formula) -> Formula:
        return total(lambda j: VELOCITY[j] * field.derivative(j))

    def stress(i: int, j: int) -> Formula:
        swelling = constant(2 / 3) * divergence if i == j else ZERO
        return constant(viscosity) * (VELOCITY[i].derivative(j) + VELOCITY[j].derivative(i) - swelling)

    divergence = total(lambda j: VELOCITY[j].derivative(j))
    force = [DENSITY * carried(VELOCITY[i]) + PRESSURE.derivative(i) - total(lambda j: stress(i, j).derivative(j))
             for i in range(3)]
    conductivity = constant(viscosity * SPECIFIC_HEAT / PRANDTL)
    heat = (constant(SPECIFIC_HEAT) * DENSITY * carried(TEMPERATURE) - carried(PRESSURE)
            - total(lambda i: total(lambda j: stress(i, j) * VELOCITY[i].derivative(j)))
            - conductivity * total(lambda j: TEMPERATURE.derivative(j).derivative(j)))
    return viscous(viscosity) | periodic("xyz") | {
        "initial": {"density": DENSITY.text, "pressure": PRESSURE.text, "velocity": [u.text for u in VELOCITY]},
        "source": [{"mass": (carried(DENSITY) + DENSITY * divergence).text, "force": [f.text for f in force],
                    "heat": heat.text}],
    }


def orders(errors: list[Array] | list[float]) -> Array:
    """From errors at spacings that halve."""
    result = np.log2(np.array(errors[:-1]) / np.array(errors[1:]))
    print("errors", *errors, "orders", *result, sep="\n")
    return np.array(result)


@pytest.mark.slow
@pytest.mark.parametrize("shapes", ["tetrahedra", "mixed"])
def test_manufactured_solution_is_second_order(bora: Workspace, shapes: str) -> None:
    errors = []
    for count in (8, 16):
        mesh = block(shapes, count, count, count, jitter=0.15)
        fields = bora.run(manufactured(viscosity=0.01) | {"mesh.file": mesh, "time.end": 0.3}).volume
        exact = np.column_stack([field.at(mesh.centers) for field in (DENSITY, *VELOCITY, PRESSURE)])
        errors.append(np.sqrt(np.average((fields.state - exact)**2, axis=0, weights=mesh.volumes)))
    assert orders(errors).min() > 1.8


@pytest.mark.slow
@pytest.mark.parametrize("shapes", ["tetrahedra", "mixed"])
def test_manufactured_solution_is_third_order(bora: Workspace, shapes: str) -> None:
    """The cells' means of mass and momentum. The viscous terms are of second order, so they are negligible here."""
    def conserved(points: Array) -> Array:
        return np.column_stack([field.at(points) for field in (DENSITY, *(DENSITY * u for u in VELOCITY))])

    errors = []
    for count in (8, 16):
        mesh = block(shapes, count, count, count, jitter=0.15)
        fields = bora.run(manufactured(viscosity=1e-9) | {"mesh.file": mesh, "scheme.order": 3, "time.end": 0.3}).volume
        found = fields["density"][:, None] * np.column_stack([np.ones(len(mesh.cells)), fields["velocity"]])
        errors.append(np.sqrt(np.average((found - mesh.means(conserved))**2, axis=0, weights=mesh.volumes)))
    assert orders(errors).min() > 2.7


@pytest.mark.slow
def test_manufactured_solution_is_second_order_when_steady(bora: Workspace) -> None:
    """An inlet holds the exact velocity and temperature, and an outlet the exact pressure.

    The outlet cannot be given the exact stress and heat flux, so the viscosity is negligible.
    """
    inlet = {"type": "inlet", "velocity": [u.text for u in VELOCITY], "temperature": TEMPERATURE.text}
    case = manufactured(viscosity=1e-9) | periodic("yz") | {
        "boundary.xmin": inlet, "boundary.xmax": {"type": "outlet", "pressure": PRESSURE.text}, "time.mode": "steady"}
    errors = []
    for count in (8, 16):
        mesh = block("hexahedra", count, count, count, jitter=0.15)
        state = bora.run(case | {"mesh.file": mesh}).volume.state
        exact = np.column_stack([field.at(mesh.centers) for field in (DENSITY, *VELOCITY, PRESSURE)])
        errors.append(np.sqrt(np.average((state - exact)**2, axis=0, weights=mesh.volumes)))
    assert orders(errors).min() > 1.7


@pytest.mark.slow
@pytest.mark.parametrize("shapes", ["quadrilaterals", "triangles"])
def test_isentropic_vortex_is_second_order(bora: Workspace, shapes: str) -> None:
    cooling = 25 * (GAMMA - 1) / (8 * GAMMA * np.pi**2)
    bell = "exp((1 - x^2 - y^2)/2)"
    case = EULER | periodic("xy") | {"time.end": 1.0, "initial": {
        "density": f"(1 - {cooling}*{bell}^2)^2.5", "pressure": f"(1 - {cooling}*{bell}^2)^3.5",
        "velocity": [f"1 - 2.5/pi*y*{bell}", f"0.5 + 2.5/pi*x*{bell}"]}}
    errors = []
    for count in (48, 96):
        mesh = block(shapes, count, count, jitter=0.15).mapped(lambda x, y, z: (12 * x - 5.5, 12 * y - 5.75, z))
        x, y, _ = mesh.centers.T
        exact = (1 - cooling * np.exp(1 - (x - 1)**2 - (y - 0.5)**2))**2.5
        fields = bora.run(case | {"mesh.file": mesh}).volume
        errors.append(np.sqrt(np.average((fields["density"] - exact)**2, weights=mesh.volumes)))
    assert orders(errors).min() > 1.8


def test_compression_by_a_mass_source_is_third_order_in_time(bora: Workspace) -> None:
    """Mass that comes at the local enthalpy compresses the gas along its isentrope."""
    case = EULER | box([1, 1], [100, 100]) | periodic("xy") | {
        "initial": {"density": 1, "pressure": 1}, "source": [{"mass": 2, "signal": "exp(t)"}], "time.end": 1.0}
    exact = (2 * np.e - 1)**GAMMA
    errors = [abs(bora.run(case | {"time.step": 1 / steps}).volume["pressure"][0] - exact) for steps in (16, 32, 64)]
    assert orders(errors).min() > 2.9


def test_implicit_steps_are_second_order_in_time(bora: Workspace) -> None:
    """The same compression. The end falls between two steps, so the last is shorter."""
    case = EULER | box([1, 1], [100, 100]) | periodic("xy") | {
        "initial": {"density": 1, "pressure": 1}, "source": [{"mass": 2, "signal": "exp(t)"}], "time.end": 1.0,
        "time.mode": "implicit"}
    exact = (2 * np.e - 1)**GAMMA
    errors = [abs(bora.run(case | {"time.step": 1 / (steps - 0.4)}).volume["pressure"][0] - exact)
              for steps in (16, 32, 64)]
    assert orders(errors) == pytest.approx(2, abs=0.15)


@pytest.mark.parametrize("linear_solver", ["gmres", "bicgstab"])
def test_implicit_steps_approach_explicit_ones_at_second_order(bora: Workspace, linear_solver: str) -> None:
    case = viscous(0.01) | box([12, 12]) | periodic("xy") | waves(2) | {"scheme.limiter": "none", "time.end": 0.2}
    exact = bora.run(case | {"time.step": 0.001}).volume.state
    case |= {"time.mode": "implicit", "time.linear_solver": linear_solver}
    states = [bora.run(case | {"time.step": 0.2 / steps}).volume.state for steps in (10, 20, 40)]
    assert orders([float(np.linalg.norm(state - exact)) for state in states]).min() > 1.8


def test_waves_from_an_unsteady_boundary_are_third_order_in_time(bora: Workspace) -> None:
    """The mesh stays the same, so the differences between runs are the error in time alone."""
    case = EULER | box([16, 1]) | periodic("y") | {
        "initial": {"density": 1, "pressure": 1, "velocity": [0.3, 0]}, "scheme.limiter": "none", "time.end": 0.5,
        "boundary.xmin": {"type": "inlet", "velocity": ["0.3 + 0.01*sin(6*t)^2", 0], "temperature": 1},
        "boundary.xmax": {"type": "outlet", "pressure": "1 + 0.01*sin(5*t)^2"}}
    states = [bora.run(case | {"time.step": 0.5 / steps}).volume.state for steps in (32, 64, 128)]
    assert orders([float(np.linalg.norm(a - b)) for a, b in zip(states, states[1:])]).min() > 2.9
