"""Walking all threads, and the ways out of a suspension."""

import pytest

from harness.paths import profiler

pytestmark = pytest.mark.every_runtime


def test_all_threads_are_walked_and_no_exit_leaves_the_program_stopped(runtime, profiled):
    lines = profiled(profiler("stacks"), "stacks", timeout=60).stdout.splitlines()
    stacks = [line for line in lines if line.startswith("stack ")]
    assert [line for line in lines if line not in stacks] == [
        "own frames 0",
        "spins while suspended 0",
        "running after resume",
        "walk after resume CORPROF_E_UNSUPPORTED_CALL_SEQUENCE",
        "walk S_OK",
        "suspend S_OK",
        "running after reset",
        "unscoped suspension CORPROF_E_SUSPENSION_IN_PROGRESS",
        "second suspension CORPROF_E_SUSPENSION_IN_PROGRESS",
        "running after early return",
        "still running",
    ]

    def only(text):
        [stack] = [stack for stack in stacks if text in stack]
        return stack

    roots = ["Program.Main()", *runtime.above_main]
    assert only("Program.Main()").endswith("".join(f"{frame}*1;" for frame in roots))
    assert only("Program.Spin()*1;")
    assert "Program.Descend(int)*500;Program.<>c.<Main>b__2_0()*1;" in only("*500;")
    assert "stack " in stacks  # The finalizer, which is in no managed code.
    runs = only("truncated").rstrip(";").split(";")
    assert runs[-1].startswith(("Program.Descend(int)*", "stack truncated Program.Descend(int)*"))
    assert sum(int(run.rpartition("*")[2]) for run in runs) == 65_536


def test_a_walk_in_a_hook_is_whole_or_fails(runtime, profiled):
    direct, reentered = "S_OK Leaf() Main()", "S_OK Leaf() Reenter() Main()"
    if runtime.major >= 10:
        direct = reentered = "CORPROF_E_UNSUPPORTED_CALL_SEQUENCE"
    assert profiled(profiler("hook_stacks"), "Reentered").stdout.splitlines() == [
        f"enter {direct}",
        f"leave {direct}",
        "choose S_OK Main()",
        f"enter {reentered}",
        f"leave {reentered}",
    ]
