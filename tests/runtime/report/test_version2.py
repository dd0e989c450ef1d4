"""tests/data/version2.cameo, the sample of format version 2, opens whole. It may not change."""

from harness.paths import ROOT
from harness.reports import collapsed, report
from harness.request_tables import routes, slowest_requests

SAMPLE = ROOT / "tests/data/version2.cameo"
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
