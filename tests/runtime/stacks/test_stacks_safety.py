"""Programs whose native code manages stacks, signals or sandboxes."""

from pathlib import Path
from types import SimpleNamespace

import pytest

from harness.apps import app_command
from harness.paths import NATIVE
from harness.process import Running
from harness.stuck import MARKS, Stacks, place, stuck

pytestmark = [pytest.mark.slow, pytest.mark.runtimes(8, 9, 10)]

LIBRARIES = {"LD_LIBRARY_PATH": NATIVE}
FEW_OR_MANY = pytest.mark.parametrize("runs", [2, pytest.param(50, marks=pytest.mark.soak)])
SCENES = ("deadlock", "async=8", "spin")


def assert_the_waits_are_found(stacks):
    assert len(stacks.all["deadlocks"]) == 1
    assert [it["count"] for it in stacks.chains_at("inner")] == [8]


def test_under_an_inherited_seccomp_filter(runtime):
    shell = ["sh", "-c", 'unset LD_PRELOAD; "$@"; exit', "sh"]
    env = {"LD_PRELOAD": NATIVE / "librefuse_calls.so"}
    with Running([*shell, *app_command("Stuck", runtime, *SCENES)], env=env) as parent:
        parent.expect("ready")
        child = Path(f"/proc/{parent.pid}/task/{parent.pid}/children").read_text()
        stacks = Stacks(SimpleNamespace(pid=int(child)))
        assert parent.finish() == 0
    assert_the_waits_are_found(stacks)
    assert place(stacks.named("spin")["site"]) == MARKS["spin"]


@pytest.mark.parametrize("on_all_threads", [0, 1])
def test_under_a_filter_that_the_program_added_and_that_kills(runtime, on_all_threads):
    with stuck(runtime, f"sandbox={on_all_threads}", *SCENES, env=LIBRARIES) as program:
        stacks = Stacks(program)
        assert program.finish() == 0
    assert_the_waits_are_found(stacks)
    if on_all_threads:
        assert "seccomp filter" in stacks.all["notes"][0]
    else:
        assert place(stacks.named("spin")["site"]) == MARKS["spin"]


def test_a_process_that_cannot_read_its_own_threads(runtime):
    with stuck(runtime, "deadlock", "hidden") as program:
        stacks = Stacks(program, status=1)
        assert program.finish() == 0
    assert stacks.named("monitor 1")["state"] == "waiting"
    assert "cannot read /proc/self/task/TID/syscall" in stacks.all["failure"]


@FEW_OR_MANY
def test_faults_behind_a_handler_that_fills_the_alternate_stack(runtime, runs):
    with stuck(runtime, "chain", *["throw"] * 8, env=LIBRARIES) as program:
        for _ in range(runs):
            Stacks(program)
        assert program.finish() == 0


@FEW_OR_MANY
@pytest.mark.parametrize("preload", ["", "libgoroutines.so"], ids=["after", "before"])
def test_a_go_library_loaded_before_or_after_the_runtime(runtime, go_library, preload, runs):
    env = go_library | {"LD_PRELOAD": preload}
    # With Go loaded, a second thread that faults would crash an unprofiled program too.
    with stuck(runtime, "deadlock", "go", "spin" if preload else "throw", env=env) as program:
        for _ in range(runs):
            stacks = Stacks(program)
        assert program.finish() == 0
    assert len(stacks.all["deadlocks"]) == 1
    assert any("a Go library" in it for it in stacks.all["notes"])
