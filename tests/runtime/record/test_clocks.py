"""The default clocks take few descriptors, see between the kernel's ticks, and obey sandboxes."""

import re

import pytest

from harness.paths import NATIVE
from harness.process import Running, run
from harness.record import (
    AGENT_ENVIRONMENT,
    MS,
    Profile,
    ask,
    attached,
    record,
    record_command,
    result,
    roughly,
)

pytestmark = pytest.mark.runtimes(10)
needs_perf = pytest.mark.usefixtures("perf")


@pytest.mark.slow
def test_threads_take_no_descriptor_each(program, tmp_path):
    scenarios = ["prlimit", "--nofile=1024", *program("WorkAndPark:200:3:0", "Descriptors")]
    unprofiled = result(run(scenarios).stdout, "Descriptors")[0]
    profile = record(scenarios, tmp_path)
    assert result(profile.stdout, "Descriptors")[0] <= unprofiled + 20
    assert profile.time_in("Work.SpinLater") > 300 * MS


@pytest.mark.slow
@needs_perf
def test_threads_that_switch_often_lose_the_perf_clock(program, tmp_path):
    profile = record(program("HandOver:500"), tmp_path)
    assert result(profile.stdout, "HandOver")[0] <= 0
    assert Profile(profile.path, "--thread", "partner 0").total == roughly(500)


@pytest.mark.slow
@needs_perf
def test_a_busy_thread_in_step_with_the_tick(program, tmp_path):
    profile = record(program("AlternateWithTicks:2000"), tmp_path)
    between = result(profile.stdout, "AlternateWithTicks")[0] * 1000
    assert profile.time_in("ticks_between") == pytest.approx(between, abs=250 * MS)


@pytest.mark.slow
@needs_perf
@pytest.mark.parametrize("bursts", [1, 16])
def test_a_thread_that_sleeps_over_every_tick_after_an_attach(program, tmp_path, bursts):
    with Running(program("Park:40", "serve")) as target:
        target.expect("ready")
        with attached(target.pid, tmp_path / "a.cameo"):
            ask(target, "Pause:300")  # by now it has only the timer
            ask(target, f"AvoidTicks:600:{bursts}")
    assert Profile(tmp_path / "a.cameo").time_in("ticks_avoid") == pytest.approx(600 * MS, rel=0.2)


@pytest.mark.slow
@pytest.mark.every_clock
def test_no_time_range_holds_cpu_time_from_before_it(program, clock, tmp_path):
    profile = record(program("WorkAndPark:40:25:1", "Pause:700"), tmp_path, *clock)
    seconds = float(re.search(r"for ([\d.]+) s\b", profile.report)[1])
    assert Profile(profile.path, "--from", f"{seconds * 1000 - 400:.0f}ms").total < 60 * MS
    assert profile.total == pytest.approx(profile.os_time, rel=0.25)


@pytest.mark.slow
@needs_perf
@pytest.mark.parametrize("on_all_threads", [0, 1])
def test_a_sandbox_set_up_later_kills_nothing_and_hides_nothing(program, tmp_path, on_all_threads):
    scenarios = ("Pause:100", f"Sandbox:{on_all_threads}", "SpinOnThreads:2:500", "Spin:100")
    profile = record(program(*scenarios), tmp_path, "-e", "cpu,wall")
    assert result(profile.stdout, "Sandbox") == [0]
    assert 600 * MS < profile.time_in("Work.SpinLater") < 1050 * MS


@needs_perf
def test_a_second_attach_to_a_sandboxed_program_is_safe(program, tmp_path):
    with Running(program("serve")) as target:
        target.expect("ready")
        with attached(target.pid, tmp_path / "a.cameo"):
            ask(target, "Sandbox:1")
        with attached(target.pid, tmp_path / "b.cameo"):
            ask(target, "SpinLater:500")
        assert target.finish() == 0
    assert Profile(tmp_path / "b.cameo").time_in("Work.SpinLater") > 300 * MS


def test_a_first_attach_to_a_sandboxed_program_is_safe(program, perf, tmp_path):
    with Running(program("Sandbox:1", "serve")) as target:
        target.expect("ready")
        with attached(target.pid, tmp_path / "a.cameo"):
            ask(target, "SpinLater:500")
        assert target.finish() == 0
    assert Profile(tmp_path / "a.cameo").time_in("Work.SpinLater") > 300 * MS


@pytest.mark.slow
@pytest.mark.parametrize("on_all_threads", [0, 1])
def test_threads_older_than_the_sandbox_are_sampled_safely(program, tmp_path, on_all_threads):
    profile = record(program(f"SandboxBeforeWork:{on_all_threads}"), tmp_path)
    assert profile.time_in("Work.SpinLater") > 200 * MS


def test_a_command_under_a_filter_opens_no_clock_for_its_agent(program, tmp_path):
    variables = {"LD_PRELOAD": NATIVE / "libno_perf.so"}
    profile = record(program("AvoidTicks:300:1"), tmp_path, env=variables)
    assert "in place of perf_event_open" in profile.stderr


def test_with_no_command_the_sandboxed_time_is_counted_as_lost(program, tmp_path):
    scenarios = program("Pause:100", "Sandbox:1", "SpinOnThreads:1:300")
    run(scenarios, env=AGENT_ENVIRONMENT, cwd=tmp_path)
    report = Profile(tmp_path / "profile.cameo").report
    assert int(re.search(r"(\d+) cpu samples: never taken, because .* no clock", report)[1]) >= 25
    assert "seccomp filter" in report


OLD_KERNEL = ["setarch", "--uname-2.6"]


@needs_perf
def test_no_timer_is_used_on_a_kernel_whose_timers_interrupt_calls(program, tmp_path):
    command = [*OLD_KERNEL, *program("UserAndKernel:400", "ShortThreads:4")]
    profile = record(command, tmp_path, "-F", 1000)
    assert result(profile.stdout, "ShortThreads")[2] == 0
    assert profile.time_in("hazards_spin") == pytest.approx(280 * MS, rel=0.25)
    assert profile.time_in("[kernel]") > 200 * MS  # the program's start adds to the 280
    assert profile.total == pytest.approx(profile.os_time, rel=0.15)


def test_an_old_kernel_without_perf_is_refused_and_the_program_runs(program, tmp_path):
    variables = AGENT_ENVIRONMENT | {"LD_PRELOAD": NATIVE / "libno_perf.so"}
    done = run([*OLD_KERNEL, *program("Spin:1")], env=variables, cwd=tmp_path)
    assert "EINTR" in done.stderr
    assert "--clock timer" in done.stderr
    assert "done Spin" in done.stdout


@pytest.mark.slow
@pytest.mark.parametrize("options", [(), ("--rotate", 3, "--interval", "1s")])
def test_descriptors_that_the_program_takes_over_are_left_alone(program, tmp_path, options):
    command = [*record_command(tmp_path / "a.cameo", *options), "--"]
    scenarios = ("Spin:200", "TakeDescriptors", "SpinOnThreads:2:300", "Pause:700")
    done = run([*command, *program(*scenarios, "IntactDescriptors")], status=None)
    assert result(done.stdout, "IntactDescriptors") == result(done.stdout, "TakeDescriptors") >= [4]


def test_a_long_thread_name_is_cut_between_characters(program, tmp_path):
    profile = record(program("LongName:2"), tmp_path)
    name = ("aa" + "é" * 46).encode()
    assert bytes([len(name)]) + name in profile.path.read_bytes()
