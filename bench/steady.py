"""How much each profiler slows one busy thread, in several settings, and two that take turns."""

import argparse

from crossover import Plan, compare
from peers import Profiler, cameo, dotnet_trace, empty_handler, perf
from workloads import steady

SAMPLERS = [cameo(99), perf(99), empty_handler(99), cameo(1000), perf(1000), empty_handler(1000)]
TIMER = cameo(99, "--clock", "timer")
# dotnet-trace works hard on an idle process too, so it gets no other profiler for a neighbour.
MEASURED_ALONE = [dotnet_trace(100), dotnet_trace(1000)]
ALLOCATIONS = [cameo(99, "-e", "alloc"), dotnet_trace(1000, "gc-verbose")]

CASES: dict[str, tuple[str, int, list[Profiler]]] = {
    "busy": ("compute", 0, [*SAMPLERS, TIMER]),
    "200-parked": ("compute", 200, SAMPLERS),
    "2000-parked": ("compute", 2000, SAMPLERS),
    "handover": ("handover", 0, [cameo(99), TIMER, cameo(99, "--clock", "perf"), perf(99)]),
    "allocating": ("allocate", 0, [*SAMPLERS, *ALLOCATIONS]),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--case", choices=CASES, action="append")
    options = parser.parse_args()
    slices = 16 if options.quick else 64
    for case in options.case or CASES:
        kind, parked, profilers = CASES[case]
        print(f"\n{case}: time for the same work, as a ratio to no profiler")
        groups = [(profilers, slices), *(([it], slices // 4) for it in MEASURED_ALONE)]
        for group, count in groups:
            for name, cost in compare(steady(kind, parked), group, Plan(100, count)).items():
                print(f"  {name:30}{cost.time}", flush=True)


if __name__ == "__main__":
    main()
