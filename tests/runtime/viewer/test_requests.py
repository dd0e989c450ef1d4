"""Async stacks, routes, traces and requests on the HTML page, in Chromium.

The recording, over 10 s, has these requests, and 1 s of CPU time in none:

GET /orders/{id}  at 1 s, for 2 s   0.4 s on the CPU, 1 s awaiting, 0.3 s blocked, 0.2 s queued,
                                    0.1 s in a GC pause
                  at 4 s, for 1 s   awaiting two tasks at once, of 0.2 s and 1 s; it fails
POST /shop.Cart/Add  ten from 6 s, of 0.1 s each, on the CPU
"""

import random
import uuid

import pytest

from harness.paths import CAMEO
from harness.process import run
from harness.recording import (
    MS,
    NOT_AWAITED,
    RESUMED,
    RUNNING,
    SPAN_PAUSE,
    UNKNOWN_AWAITER,
    WAITING,
    Recording,
)

SECOND = 1000 * MS
ORDERS, CART = "GET /orders/{id}", "POST /shop.Cart/Add"
SLOW, FAILED = "4bf92f3577b34da6a3ce929d0e0e4736", "0af7651916cd43dd8448eb211c80319c"
POOL, SHOW, ADD = "Shop.Pool.Work()", "Shop.Orders.Show()", "Shop.Cart.Add()"
PRICE, QUERY, CALL = "Shop.Prices.Sum()", "Shop.Db.Query()", "Shop.Mail.Call()"
EVENTS = ["cpu", "wall", "alloc", "gc", "request", "await"]


def resumed(awaiter, method):
    return [POOL, NOT_AWAITED, awaiter, RESUMED, method]


def ticks(r, stack, start, length, **more):
    for time in range(start + 10, start + length + 1, 10):
        r.sample(stack, time=time * MS, **more)


def awaits(r, method, start, length, labels, leaf="[await]"):
    stack = [NOT_AWAITED, SHOW, method]
    ticks(r, stack, start, length, event="await", tid=0, leaf=leaf, labels=labels)


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    r = Recording(EVENTS)
    r.add("thread", tid=1, name="pool")
    ticks(r, [POOL, UNKNOWN_AWAITER, RESUMED, "Shop.Jobs.Sweep()"], 0, 600, tid=2)
    ticks(r, [POOL], 600, 400, tid=2)
    slow = r.request(ORDERS, SECOND, 2 * SECOND, trace_id=SLOW)
    ticks(r, resumed(SHOW, PRICE), 1000, 400, labels=slow)
    r.sample(resumed(SHOW, PRICE), 8000, event="alloc", leaf="string", time=1200 * MS, labels=slow)
    awaits(r, QUERY, 1400, 1000, slow)
    ticks(r, resumed(SHOW, PRICE), 2400, 300, event="wall", state=WAITING, labels=slow)
    awaits(r, QUERY, 2700, 200, slow, "[queued]")
    r.add("span", kind=SPAN_PAUSE, start=2900 * MS, duration=100 * MS)
    awaits(r, CALL, 3100, 500, slow)  # outlives the request
    failed = r.request(ORDERS, 4 * SECOND, SECOND, trace_id=FAILED, status=500, failed=1)
    awaits(r, QUERY, 4000, 200, failed)
    awaits(r, CALL, 4000, 1000, failed)
    for n, start in enumerate(range(6000, 7000, 100)):
        labels = r.request(CART, start * MS, 100 * MS, trace_id=f"c{n:031x}")
        ticks(r, resumed(ADD, PRICE), start, 100, labels=labels)
    r.add("progress", time=10 * SECOND)
    return r.save(tmp_path_factory.mktemp("service") / "service.cameo")


@pytest.fixture
def tables(page, service, export):
    page.load(export(service, "service.html"))
    return page


@pytest.fixture
def cpu(page, service, export):
    page.load(export(service, "service.html", "-e", "cpu"))
    return page


