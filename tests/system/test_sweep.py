import csv
import shutil
from pathlib import Path

import pytest
from pytest import approx

from cases import EULER, box, everywhere, periodic, stream
from face_files import foam_files, write_folder
from meshes import block
from polyhedra import by_faces
from program import Case, Workspace, call
from results import Results

BUMP: Case = EULER | stream(0.3) | {
    "mesh.file": block("quadrilaterals", 16, 6).mapped(
        lambda x, y, z: (3 * x, y + 0.1 * (1 - y) * 2**-(8 * x - 4)**2, z)),
    'boundary."*".type': "farfield", "boundary.ymin.type": "slip", "time.mode": "steady"}
HEATED: Case = EULER | box([2, 2]) | periodic("xy") | {"time.steps": 4, "time.step": 1e-5, "probes.a": [0.3, 0.3]}


def table(folder: Path) -> list[dict[str, str]]:
    return list(csv.DictReader((folder / "sweep.csv").read_text().splitlines()))


def test_points_agree_with_lone_runs_and_start_from_each_other(bora: Workspace) -> None:
    out = bora.new_path("sweep")
    call("sweep", bora.case_file(BUMP), "freestream.mach=0.3,0.32", "--out", out, ranks=2)
    alone = bora.run(BUMP | {"freestream.mach": 0.32})
    rows = table(out)
    assert [(row["freestream.mach"], row["status"]) for row in rows] == [("0.3", "converged"), ("0.32", "converged")]
    assert float(rows[1]["cl"]) == approx(alone.summary["coefficients"]["cl"], rel=1e-6)
    assert str(out / "mach=0.3/checkpoint.h5") in (out / "mach=0.32/case.toml").read_text()


def test_resuming_runs_only_what_is_missing(bora: Workspace) -> None:
    out = bora.new_path("sweep")
    command = ["sweep", bora.case_file(HEATED), "source=[{heat=1e6}],[{heat=2e6, mass=0}],[{heat=3e6}]", "--out", out]
    call(*command)
    whole = table(out)
    assert [float(row["probes.a.pressure"]) - 101325 for row in whole] == approx([16, 48, 96])
    first, second, third = sorted(path for path in out.iterdir() if path.is_dir())
    stamp = (first / "summary.json").stat().st_mtime_ns
    (second / "summary.json").unlink()  # as after a kill
    shutil.rmtree(third)
    assert "Continuing from step 4" in call(*command)
    assert (table(out), (first / "summary.json").stat().st_mtime_ns) == (whole, stamp)

    call(*command, "--cold")
    assert [float(row["probes.a.pressure"]) - 101325 for row in table(out)] == approx([16, 32, 48])
    assert Results(Path(f"{third}.previous-1")).summary["probes"]["a"]["pressure"] == approx(101325 + 96)


def test_a_changed_foam_mesh_is_run_again(bora: Workspace) -> None:
    files = foam_files(by_faces(block("hexahedra", 2, 2, 2)))
    folder = bora.new_path("foam")
    write_folder(folder / "constant/polyMesh", files)
    (folder / "case.foam").touch()
    case = EULER | stream(0.3) | everywhere("farfield") | {"mesh.file": folder / "case.foam"}
    out = bora.new_path("sweep")
    command = ["sweep", bora.case_file(case), "time.steps=1", "--out", out]
    call(*command)
    (folder / "constant/polyMesh/points").touch()
    call(*command)
    assert len(list(out.glob("*.previous-1"))) == 1


def test_values_stay_text_in_the_table(bora: Workspace) -> None:
    out = bora.new_path("sweep")
    call("sweep", bora.case_file(HEATED), "initial.pressure=-x+9,max(1,2)", "--out", out)
    assert [row["initial.pressure"] for row in table(out)] == ["'-x+9", "max(1,2)"]


@pytest.mark.parametrize("values, words", [
    ("freestream.mach=0.3,fast", "freestream.mach"), ("time.steps", "KEY=a,b,c")])
def test_bad_values_are_found_before_the_first_run(bora: Workspace, values: str, words: str) -> None:
    out = bora.new_path("sweep")
    assert words in call("sweep", bora.case_file(BUMP), values, "--out", out, status=2)
    assert not out.exists()
