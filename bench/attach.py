"""How soon each profiler is sampling a busy ASP.NET Core service, from the start of its command.

cameo's figure is the time of the first sample in its recording. A peer's is when it says that it
has started, which is no later than its first sample.
"""

import argparse
import json
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from harness.paths import CAMEO
from harness.process import run
from harness.recording import start_time
from measure import interleave, median
from peers import Profiler, cameo, dotnet_trace, perf
from workloads import Subject, service

OURS = cameo(99)


def first_sample(path: Path) -> float:
    """In seconds since 1970."""
    trace = json.loads(run([CAMEO, "report", path, "-f", "timeline"]).stdout)
    first: float = min(it["ts"] for it in trace["traceEvents"] if "ts" in it and it["ph"] != "M")
    return start_time(path) / 1e9 + first / 1e6


def time_to_sample(profiler: Profiler, subject: Subject, path: Path) -> float:
    with ThreadPoolExecutor() as pool:
        load = pool.submit(subject.work, 1200)
        start = time.time()
        with profiler.attach(subject.pid, path):
            started = time.time()
            load.result()
    return ((first_sample(path) if profiler is OURS else started) - start) * 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    rounds = 3 if parser.parse_args().quick else 9
    profilers = (OURS, perf(99), dotnet_trace(100))
    firsts: list[float] = []
    with tempfile.TemporaryDirectory() as folder, service() as workload:
        path = Path(folder, "out")
        for _ in range(rounds // 3 - 1):
            with workload({}) as subject:
                firsts.append(time_to_sample(OURS, subject, path))
        with workload({}) as subject:
            firsts.append(time_to_sample(OURS, subject, path))
            variants = {it.name: partial(time_to_sample, it, subject, path) for it in profilers}
            times = interleave(variants, rounds)
    print("\nMilliseconds from an attach to the first sample")
    print(
        f"  {'cameo, the first time':30}{statistics.median(firsts):.3f}, at most {max(firsts):.3f}"
    )
    for name in times:
        print(f"  {name:30}{median(times[name])}")


if __name__ == "__main__":
    main()