def test_logical_and_physical_stacks(cpu):
    assert cpu.hover_frame(0.1, 1).startswith(f"{ADD} Total 1.00 s")
    assert cpu.text("#tooltip").endswith("Awaiting in 100.0% of it")
    assert cpu.frame_colour(0.1, 1) != cpu.frame_colour(0.1, 2)
    assert "Awaiting" in cpu.text("#legend")
    assert cpu.text("#followed") == "70.0% of async samples followed"
    cpu.choose("stacks", "physical")
    assert cpu.hover_frame(0.1, 1).startswith(f"{POOL} Total 2.40 s (100.0%)")
    assert cpu.hover_frame(0.1, 2).startswith(f"{PRICE} Total 1.40 s")
    assert "Awaiting" not in cpu.text("#legend") and cpu.text("#followed") == ""
    cpu.choose("events", "wall")
    assert "Waiting 300 ms (100.0%)" in cpu.hover_frame(0.1, 1) and POOL in cpu.text("#tooltip")
    cpu.press("p")
    assert cpu.hover_frame(0.1, 1).startswith(SHOW)


def test_a_recording_without_them_has_no_such_controls(page, known, export):
    page.load(export(known, "known.html"), "route=x&trace=ab&request=1&by=route&physical=true")
    assert page.texts("#stacks, #followed, #routes, #trace, #by-route, #open-request") == []
    assert page.hover_frame(0.1, 1).startswith("Shop.Program.Main(string[]) Total 8.00 s")


def test_the_commands_options_set_where_the_page_starts(page, service, export):
    path = export(service, "a.html", "-e", "cpu", "--physical", "--by", "route")
    page.load(path)
    assert page.hover_frame(0.95, 1).startswith(f"{ORDERS} Total 400 ms")
    assert page.hover_frame(0.95, 2).startswith(POOL)
    page.press("p", "r")
    page.load(path, page.evaluate("location.hash")[1:])
    assert page.hover_frame(0.1, 1).startswith(ADD)
    page.load(export(service, "b.html", "-e", "cpu", "--by", "thread"))
    assert page.hover_frame(0.1, 1).startswith("[thread 1 pool] Total 1.40 s")
    page.load(export(service, "c.html", "--route", "cart"))
    assert [row[0] for row in page.rows("#route-table")] == [CART]
    page.load(export(service, "d.html", "--trace-id", FAILED.upper()))
    assert page.text("#total") == "1.00 s in 1 request"


def test_the_diff_follows_the_commands_options(page, service, tmp_path):
    for options, root in [([], ADD), (["--physical"], POOL), (["--by", "route"], "[no request]")]:
        run([CAMEO, "diff", service, service, "-o", tmp_path / "diff.html", *options])
        page.load(tmp_path / "diff.html")
        roots = [page.hover_frame(at, 1).split(" Before")[0] for at in (0.1, 0.5)]
        assert root in roots
        assert ("the threads' own stacks" in page.texts("#facts li")) == (root == POOL)


def test_by_route_in_every_event(cpu):
    cpu.click("#by-route")
    roots = {cpu.hover_frame(at, 1).split(" (")[0] for at in (0.1, 0.5, 0.95)}
    assert roots == {"[no request] Total 1.00 s", f"{CART} Total 1.00 s", f"{ORDERS} Total 400 ms"}
    assert cpu.hover_frame(0.95, 3).startswith(f"{PRICE} Total 400 ms")
    for event, total in [("alloc", "8.00 kB"), ("wall", "300 ms"), ("await", "2.90 s")]:
        cpu.choose("events", event)
        assert cpu.hover_frame(0.5, 1).startswith(f"{ORDERS} Total {total}")
        assert cpu.hover_frame(0.5, 2).startswith(SHOW)


def test_route_filter(cpu):
    assert cpu.options("routes")[0] == "All routes"
    assert cpu.options("routes")[3] == f"{ORDERS}: 16.7%"
    cpu.choose_option("routes", ORDERS)
    assert cpu.text("#total") == "400 ms in 40 samples"
    assert cpu.options("threads") == ["All threads", "pool (1): 100.0%"]
    assert [cpu.hover_strip(at)[:2] for at in (0.05, 0.65)] == ["0 ", "0 "]
    cpu.choose_option("routes", "[no request]")
    assert cpu.text("#total") == "1.00 s in 100 samples"


