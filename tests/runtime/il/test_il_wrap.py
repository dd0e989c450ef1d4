"""Entry and exit code runs on every path, and changes no result."""

import re

import pytest

from harness.paths import example, profiler
from harness.process import run

EVENTS = {
    "returns": "+Sign -Sign +Sign -Sign +Sign -Sign",
    "loop at the start": "+CountDown -CountDown",
    "hot loop": "+Sum -Sum",
    "recursion": "+Factorial +Factorial +Factorial -Factorial -Factorial -Factorial",
    "throw": "+Throws -Throws!a",
    "null": "+Length -Length!Object reference not set to an instance of an object.",
    "own handlers": "+Handles +Throws -Throws!b finally -Handles",
    "replaced exception": "+Replaces +Throws -Throws!c +Throws -Throws!d -Replaces",
    "localloc": "+Allocates -Allocates",
    "by reference": "+Second -Second +ReadOnly -ReadOnly",
    "span": "+Rest -Rest",
    "generic": "+Same -Same +Same -Same +Same -Same",
    "prefixes": "+Describe -Describe",
    "pinned": "+Pins -Pins",
    "function pointer": "+Pointer -Pointer +Sign -Sign",
    "synchronized": "+Locked -Locked",
    "constructors": "+.cctor static -.cctor +.ctor +.ctor -.ctor -.ctor "
    "+set_Name -set_Name +get_Name -get_Name",
    "failed constructor": "+.ctor +.ctor +Throws -Throws!e -.ctor!e -.ctor!e",
    "jmp": "+Jump -Jump +Sign -Sign",
    "tail call": "+Even -Even +Odd -Odd +Even -Even",
    "tail shapes": "+ToGeneric -ToGeneric +Same -Same +ToPointer -ToPointer +Sign -Sign "
    "+.ctor -.ctor +Other -Other +Total -Total",
    "tail to instances": "+ToVirtual -ToVirtual +.ctor -.ctor "
    "+ToBox -ToBox +Pick -Pick +Choose -Choose",
    "tail to a foreign struct": "+ToForeign -ToForeign",
}


def cases(output):
    return {name: rest for name, *rest in (line.split("|") for line in output.splitlines())}


@pytest.mark.every_runtime
@pytest.mark.parametrize("tiered", [1, 0], ids=["tiered", "optimised"])
def test_every_shape_of_method(app, profiled, tiered):
    plain = cases(run(app("IlWrap")).stdout)
    done = profiled(profiler("il_wrap"), "IlWrap", env={"DOTNET_TieredCompilation": tiered})
    wrapped = cases(done.stdout)

    counts = re.fullmatch(r"entries=(\d+) exits=\1 mismatched=0\n", done.stderr)
    assert counts and int(counts[1]) > 1_000_000, done.stderr
    assert wrapped.pop("deep tail calls")[0] == "r"
    assert {name: it[0] for name, it in wrapped.items()} == {
        name: it[0] for name, it in plain.items()
    }
    assert wrapped.pop("iterator")[1].count("+MoveNext") == 3
    assert {name: it[1] for name, it in wrapped.items()} == EVENTS


def test_the_timing_example(profiled):
    env = {"TIME_METHODS": "Shop.Cart.", "DOTNET_TieredCompilation": 0}
    done = profiled(example("method_timing"), "method_timing", env=env)
    assert done.stdout == "card declined\n"
    rows = [line.split(maxsplit=2) for line in done.stderr.splitlines()[1:]]
    assert {name: int(calls) for calls, _, name in rows} == {
        "Shop.Cart.Price(int)": 20_000,
        "Shop.Cart.Pay(int)": 2,
    }
    assert float(rows[0][1]) >= 99  # two sleeps of 50 ms, one of them ended by an exception


@pytest.mark.every_runtime
def test_the_timing_example_on_precompiled_code_in_the_core_library(profiled):
    env = {"TIME_METHODS": "System.Threading.Thread.Sleep(int)"}
    done = profiled(example("method_timing"), "method_timing", env=env)
    assert re.search(r"^ +2 +[\d.]+  System.Threading.Thread.Sleep\(int\)$", done.stderr, re.M)


@pytest.mark.runtimes(10)
def test_the_timing_example_asks_for_its_setting(profiled):
    done = profiled(example("method_timing"), "method_timing")
    assert done.stdout == "card declined\n"
    assert "set TIME_METHODS" in done.stderr
