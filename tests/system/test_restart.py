"""A run that is stopped, in any way, continues without a seam."""
import os
import signal
import time
from pathlib import Path

import numpy as np
import pytest

from cases import EULER, box, busy_duct, everywhere, periodic, stream, waves
from meshes import block
from program import BORA, PATIENCE, Workspace, fail_on_full_disk, finish, launcher, only_message, start
from results import Results, assert_same_bits

DUCT = busy_duct()
ENDLESS = EULER | box([24, 24]) | periodic("xy") | waves(2) | {"probes.point": [0.3, 0.4], "time.steps": 10**9}


@pytest.fixture(scope="module")
def unbroken(shared_bora: Workspace) -> Results:
    return shared_bora.run(DUCT)


@pytest.mark.parametrize("first_ranks, ranks, devices", [(1, 3, "host:1"), (3, 1, "opencl:0"),
                                                         (1, 2, "host:1,opencl:0")])
def test_seven_and_thirteen_steps(bora: Workspace, unbroken: Results, first_ranks: int, ranks: int,
                                  devices: str) -> None:
    out = bora.run(DUCT | {"time.steps": 7}, ranks=first_ranks).folder
    assert_same_bits(bora.run(DUCT, "--restart", "--devices", devices, out=out, ranks=ranks), unbroken)


@pytest.mark.parametrize("method, steps", [("explicit", 30), ("implicit", 3)])
def test_steady_run_converges_at_the_same_step(bora: Workspace, method: str, steps: int) -> None:
    case = EULER | box([6, 6]) | stream(0.5) | everywhere("farfield") | waves(2) | {
        "time.mode": "steady", "time.method": method}
    first = bora.run(case | {"time.steps": steps}, status=4)
    assert first.summary["status"] == "not-converged"
    resumed = bora.run(case, "--restart", out=first.folder)
    assert resumed.summary["status"] == "converged"
    assert_same_bits(resumed, bora.run(case))


def test_cells_at_first_order_stay_so(bora: Workspace) -> None:
    case = EULER | box([40, 3]) | stream(20) | everywhere("slip") | {"time.steps": 40}
    first = bora.run(case | {"time.steps": 20})
    assert first.summary["redone_cells"] > 0
    assert_same_bits(bora.run(case, "--restart", out=first.folder), bora.run(case))


def test_restart_past_the_end_only_writes_results(bora: Workspace, unbroken: Results) -> None:
    out = bora.run(DUCT).folder
    assert_same_bits(bora.run(DUCT | {"time.steps": 5}, "--restart", out=out), unbroken)


@pytest.mark.parametrize("damage", ["cut", "flipped-bit", "missing"])
def test_damaged_checkpoint_gives_way_to_the_one_before(bora: Workspace, unbroken: Results, damage: str) -> None:
    out = bora.run(DUCT | {"time.steps": 7, "output.checkpoint_steps": 5}).folder
    newest = out / "checkpoint.h5"
    contents = bytearray(newest.read_bytes())
    contents[-1000] ^= 1
    newest.write_bytes(contents[:len(contents) // 2] if damage == "cut" else contents)
    if damage == "missing":
        newest.unlink()
    results = bora.run(DUCT, "--restart", out=out, ranks=2)
    assert "Continuing from step 5" in results.output
    assert_same_bits(results, unbroken)


def test_refused_restart_changes_nothing(bora: Workspace) -> None:
    out = bora.run(DUCT | {"time.steps": 2}).folder
    before = {path: path.read_bytes() for path in out.iterdir()}
    other = DUCT | {"mesh.file": block("mixed", 8, 6, 4, jitter=0.1)}
    assert "another mesh" in only_message(bora.run(other, "--restart", out=out, status=2, ranks=2).output)
    assert {path: path.read_bytes() for path in out.iterdir()} == before

    os.truncate(out / "checkpoint.h5", 1000)
    assert "no checkpoint" in only_message(bora.run(DUCT, "--restart", out=out, status=2).output)
    assert (out / "history.csv").read_bytes() == before[out / "history.csv"]


def test_new_case_starts_from_another_runs_field(bora: Workspace, unbroken: Results) -> None:
    case = EULER | everywhere("slip") | {
        "mesh.file": DUCT["mesh.file"], "initial.checkpoint": unbroken.folder / "checkpoint.h5", "time.steps": 0}
    results = bora.run(case, ranks=2)
    np.testing.assert_array_equal(results.volume.state, unbroken.volume.state)
    assert (results.summary["steps"], results.summary["time"]) == (0, 0)


def assert_continues(bora: Workspace, out: Path) -> None:
    steps = bora.run(ENDLESS | {"time.steps": 0}, "--restart", out=out).summary["steps"]
    case = ENDLESS | {"time.steps": steps + 5}
    assert_same_bits(bora.run(case, "--restart", out=out), bora.run(case))


@pytest.mark.parametrize("stop, ranks, status", [
    (signal.SIGTERM, 1, 5), (signal.SIGINT, 1, 5), (signal.SIGUSR1, 2, 5), (signal.SIGKILL, 1, -signal.SIGKILL)])
def test_signal(bora: Workspace, stop: signal.Signals, ranks: int, status: int) -> None:
    """With a checkpoint at every step, a kill most likely falls within the writing of one."""
    out = bora.new_path("out")
    case = bora.case_file(ENDLESS | {"output.checkpoint_steps": 1 if stop == signal.SIGKILL else 10})
    process = start([*launcher(ranks), BORA, "run", case, "--out", out])
    deadline = time.monotonic() + PATIENCE
    while not (out / "checkpoint.previous.h5").exists() and process.poll() is None and time.monotonic() < deadline:
        time.sleep(0.01)
    process.send_signal(stop)
    finish(process, status)
    assert stop == signal.SIGKILL or Results(out).summary["status"] == "interrupted"
    assert_continues(bora, out)


def test_wall_time(bora: Workspace) -> None:
    results = bora.run(ENDLESS | {"execution.wall_time": 0.5}, ranks=2, status=5)
    assert results.summary["status"] == "interrupted"
    assert_continues(bora, results.folder)


def test_full_disk_spares_the_last_checkpoint(bora: Workspace) -> None:
    out = bora.run(ENDLESS | {"time.steps": 7}).folder
    limit = (out / "checkpoint.h5").stat().st_size // 2
    case = bora.case_file(ENDLESS | {"time.steps": 10})
    output = fail_on_full_disk(limit, "run", case, "--out", out, "--restart")
    assert "checkpoint" in only_message(output)
    assert_continues(bora, out)
