"""Runs `cameo record`, and reads what it wrote through `cameo report`."""

import contextlib
import os
import re
import signal
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.paths import AGENT, CAMEO, NATIVE
from harness.process import Running, run

CLOCKS = ("auto", "perf", "timer")
MS = 1_000_000

# What loads the agent with no launcher.
AGENT_ENVIRONMENT = {
    "CORECLR_ENABLE_PROFILING": "1",
    "CORECLR_PROFILER": "{7c0de0a1-5d3b-4f6e-9a41-c2b8e7f31d01}",
    "CORECLR_PROFILER_PATH": str(AGENT),
}
# A stand-in for an APM agent, in the main slot.
BESIDE_ANOTHER_PROFILER = {
    "CORECLR_ENABLE_PROFILING": 1,
    "CORECLR_PROFILER": "{01020304-0506-0708-090a-0b0c0d0e0f10}",
    "CORECLR_PROFILER_PATH": NATIVE / "libforeign_profiler.so",
}


class Profile:
    """One event of a recording. `stacks` holds (frames from the root, value)."""

    def __init__(self, path: Path, *options: object) -> None:
        self.path = path
        self.options = options
        self.stdout = self.stderr = ""  # of `cameo record`
        lines = run([CAMEO, "report", path, "-f", "collapsed", *options]).stdout.splitlines()
        rows = (line.rsplit(" ", 1) for line in lines)
        self.stacks = [(frames.split(";"), int(value)) for frames, value in rows]
        self.total = sum(value for _, value in self.stacks)

    def time_in(self, name: str) -> int:
        """The value of the stacks in which some frame holds `name`."""
        return sum(value for frames, value in self.stacks if any(name in it for it in frames))

    @property
    def report(self) -> str:
        done = run([CAMEO, "report", self.path, *self.options])
        return done.stdout + done.stderr

    @property
    def os_time(self) -> float:
        """The CPU time that the OS counted, in nanoseconds, to three digits."""
        found = re.search(r"the OS counted ([\d.,]+) ?(\w+)", self.report)
        assert found, self.report
        return float(found[1].replace(",", "")) * {"s": 1e9, "ms": 1e6}[found[2]]


def record_command(path: Path, *options: object, program: Path = CAMEO) -> list[object]:
    return [program, "record", "--no-page", "-o", path, *options]


def record(
    command: Sequence[object],
    folder: Path,
    *options: object,
    env: Mapping[str, object] | None = None,
    status: int = 0,
) -> Profile:
    """Records `command` from its start."""
    path = folder / "app.cameo"
    done = run([*record_command(path, *options), "--", *command], env=env, status=status)
    profile = Profile(path)
    profile.stdout, profile.stderr = done.stdout, done.stderr
    return profile


@contextlib.contextmanager
def attached(pid: int, path: Path, *options: object, program: Path = CAMEO) -> Iterator[Running]:
    """Records the process for the length of a `with`, and stops as Ctrl+C does."""
    with Running(record_command(path, "-p", pid, *options, program=program)) as cameo:
        cameo.expect("recording process")
        yield cameo
        os.kill(cameo.pid, signal.SIGINT)
        assert cameo.finish() == 0, cameo.lines


def ask(program: Running, scenario: str) -> list[str]:
    """Has tests/apps/Recorded run a scenario, and returns the words of its result."""
    program.send(scenario)
    return program.expect(f"done {scenario.split(':')[0]} ").split()[2:]


def result(output: str, scenario: str) -> list[float]:
    """The numbers that a scenario of tests/apps/Recorded printed."""
    found = re.search(rf"^done {scenario} (.*)$", output, re.MULTILINE)
    assert found, output
    return [float(word) for word in found[1].split()]


@dataclass(eq=False)
class roughly:
    """Equals the sampled time of a short stretch of so many milliseconds.

    Each end of it is placed only to within a sample, and on a busy machine a thread can run for
    several of the kernel's ticks without being on a CPU as one falls.
    """

    milliseconds: float

    def __eq__(self, sampled: object) -> bool:
        return isinstance(sampled, int) and abs(sampled - self.milliseconds * MS) < 65 * MS


def eventually(condition: Callable[[], object]) -> None:
    """For what announces itself in no other way."""
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "it never came true"
        time.sleep(0.1)
