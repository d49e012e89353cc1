"""Meshes as lists of faces, with cells of any shape, and their geometry, computed without the program."""
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from meshes import Array, Element, Mesh


@dataclass(frozen=True)
class Face:
    nodes: Element  # its normal points from the owner to the neighbour
    owner: int
    neighbour: int = -1
    boundary: str = ""


@dataclass(frozen=True, eq=False)
class FaceMesh:
    dimension: int
    points: Array
    faces: list[Face]  # the interior ones, then boundary by boundary

    @cached_property
    def cells(self) -> list[list[int]]:
        """Each cell's faces, counted from 1, and negative where they point inwards."""
        cells: dict[int, list[int]] = defaultdict(list)
        for number, face in enumerate(self.faces, 1):
            cells[face.owner].append(number)
            cells[face.neighbour].append(-number)
        return [cells[cell] for cell in range(max(cells) + 1)]

    @cached_property
    def runs(self) -> dict[str, range]:
        """The faces of each boundary, and of "" for the interior."""
        names = [face.boundary for face in self.faces]
        return {name: range(names.index(name), names.index(name) + names.count(name)) for name in dict.fromkeys(names)}

    @cached_property
    def _moments(self) -> Array:
        """From the simplices between the origin, a face's middle and an edge."""
        simplices, sides = [], []
        for face in self.faces:
            ring = self.points[list(face.nodes)]
            spokes = [ring] if self.dimension == 2 else np.stack(
                [ring, np.roll(ring, -1, axis=0), np.broadcast_to(ring.mean(axis=0), ring.shape)], axis=1)
            simplices.extend(spokes)
            sides += [(face.owner, face.neighbour)] * len(spokes)
        corners = np.array(simplices)
        volumes = np.linalg.det(corners[:, :, :self.dimension])[:, None] / (2 if self.dimension == 2 else 6)
        parts = np.hstack([volumes, volumes * corners.sum(axis=1) / (self.dimension + 1)])
        moments = np.zeros((len(self.cells) + 1, 4))
        for cells, sign in zip(np.array(sides).T, (1, -1)):
            np.add.at(moments, cells, sign * parts)
        return moments[:-1]

    @property
    def volumes(self) -> Array:
        return self._moments[:, 0]

    @property
    def centers(self) -> Array:
        return self._moments[:, 1:] / self._moments[:, :1]


def from_cells(dimension: int, points: Array, cells: list[list[Element]], names: dict[frozenset[int], str]) -> FaceMesh:
    """Each cell is its faces as seen from outside."""
    found: dict[frozenset[int], Face] = {}
    for cell, faces in enumerate(cells):
        for nodes in faces:
            key = frozenset(nodes)
            first = found.get(key)
            found[key] = Face(first.nodes, first.owner, cell) if first else Face(nodes, cell, -1, names.get(key, "?"))
    return FaceMesh(dimension, points, sorted(found.values(), key=lambda face: face.boundary))


def boundary_names(mesh: Mesh) -> dict[frozenset[int], str]:
    return {frozenset(face): name for name, faces in mesh.boundaries.items() for face in faces}


def by_faces(mesh: Mesh) -> FaceMesh:
    return from_cells(mesh.dimension, mesh.points, list(map(mesh.faces_of, mesh.cells)), boundary_names(mesh))


def merged_in_pairs(mesh: Mesh) -> FaceMesh:
    """Each cell with the next, where they touch. Many of these cells are concave, and share several faces."""
    cells: list[list[Element]] = []
    is_single = False
    for faces in map(mesh.faces_of, mesh.cells):
        common = set(map(frozenset, faces)) & set(map(frozenset, cells[-1])) if is_single else set()
        cells.append([face for face in (cells.pop() if common else []) + faces if frozenset(face) not in common])
        is_single = not common
    return from_cells(mesh.dimension, mesh.points, cells, boundary_names(mesh))


def honeycomb(count: int, jitter: float = 0.0) -> FaceMesh:
    """Truncated octahedra, of 6 squares and 8 hexagons, with period 1. Nodes stray by up to `jitter` spacings.

    A boundary is named after the period that lies beyond it: "p0m" is one ahead in x and one back in z.
    """
    def around(normal: Array, corners: Array) -> Array:
        first = corners[0] - corners.mean(axis=0)
        return np.array(corners[np.argsort(np.arctan2(corners @ np.cross(normal, first) / np.linalg.norm(normal),
                                                      corners @ first))])

    lattice = np.array(list(np.ndindex(5, 5, 5))) - 2
    corners = lattice[(np.sort(abs(lattice)) == (0, 1, 2)).all(axis=1)]
    steps = [2 * step for step in lattice if sorted(abs(step)) in ([0, 0, 2], [1, 1, 1])]  # to the neighbours
    shape = [around(step, corners[corners @ step == max(corners @ step)]) for step in steps]
    numbers: dict[Element, int] = {}
    cells, names = [], {}
    for center in (4 * np.array(place) + shift for place in np.ndindex(count, count, count) for shift in (0, 2)):
        cells.append([tuple(numbers.setdefault(tuple(corner), len(numbers)) for corner in (center + face).tolist())
                      for face in shape])
        for face, period in zip(cells[-1], ((center + steps) // (4 * count)).tolist()):
            names[frozenset(face)] = "".join("0pm"[side] for side in period)
    places = np.array(list(numbers))
    moves = np.random.default_rng(1).uniform(-jitter, jitter, (4 * count,) * 3 + (3,))[tuple(places.T % (4 * count))]
    return from_cells(3, (places / 4 + moves) / count, cells, names)
