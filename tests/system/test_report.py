"""The data in report.html. tests/browser draws it."""
import base64
import json
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from pytest import approx

from cases import EULER, box, everywhere, stream
from face_files import fluent_bytes
from meshes import block
from polyhedra import merged_in_pairs
from program import Case, Workspace, call

LINEAR: Case = EULER | stream(0.3) | everywhere("slip") | {"initial.pressure": "2 + x", "time.steps": 0}


def data_of(folder: Path) -> Any:
    return json.loads(re.findall(r'id="data">(.*?)</script', (folder / "report.html").read_text())[0])


def decoded(text: str, kind: str) -> Any:
    return np.frombuffer(base64.b64decode(text + "=="), kind)


def polygons(picture: Any) -> list[Any]:
    points = decoded(picture["points"], "f4").reshape(-1, 3) + picture["origin"]
    return np.split(points[decoded(picture["corners"], "u4")], np.cumsum(decoded(picture["sizes"], "u2"))[:-1])


def area(picture: Any) -> float:
    return float(sum(np.linalg.norm(np.cross(p, np.roll(p, -1, axis=0)).sum(axis=0)) / 2 for p in polygons(picture)))


def test_flat_field_and_wall_pressure(bora: Workspace) -> None:
    data = data_of(bora.run(LINEAR | box([5, 4]) | {"scheme.order": 1}).folder)
    [picture] = data["pictures"]
    [field] = [field for field in picture["fields"] if field["name"] == "pressure"]
    values = field["low"] + decoded(field["steps"], "u2") / 65535 * (field["high"] - field["low"])
    assert values == approx([2 + polygon[:, 0].mean() for polygon in polygons(picture)], abs=1e-4)
    [curve] = [curve for curve in data["walls"] if curve["name"] == "pressure"]
    along = (x := decoded(curve["x"], "f8")) * (1 - x) > 0
    assert decoded(curve["y"], "f8")[along] == approx(2 + x[along]) and along.sum() == 10


def test_slice_and_walls_cover_the_domain(bora: Workspace) -> None:
    path = bora.new_path("mesh", ".msh")
    path.write_bytes(fluent_bytes(merged_in_pairs(block("mixed", 4, 3, 3).mapped(lambda x, y, z: (2 * x, y, z)))))
    for mesh in (path, block("mixed", 4, 3, 3, jitter=0.1).mapped(lambda x, y, z: (2 * x, y, z))):
        section, walls = data_of(bora.run(LINEAR | {"mesh.file": mesh}, ranks=2).folder)["pictures"]
        assert (area(section), area(walls)) == (approx(2, rel=0.02), approx(10, rel=1e-6))


@pytest.mark.slow
def test_large_field_is_thinned_without_holes(bora: Workspace) -> None:
    [picture] = data_of(bora.run(LINEAR | box([500, 400])).folder)["pictures"]
    points = decoded(picture["points"], "f4").reshape(-1, 3)[decoded(picture["corners"], "u4")].astype(float)
    assert picture["thinned"] and set(decoded(picture["sizes"], "u2")) == {4} and len(points) <= 4 * 150000
    a, b, c, d = points.reshape(-1, 4, 3).transpose(1, 0, 2)
    assert np.cross(c - a, d - b)[:, 2].sum() / 2 == approx(1, abs=0.01)


def test_during_a_run_a_long_history_keeps_its_peaks(bora: Workspace) -> None:
    folder = bora.run(LINEAR | box([2, 2]) | {"output.report": False}).folder
    assert not (folder / "report.html").exists()
    (folder / "summary.json").unlink()
    rows = "".join(f"{step},{step},{7 if step == 31234 else 1}\n" for step in range(50000))
    (folder / "history.csv").write_text("step,time,residual\n" + rows + "50000,50000,99")
    call("report", folder)
    curve = data_of(folder)["tables"]["history"][1]
    x, y = decoded(curve["x"], "f8"), decoded(curve["y"], "f8")
    assert (x[y.argmax()], y.max(), x[-1]) == (31234, 7, 49999) and len(x) <= 4001


def test_names_cannot_end_the_script(bora: Workspace) -> None:
    mesh, name = block("quadrilaterals", 2, 2), "</script><!-- <b>é"
    results = bora.run(LINEAR | {"mesh.file": replace(mesh, boundaries={name: mesh.boundaries["xmin"]})})
    assert name in data_of(results.folder)["summary"]["boundaries"]
    assert "<!--" not in (results.folder / "report.html").read_text()


def test_columns_keep_their_names(bora: Workspace) -> None:
    folder = bora.run(LINEAR | box([2, 2]) | {"probes": {"a b": [0.2, 0.2], "=c": [0.7, 0.7]}}).folder
    assert {"a b.pressure", "=c.pressure"} <= {curve["name"] for curve in data_of(folder)["tables"]["probes"]}
    (folder / "devices.csv").write_text('step,"a, ""b""",c\n0,1,2\n')
    call("report", folder)
    assert [curve["name"] for curve in data_of(folder)["tables"]["devices"]] == ['a, "b"', "c"]


def test_folder_without_a_run(tmp_path: Path) -> None:
    assert "history.csv" in call("report", tmp_path, status=2)
