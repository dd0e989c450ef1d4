"""Every event at the highest rate, for a long time, in tests/apps/Stress and StressService.

Copies of the program run side by side. With each collector, one is recorded from start to end, one
is attached to again and again, and one is not profiled, to show what the program keeps by itself.
build/soak/NAME/ has each one's log and readings, and after a failure its core or its stacks.
"""

import contextlib
import os
import random
import re
import resource
import shutil
import signal
import statistics
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from harness import paths
from harness.process import Running, run
from harness.record import Profile, record_command

SECONDS = 60 * float(os.environ.get("MINUTES", 30))
EVENTS = (
    "cpu",
    "wall",
    "alloc",
    "live",
    "lock",
    "exception",
    "gc",
    "jit",
    "nativemem",
    "request",
    "await",
)
EVERYTHING = ("-F", 10_000, "-e", ",".join(EVENTS))
HANG_TIMEOUT = 120  # seconds without progress that count as a hang
READING_INTERVAL = min(5, SECONDS / 60)  # between readings

# How far a reading may rise from the middle third of the run to the last: in a launch, beyond what
# the same work adds to the program that is not profiled. The first third is for tables to fill.
ALLOWED_RISE = {
    "rss_kb": 16_384,
    "heap_kb": 4_096,
    "mappings": 100,
    "descriptors": 10,
    "threads": 5,
    "timers": 5,
}


