"""Single precision gives double's answer to its round-off, and keeps sound that is far below that of a whole value."""
import numpy as np
import pytest
from pytest import approx

from cases import box, busy_duct, everywhere, incompressible, periodic, stream, viscous, waves
from meshes import block, sector
from program import Case, Workspace
from results import Results, assert_same_bits

SINGLE: Case = {"execution.precision": "single"}
AIR: Case = {"flow.equations": "euler", "time.mode": "explicit"}


def both(bora: Workspace, case: Case) -> tuple[Results, Results]:
    return bora.run(case | SINGLE), bora.run(case)


@pytest.mark.parametrize("change", [
    {}, {"scheme.flux": "hllc"}, {"scheme.flux": "hlle"}, {"scheme.flux": "slau2"},
    {"scheme.flux": "rusanov", "scheme.order": 1},
    {"scheme.order": 3}, {"sponge.strength": "3*x"}, {"time.mode": "implicit", "time.step": 0.002, "time.steps": 5},
    {"boundary.ymax": {"type": "nonreflecting"}, "boundary.xmin": {"type": "inlet", "velocity": [0.4, 0, 0]}},
    {"freestream.angle_of_attack": 20}, *({"flow.turbulence": model} for model in (
        "sa", "sst", "ddes", "iddes", "smagorinsky", "wale", "sigma"))], ids=str)
def test_every_scheme_and_model(bora: Workspace, change: Case) -> None:
    single, double = both(bora, busy_duct() | change)
    assert single.volume["pressure"].dtype == np.float32
    assert single.volume.state == approx(double.volume.state, abs=2e-4)
    for name, loads in double.summary["boundaries"].items():
        for key in ("force", "mass_flow", "heat_flow"):
            assert single.summary["boundaries"][name][key] == approx(loads[key], abs=1e-4)


@pytest.mark.parametrize("model", ["sa", "sst", "ddes", "iddes", "smagorinsky", "wale", "sigma"])
def test_gradients_that_fade_to_nothing(bora: Workspace, model: str) -> None:
    """Around a narrow bump they pass through every power of ten, and their squares underflow."""
    bump = "exp(-((x - 0.1)^2 + (y - 0.2)^2 + (z - 0.1)^2)/0.01)"
    single, double = both(bora, viscous(1e-5) | stream(0) | box([12, 12, 12]) | everywhere("wall") | {
        "flow.turbulence": model, "initial.velocity": [f"0.1*{bump}", f"x*{bump}", 0], "time.steps": 5})
    assert single.volume.state == approx(double.volume.state, abs=1e-5)


def test_a_turned_stream(bora: Workspace) -> None:
    single, double = both(bora, viscous(0.01) | stream(0.3) | waves(3) | periodic("y") | everywhere("slip") | {
        "mesh.file": sector("tetrahedra", 4, 4, 3), "time.steps": 20})
    assert single.volume.state == approx(double.volume.state, abs=1e-5)


@pytest.mark.parametrize("sides, change", [
    ("nonreflecting", {"freestream.mach": 0.5, "freestream.angle_of_attack": 20, "scheme.dissipation": "low"}),
    ("farfield", {"freestream.mach": 0.3, "scheme.order": 3}), ("outlet", {"freestream.mach": 0}), ("slip", {}),
    ("slip", {"freestream.mach": 0.2, "boundary.xmax.type": "outlet", "scheme.flux": "hllc",
              "boundary.xmin.type": "farfield"})])
def test_a_whisper_on_one_atmosphere(bora: Workspace, sides: str, change: Case) -> None:
    """The pulse has 0.002 Pa, and the spacing of floats at 101325 is 0.008."""
    runs = both(bora, AIR | everywhere(sides) | change | {
        "mesh.file": block("triangles", 16, 16, jitter=0.15), "time.step": 5e-5, "time.steps": 60, "statistics": {},
        "initial.pressure": "101325 + 0.002*exp(-((x - 0.5)^2 + (y - 0.5)^2)/0.03)", "probes.ear": [0.7, 0.6]})
    single, double = (each.table("probes")["ear.pressure"] - 101325 for each in runs)
    assert np.ptp(double) > 2e-4
    assert single == approx(double, abs=1e-7)
    assert runs[0].volume["rms_pressure"] == approx(runs[1].volume["rms_pressure"], abs=1e-7)


