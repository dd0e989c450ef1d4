"""The decoder, encoder and wrapper against tens of thousands of real methods."""

import pytest

from harness import apps, dotnet
from harness.paths import TOOLS, profiler
from harness.process import profiler_environment, run
from harness.target import TARGET, WINDOWS


def figures(line):
    return {name: int(value) for name, value in (word.split("=") for word in line.split())}


def check_round_trip(profiled, assembly, tmp_path):
    dump = tmp_path / "bodies"
    env = {"IL_MODULE": assembly.name, "IL_DUMP": dump}
    done = profiled(profiler("il_roundtrip"), "IlCompare", assembly, dump, env=env, status=None)
    dump.unlink()
    assert (done.stderr, done.returncode) == ("", 0)
    print(assembly.name, done.stdout)
    checked = figures(done.stdout)
    assert checked["bodies"] > 20_000 and checked["clauses"] > 300 and checked["widened"] > 1000


@pytest.mark.slow
def test_every_body_of_the_core_library_round_trips(profiled, runtime, tmp_path):
    if TARGET == WINDOWS:
        runtime = dotnet.Runtime(runtime.major, TOOLS / f"windows/{runtime.major}/dotnet")
    check_round_trip(profiled, runtime.framework() / "System.Private.CoreLib.dll", tmp_path)


@pytest.mark.slow
@pytest.mark.runtimes(10)
@pytest.mark.linux
def test_every_body_of_the_compiler_round_trips(profiled, tmp_path):
    assembly = dotnet.sdk().resolve() / "Roslyn/bincore/Microsoft.CodeAnalysis.CSharp.dll"
    check_round_trip(profiled, assembly, tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("tiered", [1, pytest.param(0, marks=pytest.mark.soak)])
@pytest.mark.linux
def test_the_wrapped_compiler_writes_the_same_assembly(tiered, tmp_path):
    options = apps.compiler_options(apps.sources_of("IlWrap"), dotnet.runtime(10))
    wrapped = profiler_environment(profiler("il_wrap_compiler"))
    outputs = []
    for env in ({}, wrapped | {"DOTNET_TieredCompilation": tiered}):
        done = run(
            [*dotnet.csc(), "-noconfig", *options, "-out:a.dll"], env=env, cwd=tmp_path, timeout=900
        )
        files = [tmp_path / "a.dll", tmp_path / "a.pdb"]
        outputs.append([file.read_bytes() for file in files])
        for file in files:
            file.unlink()
    assert outputs[0] == outputs[1]
    assert done.stderr == ""
    print(done.stdout)
    counts = figures(done.stdout.splitlines()[-1])
    assert counts.pop("wrapped") > 10_000 and counts.pop("calls") > 1_000_000
    assert counts == {"skipped": 0, "failed": 0, "mismatched": 0, "open": 0}
