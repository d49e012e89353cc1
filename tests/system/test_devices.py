"""Every solver's kernels on the first OpenCL device, which OCL_ICD_VENDORS can choose, and under Oclgrind."""
import json
import os
import re
import sys
from pathlib import Path

import pytest
from pytest import approx

from cases import box, busy_duct, everywhere, incompressible, periodic, viscous, waves
from meshes import block
from program import BORA, Case, Workspace, call, finish, start
from results import assert_same_bits

SINGLE: Case = {"execution.precision": "single"}
WATCHED: Case = {"statistics": {}, "time.steps": 3}
SOLVERS: dict[str, Case] = {
    "les": busy_duct() | WATCHED | {
        "flow.turbulence": "sigma", "scheme.order": 3, "boundary.ymax": {"type": "nonreflecting"},
        "boundary.xmin": {"type": "inlet", "velocity": [0.4, 0, 0],
                          "turbulence": {"stresses": [1e-4] * 3, "length": 0.5}}},
    "implicit": busy_duct() | WATCHED | {"flow.turbulence": "ddes", "time.mode": "implicit", "time.step": 0.002},
    "liquid": incompressible(0.01) | WATCHED | periodic("x") | everywhere("wall") | {
        "mesh.file": block("mixed", 8, 6, 4, jitter=0.15), "flow.turbulence": "wale",
        "flow_rate.bulk_velocity": [1, 0, 0],
        "boundary.zmin.type": "symmetry", "initial.velocity": ["1 + sin(6*y)", "sin(6*z)", 0]},
    "sound": viscous(0.01) | box([12, 12]) | everywhere("farfield") | waves(2) | WATCHED | {
        "freestream": {"mach": 0.3, "pressure": 1, "temperature": 1}, "flow.turbulence": "sst",
        "acoustics": {"surface": {"lower": [0.25, 0.25], "upper": [0.75, 0.75]}, "observers": {"far": [3, 0]}}},
}
# Between them, these have each solver, precision and form. BORA_ALL_FORMS asks for all combinations.
FORMS = [(name, precision, lanes) for name in SOLVERS for precision in ("double", "single") for lanes in ("1", "4")]
USUAL = [("les", "single", "4"), ("implicit", "double", "1"), ("liquid", "single", "1"), ("sound", "double", "4")]


@pytest.mark.slow
@pytest.mark.parametrize("solver, precision, lanes", FORMS if "BORA_ALL_FORMS" in os.environ else USUAL)
def test_the_answer_is_the_hosts(bora: Workspace, solver: str, precision: str, lanes: str) -> None:
    case = SOLVERS[solver] | {"execution.precision": precision}
    device, host = bora.run(case, "--devices", "opencl:0", BORA_OPENCL_LANES=lanes), bora.run(case, "--devices", "host")
    assert device.volume.state == approx(host.volume.state, abs=1e-4 if precision == "single" else 1e-9)
    assert device.volume["mean_velocity"] == approx(host.volume["mean_velocity"], abs=1e-4)


def under_oclgrind(*words: str | Path, checks: list[str]) -> str:
    return finish(start(["oclgrind", "--num-threads", "1", *checks, BORA, *words], BORA_OPENCL_LANES="1"), 0)


@pytest.mark.slow
@pytest.mark.parametrize("solver", SOLVERS)
def test_oclgrind_finds_no_race_or_overrun(bora: Workspace, solver: str) -> None:
    case = SOLVERS[solver] | {"time.steps": 1}
    if "mesh.file" in case:
        case["mesh.file"] = block("mixed", 4, 2, 2, jitter=0.15)
    log = bora.new_path("log")
    output = under_oclgrind("run", bora.case_file(case), "--out", bora.new_path("out"), "--devices", "host:1,opencl:0",
                            "--set", "execution.shares=[1, 2]", checks=["--data-races", "--log", str(log)])
    assert "Oclgrind" in output
    assert log.read_text()[:3000] == ""


def test_copied_halos_give_the_same_bits(bora: Workspace) -> None:
    """Devices that share the host's memory copy nothing, unless they are told to."""
    case = busy_duct() | {"execution": {"shares": [1, 1], "balance": False}}
    runs = []
    for environment in ({}, {"BORA_OPENCL_COPIES": "1"}):
        trace = bora.new_path("trace")
        runs.append(bora.run(case, "--devices", "host:1,opencl:0", "--trace", trace, **environment))
        assert ("copy to device" in trace.read_text()) == bool(environment)
    assert_same_bits(*runs)


