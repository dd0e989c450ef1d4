"""An exception counts once, at its first throw: tests/apps/Events/Rethrows.cs."""

from collections import Counter

import pytest
from pytest import approx

from harness import apps
from harness.record import record

pytestmark = [pytest.mark.runtimes(8, 9, 10), pytest.mark.every_runtime]

ROUNDS = 40
# In each round, by the type and the method that throws it first.
FIRST_THROWS = {
    **{
        (it, "Raise"): 1 for it in ("Awaited", "OwnTrace", "ValueAwaited", "Bare", "BareAfterAwait")
    },
    **{(it, "Raise"): 1 for it in ("Dispatched", "Finally", "Disposed", "Iterated", "Reflected")},
    ("Inner", "Raise"): 1,
    ("Cached", "Raise"): 1,
    ("Waited", "Raise"): 2,
    ("Joined", "Raise"): 2,
    ("WhileCatching", "Raise"): 2,
    ("Restarted", "Raise"): 2,  # `throw e;` begins a new trace
    ("Outer", None): 1,
    ("SetOnSource", None): 1,
    ("AggregateException", None): 2,
    ("TaskCanceledException", None): 1,
    ("FileNotFoundException", None): 1,
}


def first_throws(profile):
    found = Counter()
    for frames, count in profile.stacks:
        thrower = "Raise" if "Rethrows.Raise" in frames[-2] else None
        found[frames[-1].split(".")[-1], thrower] += count
    return found


def check(profile):
    assert first_throws(profile) == {key: ROUNDS * it for key, it in FIRST_THROWS.items()}
    assert "count again" not in profile.report


def test_each_way_to_throw_again_counts_once(launch_or_attach):
    check(launch_or_attach("exception", f"Rethrow:{ROUNDS}")["exception"])


@pytest.mark.runtimes(10)
def test_each_way_counts_once_with_runtime_async(runtime, tmp_path):
    if runtime.major < 11:
        pytest.skip("runtime async begins with .NET 11")
    program = apps.compile_app("Events", runtime, options=["-features:runtime-async=on"])
    check(record([runtime.dotnet, program, f"Rethrow:{ROUNDS}"], tmp_path, "-e", "exception"))


@pytest.mark.slow
def test_a_storm_under_collections_counts_each_once(launch):
    thrown = launch("exception", "RethrowStorm:8000", env={"DOTNET_GCgen0size": "40000"})
    assert first_throws(thrown["exception"]) == {("Awaited", "Raise"): approx(8000, rel=0.03)}


def test_an_object_that_two_threads_keep_throwing_counts_each_time(launch):
    thrown = launch("exception", "ThrowShared:3000")["exception"]
    assert thrown.total == approx(3000, rel=0.01)


@pytest.mark.runtimes(6)
def test_a_runtime_that_hides_the_exception_counts_every_throw_and_says_so(launch):
    thrown = launch("exception", "RethrowStorm:40")["exception"]
    assert thrown.total == 4 * 40
    assert "an exception may count again at each await" in thrown.report
