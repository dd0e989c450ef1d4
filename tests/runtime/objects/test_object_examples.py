"""The examples of docs/kit/objects.md: exceptions and heap_census."""

import pytest

from harness.paths import CAMEO, example
from harness.process import Running, run

pytestmark = pytest.mark.every_runtime


def test_exceptions_prints_type_message_and_stack(app, runtime):
    output = run([CAMEO, "run", example("exceptions"), "--", *app("throws")], status=3).stdout
    stack = ["   at Shop.Program.Reserve(string, int)", "   at Shop.Program.Main()"]
    stack += [f"   at {frame}" for frame in runtime.above_main]
    assert output.splitlines() == [
        "System.InvalidOperationException: No crème left",
        *stack,
        "System.InvalidOperationException: No line?break?[2J left",
        *stack,
        "System.NullReferenceException: Object reference not set to an instance of an object.",
        *stack,
    ]


def test_heap_census_counts_live_objects_and_can_attach_again(app):
    library = example("heap_census")
    with Running(app("census")) as program:
        program.expect("ready")
        for _ in range(2):
            run([CAMEO, "attach", library, program.pid])
            assert program.expect("Shop.Order").split() == ["1200000", "50000", "Shop.Order"]
            assert program.expect("Shop.Order[]").split() == ["480024", "1", "Shop.Order[]"]
            program.expect("heap_census: detached")
        assert program.finish() == 0
        assert not [line for line in program.lines if "cameo" in line]
