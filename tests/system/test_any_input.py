"""Seeded properties of the readers: spelling changes nothing, damage is refused cleanly, and limits act at once."""
import json
import random
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

import h5py
import numpy as np
import pytest

from cases import EULER, box, everywhere
from cgns_files import write_cgns
from face_files import fluent_bytes, foam_files, mapbc_text, ugrid_bytes, write_folder
from mesh_files import gmsh_text, su2_text
from meshes import block
from polyhedra import merged_in_pairs
from program import BORA, Workspace, call, finish, only_message, start

PLAIN = block("mixed", 2, 2, 1, jitter=0.1)
MESH = replace(PLAIN, boundaries={name.replace("xmin", "düse_入口"): faces for name, faces in PLAIN.boundaries.items()})
MERGED = merged_in_pairs(MESH)
TEXTS = {
    "su2": {"a.su2": su2_text(MESH).encode()},
    "gmsh": {"a.msh": gmsh_text(MESH).encode()},
    "fluent": {"a.msh": fluent_bytes(MERGED)},
    "ugrid": {"a.ugrid": ugrid_bytes(MESH), "a.mapbc": mapbc_text(MESH).encode()},
    "openfoam": {"a.foam": b"", **foam_files(MERGED)},
}
BINARIES = {
    "binary-fluent": {"a.msh": fluent_bytes(MERGED, "30")},
    "binary-ugrid": {"a.lr8.ugrid": ugrid_bytes(MESH, "lr8")},
    "binary-openfoam": {"a.foam": b"", **foam_files(MERGED, 32)},
}


def saved(bora: Workspace, files: dict[str, bytes]) -> Path:
    return write_folder(bora.new_path("mesh"), files) / next(iter(files))


def respelt(text: bytes, seed: int) -> bytes:
    """With a byte-order mark, CR LF, blank lines, tabs, and whole numbers for reals."""
    choose = random.Random(seed).choice
    text = re.sub(rb"(?<=\d)\.0\b", b"", text)
    text = re.sub(rb" ", lambda _: choose([b" ", b"\t", b" \t "]), text)
    return b"\xef\xbb\xbf" + re.sub(rb"\n", lambda _: choose([b"\r\n", b" \r\n", b"\r\n\r\n", b"\r\n\t"]), text)


@pytest.mark.parametrize("form", TEXTS)
def test_spelling_of_a_mesh_changes_nothing(bora: Workspace, form: str) -> None:
    plain = json.loads(call("check", saved(bora, TEXTS[form]), "--json"))
    other = {name: respelt(text, 1) for name, text in TEXTS[form].items()}
    assert json.loads(call("check", saved(bora, other), "--json")) == plain
    assert "düse_入口" in plain["boundaries"]


def test_spelling_of_a_case_changes_nothing(bora: Workspace) -> None:
    case = bora.case_file(EULER | everywhere("slip") | {
        "mesh.file": MESH, 'boundary."düse_入口"': {"type": "outlet", "pressure": 90000.0}, "time.steps": 2})
    other = bora.new_path("düse", ".toml")
    other.write_bytes(respelt(case.read_bytes(), 1))
    assert bora.run(other).summary["boundaries"] == bora.run(case).summary["boundaries"]


@pytest.mark.parametrize("line", ["mach = .5", "mach = 0,5", "mach = 01", "mach = “1”", "[freestream]", "a.b = 1 2"])
def test_what_toml_forbids_is_named_with_its_line(bora: Workspace, line: str) -> None:
    path = bora.write(f"# a case\n[freestream]\n{line}\n", ".toml")
    assert f"{path.name}:3:" in bora.refusal(path)


def assert_read_or_refused(path: Path) -> None:
    process = start([BORA, "check", path])
    output = process.communicate(timeout=60)[0]
    assert process.returncode in (0, 2), output
    assert process.returncode == 0 or str(path.parent) in only_message(output)


@pytest.mark.parametrize("form", TEXTS | BINARIES)
def test_damage_is_refused_or_harmless(bora: Workspace, form: str) -> None:
    chance = random.Random(form)
    for _ in range(4):
        files = dict((TEXTS | BINARIES)[form])
        name = chance.choice([name for name, content in files.items() if content])
        first = chance.randrange(len(files[name]))
        patch = chance.choice([b"", b"-1", b"0", b"99999999999", b")", b"\xff\xff\xff\x7f", chance.randbytes(4)])
        files[name] = files[name][:first] + patch + files[name][first + chance.choice([1, 4, 40, 10**6]):]
        assert_read_or_refused(saved(bora, files))


@pytest.mark.parametrize("layout", ["offsets", "counts", "parents"])
def test_wrong_number_in_cgns_is_refused_or_harmless(bora: Workspace, layout: str) -> None:
    chance = random.Random(layout)
    for _ in range(3):
        path = write_cgns(bora.new_path("mesh", ".cgns"), [MERGED], layout)
        with h5py.File(path, "r+") as file:
            arrays: list[h5py.Dataset] = []
            file.visititems(lambda _, node: arrays.append(node) if getattr(node, "dtype", None) == np.int64 else None)
            array = chance.choice(arrays)
            array[tuple(map(chance.randrange, array.shape))] = chance.choice([0, -1, 7, 10**9, 2**63 - 1, -2**63])
        assert_read_or_refused(path)


def case_with(line: str) -> Callable[[Workspace], Path]:
    case = EULER | box([2, 2]) | everywhere("slip") | {"time.steps": 1}
    return lambda bora: bora.write(bora.case_file(case).read_text() + line + "\n", ".toml")


def mesh_with(form: str, name: str, old: bytes, new: bytes) -> Callable[[Workspace], Path]:
    files = (TEXTS | BINARIES)[form]
    return lambda bora: saved(bora, files | {name: re.sub(old, new, files[name], count=1)})


@pytest.mark.slow  # the sanitizers reserve more addresses than any cap allows
@pytest.mark.parametrize("make, words", [
    (case_with(f'initial.pressure = "{"1+" * 10**5}1"'), "limit is 4000"),
    (case_with(f'initial.pressure = "{"(" * 1500}1{")" * 1500}"'), "limit is 100"),
    (case_with(f'initial.velocity = {"[" * 10**5}'), "depth"),
    (case_with(f'{"a." * 10**5}a = 1'), "limit is"),
    (case_with("#" * 2**25), "limit is"),
    (mesh_with("su2", "a.su2", rb"NPOIN= \d+", b"NPOIN= 2000000000"), "cannot fit"),
    (mesh_with("gmsh", "a.msh", rb"\$Nodes\n\d+", b"$Nodes\n2000000000"), "cannot fit"),
    (mesh_with("fluent", "a.msh", rb"\(10 \(2 1 \w+", b"(10 (2 1 7fffffff"), "cannot fit"),
    (mesh_with("fluent", "a.msh", rb"\(12 \(3 1 \w+", b"(12 (3 1 7fffffff"), "cannot enclose"),
    (mesh_with("ugrid", "a.ugrid", rb"\d+", b"2000000000"), "cannot fit"),
    (mesh_with("binary-openfoam", "points", rb"\d+\n\(", b"2000000000\n("), "cannot fit"),
    (mesh_with("openfoam", "owner", rb"\(\d+", b"(2000000000"), "no cell"),
])
def test_limits_act_under_a_memory_cap(bora: Workspace, make: Callable[[Workspace], Path], words: str) -> None:
    capped = ["prlimit", f"--as={2**30}", "--cpu=5", BORA, "check", make(bora), "--devices", "host:1"]
    assert words in only_message(finish(start(capped), 2))
