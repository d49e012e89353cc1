"""The FW-H integral during a run. The density and the speed of sound are 1."""
import json
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx

from cases import EULER, box, everywhere, periodic
from meshes import Mesh, block, ring
from program import Case, Workspace, call
from results import Results
from sound import amplitude_of, errors_of, monopole, pressure_of, signal_of

OMEGA, MACH, WIDTH = 2 * np.pi, 0.3, 0.08
AIR: Case = EULER | everywhere("nonreflecting") | {"freestream.pressure": 1 / 1.4, "freestream.temperature": 1 / 1.4}
PLACES = {"up": [-9.0, 4.0], "side": [0.5, 2.0], "down": [30.0, -10.0]}
MONOPOLE: Case = AIR | {
    "mesh.box": {"cells": [48, 48], "lower": [-1.2, -1.2], "upper": [1.2, 1.2]}, "freestream.mach": MACH,
    "sponge.strength": "30*max(0, max(abs(x), abs(y)) - 0.7)^2",
    "source": [{"mass": f"1e-3*exp(-(x^2 + y^2)/(2*{WIDTH}^2))", "signal": "sin(2*pi*t)*(1 - exp(-t^2))"}],
    "time.end": 7, "acoustics.surface": {"lower": [-0.4, -0.4], "upper": [0.4, 0.4]}, "acoustics.observers": PLACES}
SHORT = MONOPOLE | {"time.end": None, "time.steps": 120, "acoustics.save": True, "probes.near": [0.3, 0.3]}


def exact_pressure(place: list[float]) -> complex:
    x, y = (grid.ravel() for grid in np.meshgrid(*2 * [np.linspace(-5, 5, 21) * WIDTH]))
    strengths = 1e-3j * np.exp(-(x**2 + y**2) / (2 * WIDTH**2)) * (WIDTH / 2)**2
    offsets = np.column_stack([place[0] - x, place[1] - y, 0 * x])
    return complex(strengths @ pressure_of(monopole(2, MACH, OMEGA), MACH, OMEGA, offsets))


def assert_same_sound(first: Results, second: Results, tolerance: float) -> None:
    for name in PLACES:
        times, pressures = signal_of(first, name)
        assert len(times) > 40
        np.testing.assert_allclose(signal_of(second, name), [times, pressures], atol=tolerance * np.ptp(pressures))


def tagged_square() -> Mesh:
    """With a loop of inner faces that point in and out by turns."""
    mesh = block("quadrilaterals", 48, 48).mapped(lambda x, y, z: (2.4 * x - 1.2, 2.4 * y - 1.2, z))
    inside = [cell for cell, center in zip(mesh.cells, mesh.centers) if np.abs(center).max() < 0.4]
    loop = [face[::(-1)**i] for i, face in enumerate(replace(mesh, cells=inside).outer_faces())]
    return replace(mesh, boundaries=mesh.boundaries | {"loop": loop, "fence": loop[1:]})


@pytest.fixture(scope="module")
def short(shared_bora: Workspace) -> Results:
    return shared_bora.run(SHORT)


@pytest.mark.parametrize("changes", [{}, *(pytest.param(changes, marks=pytest.mark.slow) for changes in [
    {"acoustics.surface": {"from": [-0.4, 0], "to": [0.6, 0], "radius": [0.35, 0.6]}, "acoustics.end_caps.length": 0.2},
    {"acoustics.surface": {"center": [0, 0], "radius": 0.45}, "mesh.box": None,
     "mesh.file": block("triangles", 40, 40, jitter=0.15).mapped(lambda x, y, z: (2.4 * x - 1.2, 2.4 * y - 1.2, z))},
    {"time.mode": "implicit", "time.step": 1 / 50}])])
def test_monopole_in_a_stream(bora: Workspace, changes: Case) -> None:
    results = bora.run(MONOPOLE | changes)
    errors = [errors_of(amplitude_of(*signal_of(results, name), OMEGA), exact_pressure(place))
              for name, place in PLACES.items()]
    print("dB and degrees", errors)
    assert (np.max(errors, axis=0) < [0.25, 3]).all()


@pytest.mark.parametrize("cells, least, most", [(4, 0, 0.01), (32, 0.999, 1)])
def test_only_eddies_too_small_for_the_mesh_are_damped(bora: Workspace, cells: int, least: float, most: float) -> None:
    """A shear wave with so many cells a wavelength drifts through 32 cells."""
    case = EULER | box([32, 2]) | periodic("xy") | {
        "initial": {"density": 1, "pressure": 1 / 1.4, "velocity": [0.2, f"1e-3*sin(64*pi*x/{cells})"]},
        "time.end": 5, "probes.a": [0.5, 0.5], "acoustics.start": 0}
    assert least <= bora.run(case).volume["velocity"][:, 1].std() / (1e-3 / 2**0.5) <= most


