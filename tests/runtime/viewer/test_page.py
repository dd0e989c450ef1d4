"""The HTML page in Chromium. harness/known_profile.py gives the figures."""

import pytest

from harness.known_profile import DRAW, MAIN, NEXT, PARSE, SECOND, WORK
from harness.paths import CAMEO
from harness.process import run
from harness.recording import MS, SPAN_GC, SPAN_PAUSE, Recording


@pytest.fixture
def shop(page, known, export):
    page.load(export(known, "known.html"))
    return page


def test_frames_have_their_figures(shop):
    assert shop.text("#title") == "dotnet Shop.dll"
    assert {"10.0 s recorded", "cpu at 100 Hz", "nothing lost"} <= set(shop.texts("#facts li"))
    assert shop.text("#total") == "10.0 s in 1,000 samples"
    assert shop.hover_frame(0.1, 2) == (
        f"{PARSE} Total 5.00 s (50.0%) Self 1.00 s (10.0%) Samples 500 Module Shop.dll"
    )
    assert "Inlined in 100.0% of it" in shop.hover_frame(0.1, 3)
    assert shop.hover_frame(0.45, 3) == ""
    assert shop.hover_frame(0.9, 2).startswith("compress Total 2.00 s (20.0%)")


def test_kinds_differ_in_colour_and_can_be_hidden(shop):
    assert shop.text("#legend") == "Managed 30.0% Inlined 40.0% Runtime 10.0% Native 20.0%"
    places = [(0.1, 2), (0.1, 3), (0.75, 3), (0.9, 2)]
    assert len({shop.frame_colour(*place) for place in places}) == 4
    shop.choose("legend", "inlined")
    assert shop.hover_frame(0.1, 3) == ""
    assert "Self 5.00 s (50.0%)" in shop.hover_frame(0.1, 2)
    assert shop.text("#legend") == "Managed 70.0% Inlined Runtime 10.0% Native 20.0%"


def test_nameless_functions_fold_into_their_library(page, export):
    r = Recording()
    r.add("library", code=900, path="/nowhere/libclrjit.so")
    for start in (16, 32):
        r.add("symbol", code=900, start=start, size=16)
    r.sample([MAIN, (900, 16), (900, 48), (900, 32)], 3 * SECOND)
    r.sample([MAIN, (900, 48), NEXT], SECOND)
    page.load(export(r, "nameless.html"))
    assert page.hover_frame(0.9, 2).startswith("[libclrjit.so] Total 4.00 s (100.0%) Self 3.00 s")
    assert page.hover_frame(0.1, 3).startswith(NEXT)
    page.click("#addresses")
    assert page.hover_frame(0.1, 4).startswith("libclrjit.so+0x20 Total 3.00 s")


def test_zoom(shop):
    shop.click_frame(0.6, 2)
    assert shop.text("#unzoom") == "Zoomed to 30.0%"
    assert shop.hover_frame(0.65, 3).startswith(f"{DRAW} Total 2.00 s")
    assert shop.hover_frame(0.68, 3).startswith("[call stub] Total 1.00 s")
    assert shop.frame_colour(0.65, 4)[3] == 255 and shop.frame_colour(0.68, 4)[3] == 0
    shop.press("Escape")
    assert shop.hover_frame(0.1, 2).startswith(PARSE)


def test_search_counts_a_sample_once(shop):
    plain = shop.frame_colour(0.6, 2)
    assert shop.search("draw") == "Matched 3.00 s (30.0%)"
    assert plain != shop.frame_colour(0.6, 2) == shop.frame_colour(0.6, 3)
    assert shop.search("[call stub]") == "Matched 1.00 s (10.0%)"
    assert shop.search("/Parse|Next/") == "Matched 7.00 s (70.0%)"
    assert shop.search("string") == "No match"
    assert shop.search("(string)") == "Matched 5.00 s (50.0%)"
    assert shop.search("/(/") == "Not a regular expression"
    assert shop.search("absent") == "No match"
    shop.search("Next")
    shop.press("Enter")
    assert shop.text("#unzoom") == "Zoomed to 40.0%"
    shop.press("n")
    assert shop.text("#unzoom") == "Zoomed to 20.0%"


