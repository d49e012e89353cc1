"""Writes CGNS files with polyhedra, node by node, as the standard maps them to HDF5."""
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import h5py
import numpy as np

from polyhedra import FaceMesh

NGON, NFACE = 22, 23
TYPES = {"int8": "C1", "int32": "I4", "int64": "I8", "float32": "R4", "float64": "R8"}


def add(parent: Any, name: str, label: str, data: Any = None) -> Any:
    node = parent.create_group(name, track_order=True)
    if isinstance(data, str):
        data = np.frombuffer(data.encode(), np.int8)
    if data is not None:
        node[" data"] = data = np.asarray(data)
    for key, text, size in (("name", name, 33), ("label", label, 33),
                            ("type", "MT" if data is None else TYPES[data.dtype.name], 3)):
        node.attrs.create(key, text.encode(), dtype=f"S{size}")
    node.attrs["flags"] = np.ones(1, np.int32)
    return node


def add_section(zone: Any, name: str, kind: int, first: int, rows: Sequence[Sequence[int]], layout: str) -> Any:
    section = add(zone, name, "Elements_t", np.int32([kind, 0]))
    add(section, "ElementRange", "IndexRange_t", [first, first + len(rows) - 1])
    if kind in (NGON, NFACE) and layout == "counts":
        rows = [[len(row), *row] for row in rows]
    elif kind in (NGON, NFACE):
        add(section, "ElementStartOffset", "DataArray_t", np.cumsum([0, *map(len, rows)]))
    add(section, "ElementConnectivity", "DataArray_t", np.concatenate(rows))
    return section


def add_zone(base: Any, name: str, mesh: FaceMesh, layout: str, conditions: str) -> None:
    zone = add(base, name, "Zone_t", [[len(mesh.points)], [len(mesh.cells)], [0]])
    add(zone, "ZoneType", "ZoneType_t", "Unstructured")
    grid = add(zone, "GridCoordinates", "GridCoordinates_t")
    for axis in range(mesh.dimension):
        add(grid, "Coordinate" + "XYZ"[axis], "DataArray_t", mesh.points[:, axis])
    patches = add(zone, "ZoneBC", "ZoneBC_t")
    for number, (boundary, run) in enumerate(mesh.runs.items()):
        faces = mesh.faces[run.start:run.stop]
        section = add_section(zone, f"faces {number}", NGON, run.start + 1, [np.add(f.nodes, 1) for f in faces], layout)
        if layout == "parents":
            add(section, "ParentElements", "DataArray_t",
                [[(cell >= 0) * (len(mesh.faces) + 1 + cell) for cell in side]
                 for side in ([face.owner for face in faces], [face.neighbour for face in faces])])
        if boundary in ("", "?"):
            continue
        patch = add(patches, boundary, "BC_t", "BCWall")
        if conditions == "vertices":
            add(patch, "PointList", "IndexArray_t", np.unique(np.concatenate([f.nodes for f in faces]))[:, None] + 1)
        else:
            add(patch, "GridLocation", "GridLocation_t", "FaceCenter")
            add(patch, "PointRange", "IndexRange_t", [[run.start + 1], [run.stop]])
    if layout != "parents":
        cells = [np.abs(cell).tolist() for cell in mesh.cells] if layout == "unsigned" else mesh.cells
        add_section(zone, "cells", NFACE, len(mesh.faces) + 1, cells, layout)


def write_cgns(path: Path, zones: Sequence[FaceMesh], layout: str = "offsets", conditions: str = "faces") -> Path:
    """The layout is "offsets", "counts", "parents" or "unsigned". Faces of boundary "?" get no condition."""
    with h5py.File(path, "w", track_order=True) as file:
        add(file, "CGNSLibraryVersion", "CGNSLibraryVersion_t", np.float32([3.3 if layout == "counts" else 4.2]))
        base = add(file, "Base", "CGNSBase_t", np.int32([zones[0].dimension] * 2))
        for number, mesh in enumerate(zones):
            add_zone(base, f"Zone{number}", mesh, layout, conditions)
    return path
