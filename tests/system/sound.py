"""Exact sound in a uniform stream along x, and files of surface data. Density and sound speed are 1."""
from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from meshes import Array
from results import Results

Complex = NDArray[np.complex128]
Potential = Callable[[Array], Complex]  # of the velocity, at rows of three coordinates, times exp(-i omega t)


def hankel(x: Array) -> Complex:
    """Of the first kind and order 0, from Poisson's integral."""
    root = np.linspace(-6, 6, 241)[:, np.newaxis]
    integral = (np.exp(-root**2) / np.sqrt(1 + 0.5j * root**2 / x)).sum(axis=0) * 0.05
    return np.array(np.sqrt(2 / x) / np.pi * np.exp(1j * (x - np.pi / 4)) * integral)


def monopole(dimension: int, mach: float, omega: float, place: tuple[float, float, float] = (0, 0, 0)) -> Potential:
    """A unit flow of mass."""
    def potential(points: Array) -> Complex:
        x, y, z = (points - place).T
        squeeze = 1 - mach**2
        distance, wavenumber = np.sqrt(x**2 + squeeze * (y**2 + z**2)), omega / squeeze
        wave = (np.exp(1j * wavenumber * distance) / (4 * np.pi * distance) if dimension == 3
                else 0.25j / np.sqrt(squeeze) * hankel(wavenumber * distance))
        return np.array(-wave * np.exp(-1j * wavenumber * mach * x))
    return potential


def velocity_of(potential: Potential, points: Array) -> Complex:
    return np.column_stack([(potential(points + step) - potential(points - step)) / 2e-5 for step in 1e-5 * np.eye(3)])


def pressure_of(potential: Potential, mach: float, omega: float, points: Array) -> Complex:
    return 1j * omega * potential(points) - mach * velocity_of(potential, points)[:, 0]


def round_surface(dimension: int, radius: float) -> tuple[Array, Array]:
    """The centres and areas of panels on a circle or a sphere."""
    heights, weights = np.polynomial.legendre.leggauss(20) if dimension == 3 else (np.zeros(1), np.ones(1) / radius)
    height, angle = (grid.ravel() for grid in np.meshgrid(heights, np.arange(40) * np.pi / 20, indexing="ij"))
    normals = np.column_stack([np.sqrt(1 - height**2) * np.cos(angle), np.sqrt(1 - height**2) * np.sin(angle), height])
    return radius * normals, normals * np.repeat(weights, 40)[:, np.newaxis] * radius**2 * np.pi / 20


def write_surface_data(folder: Path, potential: Potential, dimension: int, mach: float, omega: float, times: Array,
                       interval: float, radius: float = 0.25) -> None:
    """As a run with acoustics.save leaves it."""
    centers, areas = round_surface(dimension, radius)
    stream = np.array([mach, 0, 0])
    pressure, velocity = pressure_of(potential, mach, omega, centers), velocity_of(potential, centers)
    mass = (velocity * areas).sum(axis=1) + pressure * (areas @ stream)
    force = pressure[:, np.newaxis] * areas + velocity * (areas @ stream)[:, np.newaxis] - np.outer(mass, stream)
    numbers = [dimension, 1, 100 * np.abs(pressure).max(), *stream, interval, 0, 0, dimension == 2, 1, 0, 0.5]
    folder.mkdir()
    with (folder / "acoustic_surface.bin").open("wb") as file:
        file.write(b"BORAFWH1" + np.array([1, len(centers)], np.int64).tobytes())
        file.write(np.concatenate([numbers, np.eye(4, 3).ravel(), np.hstack([centers, areas]).ravel()]).tobytes())
        for time in times:
            file.write((np.column_stack([mass, force]) * np.exp(-1j * omega * time)).real.astype(np.float32).tobytes())
            file.write(time.tobytes())


def signal_of(results: Results, name: str, table: str = "observers") -> tuple[Array, Array]:
    """The times that are covered, and the pressures."""
    columns = results.table(table)
    covered = np.isfinite(columns[f"{name}.pressure"])
    return columns["time"][covered], columns[f"{name}.pressure"][covered]


def amplitude_of(times: Array, pressures: Array, omega: float, periods: float = 2) -> complex:
    """Of exp(-i omega t) in the last periods, beside any drift."""
    last = times > times[-1] - periods * 2 * np.pi / omega
    basis = np.column_stack([np.cos(omega * times), np.sin(omega * times), np.ones_like(times), times - times[-1]])
    cosine, sine, _, _ = np.linalg.lstsq(basis[last], pressures[last], rcond=None)[0]
    return complex(cosine, sine)


def errors_of(found: complex, exact: complex) -> tuple[float, float]:
    """In decibels and degrees."""
    return abs(20 * np.log10(abs(found / exact))), abs(np.degrees(np.angle(found / exact)))
