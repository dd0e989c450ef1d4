"""Routes and trace ids in `report`, `diff` and the exports, on recordings of known contents."""

import json
import re

import pytest

from harness.paths import CAMEO
from harness.process import run
from harness.readers import pprof
from harness.recording import MS, NOT_AWAITED, RESUMED, UNKNOWN_AWAITER, Recording
from harness.reports import collapsed, report

TRACE, OTHER_TRACE = "4bf92f3577b34da6a3ce929d0e0e4736", "0af7651916cd43dd8448eb211c80319c"
SPAN = "00f067aa0ba902b7"
ORDER, CART = "GET /orders/{id}", "POST /cart"


def make_service(path, cart=20):
    r = Recording(["cpu", "alloc"])
    r.add("thread", tid=2, name="Worker")
    order = {"route": ORDER, "trace_id": TRACE, "span_id": SPAN}
    r.sample(["Order()", "Help()"], 40 * MS, labels=order | {"request": 1})
    r.sample(["Order()", "Help()"], 30 * MS, labels={"route": ORDER}, tid=2)
    r.sample(["Cart()", "Help()"], cart * MS, labels={"route": CART, "trace_id": OTHER_TRACE})
    r.sample(["Timer()"], 10 * MS, tid=2)
    return r.save(path)


@pytest.fixture
def service(tmp_path):
    return make_service(tmp_path / "service.cameo")


def diff(*arguments, status=0):
    return run([CAMEO, "diff", *arguments], status=status)


@pytest.mark.parametrize(
    ("routes", "total"),
    [
        (["orders"], 70),
        ([" get /ORDERS/{id} "], 70),
        (["POST*t"], 20),
        (["orders", "cart"], 90),
        (["*"], 90),
        (["[no request]"], 10),
        (["[No Request]"], 10),
        (["cart", "[no request]"], 30),
    ],
)
def test_route_matches_as_include_does(service, routes, total):
    options = [f"--route={it}" for it in routes]
    assert sum(collapsed(service, *options).values()) == total
    assert report(service, *options).stderr == ""


@pytest.mark.parametrize(
    "typed",
    [
        TRACE,
        f" {TRACE.upper()} ",
        TRACE[:8],
        f"0x{TRACE}",
        "4bf92f35-77b3-4da6-a3ce-929d0e0e4736",
        f"00-{TRACE}-{SPAN}-01",
        f"SpanId:{SPAN}, TraceId:{TRACE},",
        f"\u00a0trace_id={TRACE}",
        f'Traceparent: "00-{TRACE}-{SPAN}-01"',
    ],
)
def test_a_trace_id_is_read_as_users_type_it(service, typed):
    assert collapsed(service, "--trace-id", typed) == {"Order();Help()": 40}


def test_values_of_one_option_add_and_options_narrow(service):
    traces = ["--trace-id", TRACE, "--trace-id", OTHER_TRACE]
    assert sum(collapsed(service, *traces).values()) == 60
    assert collapsed(service, *traces, "--route", "cart") == {"Cart();Help()": 20}
    assert collapsed(service, "--route", "orders", "--thread", 2) == {"Order();Help()": 30}


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("--trace-id=4bf9", "is not a trace id"),
        (f"--trace-id={TRACE}0", "is not a trace id"),
        ("--trace-id=0HN4ABCDEF:00000001", "is not a trace id"),
        ("--route= ", "cannot be empty"),
        ("--by=method", "route, thread|route or thread"),
    ],
)
def test_bad_values_are_refused(service, option, cause):
    assert re.search(cause, report(service, option, status=2).stderr)


def test_a_filter_that_matches_nothing_says_why(service, tmp_path):
    assert f"it has {ORDER}, {CART}" in report(service, "--route", "/orders/42").stderr
    assert "nothing of the trace 12345678" in report(service, "--trace-id", "12345678").stderr
    assert "give -e cpu" in report(service, "-e", "alloc", "--trace-id", TRACE).stderr
    plain = Recording()
    plain.sample(["Main()"])
    path = plain.save(tmp_path / "plain.cameo")
    assert "has no routes" in report(path, "--by", "route").stderr
    assert "a logger or a tracer" in report(path, "--trace-id", TRACE).stderr
    assert "an older cameo" in report(plain.save(path, version=1), "--route", "a").stderr


def test_by_puts_a_label_at_each_root(service):
    assert collapsed(service, "--by", "Route") == {
        f"{ORDER};Order();Help()": 70,
        f"{CART};Cart();Help()": 20,
        "[no request];Timer()": 10,
    }
    assert collapsed(service, "--by", "thread", "--exclude", "Cart") == {
        "[thread 1];Order();Help()": 40,
        "[thread 2 Worker];Order();Help()": 30,
        "[thread 2 Worker];Timer()": 10,
    }
    assert re.search(r"Thread\n 60.0% +60.0 ms  \[thread 1]", report(service, "--by=thread").stdout)


