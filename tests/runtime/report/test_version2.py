"""tests/data/version2*.cameo, the samples of format version 2, open whole. They may not change."""

from harness.counters import Counters
from harness.heap_snapshot import retainers, stacks, type_rows
from harness.paths import ROOT
from harness.reports import collapsed, report
from harness.request_tables import routes, slowest_requests

SAMPLE = ROOT / "tests/data/version2.cameo"
HEAP = ROOT / "tests/data/version2-heap.cameo"
COUNTERS = ROOT / "tests/data/version2-counters.cameo"
TRACE = "4bf92f3577b34da6a3ce929d0e0e4736"


def test_it_has_both_views_and_every_mark():
    assert collapsed(SAMPLE, "--by", "route") == {
        "GET /orders/{id};App.Get(...);App.Load(...)": 10,
        "[no request];App.Get(...);App.Load(...)": 10,
        "[no request];[unknown awaiter];App.Load(...)": 10,
        "[no request];[more awaiters];App.Get(...);App.Load(...)": 10,
    }
    assert collapsed(SAMPLE, "--physical") == {"System.Pool.Run();App.Load(...)": 40}


def test_its_weighted_await_is_three_waits_at_once():
    options = "-e", "await", "--trace-id", TRACE
    assert collapsed(SAMPLE, *options) == {"App.Get(...);[await]": 240}
    assert collapsed(SAMPLE, *options, "--to", "150ms") == {"App.Get(...);[await]": 120}


def test_it_has_whole_shared_carried_and_unfinished_requests():
    result = report(SAMPLE, "-e", "request")
    assert result.stderr == "" and "warning" not in result.stdout
    assert [
        (route, row["count"], row["errors"]) for route, row in routes(result.stdout).items()
    ] == [
        ("GET /hangs", "0", "0"),
        ("GET /orders/{id}", "2", "0"),
        ("POST /pay", "5", "5"),
    ]
    slowest = slowest_requests(result.stdout)
    assert [it.heading for it in slowest] == [
        "GET /hangs: >700 ms from 300 ms, unfinished, request 4",
        f"GET /orders/{{id}}: 100 ms from 100 ms, status 200, request 1, trace {TRACE}",
        "GET /orders/{id}: 60.0 ms from before the recording, status 200, request 3",
        "POST /pay: 2.00 ms from 250 ms, status 503, failed, request 2",
    ]
    assert slowest[1].places == {"awaiting at App.Get(...)": 80} | {
        "on the CPU at App.Load(...) from App.Get(...)": 10
    }


def test_the_snapshot_has_every_kind_of_root_and_of_heap():
    by_last_type = {stack[-1]: (stack[0], size) for stack, size in stacks(HEAP).items()}
    assert by_last_type == {
        "System.Action (App.Basket.Reprice)": ("static App.Catalog.Changed", 64),
        "App.Basket": ("static App.Catalog.Changed", 32),
        "decimal[]": ("static App.Catalog.Changed", 4000),
        "App.Note": ("static App.Catalog.Changed", 48),
        "object[]": ("thread static App.Pool.t_own", 32),
        "string": ("thread static App.Pool.t_own", 40),
        "App.Local": ("thread 7 (worker) in App.Main", 56),
        "App.Held": ("GC handle", 72),
        "byte[]": ("pinned GC handle", 800),
        "App.File": ("finalizer queue", 88),
        "long[]": ("the runtime", 90000),
    }
    text = report(HEAP).stdout
    assert "paused for 25.0 ms" in text
    assert any("Basket.prices → decimal[]" in path for _, _, path in retainers(text))
    heaps = ["gen 0", "gen 1", "gen 2", "large", "pinned", "frozen"]
    sizes = [type_rows(text)[it][0] for it in heaps]
    assert sizes == ["48 B", "4.00 kB", "344 B", "90.0 kB", "800 B", "40 B"]


def test_native_memory_and_every_counter_keep_their_meaning():
    leak = ("App.Main()", "App.Scale()", "[malloc]")
    assert stacks(COUNTERS, "-e", "nativemem") == {leak: 3_000_000}
    assert {name: values[-1][1] for name, values in Counters(COUNTERS).series.items()} == {
        "Native memory": 3_000_000,
        "CPU": 0.5,
        "CPU periods throttled": 75,
        **{f"Gen {n} collections": 4 + n for n in range(3)},
        "GC pauses": 0.7,
        "CPU limit": 8,
        "Memory limit": 9000,
        "Resident memory": 10000,
        "Resident: managed heap": 11000,
        "Resident: other": 12000,
        "Resident: files": 13000,
        "Resident: cameo": 14000,
        "GC heap size": 15000,
        "Thread-pool threads": 16000,
        "Thread-pool threads busy": 17000,
        "Thread-pool queue": 18000,
        "Threads": 19000,
        "Descriptors": 20000,
    }