def test_uniform_flow_is_silent(bora: Workspace) -> None:
    results = bora.run(SHORT | {"source": None, "freestream.mach": 0.8, "freestream.angle_of_attack": 20,
                                "time.steps": 400, "mesh.box": SHORT["mesh.box"] | {"cells": [16, 16]}})
    assert np.abs(signal_of(results, "side")[1]).max() < 1e-13


@pytest.mark.slow
def test_a_pulsing_cylinder_is_heard_as_at_a_probe(bora: Workspace) -> None:
    """The surface is a boundary, through which mass and force both act."""
    speed = "1e-3*sin(2*t)*(1 - exp(-t^2))*(1 + 4*x)"
    results = bora.run(AIR | {
        "mesh.file": ring(60, 48, 4), "boundary.xmin": {"type": "inlet", "velocity": [f"2*x*{speed}", f"2*y*{speed}"]},
        "time.end": 16, "probes.p": [1.5, 1.0], "acoustics.surface": ["xmin"], "acoustics.observers.p": [1.5, 1.0]})
    errors = errors_of(*(amplitude_of(*signal_of(results, "p", table), 2) for table in ("observers", "probes")))
    print("dB and degrees", errors)
    assert (np.array(errors) < [0.2, 2]).all()


@pytest.mark.slow
def test_end_caps_quieten_a_vortex(bora: Workspace) -> None:
    bump = "exp((1 - ((x + 0.9)^2 + y^2)/0.01)/2)"
    case = AIR | {
        "mesh.box": {"cells": [120, 40], "lower": [-1.8, -0.6], "upper": [1.8, 0.6]}, "freestream.mach": 0.4,
        "initial.velocity": [f"0.4 - 0.5*y*{bump}", f"0.5*(x + 0.9)*{bump}"],
        "initial.pressure": f"1/1.4 - 0.00125*{bump}^2", "time.end": 7, "acoustics.observers.far": [8, 20],
        "acoustics.surface": {"lower": [-1.4, -0.5], "upper": [1.2, 0.5]}, "acoustics.start": 0.5}
    one, many = (bora.run(case | caps).summary["observers"]["far"]["oaspl"]
                 for caps in ({}, {"acoustics.end_caps": {"length": 1.4, "count": 20}}))
    print("dB", one, many)
    assert many < one - 12


def test_half_a_model(bora: Workspace, short: Results) -> None:
    half = SHORT | {"mesh.box": {"cells": [48, 24], "lower": [-1.2, 0], "upper": [1.2, 1.2]}}
    assert_same_sound(short, bora.run(half | {"boundary.ymin.type": "symmetry"}), 1e-5)


def test_tagged_faces_in_either_direction(bora: Workspace, short: Results) -> None:
    tagged = SHORT | {"mesh.box": None, "mesh.file": tagged_square()}
    assert_same_sound(short, bora.run(tagged | {"acoustics.surface": ["loop"]}, ranks=2), 1e-5)
    assert "is open" in bora.refusal(tagged | {"acoustics.surface": ["fence"]})


@pytest.mark.slow
@pytest.mark.parametrize("sides", [periodic("z"), {'boundary."z*".type': "symmetry"}])
def test_a_piece_of_a_span(bora: Workspace, sides: Case) -> None:
    """An endless span sounds as in 2D, and a short one as a compact source in 3D."""
    flat = SHORT | {"time.step": 0.025, "time.steps": 240, "acoustics.interval": 0.05, "probes.near": None}
    slab = flat | sides | {
        "mesh.box": {"cells": [48, 48, 2], "lower": [-1.2, -1.2, -0.05], "upper": [1.2, 1.2, 0.05]},
        "acoustics.surface": {"lower": [-0.4, -0.4, -1], "upper": [0.4, 0.4, 1]},
        "acoustics.observers": {name: [*place, 0] for name, place in PLACES.items()}}
    endless = bora.run(slab)
    assert_same_sound(bora.run(flat), endless, 1e-3)
    if "mesh.periodic" not in sides:
        return
    distance = np.sqrt(PLACES["down"][0]**2 + (1 - MACH**2) * PLACES["down"][1]**2)
    expected = amplitude_of(*signal_of(endless, "down"), OMEGA) * 0.5 * np.sqrt(-1j / distance)
    for case in (slab, flat):
        found = amplitude_of(*signal_of(bora.run(case | {"acoustics.span": 0.5}), "down"), OMEGA)
        assert (np.array(errors_of(found, expected)) < [0.1, 1]).all()


