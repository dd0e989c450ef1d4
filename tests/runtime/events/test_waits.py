"""The lock and wall events, against the program's own stopwatch."""

import os
import re
import shutil
import signal

import pytest
from pytest import approx

from harness.apps import compile_app
from harness.paths import CAMEO
from harness.process import TIMEOUT, Running, run
from harness.record import MS, Profile, ask, eventually, record_command
from harness.stuck import at

pytestmark = pytest.mark.runtimes(8, 9, 10)


def time_at(profile, name, leaf):
    """In milliseconds."""
    stacks = (it for it in profile.stacks if any(name in frame for frame in it[0]))
    return sum(value for frames, value in stacks if frames[-1] == leaf) / MS


@pytest.mark.slow
@pytest.mark.every_runtime
def test_lock_time_and_its_holder(launch_or_attach, runtime):
    kinds = ["Monitor", "Lock"] if runtime.major >= 9 else ["Monitor"]
    recorded = launch_or_attach("lock", *(f"On{kind}:2" for kind in kinds))
    lock = recorded["lock"]
    for kind in kinds:
        blocked, called = recorded.results[f"On{kind}"]
        assert blocked <= time_at(lock, f"Enter{kind}", "[lock]") <= called
        assert lock.time_in(f"Enter{kind}") / MS <= called  # and only once
        # The program's barrier has a lock too.
        report = Profile(recorded.path, "--include", f"Waits.Enter{kind}").report
        holders = re.findall(r"s +\d+  (.*)\(thread \d+\)", report)
        assert holders == ["holder 0 "] * (runtime.major <= 10), report
    assert ("need .NET 9 or later" in lock.report) == (runtime.major < 9)


@pytest.mark.slow
@pytest.mark.runtimes(9, 10)
@pytest.mark.parametrize("tiering", [0, 1])
def test_a_lock_statement_on_a_lock_has_its_own_line(runtime, tiering, tmp_path):
    built = compile_app("Stuck", runtime)
    copy = shutil.copytree(built.parent, tmp_path / "app")
    words = [runtime.dotnet, copy / built.name, "newlocks"]
    path = tmp_path / "a.cameo"
    with Running(words, env={"DOTNET_TieredCompilation": tiering}) as program:
        program.expect("ready")
        run([CAMEO, "record", "-p", program.pid, "-e", "lock", "-d", "700ms", "-o", path])
    site = rf"\[lock\] in \S*BothByStatement.*\s+at {at('statement')}\b"
    assert re.search(site, Profile(path, "-e", "lock").report)
    shutil.rmtree(copy)  # the recording has the line too
    assert re.search(site, Profile(path, "-e", "lock").report)


@pytest.mark.slow
@pytest.mark.every_runtime
@pytest.mark.runtimes(9, 10)
def test_blocking_on_a_task_or_a_handle_is_seen_and_the_idle_runtime_is_not(launch_or_attach):
    recorded = launch_or_attach("lock", "OnHandles")
    blocked, called, on_handle = recorded.results["OnHandles"]
    lock = recorded["lock"]
    assert blocked <= time_at(lock, "BlockOnTask", "[Monitor.Wait]") <= called
    assert 300 <= time_at(lock, "BlockOnHandle", "[wait handle]") <= on_handle
    # A new thread of the pool may really wait for a lock, which its maker holds.
    others = Profile(recorded.path, "--exclude", "[lock]")
    assert others.time_in("Program.Main") == approx(others.total, rel=0.05)


@pytest.mark.every_runtime
def test_a_wait_that_never_ends_is_recorded(launch_or_attach):
    assert time_at(launch_or_attach("lock", "Deadlock")["lock"], "EnterMonitor", "[lock]") > 290


@pytest.mark.slow
@pytest.mark.every_runtime
@pytest.mark.runtimes(9, 10)
def test_a_wait_that_times_out_or_is_interrupted_ends_there(launch):
    recorded = launch("lock", "GiveUp")
    tried, on_handle, blocked, called = recorded.results["GiveUp"]
    lock = recorded["lock"]
    assert 300 <= time_at(lock, "TryLock", "[lock]") <= tried
    assert 300 <= time_at(lock, "BlockOnHandle", "[wait handle]") <= on_handle
    assert blocked <= time_at(lock, "BeInterrupted", "[wait handle]") <= called
    assert lock.time_in("Waits.Nap") == 0


