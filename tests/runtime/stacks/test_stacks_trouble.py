"""Programs that cannot be suspended or attached to."""

import os
import signal
import time
from pathlib import Path

import pytest

from harness.process import Running, run
from harness.stuck import (
    MARKS,
    Stacks,
    at,
    command,
    findings_in,
    place,
    stuck,
    thread_names,
    wait_for_detach,
)

pytestmark = [pytest.mark.slow, pytest.mark.runtimes(8, 9, 10)]


def freeze(program):
    """Returns once the collector has stopped the thread that spins."""
    program.send("freeze")
    program.expect("freezing")
    (spin,) = [id for id, name in thread_names(program.pid).items() if name == "spin"]
    deadline = time.monotonic() + 30
    while Path(f"/proc/{spin}/stat").read_text().rsplit(")", 1)[1].split()[0] != "S":
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.every_runtime
def test_the_thread_that_a_collection_waits_for_is_named(runtime):
    with stuck(runtime, "async=8", "spin", "deadlock") as program:
        freeze(program)
        stacks = Stacks(program)
        lines = findings_in(run(command(program)).stdout)
        program.send()
        program.expect("collected")
        wait_for_detach(program.pid)
        assert program.finish() == 0
    assert stacks.all["suspended"]
    blockers = [it for it in stacks.threads.values() if it["blocks_suspension"]]
    assert {it["state"]: place(it["site"]) for it in blockers} == {
        "waiting": MARKS["freeze"],
        "running": MARKS["unsafe"],
    }
    assert len(blockers) == 2
    assert place(stacks.named("spin")["site"]) == MARKS["spin"]
    assert "System.GC.Collect()" in stacks.functions(stacks.named("collector"))
    assert len(stacks.all["deadlocks"]) == 1
    assert [it["count"] for it in stacks.chains_at("inner")] == [8]
    assert any("The runtime is stuck in a suspension" in it for it in lines[:12])
    assert any(at("freeze") in it for it in lines[:16])


@pytest.mark.soak
def test_many_agents_leave_soon_once_the_runtime_resumes(runtime):
    with stuck(runtime, "spin") as program:
        freeze(program)
        assert all(Stacks(program).all["suspended"] for _ in range(10))
        program.send()
        program.expect("collected")
        assert not Stacks(program).all["suspended"]
        wait_for_detach(program.pid)


def test_a_stopped_process_is_shown_from_outside(runtime):
    with stuck(runtime, "spin") as program:
        os.kill(program.pid, signal.SIGSTOP)
        os.waitid(os.P_PID, program.pid, os.WSTOPPED)
        stacks = Stacks(program, status=1)
        assert set(stacks.threads) == set(thread_names(program.pid))
    assert "kill -CONT" in stacks.errors
    assert "is stopped" in stacks.all["failure"]
    assert {it["state"] for it in stacks.threads.values()} == {"stopped"}


@pytest.mark.parametrize("interrupts", [True, pytest.param(False, marks=pytest.mark.soak)])
def test_an_attach_that_hangs_ends_with_its_reason(runtime, interrupts):
    with stuck(runtime) as program:
        program.send("loader")
        program.expect("holding")
        with Running(command(program)) as cameo:
            deadline = time.monotonic() + 30
            while interrupts and len(thread_names(cameo.pid)) < 2:  # it is attaching
                assert time.monotonic() < deadline
                time.sleep(0.01)
            if interrupts:
                time.sleep(0.2)
                cameo.process.send_signal(signal.SIGINT)
            assert cameo.finish() == 1
        text = "\n".join(cameo.lines)
        assert ("interrupted while waiting" if interrupts else "did not answer within 3 s") in text
        assert "Threads with no stack are as /proc shows them" in text
        assert f'{program.pid} "dotnet"' in text
        program.send()
        program.expect("released")
        assert "failure" not in Stacks(program).all


@pytest.mark.runtimes(6)
def test_an_older_runtime_is_refused(runtime):
    with stuck(runtime) as program:
        stacks = Stacks(program, status=1)
        assert program.finish() == 0
    assert "run it on .NET 8 or later" in stacks.errors
    assert "runs on .NET 6" in stacks.all["failure"]
