"""An await sample that stands for several waits at once, in a recording whose samples are known."""

from harness.recording import MS, NOT_AWAITED, Recording
from harness.reports import collapsed


def test_time_filter_cuts_each_of_the_waits(tmp_path):
    r = Recording(["await"])
    wait = {"event": "await", "leaf": "[await]", "tid": 0}
    r.sample([NOT_AWAITED, "A.Many()"], 50 * 1000 * MS, time=3000 * MS, weight=50, **wait)
    path = r.save(tmp_path / "a.cameo")
    assert [*collapsed(path).values()] == [50_000]
    assert [*collapsed(path, "--to", "2.25s").values()] == [12_500]
    assert [*collapsed(path, "--from", "2.5s").values()] == [25_000]
    assert [*collapsed(path, "--from", "1s").values()] == [50_000]
