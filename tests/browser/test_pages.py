"""Chromium draws the pages without a network. Screenshots stay in build/pages, to be looked at."""
import os
import subprocess
from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path
from typing import Any

import numpy as np
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOImage import vtkPNGReader

from cases import EULER, box, busy_duct, everywhere, periodic, stream
from meshes import block
from program import BORA, Workspace, call

MARKUP = "</script><img src=x onerror=document.write(1)>"


def read_image(path: Path) -> Any:
    """Red, green and blue from 0 to 1, with the top row first."""
    reader = vtkPNGReader()
    reader.SetFileName(str(path))
    reader.Update()
    width, height, _ = reader.GetOutput().GetDimensions()
    return vtk_to_numpy(reader.GetOutput().GetPointData().GetScalars()).reshape(height, width, -1)[::-1, :, :3] / 255


class Page(HTMLParser):
    """What is in the document once its scripts have run."""

    def __init__(self, path: Path, name: str) -> None:
        super().__init__()
        self.tags: list[str] = []
        self.texts: list[tuple[str, str]] = []
        screenshot = Path(BORA).parent / f"pages/{name}.png"
        screenshot.parent.mkdir(exist_ok=True)
        process = subprocess.run(
            ["chromium", "--headless", "--disable-gpu", "--disable-background-networking", "--hide-scrollbars",
             "--host-resolver-rules=MAP * ~NOTFOUND", *["--no-sandbox"] * (os.getuid() == 0), "--enable-logging=stderr",
             f"--user-data-dir={path.parent / 'profile'}", "--window-size=1240,3600", f"--screenshot={screenshot}",
             "--dump-dom", path.as_uri()], check=True, capture_output=True, text=True, timeout=120)
        assert [line for line in process.stderr.splitlines() if "CONSOLE" in line] == []
        assert '<body data-state="drawn">' in process.stdout
        self.feed(process.stdout)
        self.pixels = read_image(screenshot)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.tags.append(tag)

    def handle_data(self, data: str) -> None:
        self.texts.append((self.tags[-1] if self.tags else "", data))

    @property
    def headings(self) -> set[str]:
        return {text.split(" at y")[0] for tag, text in self.texts if tag == "h2"}


def test_field_is_painted_where_it_lies(bora: Workspace) -> None:
    """The speed rises with x, so the picture's brightness must rise to the right, and not change with height."""
    mesh = block("quadrilaterals", 40, 20).mapped(lambda x, y, z: (2 * x, y, z))
    mesh = replace(mesh, boundaries={MARKUP: mesh.boundaries["xmin"]})
    results = bora.run(EULER | everywhere("slip") | {"mesh.file": mesh, "initial.velocity": ["x", 0], "time.steps": 0})
    page = Page(results.folder / "report.html", "flat")
    brightness = page.pixels[220:660, 120:1120] @ [0.3, 0.6, 0.1]
    assert np.ptp(brightness, axis=0).max() < 0.1 and np.all(np.diff(brightness[100, ::100]) > 0.02)
    assert ("td", MARKUP) in page.texts and "img" not in page.tags


def test_solid_mesh_on_two_devices(bora: Workspace) -> None:
    page = Page(bora.run(busy_duct(), "--devices", "host:1", ranks=2).folder / "report.html", "solid")
    assert page.headings >= {"Slice", "Walls", "History", "Drag", "Probes", "Wall pressure", "Wall friction", "Devices"}


def test_sound(bora: Workspace) -> None:
    results = bora.run(EULER | stream(0) | everywhere("nonreflecting") | {
        "mesh.box": {"cells": [48, 48], "lower": [-3, -3], "upper": [3, 3]}, "time.end": 30, "probes.near": [1, 0],
        "source": [{"force": ["1e-3*exp(-9*(x^2 + y^2))", 0], "signal": "sin(4*t)"}],
        "acoustics": {"surface": {"lower": [-2, -2], "upper": [2, 2]}, "start": 12, "observers": {"far off": [9, 0]},
                      "arcs": {"ring": {"radius": 6}}}})
    page = Page(results.folder / "report.html", "sound")
    assert page.headings >= {"Sound at the observers", "Spectra at the observers", "Directivity"}
    assert ("td", "far off") in page.texts and ("td", "ring.0") not in page.texts


def test_report_of_a_run_without_results_yet(bora: Workspace) -> None:
    folder = bora.run(EULER | box([2, 2]) | periodic("xy") | {"time.steps": 3, "output.volume": False}).folder
    (folder / "summary.json").unlink()
    call("report", folder)
    assert ("dd", "running, or killed") in Page(folder / "report.html", "running").texts


def test_sweep(bora: Workspace) -> None:
    out = bora.new_path("sweep")
    case = EULER | box([8, 8]) | stream(0.3) | everywhere("farfield") | {"boundary.ymin.type": "slip", "time.steps": 20}
    call("sweep", bora.case_file(case), "freestream.angle_of_attack=-4,0,4,8", "--out", out)
    assert Page(out / "sweep.html", "sweep").headings >= {"cl", "cd", "Polar", "Points"}