LARGE = viscous(0.01) | box([24, 24, 24]) | everywhere("slip") | waves(3) | {"time.steps": 2}


def test_arrays_beyond_the_largest_buffer(bora: Workspace) -> None:
    """The gradients alone take 1.8 MB."""
    results = bora.run(LARGE, "--devices", "opencl:0", BORA_OPENCL_BUFFER_MB="1")
    assert_same_bits(results, bora.run(LARGE))
    assert [device["cells"] for device in results.summary["devices"]] == [24**3]


@pytest.mark.slow
def test_a_case_beyond_the_memory_is_refused_with_the_figures(bora: Workspace) -> None:
    output = finish(start(["oclgrind", "--global-mem-size", "4000000", BORA, "run", bora.case_file(LARGE), "--out",
                           bora.new_path("out"), "--devices", "opencl:0"]), 2)
    assert re.search(r"13824 cells need 0\.00\d+ GB, and its devices' 0\.004 GB can hold \d+", output)


def test_a_precompiled_program(bora: Workspace) -> None:
    case = busy_duct()
    source, binary = bora.write(call("kernels", bora.case_file(case)), ".cl"), bora.new_path("program")
    finish(start([sys.executable, Path(__file__).parent / "opencl.py", source, binary]), 0)
    devices = f"host:1,opencl:0={binary}"
    results = bora.run(case | {"execution.shares": [1, 1]}, "--devices", devices)
    assert_same_bits(results, bora.run(case))
    assert results.summary["devices"][1]["cells"] > 0
    assert "compiled for another" in bora.refusal(case | SINGLE, "--devices", devices)
    assert "not a compiled program" in bora.refusal(case, "--devices", f"opencl:0={source}")


@pytest.mark.parametrize("solver", SOLVERS)
def test_single_precision_has_no_double(bora: Workspace, solver: str) -> None:
    source = bora.write(call("kernels", bora.case_file(SOLVERS[solver] | SINGLE)), ".cl")
    text = finish(start(["cpp", "-P", "-x", "c", source]), 0)
    assert "__kernel" in text
    assert not re.findall(r"double|(?<![\w.])(?:\d+\.\d+(?:e-?\d+)?|\d+e-?\d+)(?![\w.])", text)


def counted_operations(bora: Workspace) -> dict[str, float]:
    """For a hexahedron in a smooth flow, as the mean over each kernel's launches."""
    case = viscous(1e-3) | box([4, 4, 4]) | periodic("xyz") | {
        "initial.velocity": ["0.01*sin(2*pi*y)", 0, 0], "time.steps": 1}
    output = under_oclgrind("run", bora.case_file(case), "--out", bora.new_path("out"), "--devices", "opencl:0",
                            checks=["--inst-counts"])
    counts: dict[str, list[int]] = {}
    for name, listing in re.findall(r"for kernel '(\w+)':(.*?)\n\n", output, re.S):
        counts.setdefault(name, []).append(sum(
            int(count) * (2 if "fma" in what else 1)
            for count, what in re.findall(r"(\d+) - (fadd|fsub|fmul|fdiv|call _Z3fma|call _Z4sqrt)", listing)))
    return {name: sum(launches) / len(launches) / 4**3 for name, launches in counts.items()}


@pytest.mark.slow
def test_bench_writes_its_table_json_and_plot(bora: Workspace) -> None:
    folder = bora.new_path("bench")
    table = call("bench", "--devices", "host:1", "--cells", "1000", "--out", folder)
    measures, = json.loads((folder / "bench.json").read_text())
    assert [point["cells"] for point in measures["throughput"]] == [64, 216, 1000]
    for name, kernel in measures["kernels"].items():
        assert name in table and name in (folder / "bench.svg").read_text()
        assert kernel["share_of_roofline"] >= kernel["flops"] / kernel["seconds"] / measures["peak_flops"] * 0.999 > 0
    counted = counted_operations(bora)
    for name in ("gradients", "face_fluxes", "advance", "survey"):
        assert measures["kernels"][name]["flops"] == approx(counted[name], rel=0.05)