def test_invert(shop):
    shop.click("#invert")
    assert shop.hover_frame(0.1, 1).startswith(f"{NEXT} Total 6.00 s (60.0%)")
    assert shop.hover_frame(0.1, 2).startswith(f"{PARSE} Total 4.00 s")
    assert shop.hover_frame(0.5, 3).startswith(f"{DRAW} Total 2.00 s")
    assert shop.hover_frame(0.7, 2).startswith(f"{WORK} Total 2.00 s")


def test_table_sorts_and_shows_callers_and_callees(shop):
    shop.choose("views", "methods")
    assert shop.rows("#method-table")[0][:5] == [
        "6.00 s",
        "60.0%",
        "6.00 s",
        "60.0%",
        "Lexer.Next()",
    ]
    assert shop.rows("#callers") == [
        ["4.00 s", "66.7%", "Parser.Parse(string)"],
        ["2.00 s", "33.3%", "View<T>.Draw(int)"],
    ]
    shop.click("#callers tbody tr:nth-child(2)")
    assert [row[0] for row in shop.rows("#callers")] == ["3.00 s", "2.00 s"]
    assert sorted(row[::2] for row in shop.rows("#callees")) == [
        ["1.00 s", "[call stub]"],
        ["2.00 s", "Lexer.Next()"],
        ["2.00 s", "View<T>.Draw(int)"],
    ]
    shop.click("#method-table th:nth-child(3) button")
    totals = [row[2] for row in shop.rows("#method-table")]
    assert totals == [f"{seconds}.00 s" for seconds in (8, 6, 5, 3, 2, 2, 1)]
    shop.click("#method-table th:nth-child(3) button")
    assert [row[2] for row in shop.rows("#method-table")] == totals[::-1]
    shop.search("pool")
    assert [row[4] for row in shop.rows("#method-table")] == ["Pool.Work()"]


def test_switching_events(shop):
    totals = {
        "alloc": "4.00 MB in 3,010 objects",
        "lock": "500 ms in 1 wait, 100.0% held by main (1)",
        "exception": "1,234 exceptions",
        "cpu": "10.0 s in 1,000 samples",
    }
    for event, total in totals.items():
        shop.choose("events", event)
        assert shop.text("#total") == total
    shop.choose("events", "alloc")
    assert shop.hover_frame(0.1, 3) == (
        "string Total 3.00 MB (75.0%) Self 3.00 MB (75.0%) Objects 3,000"
    )


def test_thread_filter(shop):
    assert shop.options("threads") == [
        *("All threads", "main (1): 80.0%", "pool × 2: 20.0%", "pool (2): 10.0%", "pool (3): 10.0%")
    ]
    shop.choose_option("threads", "pool ×")
    assert shop.hover_frame(0.1, 1).startswith(f"{WORK} Total 2.00 s (100.0%)")
    shop.choose_option("threads", "pool (3)")
    assert shop.text("#total") == "1.00 s in 100 samples"


def test_selecting_a_range(shop):
    shop.select_range(0.6, 0.3)
    assert shop.text("#range") == "3.00 s – 6.00 s"
    assert shop.text("#total") == "3.00 s in 300 samples"
    assert shop.hover_frame(0.1, 2).startswith(f"{PARSE} Total 2.00 s (66.7%)")
    assert shop.search("draw") == "Matched 1.00 s (33.3%)"
    shop.choose("events", "exception")
    assert shop.text("#nothing") == "Nothing was recorded in this selection."
    shop.click("#range")
    assert shop.text("#total") == "1,234 exceptions"


def test_a_page_of_part_of_a_recording_has_finer_slices(page, known, export):
    page.load(export(known, "part.html", "--from", "2.5s", "--to", "3.5s"))
    assert page.text("#total") == "1.00 s in 100 samples"
    assert page.hover_strip(0.51, y=75) == "Lexer.Next tier 1: 30.0 ms at 3.000 s"
    page.select_range(0.25, 0.75)
    assert page.text("#range") == "2.750 s – 3.250 s"
    assert page.text("#total") == "500 ms in 50 samples"
    page.choose("views", "runtime")
    assert page.text(".compilations .figures").startswith("1 compiled 30.0 ms 6.0% of time")


