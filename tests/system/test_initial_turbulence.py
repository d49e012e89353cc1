"""The initial field from a spectrum, taken apart again by NumPy's FFT."""
import numpy as np
import numpy.typing as npt
import pytest
from pytest import approx

from cases import EULER, box, everywhere, periodic, stream
from meshes import Array, block
from program import Case, Workspace
from results import Results, assert_same_bits

TABLE = [[8.0, 1e-4], [16.0, 4e-4], [1024.0, 4e-4 * 64**(-5 / 3)]]
STILL = EULER | stream(0) | {"time.steps": 0}


def tabulated(k: Array) -> Array:
    return np.where(k < 8, 1e-4 * (k / 8)**4, np.where(k < 16, 1e-4 * (k / 8)**2, 4e-4 * (k / 16)**(-5 / 3)))


def transformed(results: Results, cells: list[int], sides: list[float]) -> tuple[Array, npt.NDArray[np.complex128]]:
    """The wave vectors and the velocity's coefficients, a row for each mode."""
    dimension = len(cells)
    order = np.lexsort(results.volume.mesh.centers[:, :dimension].round(9).T[::-1])
    velocity = results.volume["velocity"][order, :dimension].reshape(*cells, dimension)
    waves = np.meshgrid(*(2 * np.pi * np.fft.fftfreq(n, side / n) for n, side in zip(cells, sides)), indexing="ij")
    modes = np.fft.fftn(velocity, axes=range(dimension)) / np.prod(cells)
    return np.stack(waves, axis=-1).reshape(-1, dimension), modes.reshape(-1, dimension)


def divergent_share(waves: Array, modes: npt.NDArray[np.complex128]) -> float:
    return float(np.linalg.norm((waves * modes).sum(1)) / np.linalg.norm(np.linalg.norm(waves, axis=1) * modes.T))


@pytest.mark.parametrize("cells, sides", [([16, 16, 16], [1, 1, 1]), ([24, 12, 18], [2, 1, 1.5]), ([32, 32], [1, 1])])
def test_each_shell_has_its_energy_and_no_divergence(bora: Workspace, cells: list[int], sides: list[float]) -> None:
    case = STILL | box(cells, sides) | periodic("xyz"[:len(cells)]) | {"initial.turbulence.spectrum": TABLE}
    waves, modes = transformed(bora.run(case), cells, sides)
    width = 2 * np.pi / sides[0]
    shells = np.rint(np.linalg.norm(waves, axis=1) / width).astype(int)
    spectrum = np.bincount(shells, (abs(modes)**2).sum(1) / 2) / width
    count = cells[0] // 2
    assert spectrum[1:count] == approx(tabulated(width * np.arange(1, count)), rel=1e-4)
    assert spectrum[0] + spectrum[count:].sum() < 1e-9 * spectrum.sum()
    assert divergent_share(waves, modes) < 1e-4


def test_tetrahedra_on_three_ranks_get_the_same_field(bora: Workspace) -> None:
    case = STILL | periodic("xyz") | {"initial.turbulence": {"spectrum": TABLE, "largest_wavenumber": 20}}
    waves, modes = transformed(bora.run(case | box([8, 8, 8])), [8, 8, 8], [1, 1, 1])
    case |= {"mesh.file": block("tetrahedra", 4, 4, 4, jitter=0.15)}
    results = bora.run(case, ranks=3)
    expected = (np.exp(1j * (results.volume.mesh.centers - 1 / 16) @ waves.T) @ modes).real
    assert results.volume["velocity"] == approx(expected, abs=1e-4 * abs(expected).max())
    assert_same_bits(results, bora.run(case))


def test_model_adds_its_rms_to_the_velocity(bora: Workspace) -> None:
    case = STILL | box([16, 16, 16]) | periodic("xyz") | {
        "initial.velocity": [0.5, 0, 0], "initial.turbulence.rms": 0.1, "initial.turbulence.length": 0.1}
    first, second = (bora.run(case | {"initial.turbulence.seed": seed}).volume["velocity"] for seed in (1, 2))
    assert first.mean(0) == approx([0.5, 0, 0], abs=1e-6)
    assert first.var(0).mean() == approx(0.1**2, rel=1e-4)
    assert first.var(0) == approx(0.1**2, rel=0.15)
    assert abs(np.corrcoef(first[:, 1], second[:, 1])[0, 1]) < 0.2


def test_envelope_keeps_the_field_free_of_divergence(bora: Workspace) -> None:
    case = STILL | box([16, 16, 16]) | periodic("xz") | everywhere("slip") | {
        "initial.turbulence": {"rms": 0.1, "length": 0.1, "largest_wavenumber": 35, "envelope": "sin(pi*y)^2"}}
    results = bora.run(case)
    assert divergent_share(*transformed(results, [16, 16, 16], [1, 1, 1])) < 1e-4
    normal, height = results.volume["velocity"][:, 1], results.volume.mesh.centers[:, 1]
    assert normal[height < 1 / 16].std() < 0.02 * normal[abs(height - 0.5) < 1 / 16].std()


def test_file_gives_what_the_table_does(bora: Workspace) -> None:
    case = STILL | box([8, 8]) | periodic("xy")
    file = bora.write("# a note\r\nk,E,more\r\n4,,1\r\n" + "".join(f"{k}, {e},\r\n" for k, e in TABLE), ".csv")
    assert_same_bits(*(bora.run(case | {"initial.turbulence.spectrum": source}) for source in (file, TABLE)))
    broken = bora.write("1,2\n3;4\n", ".csv")
    assert f"{broken}:2" in bora.refusal(case | {"initial.turbulence.spectrum": broken})


@pytest.mark.parametrize("table, words", [
    ({"spectrum": TABLE[::-1]}, "k must rise"), ({"spectrum": [[0.1, 1], [0.2, 1]]}, "no energy"),
    ({"rms": 1}, "'length' is missing"), ({"spectrum": TABLE, "largest_wavenumber": 1e9}, "far beyond")])
def test_refusals(bora: Workspace, table: Case, words: str) -> None:
    assert words in bora.refusal(STILL | box([8, 8]) | periodic("xy") | {"initial.turbulence": table})
