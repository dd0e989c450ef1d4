"""Enter, leave and tailcall hooks change no value, and miss no call."""

import pytest

from harness.paths import example, profiler
from harness.process import run


@pytest.mark.every_runtime
@pytest.mark.parametrize("tiered", ["0", "1"], ids=["optimised", "tiered"])
@pytest.mark.parametrize("mode", ["fast", "info"])
def test_results_are_unchanged_and_counts_exact(app, profiled, mode, tiered):
    env = {"HOOKS": mode, "DOTNET_TieredCompilation": tiered}
    done = profiled(profiler("hooks"), "Hooked", env=env)
    sums, *lines = done.stdout.splitlines()
    assert done.stderr == ""
    assert sums == run(app("Hooked"), env=env).stdout.strip()

    counts = {name: [int(n) for n in rest] for _, name, *rest in map(str.split, lines)}
    assert len(counts) == 13
    for name, (enters, leaves, tailcalls, _, _) in counts.items():
        assert (name, enters, leaves + tailcalls) == (name, 1000, 1000)
    if tiered == "0":
        assert counts["Jumps"][2] == 1000
    if mode == "info":
        assert counts["Integers"][3:] == [500500 + 7 * 1000, int(sums.split()[1])]


@pytest.mark.every_runtime
def test_plain_hooks_work_beside_a_flag_that_bars_the_fast_path(profiled):
    done = profiled(profiler("hooks"), "Hooked", env={"HOOKS": "frames"})
    assert done.stderr == ""
    assert "hooked Lands 1000 1000 0 " in done.stdout


@pytest.mark.every_runtime
def test_arguments_that_were_not_asked_for_are_an_empty_list(profiled):
    done = profiled(profiler("hooks"), "hello", env={"HOOKS": "bare"})
    assert "calls with arguments 0\n" in done.stdout


def test_call_counts_example(profiled):
    env = {"CALL_COUNTS_FILTER": "Hooked.Subjects."}
    lines = profiled(example("call_counts"), "Hooked", env=env).stdout.splitlines()[1:]
    assert len(lines) == 13
    assert {line.split()[0] for line in lines} == {"1000"}
    assert "1000  Hooked.Subjects.Lands(long, double, long, double)" in map(str.strip, lines)