def test_wall_tells_running_from_waiting(shop):
    shop.choose("events", "wall")
    assert "Running 2.00 s (20.0%) Waiting 8.00 s (80.0%)" in shop.hover_frame(0.5, 2)
    assert shop.frame_colour(0.18, 1) != shop.frame_colour(0.22, 1)
    shop.choose("parts", "running")
    assert shop.text("#total").startswith("2.00 s")
    shop.choose("parts", "waiting")
    shop.select_range(0.1, 0.5)
    assert shop.text("#total").startswith("3.00 s")  # of one sample, which ends at 10 s


def test_live_heap_over_time(shop):
    shop.choose("events", "live")
    assert shop.text("#total") == "10.0 MB in 10 objects, held at 9.00 s"
    assert [shop.hover_strip(at)[:7] for at in (0.15, 0.45, 0.85)] == [
        "2.00 MB",
        "5.00 MB",
        "9.00 MB",
    ]
    shop.select_range(0.2, 0.45)
    assert shop.text("#total") == "5.00 MB in 5 objects, held at 4.00 s"
    assert shop.hover_frame(0.1, 2).startswith("byte[] Total 4.00 MB (80.0%)")


def test_collections_and_compilations(shop):
    assert shop.hover_strip(0.982, y=61) == (
        "Generation 2 Paused 50.0 ms at 9.801 s Reason Induced Heap after 100 MB"
    )
    assert shop.hover_strip(0.301, y=75) == "Lexer.Next tier 1: 30.0 ms at 3.000 s"
    shop.choose("views", "runtime")
    pauses = ["100", "2.52 s", "25.0 ms", "45.0 ms", "49.5 ms", "50.0 ms"]
    assert shop.texts(".collections .figures b") == pauses
    assert [row[:2] for row in shop.rows(".collections")[:2]] == [
        ["Generation 0", "90"],
        ["Generation 2", "10"],
    ]
    shop.select_range(0.15, 0.5)
    assert shop.texts(".compilations .figures b")[:2] == ["2", "50.0 ms"]


def test_a_page_of_collections_alone(page, export):
    r = Recording(["gc"])
    r.add("span", kind=SPAN_GC, start=MS, duration=90 * MS, generation=2, background=1)
    r.add("span", kind=SPAN_GC, start=21 * MS, duration=MS)
    for start, length in [(0, 4), (20, 3), (70, 2), (95, 1)]:
        r.add("span", kind=SPAN_PAUSE, start=start * MS, duration=length * MS)
    page.load(export(r, "gc.html"))
    assert page.texts("#views button") == ["GC"]
    served = [row[3] for row in page.rows(".collections")[2:]]
    assert served == ["Generation 2, background", "Generation 0", "Generation 2, background", ""]


def test_keyboard_alone(shop):
    shop.press("ArrowDown", "ArrowDown", "ArrowRight")
    assert shop.text("#selected").startswith("View<T>.Draw(int) 3.00 s (30.0%)")
    shop.press("Enter", "Backspace")
    assert shop.text("#unzoom") == "Zoomed to 80.0%"
    shop.press("ArrowDown", "ArrowDown", "f")
    assert shop.hover_frame(0.5, 0).startswith(f"{NEXT} Total 6.00 s")
    shop.press("i")
    assert shop.text("#focus") == "Callers of Lexer.Next"
    assert shop.hover_frame(0.9, 3).startswith(f"{MAIN} Total 2.00 s")
    shop.press("ArrowDown", "c")
    assert shop.text("#neighbours p") == PARSE
    shop.press("Escape", "1", "/", "d", "r", "a", "w")
    assert shop.text("#matched") == "Matched 3.00 s (30.0%)"
    shop.press("Escape", "e")
    assert shop.text("#events [aria-pressed=true]") == "Wall clock"
    shop.evaluate("strip.focus()")
    shop.press("ArrowRight", "ArrowRight")
    shop.press("ArrowRight", shift=True)
    assert shop.text("#range") == "0.50 s – 1.50 s"
    shop.press("?")
    assert "Invert the flame graph" in shop.text("#help")


