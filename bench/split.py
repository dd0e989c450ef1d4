"""How true each profiler is, at 1 kHz, to a loop that spends 60, 30 and 10% in three leaves."""

import argparse
import json
import math
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path

from harness.process import run
from harness.record import Profile
from peers import DOTNET_TRACE, Profiler, cameo, dotnet_trace, perf
from workloads import steady

HERTZ = 1000
TRUTH = {"Sixty": 60, "Thirty": 30, "Ten": 10}
Stacks = Iterator[tuple[str, float]]  # the names in a stack, and its weight


def read_cameo(path: Path) -> Stacks:
    return ((";".join(frames), value) for frames, value in Profile(path).stacks)


def read_perf(path: Path) -> Stacks:
    stacks = run(["perf", "script", "-i", path, "-F", "ip,sym"]).stdout.split("\n\n")
    return ((stack.replace("::", "."), 1) for stack in stacks)


def read_dotnet_trace(path: Path) -> Stacks:
    run([*DOTNET_TRACE, "convert", path, "--format", "Speedscope"])
    trace = json.loads(path.with_suffix(".speedscope.json").read_text())
    for thread in trace["profiles"]:
        stack: list[str] = []
        last = 0.0
        for event in thread["events"]:
            yield ";".join(stack), event["at"] - last
            last = event["at"]
            if event["type"] == "O":
                stack.append(trace["shared"]["frames"][event["frame"]]["name"])
            else:
                stack.pop()


def shares(profiler: Profiler, read: Callable[[Path], Stacks], seconds: int) -> dict[str, float]:
    """Each leaf's percentage of the time under Descend, which some profiler may call the leaf."""
    # perf reads its map only for code in anonymous memory.
    extra = {"DOTNET_EnableWriteXorExecute": "0"} if read is read_perf else {}
    with (
        tempfile.TemporaryDirectory() as name,
        steady("split")(extra | {**profiler.variables}) as it,
    ):
        with profiler.attach(it.pid, path := Path(name, "split.out")):
            it.work(seconds * 1000)
        stacks = [(stack, weight) for stack, weight in read(path) if ".Descend(" in stack]
        for kind in ("perf", "perfinfo"):
            Path(f"/tmp/{kind}-{it.pid}.map").unlink(missing_ok=True)
    total = sum(weight for _, weight in stacks)
    return {
        leaf: 100 * sum(weight for stack, weight in stacks if f".{leaf}(" in stack) / total
        for leaf in TRUTH
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    seconds = 4 if parser.parse_args().quick else 25
    chance = 1.96 * 100 * math.sqrt(0.6 * 0.4 / (seconds * HERTZ))
    print(f"\nA split of 60, 30 and 10, where chance alone gives up to {chance:.1f} points")
    for profiler, read in (
        (cameo(HERTZ), read_cameo),
        (perf(HERTZ), read_perf),
        (dotnet_trace(HERTZ), read_dotnet_trace),
    ):
        seen = shares(profiler, read, seconds)
        error = max(abs(seen[leaf] - true) for leaf, true in TRUTH.items())
        figures = ", ".join(f"{it:.1f}" for it in seen.values())
        print(f"  {profiler.name:30}{figures}: off by {error:.1f} points", flush=True)


if __name__ == "__main__":
    main()
