"""The counters in reports. harness/counters.py gives the figures."""

import re

import pytest

from harness.counters import MB, SECOND, Counters, known_counters, with_counters
from harness.paths import CAMEO
from harness.process import run
from harness.recording import Recording
from harness.reports import collapsed, report


@pytest.fixture(scope="module")
def known(tmp_path_factory):
    r = Recording(attached=1)
    r.sample(["Main()"])
    return known_counters(r).save(tmp_path_factory.mktemp("counters") / "known.cameo")


def table(path, *options):
    lines = report(path, "-e", "counters", *options).stdout.splitlines()
    return [re.sub(r"\s+", " ", line).strip() for line in lines]


def test_the_tables(known):
    lines = table(known)
    assert {
        "counters: from 0.0 s to 10.0 s; 1.00 cores; paused 2.0% by the GC; at the end, 282 MB "
        "resident",
        "CPU 0.50 1.50 0.50 1.00 1.50 10.0 s",
        "CPU periods throttled 0.0% 80.0% 0.0% 40.0% 80.0% 40",
        "Resident: other 30.0 MB 130 MB 30.0 MB 80.0 MB 130 MB",
        "Gen 0 collections 4.0/s 4.0/s 4.0/s 4.0/s 4.0/s 40",
        "Until Cores Throttled Resident Managed Other Gen 0 Gen 1 Gen 2 Paused Pool Queue Threads",
        "1.0 s 0.50 0.0% 192 MB 100 MB 40.0 MB 4 1 0 2.0% - - 20",
        "8.0 s 1.50 80.0% 262 MB 100 MB 110 MB 4 1 1 2.0% 8 300 20",
    } <= set(lines)
    assert any("CPU limit of 1.50 cores" in it and "in 40%" in it for it in lines)
    assert not any("Descriptors" in it for it in lines)
    assert table(known, "-n", 2)[-2:] == [
        "5.0 s 0.50 0.0% 232 MB 100 MB 80.0 MB 20 5 0 2.0% 8 0 20",
        "10.0 s 1.50 80.0% 282 MB 100 MB 130 MB 20 5 1 2.0% 8 500 20",
    ]


@pytest.mark.parametrize(
    ("options", "covered"),
    [
        (["--from", "5.2s", "--to", "7.9s"], "from 5.0 s to 8.0 s; 1.50 cores"),
        (["--to", "3s"], "from 0.0 s to 3.0 s; 0.50 cores"),
        (["--from", "6.1s", "--to", "6.2s"], "from 6.0 s to 7.0 s; 1.50 cores"),
    ],
)
def test_a_range_moves_to_the_nearest_readings(known, options, covered):
    lines = table(known, *options)
    assert lines[1].startswith(f"counters: {covered}")
    assert any(it.startswith("Thread-pool queue") for it in lines) == ("--from" in options)


def test_the_timeline_has_a_track_for_each(known):
    c = Counters(known, "--from", "4s", "--to", "7s")
    assert c.series["CPU"] == [(4, 0.5), (5, 1.5), (6, 1.5), (7, 1.5)]
    assert c.series["Thread-pool queue"] == [(4, 0), (5, 0), (6, 100), (7, 200)]


def test_other_reports_are_as_without_them(known):
    assert "counters" not in report(known).stdout.replace(str(known), "")
    assert collapsed(known) == {"Main()": 10}
    assert re.findall(r"^(cpu|counters):", report(known, "-e", "all").stdout, re.M) == [
        "cpu",
        "counters",
    ]
    assert "has no stacks" in report(known, "-e", "counters", "-f", "tree", status=1).stderr
    assert "cpu" in run([CAMEO, "diff", known, known]).stdout


@pytest.mark.parametrize(
    ("is_told", "megabytes"),
    [
        (True, {"other": [290, 340, 390, 446]}),
        (True, {"other": [4000, 4008, 4016, 4024]}),  # a slow leak that is already large
        (True, {"other": [30, 30, 500, 500]}),
        (True, {"other": [2, 60, 120, 180], "files": [20, 70, 70, 70]}),
        (True, {"other": [30, 100, 200, 300], "files": [50, 900, 2000, 4000]}),
        (False, {"other": [2, 30, 42, 45], "files": [20, 60, 75, 75]}),  # a start
        (False, {"other": [30, 300, 300, 35]}),
        (False, {"other": [30, 130, 40, 120]}),
        (False, {"other": [30, 40, 60, 70], "managed": [100, 1000, 2000, 3000]}),
        (False, {"resident": [100, 200, 300, 400]}),  # which may be the managed heap
    ],
)
def test_what_counts_as_growth_outside_the_heap(tmp_path, is_told, megabytes):
    readings = {kind: [it * MB for it in values] for kind, values in megabytes.items()}
    r = with_counters(Recording([]), readings | {"cpu_time": [0, SECOND, SECOND, SECOND]})
    text = report(r.save(tmp_path / "made.cameo")).stdout
    assert ("`cameo record -e nativemem -- CMD...`" in text) == is_told