def test_light_and_dark(page, known, export):
    page.prefer(color_scheme="dark")
    page.load(export(known, "known.html"))
    dark = page.frame_colour(0.5, 1)
    page.press("t")
    assert sum(page.frame_colour(0.5, 1)) > sum(dark) + 200


def test_the_address_keeps_the_view(page, known, export):
    path = export(known, "known.html", "-e", "alloc")
    page.load(path)
    assert page.text("#total").startswith("4.00 MB")
    page.choose("events", "cpu")
    page.select_range(0.3, 0.6)
    page.search("next()")
    page.load(path, page.evaluate("location.hash")[1:])
    assert page.text("#matched") == "Matched 2.00 s (66.7%)"
    page.load(
        path, "event=x&part=constructor&range=9,99999&focus=length&thread=%237&view=&hidden=,"
    )
    assert page.text("#total").startswith("4.00 MB")


def test_time_that_is_in_no_sample_is_a_loss_in_every_file(page, export, tmp_path):
    r = Recording()
    r.sample(["Main()"], 1000 * MS)
    r.add("progress", time=2000 * MS, cpu_time=2000 * MS)
    path = r.save(tmp_path / "a.cameo")
    page.load(export(path, "a.html"))
    assert page.texts("#facts li")[-1] == "1.00 s of CPU time lost"
    page.load(export(path, "b.html", "--include", "Main"))
    assert "nothing lost" not in page.texts("#facts li")
    run([CAMEO, "diff", path, path, "-o", tmp_path / "diff.txt"])
    for file in (export(path, "a.txt"), export(path, "a.json"), tmp_path / "diff.txt"):
        assert "1.00 s of CPU time is in no sample" in file.read_text()


def test_header_says_what_was_lost(page, export, tmp_path):
    r = Recording()
    r.sample([MAIN])
    r.add("loss", event="cpu", count=12, reason="the buffer was full")
    r.add("note", text="inlined frames are absent")
    page.load(export(r.save(tmp_path / "cut.cameo", end=False), "cut.html"))
    assert page.texts("#facts li")[-1] == "12 lost or cut"
    lost, note, cut = page.texts("#warnings li")
    assert lost == "Lost: 12 cpu samples: the buffer was full"
    assert "inlined frames are absent" in note and "cut short" in cut


def test_no_samples_and_deep_stacks(page, export):
    page.load(export(Recording(), "empty.html"))
    assert page.text("#nothing")
    page.press("2", "1", "i", "ArrowDown", "Enter", "e")
    r = Recording()
    r.sample([DRAW] * 20_000 + [NEXT], SECOND)
    page.load(export(r, "deep.html"))
    assert page.search("next") == "Matched 1.00 s (100.0%)"
    page.press("Enter")
    assert page.text("#selected").startswith("Lexer.Next() 1.00 s")


def test_a_cut_page_says_so(page, known, export):
    path = export(known, "known.html")
    path.write_bytes(path.read_bytes()[:-500])
    page.load(path)
    assert "cannot be read" in page.text("#failure")


def test_native_memory_is_a_level_as_the_live_heap_is(page, export):
    r = Recording(["nativemem"])
    for second in (1, 2, 3):
        at = {"event": "nativemem", "time": second * SECOND}
        r.sample([MAIN, DRAW], second * 1000, leaf="[malloc]", count=second, **at)
        r.add("snapshot", **at)
    page.load(export(r, "native.html"))
    assert page.text("#total").startswith("3.00 kB in 3 blocks, held at")
    assert page.hover_frame(0.5, 3).startswith("[malloc] Total 3.00 kB")
    page.select_range(0.0, 0.5)
    assert page.text("#total").startswith("1.00 kB in 1 block, held at")
