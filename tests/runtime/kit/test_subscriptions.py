"""No session of cameo_event_subscribe outlives its profiler."""

import shutil
from pathlib import Path

import pytest

from harness.paths import CAMEO, profiler
from harness.process import Running, profiler_environment, run


@pytest.fixture
def library(tmp_path):
    """cameo notices any process that opens the library, so tests in parallel need one each."""
    return Path(shutil.copy(profiler("subscriber"), tmp_path))


def do(puppet, step):
    puppet.send(step)
    puppet.expect(f"did {step.split()[0]}")


@pytest.mark.parametrize("when", ["start-up", "attach"])
def test_a_failed_initialize_leaves_no_session(app, library, when):
    env = profiler_environment(library) if when == "start-up" else {}
    with Running(app("Scripted"), env=env) as puppet:
        puppet.expect("ready")
        if when == "attach":
            run([CAMEO, "attach", library, puppet.pid, "--data", "fail"], status=1)
        do(puppet, "listeners")
        run([CAMEO, "attach", library, puppet.pid])
        do(puppet, "throw once")
        assert puppet.finish() == 0
    assert puppet.lines.count("event: once") == 1
    assert "listeners False" in puppet.lines


def test_a_detach_is_refused_until_the_sessions_are_stopped(app, library):
    with Running(app("Scripted")) as puppet:
        puppet.expect("ready")
        run([CAMEO, "attach", library, puppet.pid])
        puppet.send("throw leave")
        assert puppet.expect("stopping").endswith("UNSUPPORTED_CALL_SEQUENCE")
        assert puppet.expect("in the callback").endswith("COR_E_INVALIDOPERATION")
        assert puppet.expect("with one session").endswith("COR_E_INVALIDOPERATION")
        assert puppet.expect("with none").endswith("S_OK")
        puppet.expect("detached")
        do(puppet, "listeners")
        assert puppet.finish() == 0
    assert "listeners False" in puppet.lines
    assert any("cameo_event_pipe_stop_session" in line for line in puppet.lines)
