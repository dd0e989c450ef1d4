"""What each event costs an ASP.NET Core service that a loopback client keeps saturated.

The service and its agent share one core, and the client has another, so all of the agent's work
counts. One process is attached to and left in turns, so every variant runs the same compiled code;
one with no profiler shows the noise. Then: what `wall` costs as parked threads multiply. --quick
takes about two minutes.
"""

import argparse
import contextlib
import os
import statistics
import tempfile
import time
from collections import defaultdict
from functools import partial
from pathlib import Path

from harness import apps, dotnet
from harness.process import Running
from harness.record import ask, attached
from measure import interleave, ratio

EVENTS = ("cpu", "wall", "alloc", "live", "lock", "exception", "gc", "jit")
PLAIN = "no profiler"
SLICE_MS = 400
VARIANTS = {PLAIN: ""} | {it: it for it in EVENTS}
VARIANTS["all"] = ",".join(EVENTS)


def cpu_seconds(pid: int) -> float:
    return time.clock_gettime(~pid << 3 | 2)  # the kernel's id for a process's CPU clock


def load(client: Running, milliseconds: int) -> tuple[int, float]:
    client.send(str(milliseconds))
    _, requests, seconds = client.expect("served").split()
    return int(requests), float(seconds)


def throughput(client: Running, milliseconds: int) -> float:
    requests, seconds = load(client, milliseconds)
    return requests / seconds


def compare(
    service: Running, client: Running, events: str, path: Path, baselines: list[float]
) -> float:
    """The machine's speed drifts, so each slice has its own baseline: just before and after it."""
    before = throughput(client, SLICE_MS // 2)
    with attached(service.pid, path, "-e", events) if events else contextlib.nullcontext():
        load(client, SLICE_MS)  # the agent names most of the service's code now
        during = throughput(client, SLICE_MS)
    baselines.append((before + throughput(client, SLICE_MS // 2)) / 2)
    return during


def measure_service(runtime: dotnet.Runtime, rounds: int, path: Path) -> None:
    baselines: dict[str, list[float]] = defaultdict(list)
    cores = sorted(os.sched_getaffinity(0))

    def on_core(core: int, *arguments: str) -> Running:
        command = apps.app_command("Service", runtime, *arguments)
        # Told of one core, the runtime would put off its optimised code for ten times as long.
        return Running(["taskset", "-c", core, *command], env={"DOTNET_PROCESSOR_COUNT": 2})

    with on_core(cores[0]) as service:
        port = service.expect("listening").split()[1]
        with on_core(cores[-1], port) as client:
            load(client, 15_000)  # until tiering settles
            measure = partial(compare, service, client)
            rates = interleave(
                {it: partial(measure, VARIANTS[it], path, baselines[it]) for it in VARIANTS}, rounds
            )
    print(f"\n.NET {runtime.major}, {statistics.median(rates[PLAIN]):,.0f} requests a second")
    print("  Throughput, as a ratio to no profiler")
    for name in VARIANTS:
        print(f"  {name:20}{ratio(rates[name], baselines[name])}")


def agent_share(pid: int, events: str, path: Path) -> float:
    with attached(pid, path, "-e", events):
        time.sleep(5)  # each thread's stack is read once
        before = cpu_seconds(pid)
        time.sleep(2)
        return (cpu_seconds(pid) - before) / 2


def measure_parked(runtime: dotnet.Runtime, path: Path) -> None:
    print("\nCPU time of an idle program under the agent, as a share of one core")
    for parked in (20, 2000):
        with Running(apps.app_command("Events", runtime, "serve")) as program:
            ask(program, f"Park:{parked}")
            shares = (f"{it} {agent_share(program.pid, it, path):.2%}" for it in ("cpu", "wall"))
            print(f"  {parked:5} parked threads: {', '.join(shares)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--runtime", type=int, choices=(8, 9, 10), default=10)
    options = parser.parse_args()
    runtime = dotnet.runtime(options.runtime)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "bench.cameo")
        measure_service(runtime, 6 if options.quick else 25, path)
        measure_parked(runtime, path)


if __name__ == "__main__":
    main()
