"""Events from the runtime, from EventSources and from the profiler are read by field name."""

from collections import defaultdict

import pytest

from harness.paths import profiler

pytestmark = pytest.mark.every_runtime

RUNTIME = "Microsoft-Windows-DotNETRuntime"


def test_fields_are_read_by_name(profiled):
    # The first collection otherwise comes at a size that depends on the processor's cache.
    done = profiled(profiler("events"), "Emitter", env={"DOTNET_GCgen0size": "4000000"})
    assert done.stderr == ""
    events = defaultdict(list)
    for name, *fields in (line.split("\t") for line in done.stdout.splitlines()):
        events[name].append(dict(field.split("=", 1) for field in fields))

    assert events["Test-Manifest/Ordered"] == [
        {
            "item": "thé ☕",
            "count": "3",
            "urgent": "1",
            "price": "2.5",
            "order": "00112233-4455-6677-8899-aabbccddeeff",
            "debt": "-7",
            "shelf": "200",
        }
    ]
    moved = {"Fast": "1", "To.X": "-4", "To.Y": "9", "Why": "wind", "Ratio": "0.5"}
    assert events["Test-Described/Moved"] == [moved]
    assert events["Test-Described/Listed"] == [{"sizes": "3 up to 7", "after": "11"}]
    assert events["Test-Described/Priced"] == [{"price": "1.5", "item": "tea", "taxed": "1"}]
    assert events["Test-Described/Paid"] == [{"Sum": "2.25", "To": "the grocer"}]
    for name in ["Undescribed", "Counted", "Took", "Due"]:
        assert events[f"Test-Described/{name}"] == [{}]
    assert events["Test-Manifest/Stored"] == [{}]
    assert events["Test-Described/Flagged"] == [{"Hot": "1", "Sweet": "0", "Item": "cocoa"}]
    scored = {"Who": "zoë", "Scores": "2 up to 20", "Total": str(2**64 - 1)}
    assert events["Test-Profiler/Scored"] == [scored]

    assert [(it["Depth"], it["Reason"]) for it in events[f"{RUNTIME}/GCStart"]] == [("1", "1")]
    (thrown,) = events[f"{RUNTIME}/ExceptionThrown"]
    assert thrown["ExceptionType"] == "System.InvalidOperationException"
    assert thrown["ExceptionMessage"] == "no ☃ today"
    assert "Ordered" in [it["MethodName"] for it in events[f"{RUNTIME}/MethodLoadVerbose"]]
    assert any(it["ModuleILPath"].endswith("Emitter.dll") for it in events[f"{RUNTIME}/ModuleLoad"])
    assert f"{RUNTIME}/" not in events
