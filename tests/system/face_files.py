"""Writes meshes in the formats of Fluent, OpenFOAM and AFLR."""
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from meshes import Mesh
from polyhedra import FaceMesh


def fluent_bytes(mesh: FaceMesh, binary: str = "", more: str = "") -> bytes:
    """`binary` is "20" for single precision or "30" for double. Zones start at 10, where hexadecimal differs."""
    def section(index: int, header: Sequence[int], rows: Iterable[Sequence[float]]) -> bytes:
        start = f"({binary}{index} ({' '.join(f'{number:x}' for number in header)})(".encode()
        if not binary:
            show = repr if index == 10 else "{:x}".format
            return start + "".join("\n" + " ".join(map(show, row)) for row in rows).encode() + b"))\n"
        kind = "<i4" if index == 13 else "<f4" if binary == "20" else "<f8"
        values = np.array([value for row in rows for value in row], kind)
        return start + values.tobytes() + f")\nEnd of Binary Section   {binary}{index})\n".encode()

    points = mesh.points[:, :mesh.dimension].tolist()
    half = len(points) // 2
    parts = [f'(0 "a comment :-)")\n(2 {mesh.dimension})\n(10 (0 1 {len(points):x} 0))\n'.encode(),
             section(10, (1, half + 1, len(points), 1, mesh.dimension), points[half:]),
             section(10, (2, 1, half, 2, mesh.dimension), points[:half]),
             f"(12 (3 1 {len(mesh.cells):x} 1 7))\n".encode()]
    for zone, (name, run) in enumerate(mesh.runs.items(), 10):
        faces = mesh.faces[run.start:run.stop]
        size = len(faces[0].nodes) if len({len(face.nodes) for face in faces}) == 1 and len(faces[0].nodes) < 5 else 0
        rows = [[len(face.nodes)][:size == 0] + [node + 1 for node in face.nodes]
                + [face.owner + 1, face.neighbour + 1][::1 if mesh.dimension == 2 else -1] for face in faces]
        parts += [section(13, (zone, run.start + 1, run.stop, 3 if name else 2, size), rows),
                  f"(45 ({zone} {'wall' if name else 'interior'} {name or 'inside'})())\n".encode()]
    return b"".join(parts) + more.encode()


def foam_files(mesh: FaceMesh, label_bits: int = 0, kinds: dict[str, str] | None = None) -> dict[str, bytes]:
    """Text, unless the labels' size is given."""
    def header(kind: str) -> bytes:
        return (f'/* a\n   banner */\nFoamFile\n{{\n format {"binary" if label_bits else "ascii"}; class {kind};\n'
                f' arch "LSB;label={label_bits or 32};scalar=64";\n}}\n// a line (\n').encode()

    def labels(values: Sequence[int]) -> bytes:
        body = np.array(values, f"<i{label_bits // 8}").tobytes() if label_bits else " ".join(map(str, values)).encode()
        return b"%d(%s)\n" % (len(values), body)

    def listed(items: Sequence[bytes]) -> bytes:
        return b"%d\n(%s)\n" % (len(items), b"".join(items))

    rows = [face.nodes for face in mesh.faces]
    compact = labels(np.cumsum([0, *map(len, rows)]).tolist()) + labels([node for row in rows for node in row])
    return {
        "points": header("vectorField") + listed([np.array(point, "<f8").tobytes() if label_bits else b"(%r %r %r)\n"
                                                  % tuple(point) for point in mesh.points.tolist()]),
        "faces": (header("faceCompactList") + compact if label_bits
                  else header("faceList") + listed([*map(labels, rows)])),
        "owner": header("labelList") + labels([face.owner for face in mesh.faces]),
        "neighbour": header("labelList") + labels([face.neighbour for face in mesh.faces if not face.boundary]),
        "boundary": header("polyBoundaryMesh") + listed([
            f"\n{name} {{ type {(kinds or {}).get(name, 'patch')}; inGroups List<word> 1(a); nFaces {len(run)}; "
            f"startFace {run.start}; }}".encode() for name, run in mesh.runs.items() if name]),
    }


def write_folder(folder: Path, files: dict[str, bytes]) -> Path:
    folder.mkdir(parents=True)
    for name, content in files.items():
        (folder / name).write_bytes(content)
    return folder


def ugrid_bytes(mesh: Mesh, flavour: str = "") -> bytes:
    """`flavour` is as in the file's name, such as "lb8". The surfaces are numbered 10, 20 and so on."""
    tagged = [(face, 10 * tag) for tag, faces in enumerate(mesh.boundaries.values(), 1) for face in faces]
    surface = sorted(tagged if mesh.dimension == 3 else [(cell, 1) for cell in mesh.cells], key=lambda it: len(it[0]))
    solids = sorted(mesh.cells if mesh.dimension == 3 else [], key=len)
    solids = [(cell[1], cell[0], cell[4], cell[2], cell[3]) if len(cell) == 5 else cell for cell in solids]
    counts = [len(mesh.points), *(sum(len(face) == size for face, _ in surface) for size in (3, 4)),
              *(sum(len(cell) == size for cell in solids) for size in (4, 5, 6, 8))]
    indices = [node + 1 for face, _ in surface for node in face] + [tag for _, tag in surface]
    records = [[np.array(counts)], [mesh.points, np.array(indices + [node + 1 for cell in solids for node in cell])]]
    if mesh.dimension == 2:
        records += [[np.array([len(tagged)])], [np.array([(a + 1, b + 1, tag) for (a, b), tag in tagged])]]
    if not flavour:
        values = (value for record in records for part in record for value in part.ravel().tolist())
        return "".join(f"{value!r}\n" for value in values).encode()
    order = "<" if flavour.startswith("l") else ">"
    sizes = {"i": "8" if flavour.endswith("l") else "4", "f": flavour.strip("lbr")}
    bodies = [b"".join(part.astype(order + part.dtype.kind + sizes[part.dtype.kind]).tobytes() for part in record)
              for record in records]
    marks = [np.array([len(body)], order + "i4").tobytes() * ("r" in flavour) for body in bodies]
    return b"".join(mark + body + mark for mark, body in zip(marks, bodies))


def mapbc_text(mesh: Mesh) -> str:
    rows = [f"{10 * tag} 4000 {name}\n" for tag, name in enumerate(mesh.boundaries, 1)]
    return f"{len(rows)}\n" + "".join(rows[::-1])
