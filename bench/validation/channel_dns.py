"""Incompressible channel flow at Re_tau 178 with no model, against Moser, Kim and Mansour."""
from pathlib import Path
from typing import Any

import numpy as np

import report
from published import Array, read_table
from runs import Runner, Solution, example

DNS = "reference/mkm1999_channel_retau180.csv"
INPUTS = [DNS]
CREDIT = "DNS: Moser, Kim and Mansour (1999)"


def bulk_velocity(dns: dict[str, Array]) -> float:
    return float(np.trapz(dns["U_plus"], dns["y"]))


def compare(solution: Solution, viscosity: float, dns: dict[str, Array], panels: list[Any], label: str,
            colour: str) -> None:
    """The half height, the density and the bulk velocity are 1. Both halves of the channel count."""
    profile = solution.table("profile")
    half = len(profile["y"]) // 2

    def folded(name: str, sign: int = 1) -> Array:
        return (profile[name][:half] + sign * profile[name][::-1][:half]) / 2

    walls = solution.summary["statistics"]["boundaries"].values()
    friction = float(np.sqrt(np.mean([wall["shear_stress"] for wall in walls])))
    report.compare("bulk velocity in wall units", 1 / friction, {"DNS": bulk_velocity(dns)})
    report.compare("Re_tau", friction / viscosity, {"DNS": dns["y_plus"][-1]})
    report.compare("largest rms of u", np.sqrt(folded("stress_xx").max()) / friction, {"DNS": dns["u_rms"].max()})
    y = 1 + profile["y"][:half]
    panels[0].semilogx(y * friction / viscosity, folded("velocity_x") / friction, ".-", color=colour, label=label)
    for name in ("stress_xx", "stress_yy", "stress_zz"):
        panels[1].plot(y, np.sqrt(folded(name)) / friction, ".-", color=colour)
    panels[1].plot(y, folded("stress_xy", -1) / friction**2, ".-", color=colour)


def finish(figure: Any, panels: list[Any], dns: dict[str, Array], name: str) -> None:
    panels[0].plot(dns["y_plus"], dns["U_plus"], label="DNS", **report.CFL3D)
    panels[0].set(xlabel="$y^+$", ylabel="$u^+$", xlim=(0.7, 1.1 * dns["y_plus"][-1]))
    panels[0].legend()
    for column in ("u_rms", "v_rms", "w_rms", "R_uv"):
        panels[1].plot(dns["y"], dns[column], **report.CFL3D)
    panels[1].set(xlabel="$y/h$", ylabel="rms of $u^+$, $w^+$, $v^+$, and $uv^+$", xlim=(0, 1))
    report.save(figure, name, CREDIT)


def main(data: Path, runner: Runner) -> None:
    dns, case = read_table(data / DNS), example("channel_dns")
    figure, panels = report.new_figure(1, 2, (9, 3.8))
    compare(runner.march("channel_dns", case), float(str(case["fluid.viscosity"])), dns, panels, "Bora", "C0")
    finish(figure, panels, dns, "channel_dns")
