"""Sampling, at its highest rate, does not change what the program does."""

import os
import resource

import pytest

from harness.paths import NATIVE
from harness.process import Running, run
from harness.record import AGENT_ENVIRONMENT, MS, Profile, ask, attached, record, result, roughly

pytestmark = pytest.mark.runtimes(8, 9, 10)
FASTEST = ("-F", 10000)


def assert_each_thread_is_sampled_after_its_faults(path):
    for n in range(4):
        thread = Profile(path, "--thread", f"a thread that takes faults {n}")
        assert thread.time_in("Work.SpinLater") == roughly(100)


@pytest.mark.slow
@pytest.mark.every_runtime
@pytest.mark.every_clock
def test_threads_that_catch_faults_survive_and_stay_sampled(program, clock, tmp_path):
    profile = record(program("Faults:200"), tmp_path, *clock, *FASTEST)
    assert result(profile.stdout, "Faults")[0] > 100
    assert_each_thread_is_sampled_after_its_faults(profile.path)


@pytest.mark.slow
@pytest.mark.every_runtime
@pytest.mark.every_clock
def test_threads_that_catch_faults_survive_an_attach_and_stay_sampled(program, clock, tmp_path):
    with Running(program("serve")) as target:
        target.expect("ready")
        with attached(target.pid, tmp_path / "a.cameo", *clock, *FASTEST):
            assert int(ask(target, "Faults:200")[0]) > 100
        assert target.finish() == 0
    assert_each_thread_is_sampled_after_its_faults(tmp_path / "a.cameo")


@pytest.mark.slow
@pytest.mark.every_clock
def test_short_threads_leak_no_clocks(program, clock, tmp_path):
    count = 10_000 if "auto" in clock else 2_000  # auto uses both of the others
    profile = record(program(f"ShortThreads:{count}"), tmp_path, *clock, *FASTEST)
    finished, descriptors, timers = result(profile.stdout, "ShortThreads")
    assert finished == count
    assert descriptors < 100
    assert 0 < timers < 40


@pytest.mark.slow
@pytest.mark.every_runtime
@pytest.mark.every_clock
@pytest.mark.parametrize("steps", [2, pytest.param(60, marks=pytest.mark.soak)])
def test_the_loader_new_threads_and_cpp_exceptions_all_make_progress(
    program, clock, tmp_path, steps
):
    profile = record(program(f"LoaderThreadsAndThrows:{steps}:750"), tmp_path, *clock, *FASTEST)
    assert result(profile.stdout, "LoaderThreadsAndThrows")[0] > 0
    assert profile.time_in("hazards_load_and_free") > 0
    assert profile.time_in("hazards_throw_and_catch") > 0


@pytest.mark.slow
@pytest.mark.every_clock
def test_waits_are_not_interrupted(program, clock, tmp_path):
    profile = record(program("Waits:2000"), tmp_path, *clock, *FASTEST)
    failed, polled, read = result(profile.stdout, "Waits")
    assert failed == 0
    assert 1990 <= polled < 3900
    assert 1900 <= read < 3900


@pytest.mark.runtimes(10)
def test_a_deep_stack_at_the_highest_rate_leaves_the_thread_time_to_run(program, perf, tmp_path):
    profile = record(program("SpinDeep:5000:300"), tmp_path, *perf, *FASTEST)
    assert profile.time_in("Work.Spin(") == pytest.approx(300 * MS, rel=0.1)
    assert "stack cut at 2048 frames" in profile.stderr


@pytest.mark.runtimes(10)
def test_perf_is_not_tried_under_a_seccomp_filter(program, tmp_path):
    filtered = ["env", f"LD_PRELOAD={NATIVE}/libno_perf.so", *program("Spin:200")]
    profile = record(filtered, tmp_path)
    assert "timer_create, in place of perf_event_open" in profile.stderr
    assert profile.time_in("Work.Spin") == roughly(200)


@pytest.mark.runtimes(10)
def test_a_refused_clock_is_explained_and_the_program_runs(program, tmp_path):
    variables = {
        "LD_PRELOAD": NATIVE / "libno_perf.so",
        "NO_PERF_ERRNO": 1,
        "CAMEO_CLOCK": "perf",
    }
    done = run(program("Spin:1"), env=AGENT_ENVIRONMENT | variables, cwd=tmp_path)
    assert "perf_event_open was refused" in done.stderr
    assert "fix: use the timer clock" in done.stderr
    assert "done Spin" in done.stdout
    assert not list(tmp_path.iterdir())


@pytest.mark.runtimes(10)
def test_the_program_keeps_half_of_its_descriptors(program, perf, tmp_path):
    with Running(program("Park:150", "serve")) as target:
        target.expect("ready")
        resource.prlimit(target.pid, resource.RLIMIT_NOFILE, (160, 160))
        with attached(target.pid, tmp_path / "a.cameo", *perf) as cameo:
            finished, descriptors, _ = map(int, ask(target, "ShortThreads:4"))
            ask(target, "Faults:1")
    assert finished == 4
    assert descriptors < 100
    assert any("for want of descriptors" in line for line in cameo.lines)
    assert Profile(tmp_path / "a.cameo").time_in("Work.SpinLater") > 200 * MS


@pytest.mark.slow
@pytest.mark.runtimes(10)
def test_the_program_keeps_descriptors_that_select_can_take(program, perf, tmp_path):
    with Running(program("Park:1100", "serve")) as target:
        target.expect("ready")
        with attached(target.pid, tmp_path / "a.cameo", *perf):
            in_use = [int(name) for name in os.listdir(f"/proc/{target.pid}/fd")]
            ask(target, "Faults:1")
    assert sum(number < 1024 for number in in_use) < 520
    assert Profile(tmp_path / "a.cameo").time_in("Work.SpinLater") > 200 * MS
