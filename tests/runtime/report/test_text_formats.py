"""`cameo report` on recordings whose contents are known."""

import re
import struct

import pytest

from harness.recording import MS, TRUNCATED, TYPES, Recording, encode
from harness.reports import collapsed, report, rows


@pytest.fixture
def shop(tmp_path):
    r = Recording(["cpu", "alloc"])
    r.add("thread", tid=2, name="Order worker")
    r.sample(["Main()", "Sort()", "Sort()", "Compare()"], 500 * MS, time=1000 * MS)
    r.sample(["Main()", "Sort()"], 100 * MS, time=2000 * MS)
    r.sample(["Loop()", "Compare()"], 399 * MS, time=3000 * MS, tid=2)
    r.sample(["Loop()", "Log()"], 1 * MS, time=4000 * MS, tid=2)
    r.sample(["Main()"], 2 * MS, event="alloc", leaf="System.String", count=1234)
    r.add("loss", event="cpu", count=2, reason="the buffer was full")
    r.add("loss", event="cpu", count=5, reason="the buffer was full")
    r.add("note", text="inlined frames are absent")
    return r.save(tmp_path / "shop.cameo")


def test_top_counts_recursion_once(shop):
    assert rows(report(shop).stdout) == [
        (89.9, 89.9, "Compare()"),
        (10.0, 60.0, "Sort()"),
        (0.1, 0.1, "Log()"),
        (0.0, 60.0, "Main()"),
        (0.0, 40.0, "Loop()"),
    ]
    assert "(and 3 more)" in report(shop, "-n", 2).stdout


def test_tree_nests_and_says_what_it_hides(shop):
    text = report(shop, "-f", "tree").stdout
    assert rows(text) == [
        (60.0, 0.0, "Main()"),
        (60.0, 10.0, "  Sort()"),
        (50.0, 0.0, "    Sort()"),
        (50.0, 50.0, "      Compare()"),
        (40.0, 0.0, "Loop()"),
        (39.9, 39.9, "  Compare()"),
    ]
    assert "and 1 more, each under 0.5%" in text
    assert "Log()" in report(shop, "-f", "tree", "--min-percent", "0%").stdout


def test_losses_are_shown_apart_from_the_data(shop):
    caveats = "lost: 7 cpu samples: the buffer was full\nnote: inlined frames are absent\n"
    assert caveats in report(shop).stdout
    assert report(shop, "-f", "collapsed").stderr == caveats


@pytest.mark.parametrize(("counted", "is_reported"), [(2000, False), (2090, False), (2200, True)])
def test_cpu_time_that_is_in_no_sample_is_reported(tmp_path, counted, is_reported):
    r = Recording()
    r.sample(["Main()"], 2000 * MS)
    r.add("progress", time=3000 * MS, cpu_time=counted * MS)
    text = report(r.save(tmp_path / "short.cameo")).stdout
    assert (
        re.findall("lost: .*", text) == ["lost: 200 ms of CPU time is in no sample"] * is_reported
    )


def test_a_type_is_the_leaf(shop):
    assert collapsed(shop, "-e", "alloc") == {"Main();System.String": 2}
    assert "2.00 MB  System.String [1,234 objects]" in report(shop, "-e", "alloc").stdout


@pytest.mark.parametrize(
    ("options", "total"),
    [
        (["--thread", "2"], 400),
        (["--thread", "worker"], 400),
        (["--from", "1.5s", "--to", "3500ms"], 499),
        (["--include", "Sort"], 600),
        (["--exclude", "Compare"], 101),
        (["--thread", "WORKER"], 400),
        (["--include", "s*T(", "--include", "log"], 601),
        (["--exclude", "Compare", "--exclude", "Log"], 100),
        (["--include", "Compare", "--thread", "1"], 500),
    ],
)
def test_filters(shop, options, total):
    assert sum(collapsed(shop, *options).values()) == total


@pytest.mark.parametrize("event", ["wall", "lock"])
def test_a_range_holds_its_part_of_a_long_wait(tmp_path, event):
    r = Recording([event])
    r.sample(["Wait()"], 8000 * MS, event=event, time=9000 * MS)
    path = r.save(tmp_path / "a.cameo")
    assert collapsed(path, "--to", "500ms") == {}
    assert collapsed(path, "--to", "3s") == {"Wait()": 2000}
    assert collapsed(path, "--from", "3s", "--to", "4s") == {"Wait()": 1000}
    assert collapsed(path, "--from", "4s") == {"Wait()": 5000}


