"""What each event costs an ASP.NET Core service that a loopback client keeps saturated.

One process is attached to and left in turns, so every variant runs the same compiled code. A second
unprofiled variant shows the noise. Then: what `wall` costs as parked threads multiply. --quick
takes about two minutes.
"""

import argparse
import contextlib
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
VARIANTS = {PLAIN: "", "no profiler, again": ""} | {it: it for it in EVENTS}
VARIANTS["all"] = ",".join(EVENTS)


def cpu_seconds(pid: int) -> float:
    return time.clock_gettime(~pid << 3 | 2)  # the kernel's id for a process's CPU clock


def load(client: Running, milliseconds: int) -> tuple[int, float]:
    client.send(str(milliseconds))
    _, requests, seconds = client.expect("served").split()
    return int(requests), float(seconds)


def throughput(
    service: Running, client: Running, events: str, length: int, path: Path, costs: list[float]
) -> float:
    with attached(service.pid, path, "-e", events) if events else contextlib.nullcontext():
        load(client, length // 2)  # the agent names most of the service's code now
        before = cpu_seconds(service.pid)
        requests, seconds = load(client, length)
        costs.append((cpu_seconds(service.pid) - before) / requests)
    return requests / seconds


def measure_service(runtime: dotnet.Runtime, rounds: int, length: int, path: Path) -> None:
    costs: dict[str, list[float]] = defaultdict(list)
    with Running(apps.app_command("Service", runtime)) as service:
        port = service.expect("listening").split()[1]
        with Running(apps.app_command("Service", runtime, port)) as client:
            load(client, 12_000)  # until tiering settles
            measure = partial(throughput, service, client)
            rates = interleave(
                {it: partial(measure, VARIANTS[it], length, path, costs[it]) for it in VARIANTS},
                rounds,
            )
    print(f"\n.NET {runtime.major}, {statistics.median(rates[PLAIN]):,.0f} requests a second")
    print(f"  {'As a ratio':20}{'Throughput':24}CPU time a request")
    for name in list(VARIANTS)[1:]:
        print(
            f"  {name:20}{ratio(rates[name], rates[PLAIN])!s:24}{ratio(costs[name], costs[PLAIN])}"
        )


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
        measure_service(runtime, *((5, 800) if options.quick else (15, 2000)), path)
        measure_parked(runtime, path)


if __name__ == "__main__":
    main()
