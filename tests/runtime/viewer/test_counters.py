"""The charts of the counters in Chromium. harness/counters.py gives the figures."""

import pytest

from harness.counters import SECOND, known_counters, with_counters
from harness.known_profile import known_profile
from harness.recording import Recording


def chart(number):
    return f"#counters figure:nth-of-type({number})"


def point(page, number, share):
    page.evaluate(f"document.querySelector('{chart(number)}').scrollIntoView()")
    box = page.box(f"{chart(number)} canvas")
    return box["x"] + share * box["width"], box["y"] + 30


def hover(page, number, share):
    page.mouse("mouseMoved", *point(page, number, share))
    return page.text("#tooltip")


def colour(page, number, share, y):
    canvas = f"document.querySelector('{chart(number)} canvas')"
    pixel = f"getImageData({share} * {canvas}.width, {y}, 1, 1).data"
    return page.evaluate(f"[...{canvas}.getContext('2d').{pixel}]")


@pytest.fixture
def shop(page, export):
    page.load(export(known_counters(known_profile()), "known.html"))
    assert page.text("#views [aria-pressed=true]") == "Flame graph"
    page.choose("views", "counters")
    return page


def test_figures_on_hover_and_for_the_range(shop):
    assert shop.text(f"{chart(1)} figcaption") == "CPU Used 1.00 cores Limit 1.50 cores"
    assert hover(shop, 1, 0.75) == "CPU 7.0 s – 8.0 s Used 1.50 cores Limit 1.50 cores"
    assert hover(shop, 3, 0.21).startswith("Resident memory 2.0 s All 202 MB Managed heap 100 MB")
    assert hover(shop, 7, 0.1) == "" and hover(shop, 7, 0.8) == "Thread-pool queue 8.0 s Items 300"
    assert "grew by 100 MB" in shop.text("#warnings")
    shop.select_range(0.0, 0.3)
    assert "Used 0.50 cores" in shop.text(chart(1))
    assert "Other 30.0 MB → 60.0 MB" in shop.text(chart(3))
    assert shop.text(f"{chart(7)} li") == "Items not known"


def test_a_drag_in_a_chart_selects_the_range_of_the_page(shop):
    shop.drag(point(shop, 2, 0.6), point(shop, 2, 0.9))
    assert shop.text("#range") == "6.00 s – 9.00 s"
    assert shop.text("#total") == "3.00 s in 300 samples"
    assert shop.text(f"{chart(2)} li") == "Of periods 80.0%"


@pytest.mark.parametrize("width", [1280, 380])
def test_charts_lie_under_the_strip_in_both_themes(shop, width):
    shop.resize(width, 800)
    try:
        shop.settle()
        strip, plot = shop.box("#strip"), shop.box(f"{chart(1)} canvas")
        assert (plot["x"], plot["width"]) == (strip["x"], strip["width"])
        assert shop.evaluate("document.documentElement.scrollWidth") <= width
        light = [colour(shop, 2, share, 30) for share in (0.1, 0.48, 0.52, 0.9)]
        assert light[0] == light[1] != light[2] == light[3]
        shop.press("t")
        assert sum(colour(shop, 2, 0.1, 30)[:3]) < 200 < sum(light[0][:3])
    finally:
        shop.resize(1280, 800)


def test_hours_of_counters_alone_keep_their_peaks(page, export):
    seconds = range(4 * 3600 + 1)
    queue = [5000 if second == 7210 else 1 for second in seconds]
    cpu = [second * SECOND // 4 for second in seconds]
    path = export(with_counters(Recording([]), {"cpu_time": cpu, "pool_queue": queue}), "long.html")
    assert path.stat().st_size < 250_000
    page.load(path)
    assert page.texts("#views button") == ["Counters"]
    assert hover(page, 2, 7219 / 14400).endswith("Items 1, highest 5,000")
