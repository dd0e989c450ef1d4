"""The text reports of the events other than `cpu`, on recordings whose content is known."""

import re

import pytest

from harness.known_profile import known_profile
from harness.paths import CAMEO
from harness.process import run
from harness.recording import MS, SPAN_GC, SPAN_JIT, SPAN_PAUSE, Recording


def report(path, event, *options):
    """With runs of spaces squeezed."""
    return re.sub(" +", " ", run([CAMEO, "report", path, "-e", event, *options]).stdout)


@pytest.fixture
def known(tmp_path):
    return known_profile().save(tmp_path / "known.cameo")


def test_gc_has_counts_percentiles_and_the_longest_pauses(known):
    text = report(known, "gc", "-n", 1)
    assert "100 collections (gen 0: 90, gen 1: 0, gen 2: 10, of which background: 0)" in text
    assert "median 25.0 ms, p90 45.0 ms, p99 49.5 ms, longest 50.0 ms" in text
    assert " 10 275 ms 25.0 ms 50.0 ms 50.0 ms gen 2, Induced\n" in text
    assert text.endswith(" 50.0 ms 9.80 s 108 MB 100 MB gen 2, Induced\n(and 99 shorter)\n")
    assert "gc: 11 collections" in report(known, "gc", "--to", "1s")


def test_jit_has_tiers_and_the_longest_compilations(known):
    text = report(known, "jit")
    assert "jit: 3 compilations took 60.0 ms, 0.6% of the time" in text
    assert " 2 30.0 ms 10.0 ms 20.0 ms 20.0 ms tier 0\n" in text
    assert re.search(r"Method\n 30.0 ms 3.00 s .*Next.* \[tier 1\]\n", text)


@pytest.mark.parametrize(
    ("options", "took"),
    [
        (["--from", "200ms", "--to", "300ms"], "100 ms, 100.0%"),
        (["--to", "200ms"], "100 ms, 50.0%"),
        (["--from", "500ms"], "200 ms, 40.0%"),
    ],
)
def test_a_span_counts_for_its_part_inside_the_range(tmp_path, options, took):
    r = Recording(["gc", "jit"])
    r.add("span", kind=SPAN_GC, start=110 * MS, duration=580 * MS, text=r.string("Induced"))
    r.add("span", kind=SPAN_PAUSE, start=100 * MS, duration=600 * MS)
    r.add("span", kind=SPAN_JIT, start=100 * MS, duration=600 * MS, method=r.method("Main()"))
    r.add("progress", time=1000 * MS)
    path = r.save(tmp_path / "a.cameo")
    pauses = report(path, "gc", *options)
    assert f"1 pause took {took} of the time" in pauses
    assert pauses.endswith("gen 0, Induced\n")
    assert f"1 compilation took {took} of the time" in report(path, "jit", *options)


def test_live_has_its_history_and_the_growth_of_each_site(known):
    text = report(known, "live")
    assert f" 1.00 s 20.0 MB 2.00 MB {'#' * 8}\n" in text
    assert f" 9.00 s 20.0 MB 10.0 MB {'#' * 40}\n" in text
    assert " 90.0% 9.00 MB +4.00 MB 9 byte[] in " in text
    assert " 10.0% 1.00 MB +0 B 1 string in " in text


def test_lock_names_the_holder(known):
    assert report(known, "lock").endswith("held by\n100.0% 500 ms 1 main (thread 1)\n")


def test_a_site_is_the_programs_own_frame_and_runtime_frames_are_trimmed(tmp_path):
    r = Recording(["exception"])
    parse, dispatch = "System.Int32.Parse(string)", "System.Runtime.EH.DispatchEx()"
    r.sample(["App.Main()", "App.Read()", parse, dispatch], 3, event="exception", leaf="Oops")
    r.sample(["System.Threading.Thread.Run()", parse], 1, event="exception", leaf="Oops")
    path = r.save(tmp_path / "made.cameo")
    text = report(path, "exception")
    assert text.endswith(f" 75.0% 3 Oops in App.Read()\n 25.0% 1 Oops in {parse}\n")
    assert "DispatchEx" not in text


@pytest.mark.parametrize("event", ["wall", "alloc", "live", "lock", "exception", "gc", "jit"])
def test_an_event_that_never_happened_is_reported_as_nothing(tmp_path, event):
    assert re.search(f"^{event}: 0 ", report(Recording([event]).save(tmp_path / "a"), event), re.M)
