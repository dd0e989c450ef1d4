"""examples/shop's faults are found as its README says: by an attach, its summary and its page."""

import re

import pytest

from harness.page import Page
from harness.paths import CAMEO, ROOT
from harness.process import Running, run
from harness.record import eventually
from harness.stuck import findings_in

pytestmark = pytest.mark.runtimes(8, 9, 10)


SHOP = ROOT / "examples/shop"
README = (SHOP / "README.md").read_text()
FOR_REQUESTS, FOR_NATIVE_MEMORY, FOR_MEMORY = re.findall(r"cameo record -p \S+ -e (\S+)", README)


def record_shop(app, events, path, is_enough):
    # A small young generation makes collections, and so the live heap, come soon.
    with Running(app("shop"), env={"DOTNET_GCgen0size": "400000"}) as shop:
        shop.expect("The shop is open")
        with Running([CAMEO, "record", "-p", shop.pid, "-e", events, "-o", path]) as cameo:
            cameo.expect("recording process")
            eventually(is_enough)
            cameo.process.terminate()
            assert cameo.finish() == 0, cameo.lines
    return "\n".join(cameo.lines)


def source_line(place):
    file, line = place.split(":")
    return (SHOP / file).read_text().splitlines()[int(line) - 1]


@pytest.mark.slow
def test_the_summary_names_the_route_and_the_line_of_each_slow_request(app, value_so_far, tmp_path):
    path = tmp_path / "shop.cameo"
    summary = record_shop(
        app, FOR_REQUESTS, path, lambda: value_so_far(path, "cpu", "Products.Show") > 150e6
    )
    faults = re.findall(r"^\| `(GET .*?)` \| (.*?) \| `(\w+\.cs:\d+)`", README, re.MULTILINE)
    code = ["carrier.GetStringAsync", "WHERE id = ?", "Regex.Count", "Regex.Count", "lock ("]
    for (route, kind, place), text in zip(faults, code, strict=True):
        assert text in source_line(place)
        part = re.search(rf"^{re.escape(route)}: .* on average\n(.+\n)+", summary, re.MULTILINE)
        assert part, summary
        assert f"{kind} at" in part[0] and place in part[0], part[0]
    assert len(summary.splitlines()) < 80, summary


@pytest.mark.slow
def test_a_snapshot_names_the_fields_of_both_leaks(app, tmp_path):
    event, queue = re.findall(r"^\| `heap` \| `(.*?)`", README, re.MULTILINE)
    with Running(app("shop")) as shop:
        shop.expect("The shop is open")
        result = run([CAMEO, "heap", "-p", shop.pid, "-o", tmp_path / "shop.cameo"])
    assert result.returncode == 0, result.stderr
    answer = result.stdout + result.stderr
    first_row = answer.partition("Held by\n")[2].splitlines()[0]
    assert f"20,000  {event} → Action<int, decimal> (Shop.Basket.Reprice)" in first_row, answer
    assert queue in answer


@pytest.mark.slow
def test_the_summary_names_the_line_of_the_native_leak(app, value_so_far, tmp_path):
    path = tmp_path / "shop.cameo"
    summary = record_shop(
        app, FOR_NATIVE_MEMORY, path, lambda: value_so_far(path, "nativemem", "Photos.Show") > 3e6
    )
    (place,) = re.findall(r"^\| `record` \| `(.*?)`", README, re.MULTILINE)
    assert "scaled = Marshal.AllocHGlobal" in source_line(place)
    assert f"[malloc] in Shop.Photos.Show(int) at {place}" in summary, summary


@pytest.mark.slow
@pytest.mark.parametrize(
    ("fault", "code"), [("deadlock", "lock (accounts[taker])"), ("starvation", ".Result")]
)
def test_stacks_opens_with_the_line_of_a_hang(app, fault, code):
    ((finding, place),) = re.findall(rf"^\| `{fault}` \| (.*?) \| `(.*?)`", README, re.MULTILINE)
    assert code in source_line(place)
    with Running([*app("shop"), fault]) as shop:
        shop.expect("The shop is open")

        def is_first_finding():
            lines = findings_in(run([CAMEO, "stacks", "-p", shop.pid]).stdout)
            return lines[0].startswith(finding) and place in lines[1]

        eventually(is_first_finding)


def share_of(page, event, text):
    page.choose("events", event)
    return float(re.search(r"\((.*)%", page.search(text))[1])


@pytest.mark.slow
def test_the_page_shows_the_leak_the_lock_and_the_exception(app, value_so_far, tmp_path):
    path = tmp_path / "shop.cameo"
    summary = record_shop(
        app, FOR_MEMORY, path, lambda: value_so_far(path, "live", "Archive") > 9e6
    )
    assert re.search(r"\+\S+ MB +\S+  byte\[\] in Shop.Receipts.Archive", summary), summary
    assert "[lock] in Shop.Stock.Reserve" in summary
    assert "System.FormatException in Shop.Coupons.Discount" in summary

    page = Page()
    try:
        page.load(tmp_path / "shop.html")
        assert share_of(page, "live", "Receipts.Archive") > 70
        # The attach may come before Main's wait for the end, and before the first requests, which
        # wait for one another to set things up.
        assert share_of(page, "lock", "Stock.Reserve") > 0.7 * share_of(page, "lock", "[lock]") > 0
        assert share_of(page, "exception", "Coupons.Discount") > 90
        assert page.problems == []
    finally:
        page.close()
