"""Names come from the profiled program, and stay text in every format."""

import json
import re

import pytest

from harness.paths import CAMEO
from harness.process import run
from harness.readers import pprof, pprof_top
from harness.recording import MS, SPAN_GC, SPAN_JIT, SPAN_PAUSE, Recording

MARKUP = "</script><img src=x onerror=alert(1)><!--<script>&lt;'\"\\;${x}%s%n"
HOSTILE = MARKUP + "\n\r\x1b[2J\x1b]0;title\x07\u202e\udcff"
SHOWN = MARKUP + r"\x0a\x0d\x1b[2J\x1b]0;title\x07\u202e\xff"
RAW_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e\udc80-\udcff]")


def hostile_recording(path, samples=1):
    r = Recording(["cpu", "alloc", "gc", "jit"], command=HOSTILE.replace(" ", "/"), runtime=HOSTILE)
    r.add("thread", tid=1, name=HOSTILE)
    r.add("module", id=900, path=HOSTILE.replace("/", "").replace("\\", ""))
    method = r.method(HOSTILE, module=900)
    for _ in range(samples):
        r.sample(["Main()", (method, 0)])
    r.sample(["Main()"], event="alloc", leaf=HOSTILE)
    for kind in (SPAN_GC, SPAN_PAUSE, SPAN_JIT):
        r.add("span", kind=kind, duration=5 * MS, tid=1, text=r.string(HOSTILE))
    r.add("loss", event="cpu", count=1, reason=HOSTILE)
    r.add("note", text=HOSTILE)
    return r.save(path)


@pytest.fixture
def hostile(tmp_path):
    return hostile_recording(tmp_path / "hostile.cameo")


def assert_no_markup(page):
    assert page.evaluate("[document.images.length, document.scripts.length]") == [0, 2]


def test_page(page, hostile, export):
    path = export(hostile, "hostile.html")
    assert "onerror=alert" not in path.read_text()
    page.load(path)
    assert page.text("#title") == SHOWN.replace(" ", "/")
    assert page.hover_frame(0.5, 2).startswith(SHOWN)
    assert page.search(MARKUP) == "Matched 10.0 ms (100.0%)"
    page.press("Enter")
    for key in "fc31e":
        page.press(key)
        page.hover_strip(0.1, y=61)
        page.hover_strip(0.1, y=75)
        assert_no_markup(page)
    page.load(path, page.evaluate("location.hash")[1:])
    assert page.evaluate("search.value") == MARKUP
    assert_no_markup(page)


def test_routes_and_traces_on_the_page(page, export):
    r = Recording(["cpu", "request"])
    labels = r.request(MARKUP, 0, 10 * MS) | {"trace_id": MARKUP}
    r.sample([HOSTILE], labels=labels)
    path = export(r, "routes.html")
    assert "onerror=alert" not in path.read_text()
    page.load(path)
    page.click("#route-table tbody tr")
    assert page.text("#route-time").startswith(MARKUP)
    assert page.options("routes")[1] == f"{MARKUP}: 100.0%"
    page.enter("trace", MARKUP)
    page.press("Escape")
    page.click("#request-table tbody tr")
    page.load(path, page.evaluate("location.hash")[1:])
    assert MARKUP in page.text("#open-request")
    page.press("e", "r")
    assert page.hover_frame(0.5, 1).startswith(MARKUP)
    assert_no_markup(page)


def test_pprof(hostile, export):
    path = export(hostile, "hostile.pb.gz")
    assert pprof_top(path)[0][1:] == (10, 10)
    raw = pprof(path, "-raw")
    assert f"{SHOWN} :0" in raw and not RAW_CONTROL.search(raw)


@pytest.mark.parametrize("name", ["hostile.speedscope.json", "hostile.json"])
def test_json(hostile, export, name):
    names = []
    json.loads(
        export(hostile, name).read_text(), object_hook=lambda it: names.append(it.get("name"))
    )
    assert SHOWN in names and f"{SHOWN} (1)" in names
    assert not RAW_CONTROL.search("".join(filter(None, names)))


@pytest.mark.parametrize("form", ["top", "tree", "collapsed"])
def test_text(hostile, form):
    done = run([CAMEO, "report", hostile, "-f", form])
    assert (SHOWN.replace(";", r"\x3b") if form == "collapsed" else SHOWN) in done.stdout
    assert not RAW_CONTROL.search(done.stdout + done.stderr)


def test_diff(page, hostile, tmp_path):
    command = [CAMEO, "diff", hostile, hostile_recording(tmp_path / "\x1b[2J<img>", samples=100)]
    done = run([*command, "--fail-above", "5"], status=1)
    assert SHOWN in done.stdout and f"failed: {SHOWN} grew" in done.stderr
    assert not RAW_CONTROL.search(done.stdout + done.stderr)
    escaped = SHOWN.replace(";", r"\x3b")
    assert run([*command, "-f", "collapsed"]).stdout == f"Main();{escaped} {10 * MS} {1000 * MS}\n"
    run([*command, "-o", tmp_path / "diff.html"])
    page.load(tmp_path / "diff.html")
    assert page.hover_frame(0.5, 2).startswith(SHOWN)
    page.press("2")
    assert_no_markup(page)