def test_a_filter_that_keeps_nothing_says_so(shop):
    assert "no cpu sample matches" in report(shop, "--thread", "nobody").stderr


def test_live_is_the_last_whole_snapshot(tmp_path):
    r = Recording(["live"])
    for second in (1, 2, 3):
        r.sample(["Leak()"], second * MS, event="live", time=second * 1000 * MS)
        if second < 3:
            r.add("snapshot", time=second * 1000 * MS)
    path = r.save(tmp_path / "a.cameo")
    assert collapsed(path) == {"Leak()": 2}
    assert collapsed(path, "--to", "1.5s") == {"Leak()": 1}


def test_inlined_calls_unfold_even_if_defined_after_the_samples(tmp_path):
    r = Recording()
    outer, middle, inner = map(r.method, ["Outer()", "Middle()", "Inner()"])
    for offset, value in [(0, 1), (10, 2), (29, 4), (30, 8)]:
        r.sample([(TRUNCATED, 0), (outer, offset), (0, 0)], value * MS)
    inlinees = [(middle, 0, 5), (inner, 1, 6)]
    r.add("il_map", code=outer, inlinees=inlinees, positions=[(10, 1, 0), (20, 2, 0), (30, 0, 9)])
    r.add("il_map", code=outer, positions=[(0, 0, 0)], inlinees=[])
    path = r.save(tmp_path / "a.cameo")
    assert collapsed(path) == {
        "[truncated];Outer();[unknown]": 9,
        "[truncated];Outer();Middle();[unknown]": 2,
        "[truncated];Outer();Middle();Inner();[unknown]": 4,
    }
    assert "Inner() [inlined]" in report(path).stdout


@pytest.mark.parametrize(
    ("wanted", "found"),
    [
        ("Cache.Get", "Shop.Cache<K, List<V>>.Get<T>(int)"),
        ("Cache.Get(int)", "Shop.Cache<K, List<V>>.Get<T>(int)"),
        ("Cache<K, List<V>>.Get", "Shop.Cache<K, List<V>>.Get<T>(int)"),
        ("ache.GetA", "Shop.Cache<K, List<V>>.GetAll()"),
        ("Cart.Total", "Shop.Cart.get_Total()"),
        ("Total", "Shop.Cart.get_Total()"),
        ("Cart.set_Total", "Shop.Cart.set_Total(int)"),
        ("Cache.Size", "Shop.Cache<K, List<V>>.set_Size(int)"),
    ],
)
def test_lines_finds_a_method_as_its_source_names_it(tmp_path, wanted, found):
    r = Recording()
    r.sample(["Shop.Cache<K, List<V>>.GetAll()"], 50 * MS)
    r.sample(["Shop.Cart.TotalTax()"], 40 * MS)
    r.sample(["Shop.Cart.get_Total()"], 30 * MS)
    r.sample(["Shop.Cart.set_Total(int)"])
    r.sample(["Shop.Cache<K, List<V>>.Get<T>(int)"])
    r.sample(["Shop.Cache<K, List<V>>.set_Size(int)"])
    for spelling in (wanted, f" {wanted.lower()} "):
        done = report(r.save(tmp_path / "a.cameo"), "--lines", spelling, status=1)
        assert f"there are no source lines for {found}\n" in done.stderr


def test_names_are_readable_and_distinct_or_raw(tmp_path):
    r = Recording()
    names = ["App.<Load>d__4.MoveNext()", "App.<Load>d__3.MoveNext()"]
    r.sample(names)
    path = r.save(tmp_path / "a.cameo")
    assert collapsed(path) == {"App.Load(...) #2;App.Load(...)": 10}
    assert collapsed(path, "--raw-names") == {";".join(names): 10}


@pytest.mark.parametrize("form", ["top", "tree", "collapsed"])
def test_hostile_names_stay_text(tmp_path, form):
    hostile = "a;b 7\n\x1b]0;x\x07\r\x9b\u202e%s%n\udcff"
    r = Recording(command=hostile, runtime=hostile)
    r.add("source", event="cpu", how=hostile)
    r.add("note", text=hostile)
    r.add("loss", count=1, reason=hostile)
    r.sample([hostile], leaf=hostile + "!")
    done = report(r.save(tmp_path / "a.cameo"), "-f", form)
    assert re.fullmatch(r"[ -~\n]*", done.stdout + done.stderr)
    assert r"b 7\x0a\x1b]0" in done.stdout
    if form == "collapsed":
        assert (done.stdout.count("\n"), done.stdout.count(";")) == (1, 1)


