"""Starts the program as a user would. BORA gives its path."""
import json
import os
import subprocess
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pytest

from meshes import Mesh
from mesh_files import su2_text
from results import Results

Case = dict[str, Any]  # by dotted key; mesh.file may be a Mesh
Words = Sequence[str | Path]

BORA = str(Path(os.environ.get("BORA", Path(__file__).parents[2] / "build/bora")).resolve())
MPIRUN = [os.environ.get("MPIEXEC", "mpirun"), "--bind-to", "none"]
PATIENCE = 120  # seconds after which a run counts as hung
ENVIRONMENT = {
    "XDG_CACHE_HOME": str(Path(BORA).parent / "tests/cache"),
    "OMP_NUM_THREADS": "1",
    "OMPI_ALLOW_RUN_AS_ROOT": "1",
    "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_rmaps_base_oversubscribe": "1",
    "OMPI_MCA_pml": "ob1",  # with the next, spares each launch a search for networks
    "OMPI_MCA_btl": "self,vader",
    "OMPI_MCA_mpi_yield_when_idle": "1",
    "OMPI_MCA_odls_base_sigkill_timeout": "0",
    "POCL_SIGFPE_HANDLER": "0",
    "POCL_MAX_PTHREAD_COUNT": "2",
}


def toml_value(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)} = {toml_value(entry)}" for key, entry in value.items()) + "}"
    if isinstance(value, (list, tuple)):
        return "[" + ", ".join(map(toml_value, value)) + "]"
    return json.dumps(str(value) if isinstance(value, Path) else value)


def launcher(ranks: int) -> list[str]:
    return [*MPIRUN, "-np", str(ranks)] if ranks > 1 else []


def start(words: Words, **environment: str) -> "subprocess.Popen[str]":
    return subprocess.Popen(words, env=dict(os.environ) | ENVIRONMENT | environment, stdin=subprocess.DEVNULL,
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace")


def output_of(process: "subprocess.Popen[str]") -> str:
    try:
        return process.communicate(timeout=PATIENCE)[0]
    finally:
        process.terminate()


def finish(process: "subprocess.Popen[str]", status: int) -> str:
    """Waits for the exit status, and returns all that was printed."""
    output = output_of(process)
    assert process.returncode == status, output[-3000:]
    return output


def fail_on_full_disk(limit: int, *words: str | Path) -> str:
    """A limit on the size of files stands in for the full disk."""
    process = start(["prlimit", f"--fsize={limit}", BORA, *words])
    output = output_of(process)
    if "MPI_Init" in output:
        pytest.skip("this MPI keeps its shared memory in files, and cannot start under the limit")
    assert process.returncode == 1, output
    return output


def call(*words: str | Path, ranks: int = 1, status: int = 0, **environment: str) -> str:
    return finish(start([*launcher(ranks), BORA, *words], **environment), status)


def only_message(output: str) -> str:
    """However many ranks fail, the user reads one message."""
    messages = [line for line in output.splitlines() if line.startswith("bora:")]
    assert len(messages) == 1, output
    return messages[0]


class Workspace:
    """Writes cases and runs them, all in one folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._count = 0

    def new_path(self, stem: str, suffix: str = "") -> Path:
        self._count += 1
        return self.folder / f"{stem}{self._count}{suffix}"

    def write(self, text: str, suffix: str) -> Path:
        path = self.new_path("input", suffix)
        path.write_bytes(text.encode())
        return path

    def case_file(self, case: Case | Path) -> Path:
        """A key whose value is None is left out."""
        if isinstance(case, Path):
            return case
        if isinstance(case.get("mesh.file"), Mesh):
            case = case | {"mesh.file": self.write(su2_text(case["mesh.file"]), ".su2")}
        return self.write("".join(f"{key} = {toml_value(v)}\n" for key, v in case.items() if v is not None), ".toml")

    def run(self, case: Case | Path, *options: str | Path, out: Path | None = None, ranks: int = 1, status: int = 0,
            **environment: str) -> Results:
        out = out or self.new_path("out")
        output = call("run", self.case_file(case), "--out", out, *options, ranks=ranks, status=status, **environment)
        return Results(out, output)

    def refusal(self, case: Case | Path, *options: str | Path, ranks: int = 1, **environment: str) -> str:
        """The message for bad input, which must leave no results behind."""
        results = self.run(case, *options, out=None, ranks=ranks, status=2, **environment)
        assert not list(results.folder.glob("*"))
        return only_message(results.output)
