"""What `cameo heap` costs on 12 million objects, beside dotnet-gcdump and a plain full collection.

A pause is the longest stop that a thread of the program saw. gcdump's answer is its table of types,
with no retained sizes, from at most 10 million objects. In the "random" heap, the worst for caches,
each object refers to four others anywhere.
"""

import argparse
import statistics
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from harness import apps
from harness.paths import CAMEO, ROOT
from harness.process import Running, run
from measure import interleave, ratio
from workloads import RUNTIME

GCDUMP = ROOT / ".tools/dotnet-gcdump/dotnet-gcdump"
PLAIN, OURS, IN_PAUSE, PEER = "full collection", "cameo heap", "cameo heap --no-clone", "gcdump"


@dataclass(frozen=True)
class Cost:
    pause: float
    answer: float = 0
    peak: int = 0  # of the command, in bytes


def longest_stop(program: Running, order: str = "") -> float:
    program.send(order)
    return float(program.expect("stopped ").split()[1])


def collect(program: Running) -> Cost:
    longest_stop(program)
    return Cost(longest_stop(program, "collect"))


def measure(program: Running, command: Sequence[object]) -> Cost:
    longest_stop(program)
    start = time.monotonic()
    done = run(["time", "--format=%M", *command], env={"DOTNET_ROLL_FORWARD": "Major"})
    seconds = time.monotonic() - start
    return Cost(longest_stop(program), seconds, int(done.stderr.split()[-1]) * 1024)


def compare(shape: str, objects: int, names: Sequence[str], rounds: int) -> dict[str, list[Cost]]:
    command = apps.app_command("BigHeap", RUNTIME, shape, objects)
    with tempfile.TemporaryDirectory() as folder, Running(command) as program:
        program.expect("ready")
        ours = [CAMEO, "heap", "-p", program.pid, "-o", Path(folder, "heap.cameo")]
        variants: dict[str, Callable[[], Cost]] = {
            PLAIN: partial(collect, program),
            OURS: partial(measure, program, ours),
            IN_PAUSE: partial(measure, program, [*ours, "--no-clone"]),
            PEER: partial(measure, program, [GCDUMP, "report", "-p", program.pid]),
        }
        costs = interleave({name: variants[name] for name in names}, rounds)
    print(f"\n{objects:,} objects in {shape:13}pause, ms  answer, s  command's bytes an object")
    for name, each in costs.items():
        pause = statistics.median(it.pause for it in each) * 1000
        answer = statistics.median(it.answer for it in each)
        peak = statistics.median(it.peak for it in each) / objects
        print(f"  {name:30}{pause:11.0f}" + f"{answer:11.2f}{peak:11.1f}" * (name != PLAIN))
    return costs


def print_ratio(title: str, part: str, measured: Sequence[Cost], baseline: Sequence[Cost]) -> None:
    values = ([getattr(it, part) for it in costs] for costs in (measured, baseline))
    print(f"  {title:62}{ratio(*values)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    is_quick = parser.parse_args().quick
    rounds, scale = (1, 10) if is_quick else (3, 1)
    large = compare("orders", 12_000_000 // scale, (PLAIN, OURS, IN_PAUSE, PEER), rounds)
    usual = compare("orders", 1_200_000 // scale, (PLAIN, OURS), rounds)
    compare("list", 10_000_000 // scale, (PLAIN, OURS), rounds)
    compare("random", 2_000_000 // scale, (PLAIN, OURS), rounds)
    print("\nRatios")
    print_ratio("pause, to a full collection's (aim: 2)", "pause", large[OURS], large[PLAIN])
    print_ratio("the same with --no-clone", "pause", large[IN_PAUSE], large[PLAIN])
    print_ratio("pause, to gcdump's", "pause", large[OURS], large[PEER])
    print_ratio("time to the answer, to gcdump's (aim: 0.5)", "answer", large[OURS], large[PEER])
    for part, what in (("answer", "time"), ("peak", "memory")):
        title = f"{what} for ten times the objects (aim: 10)"
        print_ratio(title, part, large[OURS], usual[OURS])


if __name__ == "__main__":
    main()