def test_a_very_deep_stack(tmp_path):
    r = Recording()
    r.sample(["Down()"] * 50_000)
    path = r.save(tmp_path / "a.cameo")
    assert rows(report(path).stdout) == [(100.0, 100.0, "Down()")]
    assert report(path, "-f", "tree").stdout.endswith("(50000) Down()\n")


def test_what_a_later_version_adds_is_skipped(tmp_path):
    r = Recording()
    r.add_raw(1000, b"a record of a new type")
    r.add_raw(TYPES["method"], b"".join(map(encode, [7, 0, 0, "Main()", "a new field", 99])))
    r.add("code", id=7, method=7, kind=77, tier=77)
    r.add("stack", first=1, parent=0, frames=[(7, 0, 12345)])
    r.add("sample", event="cpu", stack=1, value=MS)
    r.add("sample", event=99, stack=1, value=MS)
    r.add("span", kind=99)
    done = report(r.save(tmp_path / "a.cameo"), "-f", "collapsed")
    assert (done.stdout, done.stderr) == ("Main() 1000000\n", "")


@pytest.fixture
def three_chunks(tmp_path):
    r = Recording()
    for name in ["First()", "Second()", "Third()"]:
        r.sample([name])
        r.flush()
    return r.save(tmp_path / "a.cameo")


def test_a_cut_file_gives_what_came_before(three_chunks):
    data = three_chunks.read_bytes()
    three_chunks.write_bytes(data[: data.index(b"Third")])
    assert collapsed(three_chunks) == {"First()": 10, "Second()": 10}
    assert "cut short" in report(three_chunks).stderr


def test_a_corrupt_file_gives_both_sides(three_chunks):
    three_chunks.write_bytes(three_chunks.read_bytes().replace(b"Second", b"Secund"))
    assert collapsed(three_chunks) == {"First()": 10, "Third()": 10}
    assert "corrupt" in report(three_chunks).stderr


def test_a_full_disk_is_named(tmp_path):
    r = Recording()
    r.add("end", error=28)
    assert "No space left" in report(r.save(tmp_path / "a.cameo", end=False)).stderr


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"Nettrace and so on", "is not a cameo recording"),
        (b"\x89CAMEO\r\n" + struct.pack("<I", 3), "newer format"),
    ],
)
def test_other_files_are_refused(tmp_path, data, cause):
    (tmp_path / "a").write_bytes(data)
    done = report(tmp_path / "a", status=1)
    assert cause in done.stderr
    assert "fix:" in done.stderr


def test_endless_or_missing_input_is_refused(tmp_path):
    assert "not a cameo recording" in report("/dev/zero", status=1).stderr
    assert "No such file" in report(tmp_path / "none", status=1).stderr
    assert "Is a directory" in report(tmp_path, status=1).stderr


@pytest.mark.parametrize(
    ("options", "status", "cause"),
    [
        (["-e", "lock"], 1, "has no lock event: it holds cpu, alloc"),
        (["-e", "heat"], 2, "heat"),
        (["-f", "svg"], 2, "collapsed"),
        (["-o", "out.svg"], 2, "does not say which format"),
        (["--from", "2s", "--to", "1s"], 2, "is empty"),
        (["--min-percent", "nan"], 2, "must be a percentage"),
        (["--thread", "1", "--thread", "2"], 2, "only once"),
        (["--exclude", ""], 2, "give part of a name"),
        (["--lines", "Nothing"], 1, "no method with cpu samples"),
        (["--lines", "Sort"], 1, "no source lines for Sort()"),
        (["-o", "/dev/full"], 1, "No space left"),
    ],
)
def test_mistakes_are_explained(shop, options, status, cause):
    assert cause in report(shop, *options, status=status).stderr


def test_the_extension_chooses_and_the_file_is_private(shop):
    out = shop.with_name("v1.2.folded")
    assert report(shop, "-o", out).stdout == ""
    assert out.read_text() == report(shop, "-f", "collapsed").stdout
    assert out.stat().st_mode & 0o777 == 0o600


def test_a_file_made_through_a_link_is_private_too(shop):
    link = shop.with_name("link.txt")
    link.symlink_to("new.txt")
    report(shop, "-o", link)
    assert link.is_symlink()
    assert link.stat().st_mode & 0o777 == 0o600


def test_the_recording_is_never_overwritten(shop):
    before = shop.read_bytes()
    assert "the recording itself" in report(shop, "-f", "top", "-o", shop, status=2).stderr
    assert shop.read_bytes() == before
