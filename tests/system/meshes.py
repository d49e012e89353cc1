"""Meshes of every cell shape, and their geometry, computed without the program."""
import itertools
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Element = tuple[int, ...]

# By dimension and number of corners, in Gmsh's order of the corners.
FACES: dict[tuple[int, int], list[Element]] = {
    (2, 3): [(0, 1), (1, 2), (2, 0)],
    (2, 4): [(0, 1), (1, 2), (2, 3), (3, 0)],
    (3, 4): [(0, 2, 1), (0, 1, 3), (1, 2, 3), (2, 0, 3)],
    (3, 5): [(0, 3, 2, 1), (0, 1, 4), (1, 2, 4), (2, 3, 4), (3, 0, 4)],
    (3, 6): [(0, 2, 1), (3, 4, 5), (0, 1, 4, 3), (1, 2, 5, 4), (2, 0, 3, 5)],
    (3, 8): [(0, 3, 2, 1), (4, 5, 6, 7), (0, 1, 5, 4), (1, 2, 6, 5), (2, 3, 7, 6), (3, 0, 4, 7)],
}
INSIDE_OUT: dict[tuple[int, int], Element] = {
    (2, 3): (0, 2, 1), (2, 4): (0, 3, 2, 1),
    (3, 4): (0, 2, 1, 3), (3, 5): (0, 3, 2, 1, 4), (3, 6): (3, 4, 5, 0, 1, 2), (3, 8): (4, 5, 6, 7, 0, 1, 2, 3),
}

# Ways to fill a square or a cube, whose centre is corner 8. A mixed mesh has a column of each of four fillings.
CORNERS = [(0, 0, 0), (1, 0, 0), (1, 1, 0), (0, 1, 0), (0, 0, 1), (1, 0, 1), (1, 1, 1), (0, 1, 1)]
HEXAHEDRON: list[Element] = [(0, 1, 2, 3, 4, 5, 6, 7)]
PRISMS: list[Element] = [(0, 1, 2, 4, 5, 6), (0, 2, 3, 4, 6, 7)]
PYRAMIDS_AND_TETRAHEDRA: list[Element] = [(4, 5, 1, 0, 8), (5, 6, 2, 1, 8), (6, 7, 3, 2, 8), (7, 4, 0, 3, 8),
                                          (0, 1, 2, 8), (0, 2, 3, 8), (4, 6, 5, 8), (4, 7, 6, 8)]
FILLINGS: dict[str, list[list[Element]]] = {
    "quadrilaterals": [[(0, 1, 2, 3)]],
    "triangles": [[(0, 1, 2), (0, 2, 3)], [(0, 1, 3), (1, 2, 3)]],
    "hexahedra": [HEXAHEDRON],
    "tetrahedra": [[(0, 1, 2, 6), (0, 2, 3, 6), (0, 3, 7, 6), (0, 7, 4, 6), (0, 4, 5, 6), (0, 5, 1, 6)]],
    "mixed": [HEXAHEDRON, PRISMS, PYRAMIDS_AND_TETRAHEDRA, HEXAHEDRON],
}