class Subject:
    """One copy of the program, and the readings taken of it."""

    def __init__(self, program, collector, mode, command):
        self.name = f"{program}-{collector}-{mode}"
        self.is_service = program == "StressService"
        self.collector, self.mode, self.command = collector, mode, command
        self.folder = paths.BUILD / "soak" / self.name
        self.path = self.folder / "stress.cameo"
        self.readings = []
        self.rounds = {}  # of each job, with the time at which the number last changed
        self.recordings = self.samples = self.kept_bytes = 0

    def run_until(self, until, failed):
        shutil.rmtree(self.folder, ignore_errors=True)
        self.folder.mkdir(parents=True)
        launcher = [*record_command(self.path, *EVERYTHING), "--"] * (self.mode == "launch")
        env = {
            "DOTNET_gcServer": int(self.collector == "server"),
            "LD_LIBRARY_PATH": paths.NATIVE,
            "MALLOC_PERTURB_": 165,
        }
        with Running([*launcher, *self.command], env=env, cwd=self.folder) as self.program:
            try:
                self.program.expect("round", HANG_TIMEOUT)
                self.pid = only_child(self.program.pid) if launcher else self.program.pid
                while time.monotonic() < until and not failed.is_set():
                    self.attach() if self.mode == "attach" else time.sleep(READING_INTERVAL)
                    self.take_reading()
                assert self.program.finish(HANG_TIMEOUT) == 7
            except BaseException:
                failed.set()
                self.keep_stacks()
                raise
            finally:
                messages = [
                    it for it in self.program.lines if not it.startswith(("round", "state"))
                ]
                (self.folder / "log.txt").write_text("\n".join(messages))
        if launcher:
            self.read_recording(EVENTS if self.is_service else EVENTS[:-2])

    def attach(self):
        """Stops at once, or after a moment, or after seconds; and with each clock."""
        clock = random.choice([(), ("--clock", "timer")])
        with Running(record_command(self.path, "-p", self.pid, *EVERYTHING, *clock)) as cameo:
            cameo.expect("recording process", HANG_TIMEOUT)
            time.sleep(random.choice([0, 0.1, 2]) * random.random())
            os.kill(cameo.pid, signal.SIGINT)
            assert cameo.finish(HANG_TIMEOUT) == 0, cameo.lines
        self.read_recording(EVENTS[:1])

    def read_recording(self, events):
        """Reads each of the events, and counts the samples of the first."""
        for event in events:
            done = run([paths.CAMEO, "report", self.path, "-e", event], timeout=1800)
            report = done.stdout + done.stderr
            (self.folder / f"{event}.txt").write_text(report)
            assert "the recording is" not in report  # cut short, or corrupt
            assert self.mode == "attach" or re.search(rf"^{event}: [1-9]", report, re.MULTILINE)
            if event == events[0] and (found := re.search(r"([\d,]+) samples", report)):
                self.samples += int(found[1].replace(",", ""))
        if self.is_service:
            self.check_routes()
        elif "live" in events:
            live = Profile(self.path, "-e", "live")
            assert live.time_in("KeepArrays") == pytest.approx(self.kept_bytes, rel=0.05)
        self.recordings += 1
        self.path.unlink()

    def check_routes(self):
        """One method runs only for one route."""
        options = ("--by", "route", "--managed", "--include", "Routes.CalledByPlugin")
        done = run(
            [paths.CAMEO, "report", self.path, "-f", "collapsed", *options],
            status=None,
            timeout=1800,
        )
        routes = {it.split(";")[0] for it in done.stdout.splitlines()}
        assert routes <= {"GET /plugin/{number}", "[no request]"}
        assert self.mode == "attach" or "GET /plugin/{number}" in routes

    def take_reading(self):
        self.program.send()
        words = self.program.expect("state", HANG_TIMEOUT).split()[1:]
        state = {name: int(value) for name, value in (it.split("=") for it in words)}
        assert state.pop("server") == (self.collector == "server")
        self.kept_bytes = state.pop("kept")
        reading = {"heap_kb": state.pop("heap") // 1024, **resources_of(self.pid)}
        self.readings.append(state | reading)  # "threads" is in both
        with open(self.folder / "readings.txt", "a") as log:
            print(round(time.monotonic()), reading, state, file=log)

        now = time.monotonic()
        for job, count in state.items():
            if job not in self.rounds or self.rounds[job][0] != count:
                self.rounds[job] = (count, now)
            assert now - self.rounds[job][1] < HANG_TIMEOUT, f"the job {job} has hung"

    def keep_stacks(self):
        if self.program.process.poll() is None and shutil.which("gdb"):
            with contextlib.suppress(Exception):
                gdb = ["gdb", "-batch", "-p", self.pid, "-ex", "thread apply all backtrace"]
                (self.folder / "stacks.txt").write_text(run(gdb, status=None).stdout)

    def thirds(self, what):
        values = [reading[what] for reading in self.readings]
        size = len(values) // 3
        return [statistics.median_low(values[i * size : (i + 1) * size]) for i in range(3)]

    def rise(self, what):
        _, middle, last = self.thirds(what)
        return last - middle

    def rise_for_the_work_of(self, other, what):
        jobs = {"assemblies", "expressions"} & set(self.rounds)
        pace = max(other.rise(it) / self.rise(it) for it in jobs)
        return max(0, self.rise(what)) * pace * (other.mode != "attach")

    def summary(self):
        rounds = ", ".join(f"{count:,} {job}" for job, (count, _) in self.rounds.items())
        lines = [f"{self.name}: {self.recordings} recordings, {self.samples:,} samples; {rounds}"]
        for what in ALLOWED_RISE:
            lines.append(f"  {what:12}" + "".join(f"{it:>10,}" for it in self.thirds(what)))
        return "\n".join(lines)


def only_child(pid):
    (child,) = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return int(child)


def resources_of(pid):
    proc = Path(f"/proc/{pid}")
    return {
        "rss_kb": int(re.search(r"VmRSS:\s*(\d+)", (proc / "status").read_text())[1]),
        "mappings": (proc / "maps").read_text().count("\n"),
        "descriptors": len(os.listdir(proc / "fd")),
        "threads": len(os.listdir(proc / "task")),
        "timers": (proc / "timers").read_text().count("ID:"),
    }


@pytest.fixture
def cores():
    before = resource.getrlimit(resource.RLIMIT_CORE)
    resource.setrlimit(resource.RLIMIT_CORE, (before[1], before[1]))
    yield
    resource.setrlimit(resource.RLIMIT_CORE, before)


@pytest.mark.soak
@pytest.mark.runtimes(int(os.environ.get("DOTNET", 10)))
@pytest.mark.parametrize(
    "words", ["Stress native keep", "StressService"], ids=["threads", "service"]
)
def test_no_crash_no_hang_and_flat_memory(app, cores, capsys, words):
    program, *arguments = words.split()
    subjects = [
        Subject(program, collector, mode, app(program, *arguments))
        for collector in ("workstation", "server")
        for mode in ("unprofiled", "launch", "attach")
    ]
    until, failed = time.monotonic() + SECONDS, threading.Event()
    with ThreadPoolExecutor(len(subjects)) as pool:
        futures = [pool.submit(it.run_until, until, failed) for it in subjects]
    for subject, future in zip(subjects, futures, strict=True):
        if error := future.exception():
            raise AssertionError(f"{subject.name} failed; see {subject.folder}") from error

    with capsys.disabled():
        print(f"\nMedians of each third of {SECONDS / 60:g} minutes")
        print(*(it.summary() for it in subjects), sep="\n")
    unprofiled = {it.collector: it for it in subjects if it.mode == "unprofiled"}
    risen = [
        f"{it.name}: {what} rose by {it.rise(what):,}"
        for it in subjects
        for what, allowed in ALLOWED_RISE.items()
        if it.rise(what) > allowed + unprofiled[it.collector].rise_for_the_work_of(it, what)
    ]
    assert risen == []
