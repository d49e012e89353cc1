"""An explicit run gives the same bits however it is divided and wherever it runs."""
import platform
from pathlib import Path

import pytest
from pytest import approx

from cases import EULER, box, busy_duct, everywhere, periodic, stream, viscous, waves
from meshes import sector
from program import Case, Workspace
from results import Results, assert_same_bits

# OpenCL compiles a program for each scheme, so the cases that run there share one.
DUCT = busy_duct()
STEADY_SECTOR = viscous(0.01) | stream(0) | waves(3) | periodic("y") | {
    "mesh.file": sector("tetrahedra", 4, 4, 3),
    "boundary.xmin": {"type": "inlet", "velocity": ["0.3*x", "0.3*y", 0]}, "boundary.xmax": {"type": "outlet"},
    "boundary.zmin": {"type": "symmetry"}, "boundary.zmax": {"type": "slip"},
    "time.mode": "steady", "time.method": "explicit", "time.steps": 20}
VACUUM = viscous(1e-9) | box([40, 3]) | stream(20) | everywhere("slip") | {"time.steps": 40}


@pytest.fixture(scope="module")
def duct(shared_bora: Workspace) -> Results:
    return shared_bora.run(DUCT, "--devices", "host:1")


@pytest.mark.parametrize("ranks, threads", [(1, 2), (1, 3), (2, 1), (3, 1), (2, 2)])
def test_ranks_and_threads(bora: Workspace, duct: Results, ranks: int, threads: int) -> None:
    results = bora.run(DUCT, "--devices", f"host:{threads}", ranks=ranks)
    assert_same_bits(results, duct)
    assert [device["rank"] for device in results.summary["devices"] if device["cells"] > 0] == list(range(ranks))


def test_three_cells_on_four_ranks(bora: Workspace) -> None:
    case = EULER | box([3, 1]) | periodic("x") | everywhere("slip") | stream(0.3) | waves(2) | {
        "probes.point": [0.9, 0.5], "time.steps": 20}
    assert_same_bits(bora.run(case, ranks=4), bora.run(case))


def test_opencl(bora: Workspace, duct: Results) -> None:
    assert_same_bits(bora.run(DUCT, "--devices", "opencl:0"), duct)


@pytest.mark.slow
@pytest.mark.parametrize("lanes", ["1", "8"])
def test_opencl_in_the_forms_for_gpus_and_avx512(bora: Workspace, duct: Results, lanes: str) -> None:
    assert_same_bits(bora.run(DUCT, "--devices", "opencl:0", BORA_OPENCL_LANES=lanes), duct)


@pytest.mark.parametrize("devices, ranks", [("host:1", 3), ("opencl:0", 1), ("host:1,opencl:0", 2)])
@pytest.mark.parametrize("case, status", [(STEADY_SECTOR, 4), (VACUUM, 0)], ids=["steady-sector", "vacuum"])
def test_rotations_local_steps_and_redone_steps(bora: Workspace, case: Case, status: int, devices: str,
                                                ranks: int) -> None:
    alone = bora.run(case, status=status)
    assert case is not VACUUM or alone.summary["redone_cells"] > 0
    assert_same_bits(bora.run(case, "--devices", devices, ranks=ranks, status=status), alone)


@pytest.mark.slow
@pytest.mark.parametrize("scheme", [{"flux": "hllc", "limiter": "none"}, {"flux": "hlle", "order": 1}])
def test_other_schemes_on_opencl(bora: Workspace, scheme: Case) -> None:
    fluid = viscous("sutherland") if "order" in scheme else EULER
    case = fluid | box([9, 7]) | stream(0.3) | everywhere("farfield") | waves(2) | {"scheme": scheme, "time.steps": 20}
    assert_same_bits(bora.run(case, "--devices", "opencl:0"), bora.run(case))


@pytest.mark.slow
@pytest.mark.skipif(platform.machine() != "x86_64" or " avx2" not in Path("/proc/cpuinfo").read_text(),
                    reason="needs a processor with AVX2")
def test_narrower_instruction_sets(bora: Workspace, duct: Results) -> None:
    assert_same_bits(bora.run(DUCT, BORA_SIMD="avx2"), duct)
    # SSE2 has no fused multiply-add.
    assert bora.run(DUCT, BORA_SIMD="sse2").volume.state == approx(duct.volume.state, abs=1e-12)


@pytest.mark.parametrize("overlap", ["none", "single", "double", "auto"])
def test_two_devices_on_each_of_two_ranks(bora: Workspace, duct: Results, overlap: str) -> None:
    case = DUCT | {"execution": {"overlap": overlap, "shares": [1, 1], "balance": False}}
    results = bora.run(case, "--devices", "host:1,opencl:0", ranks=2)
    assert_same_bits(results, duct)
    assert overlap in ("auto", results.summary["performance"]["overlap"])
    assert len(results.summary["devices"]) == 4


def test_fixed_shares(bora: Workspace, duct: Results) -> None:
    results = bora.run(DUCT | {"execution": {"shares": [3, 1], "balance": False}}, "--devices", "host:1,opencl:0")
    assert_same_bits(results, duct)
    shares = [device["cells"] / results.summary["cells"] for device in results.summary["devices"]]
    assert shares == approx([0.75, 0.25], abs=0.03)


@pytest.mark.slow
@pytest.mark.parametrize("ranks", [1, 2])
def test_balancing_from_lopsided_shares(bora: Workspace, ranks: int) -> None:
    """Whether and when cells move depends on the clock. The result must not."""
    case = DUCT | {"time.steps": 300}
    results = bora.run(case | {"execution.shares": [1, 50]}, "--devices", "host:1,opencl:0", ranks=ranks)
    print("moves", results.summary["performance"]["moves"])
    assert_same_bits(results, bora.run(case))
