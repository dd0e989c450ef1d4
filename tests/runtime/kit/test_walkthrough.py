"""The first two examples, on each runtime, and what they cost."""

import re

import pytest

from harness.paths import CAMEO, ROOT, example
from harness.process import run

pytestmark = pytest.mark.every_runtime

INFO_VERSIONS = {6: 12, 8: 14, 9: 15, 10: 15, 11: 15}


def test_assembly_loads(runtime, app):
    done = run([CAMEO, "run", example("assembly_loads"), "--", *app("hello")])
    first, *loads, greeting, last = done.stdout.splitlines()
    assert first == f"Initialize: ICorProfilerInfo{INFO_VERSIONS[runtime.major]}"
    assert loads[:2] == [
        "AssemblyLoadFinished: System.Private.CoreLib",
        "AssemblyLoadFinished: hello",
    ]
    assert "AssemblyLoadFinished: System.Console" in loads
    assert (greeting, last, done.stderr) == ("Hello, World!", "Shutdown", "")


def test_class_loads(profiled):
    done = profiled(example("class_loads"), "hello")
    names = re.findall(r"^ClassLoadStarted: (.*)$", done.stdout, re.MULTILINE)
    assert names[0] == "System.Object"
    assert {"Program", "System.Console", "System.Collections.Generic.List`1"} <= set(names)
    assert done.stderr == ""


@pytest.mark.linux
def test_the_profiler_is_short_and_small_and_needs_only_libc(tmp_path):
    source = ROOT / "examples/assembly_loads/assembly_loads.c"
    assert len(source.read_text().splitlines()) <= 40

    stripped = tmp_path / "stripped.so"
    run(["strip", "-o", stripped, example("assembly_loads")])
    assert stripped.stat().st_size < 100_000
    assert re.findall(r"NEEDED.*\[(.*)\]", run(["readelf", "-d", stripped]).stdout) == ["libc.so.6"]
    exported = run(["nm", "--dynamic", "--defined-only", "--just-symbols", stripped]).stdout
    assert exported.split() == ["DllGetClassObject"]
