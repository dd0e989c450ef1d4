"""Exceptions in their thousands, and every event at once."""

import re

import pytest
from pytest import approx

from harness.paths import CAMEO
from harness.process import run

pytestmark = pytest.mark.runtimes(8, 9, 10)

ALL = "cpu,wall,alloc,live,lock,exception,gc,jit,nativemem"


def count(profile, site, kind):
    """Only of stacks that end in the site itself, or in the runtime's helper for a throw."""
    stacks = (it for it in profile.stacks if it[0][-1] == kind and site in it[0][-2])
    return sum(value for _, value in stacks)


@pytest.mark.every_runtime
def test_a_few_exceptions_are_counted_exactly(launch_or_attach):
    thrown = launch_or_attach("exception", "Throw:1000")["exception"]
    assert count(thrown, "Throws.Often", "System.FormatException") == 750
    assert count(thrown, "Throws.Sometimes", "System.FormatException") == 250
    assert count(thrown, "Throws.Dereference", "System.NullReferenceException") == 10
    assert thrown.time_in("Program.Main(") == thrown.total == 1010


def test_a_storm_is_sampled_and_its_totals_stay_right(launch):
    thrown = launch("exception", "Throw:30000")["exception"]
    assert thrown.total == approx(30_010, rel=0.03)
    assert int(re.search(r"in (\S+) samples", thrown.report)[1].replace(",", "")) < 20_000
    # Which site a sample falls on is chance: this is over five times its standard error.
    assert count(thrown, "Throws.Often", "System.FormatException") == approx(22_500, rel=0.2)


def check_storm(recorded):
    [thrown] = recorded.results["Storm"]
    assert recorded["exception"].time_in("Heap.Storm") == approx(thrown, rel=0.03)
    # Each exception takes a few kilobytes too, for itself and its stack trace.
    assert 0.92 < recorded["alloc"].time_in("Descend") / (thrown * 50_000) < 1.15
    for event in ("cpu", "wall", "lock"):
        assert recorded[event].time_in("Descend") > 0
    assert "lost:" not in recorded["alloc"].report


@pytest.mark.every_runtime
def test_every_event_at_once(launch_or_attach):
    check_storm(launch_or_attach(ALL, "Storm:2000"))


@pytest.mark.slow
@pytest.mark.every_runtime
@pytest.mark.parametrize("rounds", [1500, pytest.param(40_000, marks=pytest.mark.soak)])
def test_a_storm_survives_one_collection_after_another(launch, rounds):
    recorded = launch(ALL, f"Collide:{rounds}")
    assert recorded.results["Collide"] == [6 * rounds]
    assert recorded["exception"].time_in("Heap.Storm") == approx(6 * rounds, rel=0.03)


@pytest.mark.slow
@pytest.mark.every_runtime
@pytest.mark.runtimes(9, 10)
def test_a_traced_storm_survives_one_collection_after_another(app):
    done = run([CAMEO, "trace", "-e", "exception", "--", *app("Events", "Collide:1000")])
    assert "done Collide 6000" in done.stdout
    assert (done.stdout + done.stderr).count("System.InvalidOperationException in") == 3000


@pytest.mark.slow
@pytest.mark.runtimes(10)
def test_every_format_takes_a_recording_of_every_event(launch, tmp_path):
    path = launch(ALL, "Storm:200", "Keep:5").path
    for event in ALL.split(","):
        formats = ["top", "html", "timeline"]
        formats += [] if event in ("gc", "jit") else ["tree", "collapsed", "pprof", "speedscope"]
        for kind in formats:
            out = tmp_path / f"{event}.{kind}"
            run([CAMEO, "report", path, "-e", event, "-f", kind, "-o", out])
            assert out.stat().st_size > 100


def attach_again_and_again(attach, times):
    for _ in range(times):
        recorded = attach(ALL, "Storm:300", "Keep:3")
        assert recorded["exception"].time_in("Heap.Storm") == 6 * 300
        # Three arrays of a megabyte. .NET 10 passes over one such in 28,000.
        assert 2 << 20 <= recorded["live"].time_in("KeepArrays") < 4 << 20


@pytest.mark.slow
@pytest.mark.every_runtime
def test_each_attach_starts_afresh(attach):
    attach_again_and_again(attach, 3)


@pytest.mark.soak
def test_a_long_storm(launch_or_attach):
    check_storm(launch_or_attach(ALL, "Storm:100000"))


@pytest.mark.soak
def test_fifty_attaches(attach):
    attach_again_and_again(attach, 50)
