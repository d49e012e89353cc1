"""What snapshots, slices, statistics, observers and a start from a spectrum cost a run."""
import statistics

from harness import WARM_UP_STEPS, Effort, Run, box, print_table, run

APART = 2  # steps between snapshots
STEPS = 16
EXTRAS: dict[str, dict[str, object]] = {
    "snapshots": {"output.volume": True, "output.snapshot_steps": APART},
    "with vorticity and Q": {"output.volume": True, "output.snapshot_steps": APART,
                             "output.fields": ["vorticity", "q_criterion"]},
    "a slice": {"slices.cut.point": [0, 0, 0.1], "slices.cut.normal": [0, 0, 1], "slices.cut.steps": APART},
}


def pause(result: Run) -> float:
    """The median, in steps, of the waits for output after the steps that have some."""
    return statistics.median(result.durations["output"][APART - 1:STEPS - 1:APART]) / result.seconds_a_step()


def main(effort: Effort) -> None:
    case = box(effort.side) | {"time.steps": STEPS}
    plain = min(run(case, "host:1").processor_seconds for _ in range(effort.rounds))
    rows = []
    for label, extra in EXTRAS.items():
        runs = [run(case | extra, "host:1") for _ in range(effort.rounds)]
        added = min(result.processor_seconds for result in runs) - plain
        rows.append((label, f"{min(map(pause, runs)):.2f}",
                     f"{added / (STEPS // APART + 1) / min(result.seconds_a_step() for result in runs):.2f}"))
    print_table(f"Steps that one output costs, on {effort.side}^3 cells and one thread",
                [("", "the run waits", "processor time in all"), *rows])

    result = run(case | {"statistics.start": 0}, "host:1")
    share = statistics.median(result.durations["output"][WARM_UP_STEPS:]) / statistics.median(result.durations["steps"])
    print(f"  Statistics add {share:.1%} to a step")

    still = case | {"time.steps": 1}
    spectrum: dict[str, object] = {"initial.turbulence.rms": 0.1, "initial.turbulence.length": 0.5}
    before, after = (run(each, "host:1").processor_seconds for each in (still, still | spectrum))
    print(f"  A spectrum adds {1e6 * (after - before) / effort.side**3:.1f} µs a cell to the start")

    quiet: dict[str, object] = {
        **box(100), "time.steps": STEPS, "freestream.mach": 0, "freestream.pressure": 100,
        "freestream.temperature": 100, 'boundary."*".type': "nonreflecting"}
    result = run({
        **quiet, "acoustics.surface.lower": [1] * 3, "acoustics.surface.upper": [5] * 3,
        "acoustics.spheres.far.radius": 100}, "host")
    share = sum(result.durations["output"][:STEPS - 1]) / sum(result.durations["steps"][:STEPS - 1])
    print(f"  A hundred observers of a box add {share:.1%} to a step on a million cells")
