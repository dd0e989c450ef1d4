"""The page of a heap snapshot, and of two, in Chromium."""

import re

import pytest

from harness.heap_snapshot import Snapshot
from harness.paths import CAMEO
from harness.process import run
from harness.recording import MS, SPAN_PAUSE

HOSTILE = "<img src=x onerror=alert(1)>"


def shop(orders, holder="Shop.Host.first"):
    """An event's handler holds a basket, and the only service holds the orders."""
    s = Snapshot()
    s.add("span", kind=SPAN_PAUSE, start=MS, duration=35 * MS)
    basket = s.new("Shop.Basket", 1000, prices=s.new("System.Decimal[]", 90_000, area="large"))
    handler = s.new("System.Action", 64, calls="Shop.Basket.Reprice()", _target=basket)
    s.static("Shop.Catalog.Changed", handler)
    items = s.list_of("Shop.Order", [s.new("Shop.Order", 1000) for _ in range(orders)])
    s.static(holder, s.new("Shop.Service", 24, orders=items))
    s.static("Shop.Odd.one", s.new(HOSTILE, 24))
    return s


@pytest.fixture
def heap(page, export):
    page.load(export(shop(200), "heap.html"))
    return page


def test_retainers_are_a_flame_graph_in_a_heaps_words(heap):
    assert heap.text("#total") == "293 kB in 207 objects"
    assert {"the program was paused for 35.0 ms", "large: 90.0 kB"} <= set(heap.texts("#facts li"))
    assert heap.texts("#views button") == ["Retainers", "Types"]
    assert heap.hover_frame(0.1, 1) == (
        "static Shop.Host.first With what it holds 202 kB (68.9%) in 203 objects"
    )
    assert heap.hover_frame(0.9, 3) == (
        "Shop.Basket With what it holds 91.0 kB (31.1%) in 2 objects "
        "Own size 1.00 kB (0.3%) in 1 object Module app.dll"
    )
    assert "Shop.Basket.Reprice" in heap.hover_frame(0.9, 2)
    assert len({heap.frame_colour(0.9, depth) for depth in (1, 2, 3)}) == 3
    heap.click_frame(0.9, 3)
    heap.press("?")
    words = heap.text("body")
    heap.press("Escape", "2")
    assert not re.search("method|thread|time strip|caller|sample", words + heap.text("body"), re.I)
    assert not heap.texts("#strip")


def test_the_table_of_types_sorts_and_searches(heap):
    heap.choose("views", "methods")
    assert heap.rows("#method-table")[:2] == [
        ["200 kB", "200 kB", "200", "Order", "200 kB", ""],
        ["90.0 kB", "90.0 kB", "1", "Decimal[]", "", "90.0 kB"],
    ]
    assert heap.rows("#callers") == [["200 kB", "Order[]"]]
    heap.click("#method-table th:nth-child(2) button")
    assert heap.rows("#method-table")[0][:4] == ["24 B", "202 kB", "1", "Service"]
    for query, found in [
        ("list<order>", "List<Order>"),
        ("shop.basket", "Basket"),
        ("img", HOSTILE),
    ]:
        heap.search(query)
        assert found in [row[3] for row in heap.rows("#method-table")[:2]]


def test_many_types_make_few_rows(page, export):
    s = Snapshot()
    objects = [s.new(f"App.Type{n}", 24 + n) for n in range(20_000)]
    s.static("App.all", s.array("System.Object[]", objects))
    page.load(export(s, "many.html"), "view=methods")
    rows = page.rows("#method-table")
    assert len(rows) == 100 and rows[1][3] == "Type19999"
    page.search("/Type1234$/")
    assert [row[3] for row in page.rows("#method-table")] == ["Type1234"]


def test_a_comparison_knows_an_object_under_another_root(page, tmp_path):
    before = shop(200).save(tmp_path / "before.cameo")
    after = shop(300, holder="Shop.Host.second").save(tmp_path / "after.cameo")
    run([CAMEO, "diff", before, after, "-o", tmp_path / "diff.html"])
    page.load(tmp_path / "diff.html")
    assert page.hover_frame(0.1, 5).startswith(
        "Shop.Order Before 200 kB After 300 kB Change +100 kB (+50.0%)"
    )
    assert "Change 0 (0.0%) Module" in page.hover_frame(0.9, 3)
    assert page.text("#legend") == "Grew Shrank Unchanged"
    page.choose("views", "methods")
    assert page.rows("#method-table")[0] == ["+100 kB", "200 kB", "300 kB", "+100", "300", "Order"]
