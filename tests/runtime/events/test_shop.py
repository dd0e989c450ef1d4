"""examples/shop's three faults are found as its README says: by one attach, and its page."""

import re

import pytest

from harness.page import Page
from harness.paths import CAMEO, ROOT
from harness.process import Running
from harness.record import eventually

pytestmark = pytest.mark.runtimes(8, 9, 10)


def readme_events():
    return re.search(
        r"cameo record -p \S+ -e (\S+)", (ROOT / "examples/shop/README.md").read_text()
    )[1]


def record_shop(app, value_so_far, path):
    # A small young generation makes collections, and so the live heap, come soon.
    with Running(app("shop"), env={"DOTNET_GCgen0size": "400000"}) as shop:
        shop.expect("The shop is open")
        command = [CAMEO, "record", "-p", shop.pid, "-e", readme_events(), "-o", path]
        with Running(command) as cameo:
            cameo.expect("recording process")
            eventually(lambda: value_so_far(path, "live", "Archive") > 9e6)
            cameo.process.terminate()
            assert cameo.finish() == 0, cameo.lines
    return "\n".join(cameo.lines)


def share_of(page, event, text):
    page.choose("events", event)
    return float(re.search(r"\((.*)%", page.search(text))[1])


@pytest.mark.slow
def test_the_page_shows_the_leak_the_lock_and_the_exception(app, value_so_far, tmp_path):
    summary = record_shop(app, value_so_far, tmp_path / "shop.cameo")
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
