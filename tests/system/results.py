"""Reads an output folder. VTK itself reads the field files."""
import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkIOXML import vtkXMLUnstructuredGridReader

from meshes import Array, Mesh


class Fields:
    """The cell data of a .vtu file, by name."""

    def __init__(self, path: Path) -> None:
        reader = vtkXMLUnstructuredGridReader()
        reader.SetFileName(str(path))
        reader.Update()
        self.grid = reader.GetOutput()
        assert self.grid.GetNumberOfCells() > 0

    def __getitem__(self, name: str) -> Array:
        return np.array(vtk_to_numpy(self.grid.GetCellData().GetArray(name)))

    @cached_property
    def mesh(self) -> Mesh:
        cells = self.grid.GetCells()
        nodes, offsets = vtk_to_numpy(cells.GetConnectivityArray()).tolist(), vtk_to_numpy(cells.GetOffsetsArray())
        return Mesh(self.grid.GetCell(0).GetCellDimension(), np.array(vtk_to_numpy(self.grid.GetPoints().GetData())),
                    [tuple(nodes[first:end]) for first, end in zip(offsets, offsets[1:])], {})

    @property
    def state(self) -> Array:
        """A row a cell: density, three velocities, pressure."""
        return np.column_stack([self["density"], self["velocity"], self["pressure"]])

    def mean(self, values: Array) -> float:
        return float(np.average(values, weights=self.mesh.volumes))


@dataclass
class Results:
    folder: Path
    output: str = ""

    @cached_property
    def summary(self) -> Any:
        return json.loads((self.folder / "summary.json").read_text())

    @cached_property
    def volume(self) -> Fields:
        return Fields(self.folder / self.summary["files"]["volume"])

    @cached_property
    def surface(self) -> Fields:
        return Fields(self.folder / self.summary["files"]["surface"])

    def table(self, name: str) -> dict[str, Array]:
        header, *rows = (self.folder / f"{name}.csv").read_text().splitlines()
        cells = np.array([[float(cell or "nan") for cell in row.split(",")] for row in rows], ndmin=2)
        return dict(zip(header.split(","), cells.T))


def assert_same_bits(first: Results, second: Results) -> None:
    np.testing.assert_array_equal(first.volume.state, second.volume.state)
    for key in ("steps", "time", "coefficients", "boundaries", "probes", "statistics"):
        assert first.summary.get(key) == second.summary.get(key)
    samples = [path.name for pattern in ("line_*", "slice_*") for path in second.folder.glob(pattern)]
    assert all((first.folder / name).exists() for name in samples)
    for name in ["history.csv", "probes.csv", "profile.csv", *samples, *first.summary["files"].values()]:
        if (first.folder / name).exists():
            assert (first.folder / name).read_bytes() == (second.folder / name).read_bytes(), name
