"""Calls that the kit keeps apart from the program's pauses."""

import pytest

from harness.paths import profiler

pytestmark = pytest.mark.every_runtime


@pytest.mark.runtimes(8, 9, 10)
@pytest.mark.parametrize("server", ["0", "1"])
def test_handles_are_destroyed_and_functions_listed_among_collections(profiled, server):
    done = profiled(profiler("pauses"), "Pauses", env={"DOTNET_gcServer": server})
    assert done.stdout.splitlines() == ["0 failed, 0 kept", "mask 0, 0 suspensions, collected 1"]
    assert "failed" not in done.stderr
