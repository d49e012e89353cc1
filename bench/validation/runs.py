"""Writes a case file and runs it, to a steady state or through time."""
import json
import shutil
import subprocess
import time
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from published import Array, read_table

ROOT = Path(__file__).resolve().parents[2]
WORK = ROOT / "build/validation"
DIVERGED, NOT_CONVERGED = 3, 4  # the program's exit statuses


def example(name: str) -> dict[str, object]:
    """The settings of a case in configs/, by dotted key."""
    def flattened(table: dict[str, Any]) -> dict[str, object]:
        settings: dict[str, object] = {}
        for key, value in table.items():
            inner = flattened(value) if isinstance(value, dict) else {"": value}
            settings |= {f"{key}.{rest}".rstrip("."): entry for rest, entry in inner.items()}
        return settings

    settings = flattened(tomllib.loads((ROOT / f"configs/{name}.toml").read_text()))
    return settings | {"mesh.file": ROOT / f"configs/{settings['mesh.file']}"}


@dataclass(frozen=True)
class Solution:
    folder: Path
    summary: dict[str, Any]

    def coefficient(self, name: str) -> float:
        return float(self.summary["coefficients"][name])

    def snapshot(self, kind: str) -> Path:
        return max(self.folder.glob(f"{kind}_*.vtu"))

    def table(self, name: str) -> dict[str, Array]:
        return read_table(self.folder / f"{name}.csv")


@dataclass(frozen=True)
class Runner:
    program: Path
    devices: str | None
    ranks: int = 1
    reuses: bool = False  # a finished run of the same case

    def attempt(self, name: str, settings: Mapping[str, object]) -> Solution:
        """The settings have dotted keys. The run need not converge."""
        folder = WORK / name
        case, summary = WORK / f"{name}.toml", folder / "summary.json"
        keys: dict[str, object] = {"time.mode": "steady", **settings}
        text = "".join(f"{key} = {json.dumps(value, default=str, ensure_ascii=False)}\n" for key, value in keys.items())
        if self.reuses and summary.is_file() and case.read_text(encoding="utf-8") == text:
            return Solution(folder, json.loads(summary.read_text()))
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        case.write_text(text, encoding="utf-8")

        words = ["mpirun", "--oversubscribe", "-np", str(self.ranks)] if self.ranks > 1 else []
        words += [str(self.program), "run", str(case), "--out", str(folder)]
        words += ["--devices", self.devices] if self.devices else []
        with open(folder / "log", "w") as log:
            status = subprocess.run(words, stdout=log, stderr=log).returncode
        if status not in (0, DIVERGED, NOT_CONVERGED):
            raise SystemExit(f"{' '.join(words)} failed:\n{(folder / 'log').read_text()}")
        return Solution(folder, json.loads(summary.read_text()))

    def solve(self, name: str, settings: Mapping[str, object]) -> Solution:
        """The run must converge, unless the settings limit its steps."""
        start = time.monotonic()
        solution = self.attempt(name, settings)
        summary = solution.summary
        if summary["status"] != "converged" and not ("time.steps" in settings and summary["status"] == "not-converged"):
            raise SystemExit(f"{name} did not converge; see {solution.folder / 'log'}")
        print(f"\n{name}: {summary['cells']} cells, {summary['residual_drop']:.1f} orders in {summary['steps']} steps"
              f" and {time.monotonic() - start:.1f} s", flush=True)
        return solution

    def march(self, name: str, settings: Mapping[str, object]) -> Solution:
        """A run in time, with explicit steps unless the settings have others."""
        solution = self.attempt(name, {"time.mode": "explicit", "output.report": False, **settings})
        summary = solution.summary
        if summary["status"] != "finished":
            raise SystemExit(f"{name} did not finish; see {solution.folder / 'log'}")
        print(f"\n{name}: {summary['cells']} cells, {summary['steps']} steps", flush=True)
        return solution