def test_a_sample_takes_the_route_and_trace_of_its_request(tmp_path):
    r = Recording(["cpu", "request"])
    labels = r.request(ORDER, 0, 50 * MS, trace_id=TRACE)
    r.sample(["Route()"], labels={"route": "GET [unrouted]", "request": labels["request"]})
    path = r.save(tmp_path / "a.cameo")
    assert collapsed(path, "--trace-id", TRACE, "--by", "route") == {f"{ORDER};Route()": 10}
    assert collapsed(path, "-e", "request", "--by", "route") == {ORDER: 50}


def test_diff_filters_and_groups_by_route(service, tmp_path):
    after = make_service(tmp_path / "after.cameo", cart=120)
    assert "No method's self changed" in diff(service, after, "--route", "orders").stdout
    text = diff(service, after, "--by", "route").stdout
    assert re.search(rf"Route\n *\+100.0% +\+100 ms .* 20.0 ms +120 ms  {CART}\n", text)
    lines = diff(service, after, "--by", "thread", "-f", "collapsed").stdout.splitlines()
    assert f"[thread];Cart();Help() {20 * MS} {120 * MS}" in lines


@pytest.mark.parametrize("order", [1, -1])
def test_diff_with_a_recording_of_version_1_compares_physical_stacks(tmp_path, order):
    old, new = Recording(["cpu", "exception"]), Recording(["cpu", "exception"])
    old.sample(["Pool()", "Help()"], 10)
    new.sample(["Pool()", NOT_AWAITED, "Order()", RESUMED, "Help()"], 10)
    paths = [old.save(tmp_path / "old", version=1), new.save(tmp_path / "new")][::order]
    done = diff(*paths, "-f", "collapsed")
    assert done.stdout == "Pool();Help() 10 10\n"
    assert "both sides show the threads' own stacks" in done.stderr
    assert diff(*paths, "--physical").stderr == ""
    assert "old counts an exception again at each await" in diff(*paths, "-e", "exception").stderr


def test_top_names_the_lines_and_routes_of_each_site(tmp_path):
    r = Recording()
    r.add("module", id=1, path="/app/Shop.dll", pdb_id=bytes(20))
    r.add("document", id=1, path="/src/Pages.cs")

    def at(name, line):
        method = r.method(name, module=1)
        r.add("il_map", code=method, inlinees=[], positions=[(0, 0, 7)])
        r.add("lines", method=method, lines=[(7, 1, line)])
        return method, 0

    helper = [RESUMED, at("Help()", 54), "System.Regex.Count()"]
    r.sample([NOT_AWAITED, at("Order()", 35), *helper], 60 * MS, labels={"route": ORDER})
    r.sample([NOT_AWAITED, at("Cart()", 41), *helper], 30 * MS, labels={"route": CART})
    r.sample([UNKNOWN_AWAITER, RESUMED, "Timer()"], 10 * MS)
    r.sample(["Main()"], 1)
    path = r.save(tmp_path / "a.cameo")
    text = re.sub(r"\s+", " ", report(path).stdout)
    assert "async: 66.6% of 3 async samples followed" in text
    assert (
        "90.0% 90.0 ms Help() at Pages.cs:54 from Pages.cs:35 (67%), Pages.cs:41 (33%); "
        f"for {ORDER} (67%), {CART} (33%)"
    ) in text
    assert f"Route 60.0% 60.0 ms {ORDER} 30.0% 30.0 ms {CART} 10.0% 10.0 ms [no request]" in text
    assert not re.search("async|Pages|Route", report(path, "--physical").stdout)


def test_pprof_has_every_label_but_the_request(service, tmp_path):
    report(service, "-o", tmp_path / "a.pb.gz")
    tags = pprof(tmp_path / "a.pb.gz", "-tags")
    keys = re.findall(r"^ *(\w+): Total", tags, re.M)
    assert keys == ["route", "span_id", "thread_id", "thread_name", "trace_id"]
    for value, text in (70, ORDER), (40, TRACE), (40, SPAN):
        assert re.search(rf"{value}(\.0+)?ms .*: {re.escape(text)}", tags)


def test_awaits_are_exported_with_no_thread(tmp_path):
    r = Recording(["await"])
    for request in range(3):
        labels = {"route": ORDER, "request": request + 1}
        r.sample([NOT_AWAITED, "Order()"], event="await", tid=0, leaf="[await]", labels=labels)
    path = r.save(tmp_path / "a.cameo")
    (profile,) = json.loads(report(path, "-f", "speedscope").stdout)["profiles"]
    assert (profile["name"], profile["weights"]) == ("Awaits", [30 * MS])
    report(path, "-o", tmp_path / "a.pb.gz")
    raw = pprof(tmp_path / "a.pb.gz", "-raw")
    assert raw.count("route:") == 1 and "thread" not in raw
