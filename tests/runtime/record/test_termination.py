"""When the program or the command ends, or the disk fills, the program's status is unchanged."""

import os
import resource
import signal
from pathlib import Path

import pytest

from harness.process import Running, run
from harness.record import MS, Profile, ask, attached, eventually, record, record_command, roughly

pytestmark = pytest.mark.runtimes(8, 9, 10)


@pytest.fixture(autouse=True)
def no_core_files():
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


@pytest.mark.slow
@pytest.mark.every_runtime
@pytest.mark.every_clock
@pytest.mark.parametrize("runs", [6, pytest.param(200, marks=pytest.mark.soak)])
def test_main_returns_while_others_compile(program, clock, tmp_path, runs):
    for _ in range(runs):
        command = program("KeepCompiling", "Status:7")
        profile = record(command, tmp_path, *clock, "-F", 10000, status=7)
        assert profile.total > 0
        assert "warning" not in profile.stderr


@pytest.mark.every_runtime
@pytest.mark.parametrize(
    ("ending", "status"),
    [
        ("Throw", 128 + signal.SIGABRT),
        ("FailFast", 128 + signal.SIGABRT),
        (f"Raise:{signal.SIGKILL:d}", 128 + signal.SIGKILL),
    ],
)
def test_a_sudden_end_loses_only_the_last_moment(program, tmp_path, ending, status):
    profile = record(program("Spin:200", "Pause:300", ending), tmp_path, status=status)
    assert profile.time_in("Recorded.Work.Spin") == roughly(200)
    if status == 128 + signal.SIGKILL:
        assert "cut short" in profile.stderr


@pytest.mark.slow
@pytest.mark.every_runtime
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGQUIT, signal.SIGTERM])
def test_a_signal_that_ends_the_program_loses_nothing(program, perf, tmp_path, number):
    scenarios = program("Spin:1", "Pause:1100", "SpinLater:30", f"Raise:{number:d}")
    command = ["env", "--default-signal", *scenarios]
    profile = record(command, tmp_path, *perf, "-F", 1000, status=128 + number)
    # Interrupts count as the thread's CPU time, and up to 32 ms of them can pass to or from a
    # neighbouring stack. The total does not depend on them, and falls if a sample is lost.
    assert profile.total == pytest.approx(profile.os_time, abs=5 * MS)
    assert 0 < profile.time_in("Work.SpinLater") < (35 + 32) * MS
    assert "cut short" not in profile.stderr


@pytest.mark.every_runtime
def test_ctrl_c_that_the_program_cancels_does_not_end_the_recording(program, tmp_path):
    scenarios = program("HandleCtrlC", f"Send:{signal.SIGINT:d}", "SpinLater:200")
    profile = record(["env", "--default-signal", *scenarios], tmp_path)
    assert profile.time_in("Work.SpinLater") == roughly(200)


def has_agent_thread(pid):
    return "cameo" in run(["cat", *Path(f"/proc/{pid}/task").glob("*/comm")], status=None).stdout


@pytest.mark.slow
@pytest.mark.runtimes(10)
def test_a_signal_that_the_program_survives_is_reported_and_the_agent_stops(program, tmp_path):
    scenarios = program("Spin:100", f"Send:{signal.SIGTERM:d}", "serve")
    command = [*record_command(tmp_path / "a.cameo"), "--", "env", "--ignore-signal=TERM"]
    with Running([*command, *scenarios]) as cameo:
        pid = int(cameo.expect("ready").split()[1])
        cameo.expect("a signal ended the recording, but the program runs on")
        eventually(lambda: not has_agent_thread(pid))
        with attached(pid, tmp_path / "b.cameo"):
            ask(cameo, "Spin:200")
        assert cameo.finish() == 0
    assert Profile(tmp_path / "b.cameo").time_in("Work.Spin") == roughly(200)


@pytest.mark.slow
@pytest.mark.every_runtime
def test_the_exception_that_ends_the_program_is_recorded(program, tmp_path):
    scenarios = program("Pause:1100", "Throw")
    profile = record(scenarios, tmp_path, "-e", "exception", status=128 + signal.SIGABRT)
    assert profile.time_in("Termination.Throw") == 1


@pytest.mark.every_runtime
@pytest.mark.every_clock
def test_a_stack_overflow_is_reported_as_usual(program, clock, tmp_path):
    profile = record(program("Overflow"), tmp_path, *clock, status=128 + signal.SIGABRT)
    assert "Stack overflow" in profile.stderr


def test_a_launched_program_is_recorded_on_after_the_command_is_killed(program, clock, tmp_path):
    path = tmp_path / "a.cameo"
    command = [*record_command(path, *clock), "--", *program("serve")]
    with Running(command, env={"TMPDIR": tmp_path}) as cameo:
        cameo.expect("ready")
        os.kill(cameo.pid, signal.SIGKILL)
        ask(cameo, "Spin:200")
        cameo.finish()
    assert Profile(path).time_in("Work.Spin") == roughly(200)


@pytest.mark.every_runtime
@pytest.mark.every_clock
def test_the_agent_detaches_when_its_command_is_killed(program, clock, tmp_path):
    path = tmp_path / "a.cameo"
    with Running(program("serve")) as target:
        target.expect("ready")
        with Running(record_command(path, "-p", target.pid, *clock)) as cameo:
            cameo.expect("recording process")
            ask(target, "Spin:200")
        eventually(lambda: not Path(f"/proc/{target.pid}/timers").read_text())
        ask(target, "Spin:1")
        assert target.finish() == 0
    profile = Profile(path)
    assert profile.time_in("Work.Spin") == roughly(200)
    assert "warning" not in profile.report


def test_a_full_disk_is_reported_and_the_program_runs_on(program, clock, tmp_path):
    private = ["unshare", "--map-root-user", "--mount"]
    if run([*private, "true"], status=None).returncode != 0:
        pytest.skip("a small disk needs a mount namespace, and this system allows none")
    disk = tmp_path / "disk"
    disk.mkdir()
    mount = ["sh", "-c", 'mount -t tmpfs -o size=1m disk "$0" && "$@"; echo "status $?"; cat', disk]
    recorder = record_command(disk / "a.cameo", *clock, "-F", 10000)

    with Running([*private, *mount, *recorder, "--", *program("Spin:100", "serve")]) as cameo:
        cameo.expect("ready")
        inside = Path(f"/proc/{cameo.pid}/root{disk}")
        eventually(lambda: shows_work(inside / "a.cameo"))
        with pytest.raises(OSError, match="No space"):
            (inside / "filler").write_bytes(bytes(2 << 20))
        while not any("No space left on device" in line for line in cameo.lines):
            ask(cameo, "Faults:10")
        ask(cameo, "Spin:1")
        assert shows_work(inside / "a.cameo")
        cameo.finish()
    assert "status 1" in cameo.lines


def shows_work(path):
    return path.stat().st_size > 1000 and Profile(path).time_in("Work.Spin") > 30 * MS


@pytest.mark.runtimes(10)
def test_a_limit_on_file_size_does_not_kill_the_program(program, tmp_path):
    with Running([*record_command(tmp_path / "a.cameo"), "--", *program("serve")]) as cameo:
        pid = int(cameo.expect("ready").split()[1])
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (1, 1))
        cameo.expect("File too large")
        ask(cameo, "Status:5")
        assert cameo.finish() == 5
