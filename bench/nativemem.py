"""What `-e nativemem` adds to a malloc and its free, in one process, with and without it."""

import argparse
import contextlib
import functools
import os
import tempfile
from pathlib import Path

from harness import dotnet, native_leaks
from harness.process import Running
from harness.record import ask, attached
from measure import difference, interleave, median

PAIRS = 10_000_000
THREADS = min(len(os.sched_getaffinity(0)), 8)
CASES = [(1, 32), (1, 1000), (1, 100_000), (THREADS, 32), (THREADS, 100_000)]


def time_cases(program: Running, output: Path | None) -> list[float]:
    """The least of a few times for each case, which also outlasts the first burst of samples."""
    recording = attached(program.pid, output, "-e", "nativemem") if output else None
    with recording or contextlib.nullcontext():
        return [
            min(float(ask(program, f"TimePairs:{threads}:{PAIRS}:{size}")[0]) for _ in range(3))
            for threads, size in CASES
        ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    rounds = 2 if parser.parse_args().quick else 11
    command = native_leaks.command(dotnet.runtime(10))
    with (
        tempfile.TemporaryDirectory() as folder,
        Running(command, env=native_leaks.ENVIRONMENT) as program,
    ):
        program.expect("ready")
        outputs = {"plain": None, "hooked": Path(folder, "app.cameo")}
        variants = {it: functools.partial(time_cases, program, outputs[it]) for it in outputs}
        times = interleave(variants, rounds)
    print("nanoseconds of CPU time for a malloc and its free")
    for index, (threads, size) in enumerate(CASES):
        plain, hooked = ([each[index] for each in times[it]] for it in outputs)
        print(
            f"  {threads} x {size:7,} bytes: {median(plain).median:5.1f} alone, "
            f"{difference(hooked, plain)} more"
        )


if __name__ == "__main__":
    main()
