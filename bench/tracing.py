"""What `cameo trace` costs: the SDK's C# compiler, and a program that only throws."""

import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from harness import apps, dotnet
from harness.paths import CAMEO
from harness.process import run
from measure import interleave, ratio


def timed(command: Sequence[object]) -> Callable[[], float]:
    def measure() -> float:
        start = time.perf_counter()
        run(command)
        return time.perf_counter() - start

    return measure


def compare(title: str, command: Sequence[object], kinds: Sequence[str], log: Path) -> None:
    variants = {"alone": timed(command)}
    for kind in kinds:
        variants[kind] = timed([CAMEO, "trace", "-e", kind, "-o", log / kind, "--", *command])
    times = interleave(variants, 5 if "--quick" in sys.argv else 21)
    print(f"{title}: {min(times['alone']):.2f} s alone")
    for kind in kinds:
        events = len((log / kind).read_text().splitlines()) - 1
        print(f"  -e {kind:10} {ratio(times[kind], times['alone'])}  {events:,} events")


def main() -> None:
    runtime = dotnet.runtime(10)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        options = apps.compiler_options(apps.sources_of("Scripted"), runtime)
        compiler = [*dotnet.csc(), "-noconfig", f"-out:{folder}/out.dll", *options]
        compare("C# compiler", compiler, ["assembly", "jit", "all"], folder)
        thrower = apps.app_command("Scripted", runtime, "throw-many 100000")
        compare("100,000 exceptions", thrower, ["exception"], folder)


if __name__ == "__main__":
    main()
