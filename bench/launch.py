"""What each profiler costs a program that it starts: Hello, World, and the SDK's C# compiler."""

import argparse
import contextlib
import os
import re
import select
import statistics
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from harness import apps, dotnet
from harness.process import Running
from measure import difference, interleave, ratio
from peers import NONE, PLAIN, Profiler, cameo, dotnet_trace, perf
from workloads import RUNTIME


@dataclass(frozen=True)
class Run:
    seconds: float
    megabytes: float


def variables(profiler: Profiler, folder: Path) -> dict[str, object]:
    return {**profiler.variables, "DOTNET_PerfMapJitDumpPath": folder}


def time_to_output(profiler: Profiler, folder: Path, more: dict[str, object]) -> float:
    """In milliseconds, from starting the profiler."""
    command = [*profiler.launcher(folder / "out"), *apps.app_command("hello", RUNTIME)]
    start = time.perf_counter()
    with Running(command, env=variables(profiler, folder) | more) as program:
        program.expect("Hello, World!")
        took = time.perf_counter() - start
        assert program.finish() == 0, program.lines
    return took * 1000


def measure_start_up(rounds: int, folder: Path) -> None:
    profilers = (NONE, cameo(99), perf(99), dotnet_trace(100))
    variants = {it.name: partial(time_to_output, it, folder, {}) for it in profilers}
    # The agent needs such a session, and so cannot start any sooner than this.
    session: dict[str, object] = {
        "DOTNET_EnableEventPipe": 1,
        "DOTNET_EventPipeConfig": "Microsoft-Windows-DotNETRuntime:0:0",
        "DOTNET_EventPipeOutputPath": folder / "out",
    }
    variants["an EventPipe session alone"] = partial(time_to_output, NONE, folder, session)
    times = interleave(variants, rounds)
    print(f"\nHello, World, {statistics.median(times[PLAIN]):.0f} ms alone: ms added to its line")
    for name in list(variants)[1:]:
        print(f"  {name:30}{difference(times[name], times[PLAIN])}", flush=True)


def peak_megabytes(pid: int) -> float:
    """0 once the process has ended."""
    with contextlib.suppress(FileNotFoundError, ProcessLookupError):
        if found := re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{pid}/status").read_text()):
            return int(found[1]) * 1024 / 1e6
    return 0


def measure_run(profiler: Profiler, command: Sequence[object], folder: Path) -> Run:
    """Of the program alone: a profiler's work before and after it is left out."""
    announced = [*profiler.launcher(folder / "out"), "sh", "-c", 'echo started $$; exec "$@"', "sh"]
    with Running([*announced, *command], env=variables(profiler, folder), cwd=folder) as tool:
        pid = int(tool.expect("started ").split()[-1])
        start, peak = time.perf_counter(), 0.0
        with open(os.pidfd_open(pid), "rb", buffering=0) as ending:
            while not select.select([ending], [], [], 0.02)[0]:
                peak = max(peak, peak_megabytes(pid))
        seconds = time.perf_counter() - start
        assert tool.finish() == 0, tool.lines
    return Run(seconds, peak)


def compiler_command(folder: Path) -> list[str]:
    source = folder / "Records.cs"
    lines = (f"public record R{n}(int A, string B, double C);\n" for n in range(500))
    source.write_text("".join(lines))
    (folder / "options").write_text("\n".join(apps.compiler_options([source], RUNTIME)))
    return [*dotnet.csc(), "-noconfig", "-t:library", "-out:Records.dll", "@options"]


def measure_compiler(rounds: int, folder: Path) -> None:
    command = compiler_command(folder)
    slow = (cameo(99), cameo(99, "--no-inlined"), perf(99), dotnet_trace(100))
    profilers = (NONE, *slow, cameo(1000), perf(1000), dotnet_trace(1000))
    runs = interleave(
        {it.name: partial(measure_run, it, command, folder) for it in profilers}, rounds
    )
    times = {name: [it.seconds for it in runs[name]] for name in runs}
    peaks = {name: [it.megabytes for it in runs[name]] for name in runs}
    alone = f"{statistics.median(times[PLAIN]):.2f} s and {statistics.median(peaks[PLAIN]):.0f} MB"
    print(f"\nThe compiler on 500 records, {alone} alone: time as a ratio, and added peak memory")
    for name in list(runs)[1:]:
        added = difference(peaks[name], peaks[PLAIN]).median
        print(f"  {name:30}{ratio(times[name], times[PLAIN])}  {added:+.1f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    scale = 1 if parser.parse_args().quick else 8
    with tempfile.TemporaryDirectory() as name:
        measure_start_up(5 * scale, Path(name))
        measure_compiler(3 * scale, Path(name))


if __name__ == "__main__":
    main()