@pytest.mark.slow
def test_a_deadlock_is_recorded_as_one_wait_though_the_program_is_killed(
    app, value_so_far, tmp_path
):
    path = tmp_path / "app.cameo"
    command = [*record_command(path, "-e", "lock"), "--", *app("Events", "Deadlock", "serve")]
    with Running(command) as program:
        program.expect("ready")
        eventually(lambda: value_so_far(path, "lock", "EnterMonitor") > 1500 * MS)
        program.process.terminate()
        # Its input stays open, or it might end by itself before cameo has passed the signal on.
        assert program.process.wait(TIMEOUT) == 128 + signal.SIGTERM
    report = Profile(path).report
    assert re.search(r" s +1  \[lock\] in Events.Waits.EnterMonitor", report), report


@pytest.mark.slow
@pytest.mark.every_runtime
def test_wall_time_is_whole_and_no_wait_is_cut_short(launch_or_attach):
    recorded = launch_or_attach("wall", "Spend:2000")
    polled, read, whole, stall, interrupted = recorded.results["Spend"]
    assert interrupted == 0 and 1990 <= polled < 3900 and 1900 <= read < 3900

    # The time between two polls goes to what the second finds, so a wait that ends while the whole
    # machine stands still can lose as much.
    least = 0.95 * 2000 - stall
    wall = recorded["wall"]
    assert least <= wall.time_in("Waits.Compute(") / MS <= 1.05 * whole
    assert time_at(wall, "Waits.Compute(", "[waiting]") < 0.05 * 2000 + stall
    for name in ("Nap", "Poll", "ReadSilence"):
        assert least <= time_at(wall, f"Waits.{name}(", "[waiting]") <= 1.05 * whole
    # Each of these is read from outside, through native frames that have lost their frame pointer.
    # One thread that could not be would be 2 s.
    assert time_at(wall, "[unknown]", "[waiting]") < 200
    spenders = Profile(recorded.path, "-e", "wall", "--thread", "spender")
    assert 4 * least <= spenders.time_in("Waits.Spend") / MS <= 4 * 1.05 * whole


@pytest.mark.slow
@pytest.mark.every_clock
@pytest.mark.runtimes(10)
def test_a_thread_that_waits_often_is_never_interrupted(launch, clock):
    # Tiering suspends the program, and the runtime's own signal for that can interrupt a poll.
    env = {"DOTNET_TieredCompilation": 0}
    recorded = launch("cpu,wall", "Alternate:1400", env=env, options=[*clock, "-F", 1000])
    turns, asleep, whole, interrupted, _ = recorded.results["Alternate"]
    assert interrupted == 0
    wall = recorded["wall"]
    assert 0.95 * turns <= wall.time_in("Waits.TakeTurns(") / MS <= 1.05 * whole
    # The agent polls the thread some 200 to 400 times, so this is over four standard errors.
    assert time_at(wall, "Waits.Poll(", "[waiting]") > 0.72 * asleep


@pytest.mark.slow
@pytest.mark.runtimes(10)
def test_short_bursts_are_not_taken_for_waiting_on_one_core(launch):
    """There the agent's thread gets its turn just when the program's goes to sleep."""
    core = min(os.sched_getaffinity(0))
    recorded = launch("wall", "Alternate:1000", prefix=["taskset", "-c", str(core)])
    *_, on_cpu = recorded.results["Alternate"]
    wall = Profile(recorded.path, "--thread", "alternator")
    running = sum(value for frames, value in wall.stacks if frames[-1] != "[waiting]") / MS
    assert running >= 0.95 * on_cpu


@pytest.mark.slow
@pytest.mark.runtimes(10)
def test_threads_parked_before_an_attach_are_all_accounted_for(target, attach):
    ask(target, "Park:300")
    recorded = attach("wall", "Pause:3000")
    wall = recorded["wall"]
    [length] = re.findall(r"attached for (\S+) s", wall.report)
    each = time_at(wall, "Waits.Park", "[waiting]") / 300
    assert 3000 <= each <= 1.05 * 1000 * float(length)
    assert time_at(wall, "Waits.Pause", "[waiting]") == approx(3000, rel=0.2)
