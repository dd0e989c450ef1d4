"""What one reading of the counters costs, by the clock of the agent's thread, and what their
callbacks add to a collection."""

import argparse
import resource
import statistics
import tempfile
import time
from pathlib import Path

from harness import apps, dotnet
from harness.counters import KINDS, order
from harness.paths import NATIVE
from harness.process import Running
from harness.record import attached
from harness.recording import TYPES, decode, records
from measure import difference, interleave

PROGRAMS = {
    "small": "managed 20; starve 10",
    "1 GB heap": "managed 1000; starve 10",
    "2,000 pool threads": "managed 20; block 2000",
    "100,000 descriptors": "managed 20; starve 10; open {descriptors}",
    "50,000 mappings": "managed 20; starve 10; map 50000",
}
COLLECTIONS = 2000


def recorded_values(path: Path, kind: str) -> list[int]:
    values = []
    for body in (body for record, body in records(path) if record == TYPES["counter"]):
        number, at = decode(body, decode(body, 0)[1])
        if KINDS[number - 1] == kind:
            values.append(decode(body + b"\0", at)[0])
    return values


def measure_readings(program: Running, path: Path, seconds: int) -> str:
    with attached(program.pid, path):
        time.sleep(seconds)
    first, *later, _ = (cost / 1e6 for cost in recorded_values(path, "cost"))
    with_parts = len(recorded_values(path, "other")) / (len(later) + 2)
    return (
        f"{statistics.fmean(later):.2f} ms a reading, and {first:.2f} for the first; "
        f"{with_parts:.0%} have the parts of resident memory"
    )


def measure_collections(program: Running, path: Path, rounds: int) -> str:
    def pause() -> float:
        before = order(program, "")["pause"]
        return (order(program, f"young {COLLECTIONS}")["pause"] - before) / COLLECTIONS / 1e3

    def recorded() -> float:
        with attached(program.pid, path, "-e", "counters"):
            return pause()

    pauses = interleave({"alone": pause, "recorded": recorded}, rounds)
    added = difference(pauses["recorded"], pauses["alone"])
    return f"a gen-0 pause of {min(pauses['alone']):.0f} us is longer by {added} us"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=16)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--no-scan", action="store_true", help="as before Linux 6.7")
    options = parser.parse_args()
    _, limit = resource.getrlimit(resource.RLIMIT_NOFILE)
    descriptors = min(100_000, limit - 1000)
    command = apps.app_command("Counted", dotnet.runtime(10))
    env = {"LD_PRELOAD": NATIVE / "librefuse_calls.so"} if options.no_scan else {}
    for name, commands in PROGRAMS.items():
        with tempfile.TemporaryDirectory() as folder, Running(command, env=env) as program:
            program.expect('"gen0"')
            order(program, commands.format(descriptors=descriptors) + "; collect 2")
            title = name.replace("100,000", f"{descriptors:,}")
            path = Path(folder, "app.cameo")
            print(f"{title:20} {measure_readings(program, path, options.seconds)}", flush=True)
            if name in ("small", "1 GB heap"):
                print(f"{'':20} {measure_collections(program, path, options.rounds)}", flush=True)


if __name__ == "__main__":
    main()
