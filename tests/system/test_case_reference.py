"""docs/case.md lists exactly the keys that the program takes, with their choices and defaults."""
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import pytest

from cases import box, everywhere
from program import Case, Workspace

ROOT = Path(__file__).parents[2]
STRANGE = "zzzzzzzz"  # so unlike any word that the message lists them all


@dataclass
class Section:
    tables: list[str]
    text: str

    @property
    def defaults(self) -> dict[str, str]:
        """By key: its cell in the column "Default", if the table has one."""
        found = {}
        for table in re.findall(r"(?:^\|.*\n)+", self.text, re.MULTILINE):
            header, _, *rows = ([cell.strip() for cell in line.split("|")] for line in table.splitlines())
            for row in (dict(zip(header, cells)) for cells in rows):
                found |= {key: row.get("Default", "") for key in re.findall(r"`(\w+)`", row.get("Key", ""))}
        return found


def read_sections() -> list[Section]:
    parts = re.split(r"^#+ ", (ROOT / "docs/case.md").read_text(), flags=re.MULTILINE)
    return [Section(re.findall(r"`\[+([\w.]+)\]", part.splitlines()[0]), part) for part in parts if part[:2] == "`["]


SECTIONS = read_sections()
TABLES = [table for section in SECTIONS for table in section.tables]
BUSY: Case = box([4, 4, 4]) | everywhere("farfield") | {
    "flow.equations": "navier-stokes", "freestream.mach": 0.5, "time.mode": "implicit", "time.steps": 0}
INLET: Case = {"boundary.NAME": {"type": "inlet", "velocity": [1, 0, 0]}}
HEARD: Case = {"acoustics.surface": {"lower": [0.25] * 3, "upper": [0.75] * 3}, "acoustics.save": True}


def words_offered(bora: Workspace, case: Case, setting: str) -> set[str]:
    message = bora.refusal(case, "--set", setting)
    return set(re.findall(r"'([\w-]+)'", re.split("the keys here are|is not one of", message)[1]))


def inner_tables(prefix: str) -> set[str]:
    return {table.removeprefix(prefix).split(".")[0] for table in TABLES if table.startswith(prefix)}


def test_every_table_has_a_section(bora: Workspace) -> None:
    assert words_offered(bora, BUSY, f"{STRANGE}=1") == inner_tables("")


@pytest.mark.slow
@pytest.mark.parametrize("section", [it for it in SECTIONS if it.defaults], ids=lambda it: str(it.tables[0]))
def test_keys_of_a_section(bora: Workspace, section: Section) -> None:
    taken, documented = set(), set(section.defaults)
    for table in section.tables:
        setting = f"source=[{{{STRANGE}=1}}]" if table == "source" else f"{table}.{STRANGE}=1"
        taken |= words_offered(bora, BUSY | INLET | HEARD, setting)
        documented |= inner_tables(f"{table}.")
    assert taken == documented | ({"type"} if section.tables == ["boundary.NAME"] else set())


def test_no_key_in_the_code_escapes() -> None:
    """A new inner table's keys would, since only documented tables are asked for theirs."""
    code = "".join(path.read_text() for path in (ROOT / "solver/case").glob("*.cpp"))
    read = set(re.findall(r'\.(?:get|optional|required|tables?)\(\s*"(\w+)"', code))
    documented = {word for it in SECTIONS for word in [*it.defaults, *".".join(it.tables).split(".")]}
    assert read - documented == {"type"}


@pytest.mark.slow
@pytest.mark.parametrize("key, changes", [
    *[(key, {}) for key in ["flow.equations", "flow.turbulence", "fluid.viscosity", "reference.lift_axis",
                            "boundary.NAME.type", "scheme.flux", "scheme.limiter", "scheme.dissipation", "time.mode",
                            "time.linear_solver", "execution.precision", "execution.overlap"]],
    ("time.method", {"time.mode": "steady"}),
    ("boundary.NAME.waves", {"boundary.NAME.type": "nonreflecting"}),
    ("acoustics.window", HEARD)])
def test_choices(bora: Workspace, key: str, changes: Case) -> None:
    [section] = [it for it in SECTIONS if key.rpartition(".")[0] in it.tables]
    choices = words_offered(bora, BUSY | changes, f"{key}={STRANGE}")
    assert choices and choices <= set(re.findall(r"`([\w-]+)`", section.text))


def flattened(table: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    flat = {}
    for key, value in table.items():
        value = value[0] if key == "source" else value
        flat |= flattened(value, f"{prefix}{key}.") if isinstance(value, dict) else {prefix + key: value}
    return flat


def test_plain_defaults(bora: Workspace) -> None:
    """Each default that is a number or a word shows in the case.toml of the first of these that it applies to."""
    cases: list[Case] = [
        BUSY | {"flow.turbulence": "sa", "boundary.ymin.type": "wall", "statistics": {},
                "source": [{"force": [1, 0, 0]}], "initial.turbulence": {"rms": 1, "length": 1},
                "lines.NAME": {"from": [0, 0, 0], "to": [1, 1, 1]},
                "boundary.xmin": {"type": "inlet", "velocity": [1, 0, 0],
                                  "turbulence": {"stresses": [1, 1, 1], "length": 1}}},
        BUSY | {"flow.turbulence": "sst", "time.mode": "steady"},
        BUSY | HEARD | {"acoustics.save": None, "freestream.mach": None, "freestream": {},
                        "acoustics.end_caps.length": 0.1, "acoustics.arcs.NAME.radius": 9},
        BUSY | HEARD | {"acoustics.spheres.NAME.radius": 9},
        BUSY | {"flow.equations": "incompressible", "fluid.viscosity": 1, "freestream.mach": None, "freestream": {},
                "time.mode": "explicit"}]
    filled: dict[str, Any] = {}
    for case in cases:
        folder = bora.run(case).folder
        given = flattened(tomllib.loads(bora.case_file(case).read_text()))
        for key, value in flattened(tomllib.loads((folder / "case.toml").read_text())).items():
            if key not in given:
                filled.setdefault(re.sub(r"^boundary\.\w+", "boundary.NAME", key), value)
    for section in SECTIONS:
        for key, cell in section.defaults.items():
            name = f"{section.tables[-1]}.{key}"
            if re.fullmatch(r"[\d.e-]+", cell) and name != "initial.turbulence.envelope":  # which is left out
                assert filled[name] == float(cell), name
            elif re.fullmatch(r"`[\w-]+`", cell):
                assert f"`{filled[name]}`".lower() == cell, name
