"""The sampling signal lands only where there is room for it, and the program never meets it."""

import os
import re
import resource
import signal
from pathlib import Path

import pytest

from harness.process import Running, run
from harness.record import MS, Profile, ask, attached, record, result, roughly

FASTEST = ("-F", 10000)
pytestmark = pytest.mark.runtimes(10)


@pytest.mark.parametrize("scenario", ["SmallNativeThread", "ManagedThreadNearLimit"])
def test_a_thread_with_no_room_for_a_signal_frame_lives_and_is_sampled(program, tmp_path, scenario):
    profile = record(program(scenario), tmp_path, "-F", 1000)
    assert 350 * MS < profile.time_in("signals_spin") < 570 * MS


def test_a_fibers_stack_is_left_alone_once_it_has_been_seen(program, tmp_path):
    profile = record(program("Fibers"), tmp_path, "-F", 1000)
    assert result(profile.stdout, "Fibers")[0] < 512
    assert profile.time_in("signals_spin") == roughly(500)


@pytest.mark.slow
@pytest.mark.every_runtime
@pytest.mark.runtimes(8, 9, 10)
def test_a_slow_stack_overflow_keeps_its_message(program, tmp_path):
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    profile = record(program("OverflowSlowly"), tmp_path, "-F", 1000, status=128 + signal.SIGABRT)
    assert "Stack overflow" in profile.stderr
    assert profile.time_in("Host.Descend") > 100 * MS


def test_a_thread_that_faults_and_is_short_of_stack_is_counted_as_lost(program, tmp_path):
    profile = record(program("FaultAndSpinNearLimit"), tmp_path, "-F", 1000)
    assert "never taken, because a thread could be given no clock" in profile.stderr


def assert_go_and_faults_are_sampled(path):
    assert Profile(path).time_in("collatzSteps") > 100 * MS
    assert Profile(path).time_in("Work.SpinLater") == roughly(200)


# Only null references: with Go loaded, a division by zero hangs an unprofiled program too.
@pytest.mark.slow
def test_a_go_library_beside_threads_that_catch_faults(program, go_library, tmp_path):
    scenarios = ("Goroutines", "NullReferences:20000")
    profile = record(program(*scenarios), tmp_path, *FASTEST, env=go_library)
    assert result(profile.stdout, "Goroutines") == [500]
    assert_go_and_faults_are_sampled(profile.path)


@pytest.mark.slow
def test_go_is_detected_when_it_is_loaded_before_the_runtime(program, go_library, tmp_path):
    preload = go_library | {"LD_PRELOAD": "libgoroutines.so"}
    with Running(program("serve"), env=preload) as target:
        target.expect("ready")
        with attached(target.pid, tmp_path / "a.cameo", *FASTEST):
            timers = Path(f"/proc/{target.pid}/timers").read_text()
            assert ask(target, "Goroutines") == ["500"]
    assert set(re.findall(r"signal: (\d+)", timers)) == {"33"}


@pytest.mark.slow
def test_a_go_library_that_is_loaded_before_an_attach(program, go_library, tmp_path):
    with Running(program("Goroutines", "serve"), env=go_library) as target:
        target.expect("ready")
        with attached(target.pid, tmp_path / "a.cameo", *FASTEST):
            target.send("Goroutines")
            ask(target, "NullReferences:20000")
        assert target.finish() == 0
    assert target.lines.count("done Goroutines 500") == 2
    assert_go_and_faults_are_sampled(tmp_path / "a.cameo")


@pytest.mark.every_runtime
@pytest.mark.runtimes(8, 9, 10)
def test_the_actions_of_faults_are_left_as_they_are(program, tmp_path):
    scenarios = program("Pause:100", "FaultActions")
    unprofiled = result(run(scenarios).stdout, "FaultActions")
    assert result(record(scenarios, tmp_path).stdout, "FaultActions") == unprofiled


@pytest.mark.slow
@pytest.mark.every_runtime
@pytest.mark.runtimes(8, 9, 10)
def test_faults_are_caught_behind_a_handler_that_fills_the_alternate_stack(program, tmp_path):
    profile = record(program("ChainFaultHandler", "Faults:200"), tmp_path, *FASTEST)
    assert result(profile.stdout, "Faults")[0] > 100
    # In each thread, up to 32 ms of the faults' kernel time can pass to the code after them.
    assert profile.time_in("Work.SpinLater") == pytest.approx(400 * MS, abs=4 * 32 * MS)