@pytest.mark.slow
def test_a_quarter_by_rotation_or_by_mirrors(bora: Workspace) -> None:
    def run(lower: float, cells: int, changes: Case) -> Results:
        return bora.run(AIR | changes | {
            "mesh.box": {"cells": [16, cells, cells], "lower": [-1, lower, lower], "upper": [1, 1, 1]},
            "freestream.mach": MACH, "time.step": 0.05, "time.steps": 90, "acoustics.interval": 0.05,
            "source": [{"mass": "1e-3*exp(-20*(x^2 + y^2 + z^2))", "signal": "sin(3*t)"}],
            "acoustics.surface": {"from": [-0.5, 0, 0], "to": [0.5, 0, 0], "radius": 0.55},
            "acoustics.observers": {name: [*place, 1] for name, place in PLACES.items()}})

    whole = run(-1, 16, {})
    assert_same_sound(whole, run(0, 8, {'boundary."[yz]min".type': "symmetry"}), 1e-4)
    aimed = {'boundary."*"': {"type": "nonreflecting", "center": [0, 0, 0]}}
    assert_same_sound(whole, run(0, 8, aimed | {"mesh.periodic": [["ymin", "zmin"]]}), 1e-4)


@pytest.mark.parametrize("ranks, devices", [(3, "host:1"), pytest.param(2, "opencl:0,host:1", marks=pytest.mark.slow)])
def test_a_restart_on_other_ranks_leaves_the_same_bits(bora: Workspace, short: Results, ranks: int,
                                                       devices: str) -> None:
    first = bora.run(SHORT | {"time.steps": 71, "output.checkpoint_steps": 50})
    (first.folder / "checkpoint.h5").unlink()  # as if the run had been killed
    second = bora.run(SHORT, "--restart", "--devices", devices, out=first.folder, ranks=ranks)
    assert second.summary["observers"] == short.summary["observers"]
    for name in ("observers.csv", "spectra.csv", "probe_spectra.csv", "acoustic_surface.bin"):
        assert (second.folder / name).read_bytes() == (short.folder / name).read_bytes(), name


def test_observers_can_be_added_afterwards_or_at_a_restart(bora: Workspace, short: Results) -> None:
    few = bora.run(SHORT | {"acoustics.observers": {"up": PLACES["up"]}})
    call("noise", few.folder, *(f"--set=acoustics.observers.{name}={PLACES[name]}" for name in ("side", "down")))
    assert_same_sound(short, Results(few.folder / "noise"), 1e-5)
    longer = bora.run(SHORT | {"time.steps": 200}, "--restart", out=few.folder)
    assert "2 observers start anew" in longer.output
    times, pressures = signal_of(short, "up")
    assert (signal_of(longer, "up")[1][:len(times)] == pressures).all()
    assert signal_of(longer, "down")[0][0] > signal_of(short, "down")[0][-1]


def test_check_tells_the_highest_frequency(bora: Workspace) -> None:
    found = json.loads(call("check", bora.case_file(MONOPOLE), "--json"))["acoustics"]
    assert (found["panels"], found["highest_frequency"]) == approx((64, (1 - MACH) / (12 * 0.05)))


@pytest.mark.parametrize("changes, words", [
    ({"acoustics.surface": {"lower": [-0.4, -0.4], "upper": [1, 0.4]}}, "lies in the sponge"),
    ({"acoustics.surface": {"lower": [-0.4, -0.4], "upper": [2, 0.4]}}, "is open, and ends at 'xmax'"),
    ({"acoustics.surface": {"lower": [-0.4, -2], "upper": [0.4, 0.4]}, "boundary.ymin.type": "slip"}, "cuts the wall"),
    ({"acoustics.surface": ["ymin"], "boundary.ymin.type": "slip"}, "is open"),
    ({"acoustics.surface": {"center": [5, 5], "radius": 1}}, "none of the mesh"),
    ({"acoustics.observers": {"lost": [0.1, 0.2]}}, "observers.lost: the observer at (0.1, 0.2, 0) is inside")])
def test_refusals(bora: Workspace, changes: Case, words: str) -> None:
    assert words in bora.refusal(MONOPOLE | changes)
