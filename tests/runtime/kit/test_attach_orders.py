"""Profilers that attach after, beside and in place of others."""

import os
import shutil

import pytest

from cli.support import FOREIGN, FOREIGN_GUID, MOCK, cameo
from harness.paths import AGENT, CAMEO, example, profiler
from harness.process import Running, profiler_environment, run
from harness.record import Profile, ask, attached, eventually

pytestmark = [pytest.mark.runtimes(8, 9, 10), pytest.mark.linux, pytest.mark.every_runtime]


def mapped(target, name):
    """The inodes of the process's files whose paths hold `name`."""
    with open(f"/proc/{target.pid}/maps") as maps:
        return {int(line.split()[4]) for line in maps if name in line}


def take_census(target):
    cameo("attach", example("heap_census"), target.pid)
    target.expect("heap_census: detached")
    eventually(lambda: not mapped(target, "heap_census"))


def fail_foreign(target):
    assert "E_FAIL" in cameo("attach", FOREIGN, target.pid, "--guid", FOREIGN_GUID, status=1).stderr


@pytest.mark.slow
def test_the_agent_works_after_and_while_main_profilers_come_and_go(app, tmp_path):
    path = tmp_path / "a.cameo"
    with Running(app("Recorded", "serve"), env={"FOREIGN_FAILS": 1}) as target:
        target.expect("ready")
        take_census(target)
        fail_foreign(target)
        cameo("attach", MOCK, target.pid, "--data", "fail", status=1)
        with attached(target.pid, path):
            fail_foreign(target)
            cameo("attach", example("assembly_loads"), target.pid)
            ask(target, "SpinLater:200")
        assert Profile(path).time_in("Work.SpinLater") > 0
        with Running([CAMEO, "trace", "-p", target.pid, "-e", "jit"]) as trace:
            trace.expect("tracing")
            ask(target, "StartChurn")
            trace.expect("StartChurn")
            ask(target, "StopChurn")
        assert target.finish() == 0


def test_a_profiler_beside_a_main_one_that_declines_at_start_up_gets_its_callbacks(profiled):
    beside = profiler_environment(profiler("lifecycle"))
    env = {
        "MOCK_ACTION": "decline",
        "PROFILER": "second",
        "CORECLR_ENABLE_NOTIFICATION_PROFILERS": "1",
        "CORECLR_NOTIFICATION_PROFILERS": "{CORECLR_PROFILER_PATH}={CORECLR_PROFILER};".format(
            **beside
        ),
    }
    assert "jitted " in profiled(MOCK, "hello", env=env).stdout


@pytest.mark.runtimes(10)
@pytest.mark.parametrize("old_name", [None, "previous.so"])
def test_a_profiler_rebuilt_at_the_same_path_runs_its_new_code(app, tmp_path, old_name):
    library = tmp_path / "libmine.so"
    shutil.copy(MOCK, library)
    with Running(app("Scripted"), env={"MOCK_NOTIFICATION_ONLY": 1}) as target:
        target.expect("ready")
        cameo("attach", library, target.pid)
        target.expect("mock InitializeForAttach")
        library.rename(tmp_path / old_name) if old_name else library.unlink()
        library.write_bytes(MOCK.read_bytes().replace(b"mock Init", b"next Init"))
        cameo("attach", library, target.pid)
        assert target.expect("InitializeForAttach").startswith("next")


@pytest.mark.runtimes(10)
def test_an_upgraded_agent_is_the_one_that_records(app, tmp_path):
    command, agent = tmp_path / "bin/cameo", tmp_path / "lib" / AGENT.name
    for copy, original in [(command, CAMEO), (agent, AGENT)]:
        copy.parent.mkdir()
        shutil.copy(original, copy)
    with Running(app("Recorded", "serve")) as target:
        target.expect("ready")
        run(
            [
                command,
                "record",
                "--no-page",
                "-p",
                target.pid,
                "-d",
                "100ms",
                "-o",
                tmp_path / "a.cameo",
            ]
        )
        agent.unlink()
        shutil.copy(AGENT, agent)
        path = tmp_path / "b.cameo"
        with Running([command, "record", "--no-page", "-p", target.pid, "-o", path]) as second:
            second.expect("recording process")
            assert os.stat(agent).st_ino in mapped(target, AGENT.name)
            ask(target, "SpinLater:200")
            second.process.terminate()
            second.finish()
        assert Profile(path).time_in("Work.SpinLater") > 0
