"""An await sample that stands for several waits at once, in a recording whose samples are known."""

from harness.recording import MS, NOT_AWAITED, UNKNOWN_AWAITER, Recording
from harness.reports import collapsed, report


def test_time_filter_cuts_each_of_the_waits(tmp_path):
    r = Recording(["await"])
    wait = {"event": "await", "leaf": "[await]", "tid": 0}
    r.sample([NOT_AWAITED, "A.Many()"], 50 * 1000 * MS, time=3000 * MS, weight=50, **wait)
    path = r.save(tmp_path / "a.cameo")
    assert [*collapsed(path).values()] == [50_000]
    assert [*collapsed(path, "--to", "2.25s").values()] == [12_500]
    assert [*collapsed(path, "--from", "2.5s").values()] == [25_000]
    assert [*collapsed(path, "--from", "1s").values()] == [50_000]


def test_the_followed_share_counts_each_poll_of_a_long_wait(tmp_path):
    r = Recording(["await"])
    wait = {"event": "await", "leaf": "[await]", "tid": 0}
    r.sample([NOT_AWAITED, "A.Long()"], 990 * MS, time=1000 * MS, count=99, **wait)
    r.sample([UNKNOWN_AWAITER, "A.Short()"], count=1, **wait)
    text = report(r.save(tmp_path / "a.cameo")).stdout
    assert "1.00 s in 100 samples" in text and "async: 99.0% of 100 async samples" in text


def test_the_sites_of_awaits_come_before_their_methods(tmp_path):
    r = Recording(["await"])
    r.sample([NOT_AWAITED, "System.Host()", "A.Load()"], event="await", leaf="[await]", tid=0)
    text = report(r.save(tmp_path / "a.cameo")).stdout
    assert text.index("[await] in A.Load()") < text.index("System.Host()")
