"""How long `cameo stacks` takes on programs of several sizes: until its answer, and until it exits.

The exit waits for the runtime to detach the agent, which takes at least 0.3 s.
"""

import argparse
import json
import subprocess
import time
from contextlib import ExitStack
from functools import partial

from harness import dotnet
from harness.process import Running
from harness.stuck import command, stuck
from measure import interleave, median, ratio

BASELINE = "10 threads"
PROGRAMS = {
    BASELINE: ["threads=10"],
    "1,000 threads": ["threads=1000"],
    "10,000 threads": ["threads=10000"],
    "10,000 async chains": ["async=10000"],
    "a heap of 1 GB": ["async=100", "heap=1000"],
}


def measure(program: Running) -> tuple[float, float, str]:
    words = [str(it) for it in command(program, "--json")]
    start = time.monotonic()
    with subprocess.Popen(words, stdout=subprocess.PIPE) as cameo:
        assert cameo.stdout
        answer = cameo.stdout.readline()
        answered = time.monotonic()
    ended = time.monotonic()
    assert cameo.returncode == 0
    return answered - start, ended - start, json.loads(answer)["async"]["counts"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    parser.add_argument("--dotnet", type=int, default=10)
    options = parser.parse_args()
    names = list(PROGRAMS)[: 2 if options.quick else None]
    runtime = dotnet.runtime(options.dotnet)
    with ExitStack() as programs:
        variants = {
            name: partial(measure, programs.enter_context(stuck(runtime, *PROGRAMS[name])))
            for name in names
        }
        results = interleave(variants, 3 if options.quick else 11)
    baseline = [ended for _, ended, _ in results[BASELINE]]
    print(f"\n{'Seconds':22}{'Answer':24}{'Exit':24}{'Slowest':9}{'Exit, by the first':24}Counts")
    for name, runs in results.items():
        answered, ended, counts = zip(*runs, strict=True)
        print(
            f"{name:22}{median(answered)!s:24}{median(ended)!s:24}{max(ended):<9.3f}"
            f"{ratio(ended, baseline)!s:24}{', '.join(sorted(set(counts)))}"
        )


if __name__ == "__main__":
    main()
