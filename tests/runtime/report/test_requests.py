"""The `request` event of recordings whose requests are known: tables, filters, exports and diff."""

import json
import random

import pytest

from harness.paths import CAMEO
from harness.process import run
from harness.recording import MS, Recording
from harness.reports import collapsed, report
from harness.request_tables import milliseconds, routes, slowest_requests

TRACE = "4bf92f3577b34da6a3ce929d0e0e4736"
BEGAN_EARLIER, UNFINISHED = 1, 2


def top(path, *options):
    return report(path, "-e", "request", *options).stdout


@pytest.fixture(scope="module")
def known(tmp_path_factory):
    r = Recording(["cpu", "alloc", "request"])
    for n in range(1, 201):  # one each second, of n ms
        failure = {"status": 500, "failed": 1} if n % 50 == 0 else {}
        labels = r.request("GET /a", n * 1000 * MS, n * MS, id=n, **failure)
        middle = n * 1000 * MS + n * MS // 2
        if n % 2:
            r.sample(["App.A()"], time=middle, labels=labels)
            r.sample(["App.A()"], 100_000, event="alloc", leaf="T", time=middle, labels=labels)
    labels = r.request(
        "POST /b/{id}", 500 * MS, 40 * MS, trace_id=TRACE, id=25808980241533, status=201
    )
    r.sample(["App.B()"], time=520 * MS, labels=labels)
    r.sample(["App.Idle()"], time=520 * MS, tid=2)
    return r.save(tmp_path_factory.mktemp("requests") / "a.cameo")


def test_each_route_has_its_counts_percentiles_and_costs(known):
    text = top(known)
    assert "request: 20.1 s in 201 requests" in text
    assert {route: [*row.values()] for route, row in routes(text).items()} == {
        "GET /a": ["99.8%", "200", "4", "100 ms", "198 ms", "200 ms", "5.00 ms", "50.0 kB"],
        "POST /b/{id}": ["0.2%", "1", "0", "40.0 ms", "40.0 ms", "40.0 ms", "~10.0 ms", "-"],
    }
    assert "~ rests on fewer than 10 samples, and - on none" in text


def test_the_slowest_requests_show_each_route(known):
    assert [it.heading for it in slowest_requests(top(known, "-n", "3"))] == [
        "GET /a: 200 ms from 200 s, status 500, failed, request 200",
        "GET /a: 199 ms from 199 s, status 200, request 199",
        f"POST /b/{{id}}: 40.0 ms from 500 ms, status 201, request 201, trace {TRACE}",
    ]
    assert len(slowest_requests(top(known))) == 10
    assert len(slowest_requests(top(known, "-n", "0"))) == 201


def test_collapsed_has_the_elapsed_time_under_the_route(known):
    assert collapsed(known, "-e", "request") == {"GET /a": 20100, "POST /b/{id}": 40}


@pytest.mark.parametrize(
    "options",
    [["--route", "post"], ["--trace-id", TRACE], ["--to", "1s"], ["--include", "/b/"]]
    + [["--request", " 201"]],
)
def test_a_filter_chooses_requests_and_leaves_them_their_samples(known, options):
    text = top(known, *options)
    assert {route: row["cpu"] for route, row in routes(text).items()} == {
        "POST /b/{id}": "~10.0 ms"
    }
    assert slowest_requests(text)[0].places == {"on the CPU at App.B()": 10}


def test_a_range_cuts_the_elapsed_time_but_not_a_requests_length(known):
    options = "--from", "510ms", "--to", "515ms"
    assert collapsed(known, "-e", "request", *options) == {"POST /b/{id}": 5}
    assert routes(top(known, *options))["POST /b/{id}"]["p50"] == "40.0 ms"


def test_one_request_has_a_profile_of_its_own(known):
    assert collapsed(known, "--request", "3") == {"App.A()": 10}
    assert "no cpu sample matches" in report(known, "--request", "4").stderr
    assert "no cpu sample matches" in report(known, "--request", "202").stderr
    assert "--request cannot be 'x'" in report(known, "--request", "x", status=2).stderr


def test_the_timeline_has_each_request_from_its_start_to_its_end(known):
    entries = json.loads(report(known, "-f", "timeline").stdout)["traceEvents"]
    assert sum(it["ph"] == "b" for it in entries) == 201
    begin, end = (it for it in entries if it["name"] == "POST /b/{id}")
    assert (begin["ph"], begin["ts"], end["ph"], end["ts"]) == ("b", 500_000, "e", 540_000)
    assert begin["id"] == end["id"]
    assert end["args"] == {"request": 201, "status": 201, "count": 1, "trace_id": TRACE}