@pytest.mark.every_clock
def test_no_handler_of_the_programs_gets_the_signal(program, clock, tmp_path):
    scenarios = ("Spin:100", "TakeAllSignals", "SpinLater:200", "SignalsCaught")
    profile = record(program(*scenarios), tmp_path, *clock, *FASTEST)
    assert result(profile.stdout, "SignalsCaught") == [0]
    assert profile.time_in("Work.SpinLater") == roughly(200)


def test_no_handler_of_the_programs_gets_the_signal_after_an_attach(program, tmp_path):
    with Running(program("TakeAllSignals", "serve")) as target:
        target.expect("ready")
        with attached(target.pid, tmp_path / "a.cameo"):
            ask(target, "Spin:200")
        assert ask(target, "SignalsCaught") == ["0"]
    assert Profile(tmp_path / "a.cameo").time_in("Work.Spin") == roughly(200)


@pytest.mark.every_clock
def test_no_sigwait_of_the_programs_gets_the_signal(program, clock, tmp_path):
    scenarios = ("WaitForAnySignal", "WaitOnNativeThread", "SignalsCaught")
    profile = record(program(*scenarios), tmp_path, *clock, *FASTEST)
    assert result(profile.stdout, "SignalsCaught") == [0]
    assert profile.time_in("Program.Run") > 150 * MS


@pytest.mark.slow
def test_libc_keeps_the_use_of_its_own_signals(program, tmp_path):
    profile = record(program("CancelAndSetGroup", "SpinLater:200"), tmp_path, *FASTEST)
    assert result(profile.stdout, "CancelAndSetGroup") == [6]
    assert profile.time_in("Work.SpinLater") == roughly(200)


@pytest.fixture
def own_signal_queue():
    """A prefix that gives a command a queue of 200 signals, which no other process uses."""
    prefix = ["unshare", "--map-root-user", "prlimit", "--sigpending=200"]
    if run([*prefix, "true"], status=None).returncode != 0:
        pytest.skip("a queue of its own needs a user namespace, and this system allows none")
    return prefix


def test_a_full_queue_of_signals_does_not_kill_the_program(
    program, perf, own_signal_queue, tmp_path
):
    scenarios = program("FillSignalQueue", "SpinLater:200")
    profile = record([*own_signal_queue, *scenarios], tmp_path, *perf)
    assert result(profile.stdout, "FillSignalQueue")[0] > 150
    assert profile.time_in("Work.SpinLater") > 100 * MS


def test_the_users_processes_together_keep_half_of_the_queue(program, own_signal_queue, tmp_path):
    folder = tmp_path / "out"
    folder.mkdir()
    parked = " ".join(map(str, program("Park:150", "serve")))
    filler = " ".join(map(str, program("FillSignalQueue")))
    # Each parked program lives until the filler has run.
    script = (
        f"mkfifo in out; exec 3<>in 4<>out; for i in 1 2; do {parked} <in >out 3>&- & done; "
        f"for i in 1 2 3 4; do read line <&4; done; env -u CORECLR_ENABLE_PROFILING {filler}; "
        "exec 3>&-; wait"
    )
    profile = record([*own_signal_queue, "env", "-C", folder, "sh", "-c", script], tmp_path)
    assert result(profile.stdout, "FillSignalQueue")[0] >= 95


def test_a_sigio_that_is_sent_still_kills(program, tmp_path):
    status = 128 + signal.SIGIO
    profile = record(program("Spin:100", f"Raise:{signal.SIGIO:d}"), tmp_path, status=status)
    assert "done Spin" in profile.stdout


def test_nothing_handles_sigio_after_a_detach(program, tmp_path):
    with Running(program("serve")) as target:
        target.expect("ready")
        with attached(target.pid, tmp_path / "a.cameo"):
            pass
        with open(f"/proc/{target.pid}/status") as status:
            caught = next(int(it.split()[1], 16) for it in status if it.startswith("SigCgt"))
        assert not caught >> (signal.SIGIO - 1) & 1
        os.kill(target.pid, signal.SIGIO)
        assert target.finish() == -signal.SIGIO
