"""Programs that keep running while their stacks are read."""

import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness.apps import APPS, compile_app
from harness.paths import CAMEO
from harness.process import Running, run
from harness.stuck import (
    MARKS,
    Stacks,
    at,
    command,
    findings_in,
    place,
    stuck,
    wait_for_detach,
)

pytestmark = [pytest.mark.slow, pytest.mark.runtimes(8, 9, 10)]


def few_or_many(few, many):
    return pytest.mark.parametrize("runs", [few, pytest.param(many, marks=pytest.mark.soak)])


@pytest.mark.every_runtime
def test_starvation_is_named_with_its_line_and_queue(runtime):
    with stuck(runtime, "starve") as program:
        lines = findings_in(run(command(program)).stdout)
        program.send("queued")
        queued = program.expect("queued").split()[1]
    title = f"Thread-pool starvation: 4 of 4 busy workers blocked, and {queued} items queued:"
    assert lines[0] == title
    assert lines[1] == f"  4 threads at {at('starve')} in Busy.Wait"


def test_sleep_a_read_a_lock_and_a_semaphore_all_starve_the_pool(runtime):
    with stuck(runtime, "block") as program:
        pool = Stacks(program).all["thread_pool"]
        program.send("queued")
        queued = int(program.expect("queued").split()[1])
    assert pool == {"starved": True, "threads": 4, "busy": 4, "blocked": 4, "queued": queued}


@pytest.mark.runtimes(9, 10)
def test_a_lock_statement_in_optimised_code_with_no_source(runtime, tmp_path):
    options = [f"-pathmap:{APPS}=/absent"]
    words = [runtime.dotnet, compile_app("Stuck", runtime, options=options), "newlocks"]
    with Running(words, env={"DOTNET_TieredCompilation": 0}) as program:
        program.expect("ready")
        stacks = Stacks(program)
        text = run(command(program), cwd=tmp_path).stdout
    by_call, by_statement = (stacks.named(f"lock {it}")["site"] for it in (1, 2))
    assert (place(by_call), by_call.get("before_line")) == (MARKS["lock"], None)
    assert (place(by_statement), by_statement["before_line"]) == (MARKS["inside"], True)
    assert f"at the lock before {at('inside')} in Locks.BothByStatement" in text


@pytest.mark.runtimes(9, 10)
def test_locks_that_a_collection_has_moved_keep_their_holders(runtime):
    with stuck(runtime, "locks", "async=8") as program:
        stacks = Stacks(program)
    assert stacks.names(stacks.named("lock 1")["wait"]["holders"]) == ["lock 2"]


def test_a_thread_that_blocks_its_own_synchronization_context(runtime):
    with stuck(runtime, "context") as program:
        text = run(command(program)).stdout
    title, place_line, wait, *_ = findings_in(text)
    assert title.startswith("Probable deadlock")
    assert f"1 thread at {at('context')} in" in place_line
    assert "under the SynchronizationContext Chains.OneThread" in wait
    assert f"queued for a thread\n    await in Chains.Resume  {at('resume')}" in text


def test_each_of_a_thousand_threads_has_its_wait_and_name(runtime):
    # The waits soon get optimised code, in which some of their frames are inlined.
    env = {"DOTNET_TC_CallCountingDelayMs": 0}
    with stuck(runtime, "threads=1000", env=env) as program:
        stacks = Stacks(program)
    for i in range(1000):
        wait = stacks.named(f"one of many threads, {i}")["wait"]
        assert wait["kind"] == ("monitor", "semaphore", "handle", "task")[i % 4]
        assert wait["holders"] == ([] if i % 4 else [program.pid])
    assert len(stacks.all["groups"]) < 100


def test_a_native_call_from_jitted_code_keeps_its_callers(runtime):
    optimised = {"DOTNET_ReadyToRun": 0, "DOTNET_TieredCompilation": 0}
    with stuck(runtime, env=optimised) as program:
        program.send("collections")  # so that all that reads a line is compiled
        program.expect("collections")
        stacks = Stacks(program)
    main = stacks.threads[program.pid]
    assert "SystemNative_Read" in stacks.functions(main)
    assert "System.IO.StreamReader.ReadLine()" in stacks.functions(main)
    assert place(main["site"]) == MARKS["input"]


@few_or_many(2, 30)
def test_a_pool_that_is_only_busy_is_not_starved(runtime, runs):
    with stuck(runtime, "compute", env={"DOTNET_gcServer": 1}) as program:
        pools = [Stacks(program).all["thread_pool"] for _ in range(runs)]
    assert [it["starved"] for it in pools] == [False] * runs
    assert min(it["queued"] for it in pools) > 100


@few_or_many(4, 150)
def test_contention_is_no_deadlock_and_no_call_is_interrupted(runtime, runs):
    held = whole_throws = 0
    with stuck(runtime, "contend", "calls", "throw") as program:
        for _ in range(runs):
            stacks = Stacks(program)
            waits = [it["wait"] for it in stacks.threads.values() if "wait" in it]
            assert stacks.all["deadlocks"] == []
            assert not any(it["holder_has_exited"] for it in waits)
            whole_throws += "Busy.Throw.lambda#1()" in stacks.functions(stacks.named("throw"))
            held += sum(len(it["holders"]) for it in waits)
        program.send("calls")
        assert program.expect("calls") == "calls True 0"
        assert program.finish() == 0
    assert held > runs
    assert whole_throws > runs / 2  # a walk is wrong for the few instructions that end a throw


@few_or_many(2, 100)
def test_code_may_be_freed_meanwhile(runtime, runs):
    with stuck(runtime, "unload") as program:
        for _ in range(runs):
            stacks = Stacks(program)
            assert "Busy.Unload.lambda#1()" in stacks.functions(stacks.named("unload"))
        assert program.finish() == 0


def test_it_runs_before_during_and_after_a_recording_and_beside_itself(runtime, tmp_path):
    def check():
        assert place(Stacks(program).named("spin")["site"]) == MARKS["spin"]

    path = tmp_path / "out.cameo"
    with stuck(runtime, "spin") as program, ThreadPoolExecutor() as pool:
        first = pool.submit(check)
        record = [CAMEO, "record", "-p", program.pid, "-e", "cpu,wall", "--no-page", "-o", path]
        with Running(record) as recorder:
            recorder.expect("recording process")
            for it in (first, pool.submit(check), pool.submit(check)):
                it.result()
            last = pool.submit(check)
            recorder.process.send_signal(signal.SIGINT)
            assert recorder.finish() == 0
        last.result()
        wait_for_detach(program.pid)
        program.send("collect")  # which needs the runtime's signal, to stop the loop
        program.expect("collected")
    stacks = run([CAMEO, "report", path, "-f", "collapsed"]).stdout.splitlines()
    times = {line: int(line.rsplit(" ", 1)[1]) for line in stacks if "Program.Start" in line}
    assert sum(times[it] for it in times if "Busy.Loop" in it) == sum(times.values()) > 0
