"""Samples add up to the CPU time that was spent, where it was spent."""

import os

import pytest

from harness.record import MS, Profile, record, result

pytestmark = pytest.mark.runtimes(8, 9, 10)


@pytest.mark.slow
@pytest.mark.every_clock
def test_a_known_split_beside_sleeping_threads(program, clock, tmp_path):
    # Up to 32 ms can pass from user code to the code that next enters the kernel: 0.9 points here.
    profile = record(program("Park:20", "Split:3600"), tmp_path, *clock, "-F", 250)
    spun, allocated = result(profile.stdout, "Split")
    in_spin, in_allocate = profile.time_in("Work.Spin("), profile.time_in("Accuracy.Allocate")

    share = spun / (spun + allocated)
    assert share == pytest.approx(0.75, abs=0.01)
    assert in_spin / (in_spin + in_allocate) == pytest.approx(share, abs=0.02)
    assert in_spin + in_allocate == pytest.approx((spun + allocated) * MS, rel=0.02)
    assert profile.time_in("Work.Sleeper") < 0.005 * profile.total
    assert profile.total == pytest.approx(profile.os_time, rel=0.05)


@pytest.mark.slow
@pytest.mark.every_clock
@pytest.mark.runtimes(10)
def test_time_in_the_kernel_goes_to_the_call_that_spent_it(program, clock, tmp_path):
    profile = record(program("UserAndKernel:1500"), tmp_path, *clock, "-F", 1000)
    user, kernel = profile.time_in("hazards_spin"), profile.time_in("hazards_read_zeroes")
    assert kernel / (user + kernel) == pytest.approx(0.5, abs=0.1)
    assert profile.total == pytest.approx(profile.os_time, rel=0.05)


@pytest.mark.slow
@pytest.mark.every_clock
@pytest.mark.runtimes(10)
def test_brief_threads_get_their_share(program, clock, tmp_path):
    profile = record(program("BriefThreads:800"), tmp_path, *clock, "-F", 250)
    user_cpu, user_ticks, kernel_cpu, kernel_ticks = result(profile.stdout, "BriefThreads")
    # The timer alone sees only what runs at the kernel's tick. With no idle core, threads tend to
    # start at one tick and end before the next, so that can be much less than their CPU time.
    user, kernel = (user_ticks, kernel_ticks) if "timer" in clock else (user_cpu, kernel_cpu)
    in_kernel = profile.time_in("hazards_read_zeroes") + profile.time_in("[kernel]")
    assert profile.time_in("hazards_spin") == pytest.approx(user * MS, rel=0.2, abs=40 * MS)
    assert in_kernel == pytest.approx(kernel * MS, rel=0.2, abs=40 * MS)


@pytest.mark.every_clock
@pytest.mark.runtimes(10)
def test_a_thread_that_the_runtime_never_sees_is_sampled_and_named(program, clock, tmp_path):
    path = record(program("NativeThread:500:0"), tmp_path, *clock).path
    assert 250 * MS < Profile(path, "--thread", "native").time_in("hazards_spin") < 520 * MS


@pytest.mark.every_runtime
def test_threads_that_wait_to_start_keep_their_whole_names(program, tmp_path):
    whole = record(program("NamedThreads:300"), tmp_path, "-F", 1000)
    named = Profile(whole.path, "--thread", "a thread with a long name")
    assert named.time_in("Work.Spin") == whole.time_in("Work.Spin") > 0


@pytest.mark.every_runtime
def test_the_server_collector_s_threads_are_sampled(program, clock, tmp_path):
    if len(os.sched_getaffinity(0)) < 2:
        pytest.skip("with one CPU the runtime has no server collector")
    profile = record(program("Collect:600"), tmp_path, *clock, env={"DOTNET_gcServer": 1})
    assert Profile(profile.path, "--thread", "Server GC").total > 450 * MS


@pytest.mark.slow
@pytest.mark.every_clock
@pytest.mark.runtimes(10)
def test_a_thread_that_blocks_signals_is_counted_as_lost(program, clock, tmp_path):
    profile = record(program("NativeThread:1200:1"), tmp_path, *clock)
    assert "because a thread blocks the sampling signal" in profile.stderr


@pytest.mark.runtimes(10)
def test_native_time_can_be_given_to_its_managed_caller(program, runtime, tmp_path):
    # The native thread goes first: it loads the library, and stacks through a library are whole
    # only once the agent has seen it, up to 50 ms later.
    whole = record(program("NativeThread:200:0", "UserAndKernel:200"), tmp_path)
    managed = Profile(whole.path, "--managed")
    caller = "Accuracy.UserAndKernel"
    assert managed.total == whole.total
    assert managed.time_in(caller) == whole.time_in(caller) > 0
    assert whole.time_in("hazards_read_zeroes") > 0 == managed.time_in("hazards_read_zeroes")
    roots = {frames[0] for frames, _ in managed.stacks if any(caller in it for it in frames)}
    assert roots == set(runtime.above_main or ["Recorded.Program.Main(string[])"])
    assert managed.time_in("hazards_spin") > 0  # on the thread with no managed frame
    assert "hazards_read_zeroes" not in whole.stderr


@pytest.mark.runtimes(10)
def test_the_perf_clock_reaches_the_rate_asked_for(program, perf, tmp_path):
    profile = record(program("Spin:300"), tmp_path, *perf, "-F", 5000)
    heading = Profile(profile.path, "--include", "Work.Spin").report
    samples = int(heading.split(" samples")[0].split()[-1].replace(",", ""))
    assert samples == pytest.approx(1500, rel=0.2)
