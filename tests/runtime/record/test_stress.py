"""Every event at once, in a program that frees code, types and threads as fast as it can."""

import re

import pytest

from harness import paths
from harness.process import Running, profiler_environment
from harness.record import Profile, attached, record_command

pytestmark = [pytest.mark.runtimes(8, 9, 10), pytest.mark.every_runtime]

EVERYTHING = ("-F", 5000, "-e", "cpu,wall,alloc,live,lock,exception,gc,jit,nativemem")
POISON_FREED_MEMORY = {"MALLOC_PERTURB_": 165}


def run_for(program, rounds):
    # Lines that are already there were printed before now.
    program.expect(f"round {len(program.lines) + rounds}")


@pytest.mark.slow
@pytest.mark.runtimes(10)
@pytest.mark.parametrize("rounds", [5, pytest.param(200, marks=pytest.mark.soak)])
def test_by_launch(app, tmp_path, rounds):
    path = tmp_path / "a.cameo"
    command = [*record_command(path, *EVERYTHING), "--", *app("Stress", "keep")]
    with Running(command, env=POISON_FREED_MEMORY | {"LD_LIBRARY_PATH": paths.NATIVE}) as program:
        run_for(program, rounds)
        program.send()
        kept = int(re.search(r"kept=(\d+)", program.expect("state"))[1])
        assert program.finish() == 7, program.lines[-20:]
    assert Profile(path).time_in("Plugin.Run") > 0
    assert Profile(path, "-e", "live").time_in("KeepArrays") == pytest.approx(kept, rel=0.05)


@pytest.mark.slow
@pytest.mark.runtimes(8, 10)
@pytest.mark.parametrize("times", [2, pytest.param(30, marks=pytest.mark.soak)])
def test_by_attach(app, tmp_path, times):
    path = tmp_path / "a.cameo"
    with Running(app("Stress"), env=POISON_FREED_MEMORY) as program:
        program.expect("round")
        for _ in range(times):
            with attached(program.pid, path, *EVERYTHING):
                run_for(program, 2)
        assert program.finish() == 7, program.lines[-20:]
    assert Profile(path).time_in("Plugin.Run") > 0


@pytest.mark.slow
def test_attaching_while_an_assembly_is_half_destroyed(app, tmp_path):
    slow = profiler_environment(paths.profiler("slow_unload"))
    with Running(app("Stress"), env=POISON_FREED_MEMORY | slow) as program:
        for _ in range(2):
            program.expect("unloaded a second module")
            with attached(program.pid, tmp_path / "a.cameo"):
                pass
        assert program.finish() == 7, program.lines[-20:]
