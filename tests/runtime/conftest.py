"""Fixtures. A test that takes `runtime` or `app` runs once for each .NET version."""

import functools
import os
import tempfile
from pathlib import Path

import pytest

from harness import apps, dotnet
from harness.process import profiler_environment, run
from harness.record import CLOCKS, record_command
from harness.target import TARGET, WINDOWS

# Some distributions set this for everyone, and reports would then ask their server for symbols.
os.environ.pop("DEBUGINFOD_URLS", None)


collect_ignore = [] if TARGET == WINDOWS else ["windows"]


def pytest_collection_modifyitems(config, items):
    if TARGET == WINDOWS:
        config.hook.pytest_deselected(items=[it for it in items if it.get_closest_marker("linux")])
        items[:] = [it for it in items if not it.get_closest_marker("linux")]


def pytest_generate_tests(metafunc):
    if "runtime" in metafunc.fixturenames:
        mark = metafunc.definition.get_closest_marker("runtimes")
        majors = [it for it in dotnet.MAJORS if not mark or min(it, dotnet.NEWEST) in mark.args]
        runtimes = [pytest.param(dotnet.runtime(major), id=f"net{major}") for major in majors]
        metafunc.parametrize("runtime", runtimes)


@pytest.fixture
def app(runtime):
    """app("Name", *arguments): the command line of tests/apps/Name on this runtime."""
    return lambda name, *arguments: apps.app_command(name, runtime, *arguments)


@pytest.fixture
def profiled(app):
    """profiled(library, "Name", *arguments, env=..., status=...): runs it under a profiler."""

    def profiled(library, name, *arguments, env=None, **options):
        variables = profiler_environment(library) | (env or {})
        return run(app(name, *arguments), env=variables, **options)

    return profiled


@functools.cache
def perf_refusal():
    program = apps.app_command("hello", dotnet.runtime(10))
    with tempfile.TemporaryDirectory() as folder:
        command = record_command(Path(folder, "probe.cameo"), "--clock", "perf")
        messages = run([*command, "--", *program], status=None).stderr
    return messages.splitlines()[0] if "perf_event_open was refused" in messages else None


@pytest.fixture
def perf():
    if perf_refusal():
        pytest.skip(perf_refusal())
    return ("--clock", "perf")


@pytest.fixture(params=CLOCKS)
def clock(request):
    """The options that choose each clock in turn."""
    if request.param != "timer":
        request.getfixturevalue("perf")  # without it, auto is the timer
    return ("--clock", request.param)
