"""The tests of the events other than `cpu` run tests/apps/Events."""

import pytest

from harness.paths import CAMEO
from harness.process import Running, run
from harness.record import Profile, ask, attached, record_command


class Recorded:
    """A recording, and the numbers that each of its scenarios printed."""

    def __init__(self, path, results):
        self.path, self.results = path, results

    def __getitem__(self, event):
        return Profile(self.path, "-e", event)


def run_scenarios(program, scenarios):
    return {it.split(":")[0]: [float(word) for word in ask(program, it)] for it in scenarios}


@pytest.fixture
def launch(app, tmp_path):
    """launch("alloc,gc", "Allocate:10", ...): records those scenarios from the program's start."""

    def launch(events, *scenarios, env=None, options=(), prefix=()):
        path = tmp_path / "app.cameo"
        command = [*record_command(path, "-e", events, *options), "--", *prefix]
        command += app("Events", "serve")
        with Running(command, env=env) as program:
            results = run_scenarios(program, scenarios)
            assert program.finish() == 0, program.lines
        return Recorded(path, results)

    return launch


@pytest.fixture
def target(app):
    with Running(app("Events", "serve")) as program:
        program.expect("ready")
        yield program
        assert program.finish() == 0, program.lines


@pytest.fixture
def attach(target, tmp_path):
    """The same as `launch`, in the running `target`."""

    def attach(events, *scenarios):
        with attached(target.pid, tmp_path / "app.cameo", "-e", events):
            return Recorded(tmp_path / "app.cameo", run_scenarios(target, scenarios))

    return attach


@pytest.fixture
def value_so_far():
    """value_so_far(path, "live", "Keep"): the value under that frame, in an unfinished file."""

    def value_so_far(path, event, frame):
        done = run([CAMEO, "report", path, "-e", event, "-f", "collapsed"], status=None)
        return sum(int(it.split()[-1]) for it in done.stdout.splitlines() if frame in it)

    return value_so_far


@pytest.fixture(params=["launch", "attach"])
def launch_or_attach(request, app):
    return request.getfixturevalue(request.param)
