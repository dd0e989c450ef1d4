"""Recording a process that is already running, again and again, and beside another profiler."""

import os
import re
from pathlib import Path

import pytest

from harness.paths import example
from harness.process import Running, profiler_environment, run
from harness.record import Profile, ask, attached, eventually, record, record_command, roughly

pytestmark = pytest.mark.runtimes(8, 9, 10)

# With tiering, threads of the runtime come and go; and the JIT keeps a cache of memory for a time.
STEADY = {"DOTNET_TieredCompilation": 0, "DOTNET_JitHostMaxSlabCache": 0}


def open_resources(pid):
    proc = Path(f"/proc/{pid}")
    return {
        "threads": len(os.listdir(proc / "task")),
        "descriptors": len(os.listdir(proc / "fd")),
        "timers": (proc / "timers").read_text().count("ID:"),
    }


def resident_kilobytes(pid):
    return int(re.search(r"RssAnon:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1])


def attach_repeatedly(program, clock, folder, times):
    def record_and_check():
        ask(target, "StartChurn")
        with attached(target.pid, folder / "a.cameo", "-F", 1000, *clock):
            ask(target, "SpinLater:70")
            ask(target, "StopChurn")
        assert Profile(folder / "a.cameo").time_in("Work.SpinLater") == roughly(70)
        return int(ask(target, "HeapInUse")[0])

    with Running(program("serve"), env=STEADY) as target:
        target.expect("ready")
        # The runtime keeps a thread for detaching, and compiles a stub for a second reflected call.
        record_and_check()
        heap = record_and_check()
        before, resident = open_resources(target.pid), resident_kilobytes(target.pid)
        for _ in range(times):
            heap_now = record_and_check()
        eventually(lambda: all(n <= before[it] for it, n in open_resources(target.pid).items()))
        assert before["timers"] == 0
        assert heap_now - heap < 200_000
        assert resident_kilobytes(target.pid) - resident < 4096  # free blocks, in either heap
        assert target.finish() == 0


@pytest.mark.slow
@pytest.mark.every_runtime
@pytest.mark.every_clock
@pytest.mark.parametrize("times", [3, pytest.param(50, marks=pytest.mark.soak)])
def test_repeated_attaches_leak_nothing(program, clock, tmp_path, times):
    attach_repeatedly(program, clock, tmp_path, times)


@pytest.mark.slow
@pytest.mark.runtimes(10)
def test_more_times_than_the_runtime_has_slots_for_profilers(program, tmp_path):
    attach_repeatedly(program, (), tmp_path, 50)


@pytest.mark.every_runtime
def test_beside_a_main_profiler_by_launch(program, clock, tmp_path):
    other = profiler_environment(example("assembly_loads"))
    profile = record(program("Spin:200"), tmp_path, *clock, env=other)
    assert "System.Linq" in profile.stdout + profile.stderr.split("cpu: ")[0]
    assert profile.time_in("Work.Spin") == roughly(200)


@pytest.mark.every_runtime
def test_beside_a_main_profiler_by_attach(program, clock, tmp_path):
    with Running(program("serve"), env=profiler_environment(example("assembly_loads"))) as target:
        target.expect("ready")
        with attached(target.pid, tmp_path / "a.cameo", *clock):
            ask(target, "Spin:200")
        target.send("Waits:1")
        target.expect("System.Net.Sockets")
        assert target.finish() == 0
    assert Profile(tmp_path / "a.cameo").time_in("Work.Spin") == roughly(200)


@pytest.mark.runtimes(10)
def test_a_second_recording_is_refused_and_the_first_goes_on(program, tmp_path):
    with Running(program("serve")) as target:
        target.expect("ready")
        with attached(target.pid, tmp_path / "first.cameo"):
            second = run(record_command(tmp_path / "second.cameo", "-p", target.pid), status=1)
            ask(target, "Spin:200")
    assert "fix:" in second.stderr
    assert not (tmp_path / "second.cameo").exists()
    assert Profile(tmp_path / "first.cameo").time_in("Work.Spin") == roughly(200)


@pytest.mark.runtimes(10)
def test_the_recording_ends_with_the_program(program, tmp_path):
    with Running(program("serve")) as target:
        target.expect("ready")
        with Running(record_command(tmp_path / "a.cameo", "-p", target.pid)) as cameo:
            cameo.expect("recording process")
            ask(target, "Spin:200")
            assert target.finish() == 0
            assert cameo.finish() == 0
    assert any("Recorded.Work.Spin" in line for line in cameo.lines)


@pytest.mark.runtimes(10)
def test_a_launch_with_a_duration_can_be_attached_to_afterwards(program, tmp_path):
    launch = [*record_command(tmp_path / "first.cameo", "-d", "1ms"), "--", *program("serve")]
    with Running(launch) as cameo:
        eventually(
            lambda: sum("ready" in it or "recorded process" in it for it in cameo.lines) == 2
        )
        pid = int(cameo.expect("ready").split()[1])
        with attached(pid, tmp_path / "second.cameo"):
            ask(cameo, "Spin:200")
        assert cameo.finish() == 0
    assert Profile(tmp_path / "first.cameo").time_in("Work.Spin") == 0
    assert Profile(tmp_path / "second.cameo").time_in("Work.Spin") == roughly(200)
