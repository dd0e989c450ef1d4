"""Programs that are blocked or thrashing before the attach, are exiting, or lack EventSource."""

import json
import re
import shutil
from pathlib import Path

import pytest
from pytest import approx

from harness.paths import CAMEO
from harness.process import Running, run
from harness.record import MS, Profile, ask, attached, eventually, record_command, result

pytestmark = [pytest.mark.runtimes(8, 9, 10), pytest.mark.every_runtime]

EVERY_EVENT = "cpu,wall,alloc,live,lock,exception,gc,jit,nativemem"
KINDS = {
    "StuckOnMonitor": "[lock]",
    "StuckOnPulse": "[Monitor.Wait]",
    "StuckOnTask": "[Monitor.Wait]",
    "StuckOnHandle": "[wait handle]",
    "StuckOnAny": "[wait handle]",
}


def waits_in(profile, name):
    """Milliseconds by the kind of wait."""
    found = {}
    for frames, value in profile.stacks:
        if any(name in frame for frame in frames):
            found[frames[-1]] = found.get(frames[-1], 0) + value / MS
    return found


def kinds_on(runtime):
    return KINDS | ({"StuckOnLock": "[lock]"} if runtime.major >= 9 else {})


def length_of(profile):
    """In milliseconds."""
    number, unit = re.search(r"for ([\d.]+) (m?s)\n", profile.report).groups()
    return float(number) * (1 if unit == "ms" else 1000)


@pytest.mark.slow
def test_waits_that_began_before_an_attach_count_until_they_end(
    target, value_so_far, tmp_path, runtime
):
    path = tmp_path / "app.cameo"
    ask(target, "Stick")
    with attached(target.pid, path, "-e", "lock"):
        eventually(lambda: value_so_far(path, "lock", "StuckOnMonitor") > 400 * MS)
        ask(target, "Unstick")
        ask(target, "Pause:500")
    lock = Profile(path)
    for name, kind in kinds_on(runtime).items():
        assert 400 < waits_in(lock, name)[kind] < length_of(lock) - 490, name
    assert not waits_in(lock, "SleepAfterWaiting")
    report = Profile(path, "--include", "StuckOnMonitor").report
    assert re.search(r" +1  \[lock\] in Events.Problems.StuckOnMonitor", report), report
    assert f"(thread {target.pid})" in report


@pytest.mark.runtimes(9, 10)
def test_every_event_comes_with_event_source_switched_off(app, tmp_path):
    dotnet, built = app("Events")
    dll = Path(shutil.copy(built, tmp_path))
    config = json.loads(Path(built).with_suffix(".runtimeconfig.json").read_text())
    switch = "System.Diagnostics.Tracing.EventSource.IsSupported"
    config["runtimeOptions"]["configProperties"][switch] = False
    dll.with_suffix(".runtimeconfig.json").write_text(json.dumps(config))

    path = tmp_path / "app.cameo"
    scenarios = ["OnLock:1", "OnMonitor:1", "Keep:20", "ThrowFromNewMethods:3", "Stick"]
    done = run([*record_command(path, "-e", EVERY_EVENT), "--", dotnet, dll, *scenarios])
    lock = Profile(path, "-e", "lock")
    for kind in ("Lock", "Monitor"):
        blocked, called = result(done.stdout, f"On{kind}")
        [(found, time)] = waits_in(lock, f"Waits.Enter{kind}").items()
        assert found == "[lock]" and blocked <= time <= called
    for name, kind in (KINDS | {"StuckOnLock": "[lock]"}).items():
        assert list(waits_in(lock, name)) == [kind]
    assert Profile(path, "-e", "exception").time_in("xxxx") == 3
    for event in ("alloc", "live"):
        assert Profile(path, "-e", event).time_in("KeepArrays") == approx(20 << 20, rel=0.1)
    assert "gen 2, Induced" in run([CAMEO, "report", path, "-e", "gc"]).stdout
    assert "KeepArrays" in run([CAMEO, "report", path, "-e", "jit", "-n", 0]).stdout


@pytest.mark.slow
@pytest.mark.runtimes(8, 10)
def test_waits_and_pauses_are_followed_through_process_exit(launch, runtime):
    recorded = launch("lock,gc", "ExitSlowly:1000")
    lock = recorded["lock"]
    assert sum(waits_in(lock, "WaitIntoExit").values()) < length_of(lock) - 1000
    for name, kind in kinds_on(runtime).items():
        assert waits_in(lock, name)[kind] > 700, name
    report = run([CAMEO, "report", recorded.path, "-e", "gc"]).stdout
    assert re.search(r"^ +5 .*GC, not recorded whole", report, re.M), report
    assert "ProcessExit" in report


@pytest.mark.slow
@pytest.mark.runtimes(8, 10)
def test_a_program_that_collects_back_to_back_is_recorded_from_first_to_last(app, tmp_path):
    path = tmp_path / "app.cameo"
    with Running(app("Events", "Thrash:1000000:600000")) as program:
        program.expect("thrashing")
        run(record_command(path, "-e", EVERY_EVENT, "-d", "1s", "-p", program.pid), timeout=25)
        assert program.process.poll() is None, program.lines
    cpu = Profile(path)
    assert length_of(cpu) < 3000
    assert cpu.total == approx(cpu.os_time, rel=0.25) and cpu.time_in("Problems.Thrash") > 0
    report = run([CAMEO, "report", path, "-e", "gc"]).stdout
    assert 85 < float(re.search(r"([\d.]+)% of the time", report)[1]) <= 100, report


@pytest.mark.slow
@pytest.mark.runtimes(10)
def test_a_thrashing_program_is_traced_and_can_be_attached_to_again(target, tmp_path):
    target.send("Thrash:100000:6000")
    target.expect("thrashing")
    done = run([CAMEO, "trace", "-e", "all", "-d", "0.5s", "-p", target.pid], timeout=25)
    assert "gen2, induced" in done.stdout
    run(record_command(tmp_path / "app.cameo", "-d", "0.1s", "-p", target.pid), timeout=25)


@pytest.mark.runtimes(10)
def test_live_reports_what_was_allocated_after_the_last_collection(launch):
    env = {"DOTNET_GCgen0size": "10000000"}
    live = launch("live", "Release", "AllocateSmall:50", env=env)["live"]
    assert live.time_in("SmallObjects") == 0
    left_out = re.search(r"none has looked at (\d+) MB", live.report)
    assert left_out and int(left_out[1]) == approx(52, rel=0.25), live.report


@pytest.mark.runtimes(10)
@pytest.mark.parametrize("events", ["live", "alloc,live"])
def test_a_loss_is_counted_for_each_event_that_it_touches(launch, events):
    recorded = launch(events, "AllocateDeep")
    for event in events.split(","):
        losses = re.findall(r"lost: \S+ (\w+) samples?: stack cut", recorded[event].report)
        assert losses == [event]
