"""Fixtures. A test that takes `runtime` or `app` runs once for each .NET version."""

import os

import pytest

from harness import apps, dotnet
from harness.process import profiler_environment, run

# Some distributions set this for everyone, and reports would then ask their server for symbols.
os.environ.pop("DEBUGINFOD_URLS", None)


def pytest_generate_tests(metafunc):
    if "runtime" in metafunc.fixturenames:
        mark = metafunc.definition.get_closest_marker("runtimes")
        majors = mark.args if mark else dotnet.MAJORS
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
