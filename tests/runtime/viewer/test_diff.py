"""cameo diff, on recordings with known figures."""

import errno
import os
import random
import signal
from collections import Counter

import pytest

from harness.paths import CAMEO
from harness.process import Running, run
from harness.recording import MS, Recording

STEADY = {"Parse()": 5000, "Draw()": 3000, "Save()": 1500, "Log()": 500}


@pytest.fixture
def diff(tmp_path):
    """diff(before, after, *options, status=0), each side a count of cpu samples by method."""

    def save(name, counts):
        r = Recording()
        for method, count in counts.items():
            for _ in range(count):
                r.sample(["Main()", method])
        return r.save(tmp_path / name)

    def diff(before, after, *options, status=0):
        files = [save("a.cameo", before).name, save("b.cameo", after).name]
        return run([CAMEO, "diff", *files, *options], status=status, cwd=tmp_path)

    return diff


def test_table(diff):
    after = {"Parse()": 5010, "Draw()": 4000, "Save()": 1500, "Cache()": 200}
    assert diff(STEADY, after).stdout.splitlines()[2:-2] == [
        "change: +7.10 s (+7.1%)",
        "",
        "       Self change      Before     After Total change   Grew",
        " +10.0%    +10.0 s      30.0 s    40.0 s    +10.0 s    Draw()",
        "  +2.0%    +2.00 s        0 ns    2.00 s    +2.00 s    Cache()",
        "  +0.1%    +100 ms ~    50.0 s    50.1 s    +100 ms ~  Parse()",
        "",
        "       Self change      Before     After Total change   Shrank",
        "  -5.0%    -5.00 s      5.00 s      0 ns    -5.00 s    Log()",
    ]
    assert "(and 2 more)" in diff(STEADY, after, "-n", "1").stdout


def test_collapsed_has_both_values(diff):
    lines = diff({"A()": 1, "B()": 2}, {"B()": 3, "C()": 4}, "-f", "collapsed").stdout.splitlines()
    expected = [("A", 10, 0), ("B", 20, 30), ("C", 0, 40)]
    assert lines == [f"Main();{name}() {was * MS} {now * MS}" for name, was, now in expected]


@pytest.mark.parametrize("number", [1, 2], ids=["same build", "member added"])
def test_overloads_that_read_alike_are_one_method(diff, number):
    before = {"Repo.<Load>d__0.MoveNext()": 100, "Repo.<Load>d__1.MoveNext()": 400}
    after = {f"Repo.<Load>d__{number}.MoveNext()": 400}
    done = diff(before, after, "--fail-above", "5", "-f", "collapsed")
    assert done.stdout == f"Main();Repo.Load(...) {5000 * MS} {4000 * MS}\n"
    assert f"d__0.MoveNext() {1000 * MS} 0\n" in (
        diff(before, after, "--raw-names", "-f", "collapsed").stdout
    )


def drawn(draw, shares, samples):
    """A run as a sampler sees it."""
    return Counter(draw.choices(list(shares), list(shares.values()), k=samples))


@pytest.mark.slow
def test_gate_passes_noise_and_fails_a_planted_regression(diff):
    """At a threshold of 1%, most of these pairs differ by more: the noise is what lets them by."""
    draw = random.Random(5)
    for _ in range(25):
        before = drawn(draw, STEADY, 3000)
        diff(before, drawn(draw, STEADY, 3000), "--fail-above", "1")
        done = diff(
            before, drawn(draw, STEADY | {"Save()": 2500}, 3300), "--fail-above", "5", status=1
        )
        assert done.stderr.startswith("cameo: failed: Save() grew")
        assert done.stdout.splitlines()[5].endswith("Save()")


@pytest.mark.slow
def test_gate_applies_the_threshold_and_only_to_growth(diff):
    slower = STEADY | {"Log()": 1500}
    diff(STEADY, slower, "--fail-above", "10.1%")
    diff(STEADY, slower, "--fail-above", "9.9", status=1)
    diff(slower, STEADY, "--fail-above", "0")


def test_gate_sees_a_regression_that_is_spread_thin_unless_normalized(diff):
    before = {f"M{n}()": 100 for n in range(50)}
    after = dict.fromkeys(before, 110)
    done = diff(before, after, "--fail-above", "5", status=1)
    assert done.stderr == "cameo: failed: the total grew by more than 5%: +5.00 s (+10.0%)\n"
    diff(before, after, "--fail-above", "1", "--normalize")
    diff(before, after | {"M7()": 700}, "--fail-above", "5", "--normalize", status=1)


def test_gate_says_when_it_cannot_tell(diff):
    done = diff({"A()": 20, "B()": 20}, {"A()": 24, "B()": 20}, "--fail-above", "5")
    assert "noise can hide a growth of 35.9%" in done.stderr
    assert "no cpu samples" in diff(STEADY, {}, "--fail-above", "5", status=1).stderr


