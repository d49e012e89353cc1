"""How much of a slow network and a slow bus each halo schedule hides.

Two ranks have a host and an OpenCL device each. A rank's two workers are bound to one core, so that the ranks cannot
lend each other time, and every wait sleeps. The shims are loaded in the runs without delay too. The two workers take
turns, which passes for running at once only if a stage lasts many time slices, so the cube is a large one.
"""
from harness import HOST_AND_OPENCL, ONE_OPENCL_THREAD, STAGES, Effort, Run, box, fastest, print_table, run

SCHEDULES = "none", "single", "double"
DELAY = 0.4  # of a stage, for each message and for each copy


def main(effort: Effort) -> None:
    large = effort.side * 3 // 2

    def measure(overlap: str, delay: float, side: int = large, steps: int = 11) -> Run:
        settings = box(side) | {"time.steps": steps, "execution.overlap": overlap, "execution.shares": [1, 1],
                                "execution.balance": False}
        return run(settings, HOST_AND_OPENCL, ranks=2, mpi_options=["--bind-to", "core"],
                   shims=["late_messages", "late_copies"],
                   environment=ONE_OPENCL_THREAD | {
                       "BORA_OPENCL_COPIES": 1, "BENCH_MESSAGE_DELAY": delay, "BENCH_COPY_DELAY": delay})

    delay = DELAY * min(measure("double", 0).seconds_a_step() for _ in range(effort.rounds)) / STAGES
    cases = [(overlap, seconds) for overlap in SCHEDULES for seconds in (0, delay)]
    stage = {case: result.seconds_a_step() / STAGES
             for case, result in fastest(cases, lambda case: measure(*case), effort.rounds).items()}
    added = {overlap: stage[overlap, delay] - stage[overlap, 0] for overlap in SCHEDULES}
    print_table(f"A stage on {large}^3 cells, with each message and each copy {1e3 * delay:.1f} ms late",
                [("overlap", "no delay", "delayed", "hidden, of what none loses"),
                 *((overlap, f"{1e3 * stage[overlap, 0]:.1f} ms", f"{1e3 * stage[overlap, delay]:.1f} ms",
                    f"{1 - added[overlap] / added['none']:.0%}") for overlap in SCHEDULES)])

    # Only a long run tries every schedule.
    automatic = measure("auto", delay * (effort.side / large)**3, effort.side, steps=300).summary["performance"]
    print(f"  With the delay, auto picks {automatic['overlap']}, after {automatic['moves']} moves of cells")