def test_the_timeline_keeps_awaits_that_overlap(tmp_path):
    r = Recording(["await"])
    for method, end in ("App.A()", 50), ("App.B()", 60):
        r.sample([method, "System.Read()"], 40 * MS, event="await", leaf="[await]", time=end * MS)
    entries = json.loads(report(r.save(tmp_path / "a.cameo"), "-f", "timeline").stdout)
    assert [(it["name"], it["ts"] // 1000) for it in entries["traceEvents"] if it["ph"] != "M"] == [
        *[("App.A()", 10), ("App.A()", 50)],
        *[("App.B()", 20), ("App.B()", 60)],
    ]


def test_a_record_counts_for_all_the_requests_that_it_stands_for(tmp_path):
    r = Recording(["cpu", "request"])
    r.request("GET /a", 0, 1 * MS, count=600)
    r.request("GET /a", 0, 2 * MS, count=395, failed=1)
    r.request("GET /a", 0, 9 * MS, count=5)
    for n in range(50):  # of requests that have no record of their own
        r.sample(["App.A()"], labels={"route": "GET /a", "request": 1000 + n})
    text = top(r.save(tmp_path / "a.cameo"))
    assert "request: 1.44 s in 1,000 requests" in text
    row = ["100.0%", "1,000", "395", "1.00 ms", "2.00 ms", "9.00 ms", "500 us", "-"]
    assert [*routes(text)["GET /a"].values()] == row
    assert "35% on the CPU" in text


def test_a_request_that_crosses_an_end_of_the_recording_has_no_known_length(tmp_path):
    r = Recording(["cpu", "request"])
    r.request("GET /a", 100 * MS, 20 * MS)
    early = r.request("GET /a", 0, 900 * MS, partial=BEGAN_EARLIER, id=7)
    r.sample(["App.A()"], labels=early)
    r.request("GET /hangs", 200 * MS, 800 * MS, partial=UNFINISHED, status=0, id=8)
    text = top(r.save(tmp_path / "a.cameo"))
    assert {route: [*row.values()][1:7] for route, row in routes(text).items()} == {
        "GET /a": ["1", "0", "20.0 ms", "20.0 ms", ">900 ms", "-"],
        "GET /hangs": ["0", "0", "-", "-", ">800 ms", "-"],
    }
    assert [it.heading for it in slowest_requests(text)[:2]] == [
        "GET /a: >900 ms from before the recording, status 200, request 2",
        "GET /hangs: >800 ms from 200 ms, unfinished, request 3",
    ]


def test_a_route_stays_text(tmp_path):
    r = Recording(["request"])
    r.request("GET /\x1b[2J;%s", 0, MS)
    assert [*routes(top(r.save(tmp_path / "a.cameo")))] == [r"GET /\x1b[2J;%s"]


def served(path, seed, **lengths):
    """Each route has (count, mean length in ms), with a spread of a fifth."""
    r, chance = Recording(["request"]), random.Random(seed)
    for route, (count, mean) in lengths.items():
        for n in range(count):
            r.request(f"GET /{route}", n * MS, int(chance.gauss(mean, mean / 5) * MS))
    return r.save(path)


def diff(*arguments, status=0):
    return run([CAMEO, "diff", "-e", "request", *arguments], status=status)


def test_diff_compares_what_one_request_takes(tmp_path):
    before = served(tmp_path / "a.cameo", 1, slower=(400, 10), busier=(200, 50), gone=(20, 5))
    after = served(tmp_path / "b.cameo", 2, slower=(200, 20), busier=(900, 50), new=(20, 5))
    lines = diff(before, after).stdout.splitlines()
    changes = dict(line.split(": ") for line in lines if line.startswith("GET"))
    assert [*changes] == ["GET /slower", "GET /busier", "GET /gone", "GET /new"]
    assert milliseconds(changes["GET /slower"].split(" a request")[0]) == pytest.approx(10, abs=1)
    assert "noise" not in changes["GET /slower"]
    assert changes["GET /busier"].endswith("within noise")
    assert (changes["GET /gone"], changes["GET /new"]) == ("only before", "only after")

    failure = diff(before, after, "--fail-above", "10", status=1).stderr
    assert "failed: a request of GET /slower grew" in failure
    assert failure.count("failed") == 1
    assert "passed" in diff(before, after, "--fail-above", "10", "--route", "busier").stderr


def test_diff_puts_a_sure_change_before_larger_ones_of_rare_routes(tmp_path):
    before = served(tmp_path / "a.cameo", 1, rare=(1, 10), slower=(400, 10))
    after = served(tmp_path / "b.cameo", 2, rare=(1, 900), slower=(400, 20))
    assert "GET /slower" in diff(before, after, "-n", "1").stdout


def test_the_gate_does_not_pass_with_too_few_requests(tmp_path):
    path = served(tmp_path / "a.cameo", 1, rare=(3, 10))
    result = diff(path, path, "--fail-above", "10", status=1)
    assert "too few requests to tell" in result.stdout
    assert "no route has 10 requests on each side" in result.stderr
