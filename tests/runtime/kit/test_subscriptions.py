"""No session of cameo_event_subscribe outlives its profiler."""

import shutil
from pathlib import Path

import pytest

from harness.paths import CAMEO, profiler
from harness.process import Running, profiler_environment, run

pytestmark = pytest.mark.every_runtime


@pytest.fixture
def library(tmp_path):
    """cameo notices any process that opens the library, so tests in parallel need one each."""
    return Path(shutil.copy(profiler("subscriber"), tmp_path))


def do(target, step):
    target.send(step)
    target.expect(f"did {step.split()[0]}")


@pytest.mark.parametrize("when", ["start-up", "attach"])
def test_a_failed_initialize_leaves_no_session(app, library, when):
    env = profiler_environment(library) if when == "start-up" else {}
    with Running(app("Scripted"), env=env) as target:
        target.expect("ready")
        if when == "attach":
            run([CAMEO, "attach", library, target.pid, "--data", "fail"], status=1)
        do(target, "listeners")
        run([CAMEO, "attach", library, target.pid])
        do(target, "throw once")
        assert target.finish() == 0
    assert target.lines.count("event: once") == 1
    assert "listeners False" in target.lines


def test_a_detach_is_refused_until_the_sessions_are_stopped(app, library):
    with Running(app("Scripted")) as target:
        target.expect("ready")
        run([CAMEO, "attach", library, target.pid])
        target.send("throw leave")
        assert target.expect("stopping").endswith("UNSUPPORTED_CALL_SEQUENCE")
        assert target.expect("in the callback").endswith("COR_E_INVALIDOPERATION")
        assert target.expect("with one session").endswith("COR_E_INVALIDOPERATION")
        assert target.expect("with none").endswith("S_OK")
        target.expect("detached")
        do(target, "listeners")
        assert target.finish() == 0
    assert "listeners False" in target.lines
    assert any("cameo_event_pipe_stop_session" in line for line in target.lines)