def test_a_few_large_samples_are_noise_but_many_are_not(tmp_path):
    def save(name, samples):
        r = Recording(["alloc"])
        for _ in range(samples):
            r.sample(["Main()"], 100_000, event="alloc", leaf="byte[]")
        return r.save(tmp_path / name)

    run([CAMEO, "diff", save("a", 10), save("b", 15), "--fail-above", "5"])
    run([CAMEO, "diff", save("a", 1000), save("b", 1500), "--fail-above", "5"], status=1)


def clocked(path, event, how, period, weight, counts):
    r = Recording([])
    r.add("source", event=event, period=period, how=how)
    for method, count in counts.items():
        for _ in range(count):
            r.sample([method], weight, event=event, count=weight // period)
    return r.save(path)


@pytest.mark.parametrize(
    ("how", "period", "weight", "advises_rate"),
    [
        ("timer_create", MS // 10, 4 * MS, False),
        ("timer_create", 4 * MS, 4 * MS, False),
        ("timer_create", 10 * MS, 10 * MS, True),
        ("perf_event_open", MS // 10, MS // 10, False),
        ("perf_event_open", MS, 4 * MS, False),
        ("perf_event_open", MS, MS, True),
    ],
)
def test_cpu_noise_is_that_of_the_samples_taken(tmp_path, how, period, weight, advises_rate):
    before = clocked(tmp_path / "a", "cpu", how, period, weight, {"A()": 50, "B()": 50})
    after = clocked(tmp_path / "b", "cpu", how, period, weight, {"A()": 58, "B()": 42})
    done = run([CAMEO, "diff", before, after, "--normalize", "--fail-above", "5"])
    assert "noise can hide a growth of 21.5%" in done.stderr
    assert ("-F" in done.stderr) == advises_rate


def test_a_long_wait_is_not_one_draw(tmp_path):
    before = clocked(tmp_path / "a", "wall", "", 10 * MS, 1000 * MS, {"A()": 5, "B()": 5})
    after = clocked(tmp_path / "b", "wall", "", 10 * MS, 1000 * MS, {"A()": 7, "B()": 3})
    run([CAMEO, "diff", before, after, "--fail-above", "5"], status=1)


def heap(path, size, objects, allocated_by=0):
    """One site's live bytes, and with `allocated_by` its allocations, in samples of that size."""
    r = Recording([])
    r.add("source", event="live", period=100_000)
    for _ in range(size // allocated_by if allocated_by else 0):
        r.sample(["Main()"], allocated_by, event="alloc", leaf="Item")
    r.sample(["Main()"], size, event="live", leaf="Item", count=objects, time=r.time)
    r.add("snapshot", time=r.time, heap_size=size)
    return r.save(path)


@pytest.mark.parametrize(
    ("object_size", "allocated_by", "status"), [(100, 0, 1), (10**7, 0, 0), (100, 10**7, 0)]
)
def test_a_live_sample_is_as_many_draws_as_it_sums(tmp_path, object_size, allocated_by, status):
    """20 MB more is 200 draws of small objects, but 2 of large ones or of downsampled ones."""
    files = [
        heap(tmp_path / str(size), size, size // object_size, allocated_by)
        for size in (2 * 10**7, 4 * 10**7)
    ]
    done = run([CAMEO, "diff", *files, "-e", "live", "--fail-above", "5"], status=status)
    assert ("within sampling noise\n" in done.stdout) == (status == 0)
    assert "-F" not in done.stderr


def throws(count=10):
    r = Recording(["exception"])
    for _ in range(count):
        r.sample(["Main()"], 1, event="exception", leaf="Oops")
        r.flush()
    r.add("progress", time=1000 * MS)
    return r


def refusal(*arguments):
    words = run([CAMEO, "diff", *arguments, "--fail-above", "5"], status=1).stderr
    assert "passed" not in words
    assert "fix:" in words
    return words


@pytest.mark.parametrize("damage", ["cut", "corrupt", "disk full"])
def test_gate_refuses_a_damaged_recording(tmp_path, damage):
    whole, r = throws().save(tmp_path / "whole"), throws()
    if damage == "disk full":
        r.add("end", error=errno.ENOSPC)
    damaged = r.save(tmp_path / "damaged", end=damage == "corrupt")
    data = bytearray(damaged.read_bytes())
    if damage == "corrupt":
        data[len(data) // 2] ^= 0xFF
    damaged.write_bytes(data[:-1] if damage == "cut" else data)
    for files in [(whole, damaged), (damaged, whole)]:
        assert f"cannot judge by {damaged}: part of it is missing" in refusal(*files)
        run([CAMEO, "diff", *files])


def test_gate_judges_a_program_that_a_signal_ended(tmp_path):
    few, many = (throws(count).save(tmp_path / str(count), end=False) for count in (10, 90))
    run([CAMEO, "diff", few, few, "--fail-above", "5"])
    assert "failed:" in run([CAMEO, "diff", few, many, "--fail-above", "5"], status=1).stderr


@pytest.mark.linux
@pytest.mark.runtimes(10)
@pytest.mark.parametrize("ending", ["SIGTERM", "SIGKILL"])
def test_gate_refuses_a_launch_that_was_killed(app, tmp_path, ending):
    path = tmp_path / "a.cameo"
    command = ["sh", "-c", 'echo pid $$; exec "$@"', "sh", *app("Scripted")]
    with Running(
        [CAMEO, "record", "--no-page", "-e", "exception", "-o", path, "--", *command]
    ) as r:
        pid = int(r.expect("pid ").split()[-1])
        r.expect("ready")
        os.kill(pid, signal.Signals[ending])
        r.expect("recorded process")
    if ending == "SIGKILL":
        assert "its program crashed, was killed" in refusal(path, path)
    else:
        assert "passed" in run([CAMEO, "diff", path, path, "--fail-above", "5"]).stderr


def test_gate_refuses_a_live_heap_that_was_never_seen(tmp_path):
    seen, unseen = heap(tmp_path / "a", 10**6, 100), Recording(["live"]).save(tmp_path / "b")
    assert f"{unseen} has no snapshot" in refusal(seen, unseen)


def test_gate_refuses_a_filter_that_misses_but_not_a_quiet_run(tmp_path):
    some, none = (throws(count).save(tmp_path / str(count)) for count in (10, 0))
    for option in [("--include", "Typo"), ("--exclude", "Main"), ("--thread", "typo")]:
        assert "the filter leaves no exception samples" in refusal(some, some, *option)
    assert "ends before --from" in refusal(some, some, "--from", "2s")
    run([CAMEO, "diff", some, some, "--fail-above", "5", "--from", "500ms"])
    run([CAMEO, "diff", some, none, "--fail-above", "5", "--include", "Oops"])
    run([CAMEO, "diff", none, none, "--fail-above", "5"])


def test_inlined_methods_do_not_seem_to_move_when_one_side_was_attached(tmp_path):
    paths = []
    for attached in (0, 1):
        r = Recording(attached=attached)
        caller = r.method("Caller()")
        if not attached:
            inlinees = [(r.frame("Inlined()")[0], 0, 0)]
            r.add("il_map", code=caller, inlinees=inlinees, positions=[(0, 1, 0)])
        for _ in range(500):
            r.sample([(caller, 4)])
        paths.append(r.save(tmp_path / f"{attached}.cameo"))
    assert "Inlined()" in run([CAMEO, "report", paths[0]]).stdout
    for sides in (paths, paths[::-1]):
        assert "No method's self changed" in run([CAMEO, "diff", *sides, "--fail-above", 5]).stdout


def test_each_side_says_what_it_lacks(tmp_path):
    launched, attached = Recording(), Recording()
    launched.add("loss", event="cpu", count=2, reason="the buffer was full")
    launched.add("loss", event="alloc", count=3, reason="of another event")
    attached.add("note", text="inlined frames are absent")
    files = [launched.save(tmp_path / "a").name, attached.save(tmp_path / "b").name]
    assert run([CAMEO, "diff", *files], cwd=tmp_path).stderr.splitlines() == [
        "cameo: a: lost: 2 cpu samples: the buffer was full",
        "cameo: b: note: inlined frames are absent",
    ]


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        (["--fail-above", "-1"], 2, "percentage"),
        (["--fail-above", "nan"], 2, "percentage"),
        (["-f", "pprof"], 2, "collapsed"),
        (["-o", "out.xyz"], 2, "which format"),
        (["-o", "b.cameo", "-f", "top"], 2, "the recording itself"),
        (["-e", "alloc"], 1, "has no alloc event"),
        (["-o", "absent/out.html"], 1, "cannot write"),
    ],
)
def test_refusals(diff, options, status, message):
    assert message in diff({"A()": 1}, {"A()": 1}, *options, status=status).stderr


def test_differential_flame_graph(diff, page, tmp_path):
    diff(STEADY, {"Parse()": 5010, "Draw()": 4000, "Save()": 990}, "-o", "diff.html")
    page.load(tmp_path / "diff.html")
    assert page.text("#total") == "100 s → 100 s"
    assert page.hover_frame(0.6, 2) == "Draw() Before 30.0 s After 40.0 s Change +10.0 s (+33.3%)"
    assert page.hover_frame(0.2, 2).endswith("within sampling noise")
    steady, grew, shrank = (page.frame_colour(share, 2) for share in (0.2, 0.8, 0.95))
    assert grew[0] > grew[2] + 30 and shrank[2] > shrank[0] + 30 and abs(steady[0] - steady[2]) < 9
    page.choose("parts", "before")
    assert page.hover_frame(0.98, 2) == "Log() Before 5.00 s After 0 Change −5.00 s (−100.0%)"
    page.press("2")
    rows = page.rows("#method-table")
    assert rows[0][:5] == ["+10.0 s", "30.0 s", "40.0 s", "+10.0 s", "Draw()"]
    assert rows[-1][::4] == ["−5.10 s", "Save()"]
