"""Fixtures, and the choice of the .NET versions and clocks that each test runs with.

A test that takes `runtime` or `app` runs on the newest version that it supports, and one that takes
`clock` with the default clock. The marks `every_runtime` and `every_clock` add the others, for a
test whose result depends on them; see pyproject.toml. Every combination runs in a soak, on another
target, and when CAMEO_TEST_RUNTIMES lists the versions.
"""

import functools
import os
import tempfile
from pathlib import Path

import pytest

from harness import apps, dotnet
from harness.paths import NATIVE, ROOT, TOOLS
from harness.process import profiler_environment, run
from harness.record import CLOCKS, record_command
from harness.target import IS_FULL_MATRIX, TARGET, WINDOWS

# Some distributions set this for everyone, and reports would then ask their server for symbols.
os.environ.pop("DEBUGINFOD_URLS", None)

DEFAULT_CLOCK = "auto"

collect_ignore = [] if TARGET == WINDOWS else ["windows"]


def supported_majors(test):
    mark = test.get_closest_marker("runtimes")
    return [it for it in dotnet.MAJORS if not mark or min(it, dotnet.NEWEST) in mark.args]


def pytest_generate_tests(metafunc):
    if "runtime" in metafunc.fixturenames:
        majors = supported_majors(metafunc.definition)
        runtimes = [pytest.param(dotnet.runtime(major), id=f"net{major}") for major in majors]
        metafunc.parametrize("runtime", runtimes)


def combination(test):
    """The .NET version and the clock of this run of the test."""
    parameters = test.callspec.params if hasattr(test, "callspec") else {}
    runtime = parameters.get("runtime")
    major = runtime.major if isinstance(runtime, dotnet.Runtime) else None
    return major, parameters.get("clock", DEFAULT_CLOCK)


def is_selected(test):
    if TARGET == WINDOWS and test.get_closest_marker("linux"):
        return False
    if IS_FULL_MATRIX or test.get_closest_marker("soak"):
        return True
    # The runtime and the clock are varied one at a time.
    major, clock = combination(test)
    if major and major < max(supported_majors(test)):
        return clock == DEFAULT_CLOCK and bool(test.get_closest_marker("every_runtime"))
    return clock == DEFAULT_CLOCK or bool(test.get_closest_marker("every_clock"))


@pytest.hookimpl(tryfirst=True)  # so that -m sees the marks added here
def pytest_collection_modifyitems(config, items):
    for test in items:
        major, clock = combination(test)
        if major not in (None, max(dotnet.MAJORS)) or clock != DEFAULT_CLOCK:
            test.add_marker("variant")
    config.hook.pytest_deselected(items=[it for it in items if not is_selected(it)])
    items[:] = filter(is_selected, items)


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
    # Without perf, auto is the timer, which a test of every clock runs with anyway.
    is_repeat = request.param == "auto" and request.node.get_closest_marker("every_clock")
    if request.param == "perf" or is_repeat:
        request.getfixturevalue("perf")
    return ("--clock", request.param)


@pytest.fixture(scope="session")
def go_library(tmp_path_factory):
    folder = tmp_path_factory.mktemp("go")
    build = ["build", "-buildmode=c-shared", "-o", folder / "libgoroutines.so"]
    variables = {"CC": "cc", "CGO_ENABLED": 1}
    run([TOOLS / "go/bin/go", *build, ROOT / "tests/native/goroutines.go"], env=variables)
    return {"LD_LIBRARY_PATH": f"{NATIVE}:{folder}"}
