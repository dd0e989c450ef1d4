"""Inlined frames in code that is made at run time, and what the runtime keeps for them."""

import re

import pytest

from harness.paths import CAMEO
from harness.process import run
from harness.record import AGENT_ENVIRONMENT, Profile, record

# Left on, the runtime keeps 1,400 kB for the measured rounds.
MAX_GROWTH_KB = 600
NO_TIERS = {"DOTNET_TieredCompilation": 0}  # which would add code of its own meanwhile
CUT_OFF = (
    "inlined frames are absent from code that was compiled later in this run, and count as their "
    "callers: the program frees much code, and the runtime would keep their descriptions"
)


def growth(output):
    return int(re.search(r"^grew (-?\d+)$", output, re.MULTILINE)[1])


@pytest.mark.slow
@pytest.mark.every_runtime
@pytest.mark.runtimes(8, 9, 10)
def test_a_method_inlined_into_a_dynamic_one_has_its_own_time(app, tmp_path):
    profile = record(app("Emitted", "spin"), tmp_path, "-F", 2000)
    for caller, method in (("lambda_method", "InExpression"), ("Wrapper", "InMethod")):
        assert profile.time_in(method) > 0.9 * profile.time_in(caller) > 0
        assert re.search(rf"Program.{method}\(long\) \[inlined\]", profile.report)
    assert profile.time_in("Program.Invoked") > 0.9 * profile.time_in("InvokeStub_Program") > 0
    listing = run([CAMEO, "report", profile.path, "--lines", "InMethod"]).stdout
    assert re.search(r"%.*// in the method", listing)
    assert "absent" not in profile.report
    assert "children get 0\n" in profile.stdout


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["expression", "assembly"])
@pytest.mark.runtimes(10)
def test_freed_code_leaks_no_memory(app, tmp_path, kind):
    profile = record(app("Emitted", "churn", kind), tmp_path, env=NO_TIERS)
    assert growth(profile.stdout) < MAX_GROWTH_KB
    assert CUT_OFF in profile.report


@pytest.mark.slow
@pytest.mark.runtimes(8)
def test_freed_code_leaks_no_memory_after_the_recording(app, tmp_path):
    profile = record(app("Emitted", "churn", "method"), tmp_path, "-d", "10ms", env=NO_TIERS)
    assert growth(profile.stdout) < MAX_GROWTH_KB


@pytest.mark.slow
@pytest.mark.runtimes(9)
def test_freed_code_leaks_no_memory_with_no_launcher(app, tmp_path):
    path = tmp_path / "app.cameo"
    env = AGENT_ENVIRONMENT | NO_TIERS | {"CAMEO_OUTPUT": path, "DOTNET_RichDebugInfo": 1}
    output = run(app("Emitted", "churn", "method"), env=env).stdout
    assert growth(output) < MAX_GROWTH_KB
    assert CUT_OFF in Profile(path).report


@pytest.mark.soak
def test_the_il_maps_of_unloaded_code_do_not_leak(app, tmp_path):
    command = app("Emitted", "churn", "sampled", 3000)
    profile = record(command, tmp_path, "-F", 1000, "--no-inlined", env=NO_TIERS)
    assert "source lines are absent from some" in profile.report
    assert "the runtime would keep its IL maps" in profile.report
    assert growth(profile.stdout) < MAX_GROWTH_KB
