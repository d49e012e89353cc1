"""Bora's benchmarks. Keep the machine idle; docs/performance.md and docs/parallel.md explain the tables."""
import argparse

import features
import kernels
import overlap
import pressure
import scaling
import schemes
import slowdown
import startup
import watching
from harness import Effort

BENCHMARKS = {module.__name__: module for module in (
    kernels, features, schemes, pressure, overlap, slowdown, scaling, startup, watching)}


def main() -> None:
    listing = "\n".join(f"{name:<10}{str(module.__doc__).splitlines()[0]}" for name, module in BENCHMARKS.items())
    parser = argparse.ArgumentParser("./dev bench", description=__doc__, epilog=listing,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("names", nargs="*", default=["kernels"], metavar="NAME", help="see below (kernels)")
    parser.add_argument("--side", type=int, default=64, help="cells along the cube's edge (%(default)s)")
    parser.add_argument("--rounds", type=int, default=3, help="runs of which the best counts (%(default)s)")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in BENCHMARKS]:
        parser.error(f"there is no benchmark '{unknown[0]}'; choose from {', '.join(BENCHMARKS)}")
    if arguments.side < 16 or arguments.rounds < 1:
        parser.error("--side must be at least 16, and --rounds at least 1")
    for name in arguments.names:
        BENCHMARKS[name].main(Effort(arguments.side, arguments.rounds))


if __name__ == "__main__":
    main()
