"""Compares Bora with published results, and draws the plots of docs/validation.md, which lists the data it needs."""
import argparse
from pathlib import Path

import cavities
import channel_dns
import flat_plate
import grid_turbulence
import modelled_channel
import naca0012
import onera_m6
import rae2822
import rossiter
import shielding
import taylor_green
from runs import ROOT, Runner

STUDIES = {module.__name__: module for module in (
    flat_plate, naca0012, rae2822, onera_m6, taylor_green, grid_turbulence, modelled_channel, shielding, cavities,
    channel_dns, rossiter)}


def main() -> None:
    listing = "\n".join(f"{name:<18}{module.__doc__}" for name, module in STUDIES.items())
    parser = argparse.ArgumentParser("./dev validate", description=__doc__, epilog=listing,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path, metavar="DATA", help="the folder with meshes/, reference/ and geometry/")
    parser.add_argument("names", nargs="*", default=list(STUDIES), metavar="NAME", help="see below (all)")
    parser.add_argument("--program", type=Path, default=ROOT / "build/bora", help="the program to run (build/bora)")
    parser.add_argument("--devices", help="passed on to the program")
    parser.add_argument("--reuse", action="store_true", help="keep the runs in build/validation whose case is the same")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in STUDIES]:
        parser.error(f"there is no study '{unknown[0]}'; choose from {', '.join(STUDIES)}")
    if not arguments.program.is_file():
        parser.error(f"there is no program {arguments.program}")

    data = arguments.data.resolve()
    inputs = [data / path for name in arguments.names for path in STUDIES[name].INPUTS]
    if missing := [f"\n  {path}" for path in inputs if not path.is_file()]:
        parser.error(f"these files are missing; docs/validation.md says where they are published:{''.join(missing)}")
    for name in arguments.names:
        STUDIES[name].main(data, Runner(arguments.program.resolve(), arguments.devices, reuses=arguments.reuse))


if __name__ == "__main__":
    main()
