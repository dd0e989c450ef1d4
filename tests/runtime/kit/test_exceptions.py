"""The exception callbacks leave the program's heap whole."""

import pytest

from harness.paths import profiler

pytestmark = pytest.mark.every_runtime


@pytest.mark.runtimes(9, 10)
def test_a_filter_gets_its_exception_though_a_collection_meets_its_entry(profiled):
    done = profiled(profiler("filters"), "Filters", env={"DOTNET_HeapVerify": "1"})
    assert done.stdout == "12 filters, 0 wrong, 0 kept\n"
