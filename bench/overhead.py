"""What `cameo record` costs the program: its speed, its start-up, and memory on the C# compiler.

Speed is the time of a fixed piece of work in processes that stay up and take turns. A second
unprofiled process shows the noise. --quick takes about two minutes.
"""

import argparse
import contextlib
import os
import statistics
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial
from pathlib import Path

from harness import apps, dotnet
from harness.process import Running
from harness.record import AGENT_ENVIRONMENT, record_command
from measure import interleave, ratio

RUNTIME = dotnet.runtime(10)
PLAIN = "no profiler"
RATES: dict[str, tuple[object, ...] | None] = {
    PLAIN: None,
    "no profiler, again": None,
    "99 Hz": (),
    "99 Hz, timer": ("--clock", "timer"),
    "1 kHz": ("-F", 1000),
}


def time_work(program: Running) -> float:
    program.send()
    return float(program.expect("took").split()[1])


def time_fresh_processes(parked: int, rounds: int, folder: Path) -> dict[str, list[float]]:
    command = apps.app_command("Steady", RUNTIME, parked)
    with contextlib.ExitStack() as stack:
        programs = {}
        for n, (name, options) in enumerate(RATES.items()):
            cameo = [] if options is None else [*record_command(folder / f"{n}", *options), "--"]
            programs[name] = stack.enter_context(Running([*cameo, *command]))
        variants = {name: partial(time_work, program) for name, program in programs.items()}
        interleave(variants, 3)  # start-up is measured apart
        times = interleave(variants, rounds)
        for program in programs.values():
            assert program.finish() == 0, program.lines
    return times


def measure_speed(parked: int, launches: int, folder: Path) -> None:
    times: dict[str, list[float]] = defaultdict(list)
    for _ in range(launches):
        for name, measured in time_fresh_processes(parked, 15, folder).items():
            times[name] += measured
    print(f"\nOne busy thread and {parked} parked: time, as a ratio to no profiler")
    for name in list(RATES)[1:]:
        print(f"  {name:20}{ratio(times[name], times[PLAIN])}")


def time_process(
    command: Sequence[str], variables: Mapping[str, str], peaks: list[float], folder: Path
) -> float:
    start = time.perf_counter()
    environment = os.environ | variables
    with subprocess.Popen(command, env=environment, cwd=folder, stdout=subprocess.DEVNULL) as child:
        _, status, usage = os.wait4(child.pid, 0)
    assert status == 0, command
    peaks.append(usage.ru_maxrss * 1024 / 1e6)
    return time.perf_counter() - start


def measure_process(title: str, command: Sequence[str], rounds: int, folder: Path) -> None:
    """With the variables that `cameo record` sets, so that only the program is measured."""
    agent = AGENT_ENVIRONMENT | {"DOTNET_RichDebugInfo": "1"}
    settings = {
        PLAIN: {},
        "99 Hz": agent,
        "99 Hz, --no-inlined": AGENT_ENVIRONMENT,
        "1 kHz": agent | {"CAMEO_FREQUENCY": "1000"},
    }
    peaks: dict[str, list[float]] = defaultdict(list)
    times = interleave(
        {it: partial(time_process, command, settings[it], peaks[it], folder) for it in settings},
        rounds,
    )

    def added(values: Mapping[str, list[float]], name: str) -> float:
        return statistics.median(a - b for a, b in zip(values[name], values[PLAIN], strict=True))

    seconds, megabytes = statistics.median(times[PLAIN]), statistics.median(peaks[PLAIN])
    print(f"\n{title}, {seconds:.2f} s and {megabytes:.0f} MB alone: time, and added peak memory")
    for name in list(settings)[1:]:
        more = f"{added(times, name) * 1000:+.0f} ms  {added(peaks, name):+.1f} MB"
        print(f"  {name:20}{ratio(times[name], times[PLAIN])}  {more}")


def compiler_command(folder: Path) -> list[str]:
    source = folder / "Records.cs"
    lines = (f"public record R{n}(int A, string B, double C);\n" for n in range(1500))
    source.write_text("".join(lines))
    options = apps.compiler_options([source], RUNTIME)
    return [*dotnet.csc(), "-noconfig", "-t:library", "-out:Records.dll", *options]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    scale = 1 if parser.parse_args().quick else 4
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for parked in (0, 200):
            measure_speed(parked, 2 * scale, folder)
        measure_process("Hello, World", apps.app_command("hello", RUNTIME), 15 * scale, folder)
        measure_process(
            "The compiler on 1,500 records", compiler_command(folder), 3 * scale, folder
        )


if __name__ == "__main__":
    main()