@dataclass(frozen=True, eq=False)
class Mesh:
    dimension: int
    points: Array  # with three columns
    cells: list[Element]
    boundaries: dict[str, list[Element]]

    def faces_of(self, cell: Element) -> list[Element]:
        return [tuple(cell[corner] for corner in face) for face in FACES[self.dimension, len(cell)]]

    def inside_out(self, cell: Element) -> Element:
        return tuple(cell[corner] for corner in INSIDE_OUT[self.dimension, len(cell)])

    def outer_faces(self) -> list[Element]:
        faces = [face for cell in self.cells for face in self.faces_of(cell)]
        uses = Counter(tuple(sorted(face)) for face in faces)
        return [face for face in faces if uses[tuple(sorted(face))] == 1]

    def mapped(self, function: Callable[[Array, Array, Array], Sequence[Array]]) -> "Mesh":
        return replace(self, points=np.column_stack(function(*self.points.T)))

    def turned(self, matrix: Array) -> "Mesh":
        return replace(self, points=self.points @ matrix.T)

    def mirrored(self, axis: int) -> "Mesh":
        points = np.where(np.arange(3) == axis, -self.points, self.points)
        return replace(self, points=points, cells=list(map(self.inside_out, self.cells)))

    def joined(self, other: "Mesh") -> "Mesh":
        """This mesh's cells, then the other's. Boundaries that touch vanish."""
        points = np.vstack([self.points, other.points])
        _, kept, numbers = np.unique(points.round(9) + 0.0, axis=0, return_index=True, return_inverse=True)

        def both(own: list[Element], others: list[Element]) -> list[Element]:
            return [tuple(int(numbers[shift + node]) for node in element)
                    for shift, elements in ((0, own), (len(self.points), others)) for element in elements]

        whole = Mesh(self.dimension, points[kept], both(self.cells, other.cells), {})
        outer = {frozenset(face) for face in whole.outer_faces()}
        for name in self.boundaries | other.boundaries:
            faces = both(self.boundaries.get(name, []), other.boundaries.get(name, []))
            if left := [face for face in faces if frozenset(face) in outer]:
                whole.boundaries[name] = left
        return whole

    @cached_property
    def volumes(self) -> Array:
        return self.integrals(lambda points: np.ones((len(points), 1)))[:, 0]

    @cached_property
    def centers(self) -> Array:
        return self.means(lambda points: points)

    def means(self, function: Callable[[Array], Array]) -> Array:
        return self.integrals(function) / self.volumes[:, None]

    def integrals(self, function: Callable[[Array], Array]) -> Array:
        """Over each cell, of a function with a row for each point. Exact for quadratics on each of the simplices
        between the cell's middle, a face's middle and an edge."""
        sums = np.zeros((len(self.cells), function(self.points[:1]).shape[1]))
        for size in set(map(len, self.cells)):
            chosen = [i for i, cell in enumerate(self.cells) if len(cell) == size]
            corners = self.points[[self.cells[i] for i in chosen]]
            middle = corners.mean(axis=1)
            for face in FACES[self.dimension, size]:
                ring = [corners[:, corner] - middle for corner in face]
                hub = np.mean(ring, axis=0)
                edges = [ring] if len(face) < 4 else [[a, b, hub] for a, b in zip(ring, ring[1:] + ring[:1])]
                for spokes in edges:
                    volume = abs(np.linalg.det(np.stack(spokes, axis=1)[:, :, :self.dimension]))
                    volume /= 2 if self.dimension == 2 else 6
                    center = np.sum(spokes, axis=0) / (self.dimension + 1)
                    sums[chosen] += volume[:, None] * np.mean(
                        [function(middle + center + (tip - center) / np.sqrt(self.dimension + 2))
                         for tip in (0 * center, *spokes)], axis=0)
        return sums


def block(shapes: str, *counts: int, jitter: float = 0.0) -> Mesh:
    """The unit square or cube with boundaries xmin to zmax. Inner nodes move at random, by up to `jitter` spacings."""
    dimension = len(counts)
    lattice = np.array(list(np.ndindex(*(count + 1 for count in counts))))
    number = {tuple(place): node for node, place in enumerate(lattice.tolist())}
    is_inner = np.all((lattice > 0) & (lattice < counts), axis=1, keepdims=True)
    points = list((lattice + is_inner * np.random.default_rng(1).uniform(-jitter, jitter, lattice.shape)) / counts)
    cells = []
    for place in itertools.product(*map(range, counts)):
        corners = [number[tuple(a + b for a, b in zip(place, corner))] for corner in CORNERS[:2**dimension]]
        column = place[0] % 2 + 2 * (place[1] % 2) if dimension == 3 else place[0] + place[1]
        filling = FILLINGS[shapes][column % len(FILLINGS[shapes])]
        if filling is PYRAMIDS_AND_TETRAHEDRA:
            points.append(np.mean([points[corner] for corner in corners], axis=0))
            corners.append(len(points) - 1)
        cells += [tuple(corners[corner] for corner in cell) for cell in filling]

    mesh = Mesh(dimension, np.pad(np.array(points), ((0, 0), (0, 3 - dimension))), cells, {})
    outer = mesh.outer_faces()
    for axis, (side, level) in itertools.product(range(dimension), (("min", 0), ("max", 1))):
        nodes = set(np.flatnonzero(mesh.points[:, axis] == level).tolist())
        mesh.boundaries["xyz"[axis] + side] = [face for face in outer if nodes.issuperset(face)]
    return mesh


def rotation(axis: Sequence[float], degrees: float) -> Array:
    across = np.cross(np.eye(3), np.array(axis) / np.linalg.norm(axis))
    angle = np.radians(degrees)
    return np.array(np.eye(3) + np.sin(angle) * across + (1 - np.cos(angle)) * across @ across)


def sector(shapes: str, *counts: int, degrees: float = 30.0) -> Mesh:
    """A part of the ring between radii 1 and 2 around the z axis. Its cuts are ymin and ymax."""
    angle = np.radians(degrees)
    return block(shapes, *counts, jitter=0.15).mapped(
        lambda x, y, z: ((1 + x) * np.cos(angle * y), (1 + x) * np.sin(angle * y), z))


def ring(radial: int, around: int, radius: float) -> Mesh:
    """Around a cylinder of unit diameter, which is xmin."""
    upper = block("quadrilaterals", radial, around // 2).mapped(lambda x, y, z: (
        0.5 * (2 * radius)**x * np.cos(np.pi * y), 0.5 * (2 * radius)**x * np.sin(np.pi * y), z))
    return upper.joined(upper.mirrored(1))