def test_a_whisper_reaches_an_observer(bora: Workspace) -> None:
    single, double = (each.summary["observers"]["far"]["oaspl"] for each in both(
        bora, AIR | box([30, 30]) | everywhere("nonreflecting") | {
            "freestream.mach": 0.3, "time.step": 2.5e-5, "time.end": 0.02, "acoustics.observers.far": [0.5, 20],
            "source": [{"mass": "1e-4*exp(-((x - 0.5)^2 + (y - 0.5)^2)/0.005)", "signal": "sin(2*pi*600*t)"}],
            "acoustics.surface": {"lower": [0.2, 0.2], "upper": [0.8, 0.8]}}))
    assert double < 20
    assert single == approx(double, abs=0.01)


def test_means_keep_their_digits_over_many_steps(bora: Workspace) -> None:
    """A steady force speeds the gas up evenly, so its mean is that of its first and last velocity."""
    results = bora.run(viscous(1e-9) | SINGLE | box([1, 1], [1e3, 1e3]) | periodic("xy") | stream(0.5) | {
        "source": [{"force": [1e-6, 0]}], "statistics": {}, "time.step": 0.01, "time.steps": 20000})
    assert results.volume["mean_velocity"][0, 0] - 0.5 * 1.4**0.5 == approx(1e-4, rel=0.01)


@pytest.mark.parametrize("change",
                         [{}, {"flow.turbulence": "wale", "mesh.file": block("triangles", 12, 12, jitter=0.15)}])
def test_a_liquid_with_a_slight_warmth(bora: Workspace, change: Case) -> None:
    mesh = {} if change else box([16, 16])
    runs = both(bora, incompressible(0.01) | mesh | everywhere("wall") | change | {
        "fluid": {"viscosity": 0.01, "expansion": 1000, "gravity": [0, -1], "reference_temperature": 300},
        "fluid.viscosity": None, "initial": {"temperature": 300, "pressure": 1e5}, "probes.point": [0.2, 0.7],
        "boundary.xmin": {"type": "wall", "temperature": 300.001}, "time.step": 0.02, "time.steps": 100})
    single, double = (each.summary["probes"]["point"] for each in runs)
    assert np.abs(double["velocity"]).max() > 0.01
    assert single["velocity"] == approx(double["velocity"], abs=1e-5)
    assert single["pressure"] == approx(double["pressure"], abs=1e-5)


@pytest.mark.parametrize("model", ["none", "sa", "sst"])
def test_steady_runs_converge(bora: Workspace, model: str) -> None:
    runs = both(bora, viscous(1e-4) | stream(0.3) | everywhere("farfield") | {
        "mesh.file": block("quadrilaterals", 20, 20).mapped(lambda x, y, z: (x, y**3, z)), "flow.turbulence": model,
        "boundary.ymin.type": "wall", "boundary.xmax.type": "outlet", "time.mode": "steady"})
    assert runs[0].summary["coefficients"]["cd"] == approx(runs[1].summary["coefficients"]["cd"], rel=2e-3)


def test_ranks_and_restarts_change_no_bit(bora: Workspace) -> None:
    case = busy_duct() | SINGLE
    first = bora.run(case | {"time.steps": 7}, ranks=3)
    assert_same_bits(bora.run(case, "--restart", out=first.folder, ranks=2), bora.run(case, "--devices", "host:2"))


@pytest.mark.parametrize("first, then", [("single", "double"), ("double", "single")])
@pytest.mark.parametrize("case", [busy_duct(), incompressible(0.01) | box([8, 8]) | everywhere("wall") | {
    "initial": {"temperature": "300 + x", "velocity": ["sin(6*y)", 0]}, "time.steps": 20}], ids=["gas", "liquid"])
def test_a_restart_may_change_the_precision(bora: Workspace, case: Case, first: str, then: str) -> None:
    case = case | {"statistics": {}}
    begun = bora.run(case | {"time.steps": 7, "execution.precision": first})
    ended = bora.run(case | {"execution.precision": then}, "--restart", out=begun.folder)
    whole = bora.run(case)
    for name in ("velocity", "temperature", "mean_pressure", "mean_temperature"):
        assert ended.volume[name] == approx(whole.volume[name], abs=1e-4)
    assert ended.surface["mean_pressure"] == approx(whole.surface["mean_pressure"], abs=1e-4)