def test_trace_filter(cpu):
    forms = [SLOW, SLOW[:8], f"0x{SLOW}", f"{{{uuid.UUID(SLOW)}}}", f'"{SLOW}"']
    forms += [f"{name}00-{SLOW}-00f067aa0ba902b7-01" for name in ("", "traceparent: ")]
    chance = random.Random(1)
    for form in forms:
        typed = "".join(chance.choice([letter, letter.upper()]) for letter in form)
        cpu.enter("trace", " " * chance.randrange(3) + typed + " " * chance.randrange(3))
        assert cpu.text("#total") == "400 ms in 40 samples", typed


def test_a_trace_that_keeps_nothing_says_why(cpu):
    cpu.enter("trace", "orders")
    assert cpu.text("#nothing").startswith("This is not a trace id.")
    cpu.enter("trace", "f" * 32)
    assert cpu.text("#nothing") == "No sample has this trace id."
    cpu.press("Escape")
    assert cpu.text("#total") == "2.40 s in 240 samples"


def test_awaits_have_no_thread(cpu):
    cpu.choose_option("threads", "pool")
    cpu.choose("events", "await")
    assert cpu.text("#total") == "2.90 s in 290 samples" and cpu.texts("#threads, #stacks") == []
    assert cpu.hover_frame(0.1, 2).startswith(f"{CALL} Total 1.50 s")
    assert cpu.hover_frame(0.1, 3).startswith("[await]")
    cpu.select_range(0.39, 0.55)
    assert cpu.text("#total") == "1.20 s in 120 samples"


def test_routes_and_the_slowest_requests(tables):
    assert tables.text("#total") == "4.00 s in 12 requests"
    assert [row[:9] for row in tables.rows("#route-table")] == [
        [ORDERS, "75.0%", "2", "1", "1.00 s", "2.00 s", "2.00 s", "200 ms", "~4.00 kB"],
        [CART, "25.0%", "10", "0", "100 ms", "100 ms", "100 ms", "100 ms", "-"],
    ]
    rows = tables.rows("#request-table")
    assert len(rows) == 12 and rows[1][:4] == ["1.00 s", ORDERS, "4.000 s", "500, failed"]
    assert "Awaiting at Db.Query from Orders.Show" in tables.text("#request-table tbody tr")
    assert tables.evaluate("document.querySelector('#request-table .time-bar').ariaLabel") == (
        "50.0% awaiting, 20.0% on the CPU, 15.0% blocked, 10.0% queued for a thread,"
        " 5.0% in a GC pause"
    )
    tables.click("#route-table tbody tr:nth-child(2)")
    assert tables.text("#route-time") == (
        f"{CART} 100 ms on average 100.0% on the CPU 100 ms On the CPU at Prices.Sum from Cart.Add"
    )
    assert len(tables.rows("#request-table")) == 10
    tables.click("#route-table tbody tr:nth-child(2)")
    tables.select_range(0.35, 0.615)
    assert len(tables.rows("#request-table")) == 3
    tables.enter("trace", FAILED)
    assert len(tables.rows("#request-table")) == 1


def test_one_click_shows_a_requests_own_profile(tables):
    tables.click("#request-table tbody tr")
    assert f"{ORDERS} 2.00 s status 200 at 1.000 s trace {SLOW}" in tables.text("#open-request")
    assert tables.text("#total").startswith("2.00 s")
    frames = [(0.1, 3), (0.55, 3), (0.65, 2), (0.65, 3), (0.98, 1)]
    assert [tables.hover_frame(*frame).split(" (")[0] for frame in frames] == [
        *("[await] Total 1.00 s", "[queued] Total 200 ms", f"{PRICE} Total 700 ms"),
        *("[waiting] Total 300 ms", "[in a GC pause] Total 100 ms"),
    ]
    tables.choose("events", "cpu")
    assert tables.text("#total") == "400 ms in 40 samples"
    tables.choose("events", "request")
    assert tables.text("#total").startswith("2.00 s")
    tables.click("#all-requests")
    assert tables.text("#total") == "4.00 s in 12 requests" and not tables.text("#open-request")


def test_awaits_at_once_share_the_requests_time(tables):
    tables.click("#request-table tbody tr:nth-child(2)")
    assert tables.hover_frame(0.5, 2).startswith(f"{CALL} Total 900 ms")
    assert tables.hover_frame(0.95, 2).startswith(f"{QUERY} Total 100 ms")
    assert tables.texts("#open-request .places b") == ["900 ms", "100 ms"]


