"""Runs a case of bench/cases, and reads what the program reports about its own time."""
import json
import os
import re
import statistics
import subprocess
import tempfile
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
PROGRAM = Path(os.environ.get("BORA", BUILD / "bora"))
CASES = ROOT / "bench/cases"
ENVIRONMENT = os.environ | {"OMPI_ALLOW_RUN_AS_ROOT": "1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1"}

STAGES = 4  # residuals in a step
WARM_UP_STEPS = 3
HOST_AND_OPENCL = "host:1,opencl:0"
ONE_OPENCL_THREAD = {"POCL_MAX_PTHREAD_COUNT": "1"}

Key = TypeVar("Key")


@dataclass(frozen=True)
class Effort:
    side: int  # cells along the cube's edge
    rounds: int


@dataclass(frozen=True)
class Run:
    summary: dict[str, Any]
    step_starts: list[float]  # seconds since the program started
    move_starts: list[float]  # of the pauses between steps, longest first, one for each move
    durations: dict[str, list[float]]  # of each event, by name
    output: str
    snapshot: bytes
    processor_seconds: float  # of all ranks
    peak_bytes: int  # of the largest rank

    def seconds_a_step(self, first: int = WARM_UP_STEPS, end: int | None = None) -> float:
        """The median from one step's start to the next, which includes monitoring and balancing."""
        starts = self.step_starts[first:end]
        return statistics.median(after - before for before, after in zip(starts, starts[1:]))

    def array(self, name: str) -> NDArray[Any]:
        """Of the snapshot, with a row for each point if it is "Points"."""
        found = re.search(rb'type="(\w+)" Name="%s".*?offset="(\d+)"' % name.encode(), self.snapshot)
        assert found
        start = self.snapshot.index(b"_", self.snapshot.index(b"<AppendedData")) + 9 + int(found[2])
        size = int.from_bytes(self.snapshot[start - 8:start], "little")
        values = np.frombuffer(self.snapshot[start:start + size], found[1].decode().lower())
        return values.reshape(-1, 3) if name == "Points" else values

    @property
    def first_share(self) -> float:
        """The share of the cells that rank 0's first device had at the end."""
        return float(self.summary["devices"][0]["cells"] / self.summary["cells"])


def box(side: int) -> dict[str, object]:
    return {"mesh.box.cells": [side] * 3}


def toml_value(value: object) -> str:
    if not isinstance(value, dict):
        return json.dumps(value)
    return "{" + ", ".join(f"{key} = {toml_value(inner)}" for key, inner in value.items()) + "}"


@cache
def shim(name: str) -> str:
    subprocess.run(["cmake", "--build", BUILD, "--target", name], check=True, stdout=subprocess.DEVNULL)
    return str(BUILD / f"bench/lib{name}.so")


def run(settings: Mapping[str, object], devices: str, *, ranks: int = 1, mpi_options: Sequence[str] = (),
        shims: Sequence[str] = (), environment: Mapping[str, object] | None = None, case: str = "vortex") -> Run:
    variables: dict[str, object] = {"LD_PRELOAD": ":".join(map(shim, shims)), **(environment or {})}
    words = ["mpirun", "--oversubscribe", "-np", str(ranks), *mpi_options] if ranks > 1 else []
    words += ["env", *(f"{name}={value}" for name, value in variables.items())]  # for the ranks, not for mpirun
    words += [str(PROGRAM), "run", f"{CASES / case}.toml", "--out", ".", "--trace", "trace", "--devices", devices]
    for key, value in settings.items():
        words += ["--set", f"{key}={toml_value(value)}"]

    with tempfile.TemporaryDirectory(prefix="bora-bench-") as name:
        folder = Path(name)
        with open(folder / "log", "w") as log:
            process = subprocess.Popen(words, cwd=folder, env=ENVIRONMENT, stdout=log, stderr=log)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        output = (folder / "log").read_text()
        if process.returncode != 0:
            raise SystemExit(f"{' '.join(words)} failed:\n{output}")
        summary = json.loads((folder / "summary.json").read_text())
        events = [event for event in json.loads((folder / "trace").read_text()) if event["pid"] == 0]
        snapshot = b"".join(path.read_bytes() for path in sorted(folder.glob("volume_*.vtu")))

    durations: dict[str, list[float]] = {}
    for event in events:
        durations.setdefault(event["name"], []).append(1e-6 * event.get("dur", 0))
    pauses = sorted((event for event in events if event["name"] == "balancing"), key=lambda event: -float(event["dur"]))
    return Run(summary, [1e-6 * event["ts"] for event in events if event["name"] == "steps"],
               [1e-6 * event["ts"] for event in pauses[:summary["performance"]["moves"]]],
               durations, output, snapshot, usage.ru_utime + usage.ru_stime, 1024 * usage.ru_maxrss)


def fastest(keys: Sequence[Key], measure: Callable[[Key], Run], rounds: int) -> dict[Key, Run]:
    """The best run for each key. They take turns, so that a noisy spell does not fall on one of them alone."""
    runs = [{key: measure(key) for key in keys} for _ in range(rounds)]
    return {key: min((each[key] for each in runs), key=Run.seconds_a_step) for key in keys}


def print_table(title: str, rows: Sequence[Sequence[object]]) -> None:
    widths = [max(len(str(cell)) for cell in column) for column in zip(*rows)]
    print(f"\n{title}")
    for label, *cells in rows:
        print(f"  {label!s:<{widths[0]}}", *(f"{cell!s:>{width}}" for cell, width in zip(cells, widths[1:])),
              sep="   ", flush=True)
