"""Loading, the event mask, the defaults of callbacks left out, and the log."""

import re

import pytest

from harness.paths import example, profiler
from harness.process import profiler_environment


@pytest.fixture
def under(profiled):
    def under(choice, **env):
        return profiled(profiler("lifecycle"), "hello", env={"PROFILER": choice, **env})

    return under


def jitted(done):
    return int(re.search(r"jitted (\d+)", done.stdout)[1])


@pytest.mark.every_runtime
def test_callbacks_left_out_veto_nothing(under):
    steady = {"DOTNET_TieredCompilation": "0"}
    untouched = jitted(under("counts", **steady))
    assert jitted(under("undecided", **steady)) == untouched > 0
    assert jitted(under("vetoes", **steady)) > untouched + 100


@pytest.mark.every_runtime
def test_the_mask_is_derived_from_the_callbacks(under):
    done = under("derives")
    assert "mask 10000040 10\n" in done.stdout
    assert done.stderr == ""


def test_a_callback_that_cannot_fire_is_named(under):
    done = under("unmonitored")
    assert "mask 0 0\njitted 0\n" in done.stdout
    assert done.stderr == (
        "cameo: jit_compilation_started will not be called"
        " until the event mask has CAMEO_MONITOR_JIT_COMPILATION\n"
    )


def test_failures_are_logged_with_a_rate_limit(under):
    lines = under("noisy").stderr.splitlines()
    assert lines[0] == (
        "cameo: class_load_started failed in cameo_get_assembly_info:"
        " E_INVALIDARG (0x80070057): an argument is not valid"
    )
    counts = [re.search(r"\((\d+) times", line)[1] for line in lines[1:]]
    assert counts in (["2", "3", "10", "100"], ["2", "3", "10", "100", "1000"])


def test_the_log_can_be_taken_over(under):
    done = under("logs")
    assert "log: class_load_started failed in cameo_get_assembly_info" in done.stdout
    assert done.stderr == ""


@pytest.mark.every_runtime
def test_a_failed_initialize_leaves_the_program_running(under):
    done = under("fails")
    assert done.stdout == "Hello, World!\n"
    assert "initialize failed: E_FAIL" in done.stderr


@pytest.mark.every_runtime
def test_another_guid_is_declined(under, tmp_path):
    status = tmp_path / "status"
    status.touch()
    other = "{00000000-0000-0000-0000-000000000001}"
    done = under("counts", CORECLR_PROFILER=other, CAMEO_STATUS_FILE=status)
    assert done.stdout == "Hello, World!\n"
    assert status.read_text().split()[1:] == ["wrong-guid", "0x80131375"]


@pytest.mark.every_runtime
def test_a_notification_only_profiler_runs_beside_the_main_one(profiled):
    second = profiler_environment(profiler("lifecycle"))
    env = {
        "PROFILER": "second",
        "CORECLR_ENABLE_NOTIFICATION_PROFILERS": "1",
        "CORECLR_NOTIFICATION_PROFILERS": "{CORECLR_PROFILER_PATH}={CORECLR_PROFILER};".format(
            **second
        ),
    }
    done = profiled(example("assembly_loads"), "hello", env=env)
    assert "AssemblyLoadFinished: hello" in done.stdout
    assert jitted(done) > 0
