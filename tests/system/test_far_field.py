"""bora noise, fed with exact surface data."""
import wave
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from meshes import Array
from program import Case, Workspace, call, only_message
from results import Results
from sound import Complex, amplitude_of, errors_of, monopole, pressure_of, signal_of, write_surface_data

OMEGA = 2 * np.pi


def listen(bora: Workspace, run: Path, case: Case, ranks: int = 1) -> Results:
    out = bora.new_path("noise")
    return Results(out, call("noise", run, "--case", bora.case_file(case), "--out", out, ranks=ranks))


@pytest.mark.parametrize("dimension", [2, 3])
@pytest.mark.parametrize("mach, is_dipole", [
    (0.8, False),
    *(pytest.param(*case, marks=pytest.mark.slow) for case in [(0, False), (0, True), (0.4, True), (0.8, True)])])
def test_amplitude_and_phase(bora: Workspace, dimension: int, mach: float, is_dipole: bool) -> None:
    """Near and far, with 16 samples a period, and steps that vary by 40 %."""
    def potential(points: Array) -> Complex:
        first, second = (monopole(dimension, mach, OMEGA, (0.02, y, 0))(points) for y in (0.03, 0.01))
        return first - second if is_dipole else first

    steps = np.arange(260 if dimension == 2 else 110)
    run = bora.new_path("run")
    write_surface_data(run, potential, dimension, mach, OMEGA, (steps + np.sin(0.4 * steps)) / 16, 1 / 16)
    places = np.array([[0.3, 0.5, 0], [-20, 9, 4], [-1, -3, 2], [70, 40, -30]]) * [1, 1, dimension == 3]
    observers = {f"o{i}": place[:dimension].tolist() for i, place in enumerate(places)}
    results = listen(bora, run, {"acoustics.observers": observers, "acoustics.wav": False})
    errors = [errors_of(amplitude_of(*signal_of(results, name), OMEGA), exact)
              for name, exact in zip(observers, pressure_of(potential, mach, OMEGA, places))]
    print("dB and degrees", np.max(errors, axis=0))
    assert (np.max(errors, axis=0) < [0.05, 0.5]).all()


@pytest.fixture(scope="module")
def tone(shared_bora: Workspace) -> Path:
    """A sine of amplitude 1 and frequency 100, at a distance of 1."""
    omega, run = 100 * OMEGA, shared_bora.new_path("run")
    write_surface_data(run, lambda points: monopole(3, 0, omega)(points) * 4 * np.pi / omega, 3, 0, omega,
                       np.arange(500) / 1230, 1 / 1230, radius=0.002)
    return run


@pytest.mark.parametrize("window", ["hann", "flat-top", *(
    pytest.param(name, marks=pytest.mark.slow) for name in ("hamming", "blackman", "rectangular"))])
def test_levels_of_a_sine(bora: Workspace, tone: Path, window: str) -> None:
    results = listen(bora, tone, {"acoustics.observers.a": [0, 1, 0], "acoustics.window": window})
    levels, spectra, bands = results.summary["observers"]["a"], results.table("spectra"), results.table("third_octaves")
    assert levels["oaspl"] == approx(90.97, abs=0.03)
    assert levels["peak_frequency"] == approx(100, rel=0.015)
    assert spectra["a.psd"].sum() * spectra["frequency"][0] == approx(0.5, rel=0.015)
    assert spectra["a.spl"].max() == approx(90.97, abs=0.05 if window == "flat-top" else 4)
    if window == "hann":
        band = np.argmax(bands["a.spl"])
        assert (bands["frequency"][band], bands["a.spl"][band]) == approx((100, 90.97), abs=0.1)
        assert (levels["oaspl_a"], bands["a.spl_a"][band]) == approx((90.97 - 19.1,) * 2, abs=0.1)  # IEC 61672


def test_only_covered_time_is_written_and_played(bora: Workspace, tone: Path) -> None:
    results = listen(bora, tone, {"acoustics.observers": {"a": [0, 1, 0], "b/c": [1.2, 0, 0]}})
    for name, distance in (("a", 1), ("b/c", 1.2)):
        times, pressures = signal_of(results, name)
        assert (times[0], times[-1]) == approx((distance + 0.005, distance + 0.399), abs=0.003)
        assert pressures == approx(np.sin(100 * OMEGA * (distance - times)) / distance, abs=0.004)
    with wave.open(str(results.folder / "sound_b_c.wav")) as file:
        samples = np.frombuffer(file.readframes(file.getnframes()), "<i2")
        assert np.argmax(np.abs(np.fft.rfft(samples, file.getframerate()))) == 100


@pytest.mark.slow
def test_arcs_and_spheres_on_three_ranks(bora: Workspace, tone: Path) -> None:
    case = {"acoustics.arcs.arc": {"radius": 1, "count": 3, "to": 180, "axis": [0, 1, 0]},
            "acoustics.spheres.ball": {"radius": 10, "count": 20}}
    alone, split = (listen(bora, tone, case, ranks).folder / "directivity.csv" for ranks in (1, 3))
    assert alone.read_text() == split.read_text()
    rows = np.genfromtxt(alone, delimiter=",", names=True)
    assert rows["oaspl"] == approx([90.97] * 3 + [70.97] * 20, abs=0.05)
    assert np.column_stack([rows[name][:3] for name in ("angle", "x", "z")]) == approx(
        np.array([[0, 1, 0], [90, 0, -1], [180, -1, 0]]))
    assert [rows[axis][3:].mean() for axis in "xyz"] == approx([0, 0, 0], abs=0.2)


def test_refusals(bora: Workspace, tone: Path) -> None:
    def refusal(run: Path, *words: str | Path) -> str:
        return only_message(call("noise", run, "--case", bora.case_file({}), *words, status=2))

    assert "acoustics.save" in refusal(bora.folder)
    assert "inside the FW-H surface" in refusal(tone, "--set", "acoustics.observers.a=[0, 0, 0]")
    assert "freestream" in refusal(tone, "--set", "acoustics.observers.a=[0, 1, 0]", "--set", "freestream.mach=0.5")
    (bora.folder / "acoustic_surface.bin").write_bytes((tone / "acoustic_surface.bin").read_bytes()[:1000])
    assert "damaged" in refusal(bora.folder)