def test_a_starved_request_in_the_physical_view(page, export):
    r = Recording(EVENTS)
    labels = r.request(ORDERS, 0, SECOND)
    ticks(r, resumed(SHOW, PRICE), 0, 1000, event="wall", state=RUNNING, labels=labels)
    ticks(r, resumed(SHOW, PRICE), 0, 200, labels=labels)
    page.load(export(r, "starved.html", "--physical", "--managed"))
    page.click("#request-table tbody tr")
    assert page.hover_frame(0.5, 1).startswith("[waiting for a core] Total 800 ms")
    assert page.hover_frame(0.9, 1).startswith(f"{POOL} Total 200 ms")


def test_a_record_of_many_requests_keeps_its_own_length(page, export):
    r = Recording(EVENTS)
    r.request(ORDERS, 8 * SECOND, 2 * SECOND, count=4)
    page.load(export(r, "shared.html"))
    page.select_range(0.7, 0.9)
    assert page.text("#total").startswith("4.00 s")
    page.click("#request-table tbody tr")
    assert page.hover_frame(0.5, 1).startswith("[in no sample] Total 2.00 s")


def test_the_way_back_keeps_the_list_as_it_was(tables):
    tables.select_range(0.45, 0.8)
    tables.evaluate("document.querySelector('#request-table tbody tr').focus()")
    tables.press("Enter")
    assert tables.text("#total").startswith("1.00 s") and not tables.text("#range")
    tables.press("Escape")
    assert tables.text("#range") == "4.50 s – 8.00 s"
    tables.press("ArrowDown", "Enter")
    assert f"{CART} 100 ms" in tables.text("#open-request")
    tables.evaluate("history.back()")
    tables.wait_for("!requests.hidden")
    assert tables.text("#range") == "4.50 s – 8.00 s" and not tables.text("#open-request")


def test_the_address_keeps_the_route_the_trace_and_the_request(page, service, export):
    path = export(service, "service.html")
    page.load(path)
    page.choose_option("routes", ORDERS)
    page.enter("trace", FAILED)
    page.click("#request-table tbody tr")
    page.load(path, page.evaluate("location.hash")[1:])
    assert "500, failed" in page.text("#open-request")
    page.press("Escape")
    assert page.evaluate("[routes.value, trace.value]") == [ORDERS, FAILED]
    page.load(path, "request=0.5&route=constructor&by=length")
    assert len(page.rows("#request-table")) == 12


def test_a_narrow_window_does_not_scroll_sideways(tables):
    tables.resize(380, 700)
    try:
        for act in (tables.settle, lambda: tables.click("#request-table tbody td")):
            tables.evaluate("document.querySelector('#request-table td').scrollIntoView()")
            act()
            assert tables.evaluate("document.documentElement.scrollWidth") <= 380
        assert tables.box("#flame")["height"] > 200
    finally:
        tables.resize(1280, 800)


def test_no_request_was_seen(page, export):
    page.load(export(Recording(EVENTS), "none.html", "-e", "request"))
    assert page.text("#requests") == "No request was recorded."


@pytest.mark.slow
def test_of_many_requests_the_page_holds_the_slowest_whole(page, export):
    r = Recording(EVENTS)
    count = 40_000
    for n in range(1, count + 1):
        route, length = (CART, MS) if n == 7 else (ORDERS, 10 * MS + n)
        labels = r.request(route, n * MS, length, trace_id=f"{n:032x}", failed=int(n == 9))
        r.sample(resumed(SHOW, PRICE), length, time=n * MS + length, labels=labels)
    path = export(r, "many.html")
    assert path.stat().st_size < 500_000
    page.load(path)
    assert "The page lists 1,002 of 40,000." in page.text("#requests")
    for listed in (7, 9, count - 999):
        page.enter("trace", f"{listed:032x}")
        page.click("#request-table tbody tr")
        assert page.hover_frame(0.5, 2).startswith(PRICE)
        page.click("#all-requests")
    page.choose("events", "cpu")
    page.enter("trace", f"{count - 5000:032x}")
    assert page.text("#total") == "10.0 ms in 1 sample"
    page.enter("trace", f"{100:032x}")
    assert "10,000 longest of 40,000" in page.text("#nothing")
    assert f"--trace-id {100:032x}" in page.text("#nothing")
    page.press("Escape")
    assert page.text("#total") == "401 s in 40,000 samples"
