"""What each profiler costs an ASP.NET Core service that a loopback client keeps saturated.

The service has one core, which cameo's agent shares, so all of the agent's work counts. The
peers' own processes may run on the client's.
"""

import argparse
from pathlib import Path

import async_cost
from crossover import Plan, compare
from measure import Ratio
from peers import Profiler, cameo, dotnet_trace, empty_handler, perf
from workloads import service

EVENTS = ("wall", "alloc", "live", "lock", "exception", "gc", "jit")
BESIDE_PEERS = [
    [cameo(99), cameo(99, "--clock", "timer"), perf(99), empty_handler(99)],
    [cameo(1000), perf(1000), empty_handler(1000)],
    [dotnet_trace(100)],
    [dotnet_trace(1000)],
]
ALL = ",".join(("cpu", *EVENTS))
EACH_EVENT = [
    [cameo(99, "-e", it) for it in (*EVENTS, ALL)] + [cameo(99, "-e", ALL, "--clock", "timer")]
]


def inverse(ratio: Ratio) -> Ratio:
    return Ratio(1 / ratio.median, 1 / ratio.high, 1 / ratio.low)


def measure(groups: list[list[Profiler]], slices: int) -> None:
    print("\nThe service: throughput and p99 latency, as ratios to no profiler")
    with service() as workload:
        for group in groups:
            plan = Plan(150, slices if len(group) > 1 else slices // 3, settle_ms=600)
            for name, cost in compare(workload, group, plan).items():
                print(
                    f"  {name.replace(ALL, 'all'):33}{inverse(cost.time)}  {cost.p99}", flush=True
                )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--events", action="store_true", help="cameo's other events, and no peer")
    parser.add_argument("--async", dest="is_async", action="store_true", help=async_cost.__doc__)
    parser.add_argument(
        "--older", type=Path, metavar="CAMEO", help="for --async, a build with no async stacks"
    )
    options = parser.parse_args()
    if options.is_async:
        async_cost.measure(options.older, 12 if options.quick else 96)
        return
    measure(EACH_EVENT if options.events else BESIDE_PEERS, 24 if options.quick else 96)


if __name__ == "__main__":
    main()
