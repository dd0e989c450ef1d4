"""The await event, against what tests/apps/Suspensions measures of its own waits."""

import re
from collections import Counter

import pytest

from harness import apps
from harness.awaiters import DEBUG, RUNTIME_ASYNC
from harness.paths import CAMEO
from harness.process import Running, run
from harness.record import MS, Profile, attached, record

pytestmark = [pytest.mark.slow, pytest.mark.runtimes(8, 9, 10)]

KINDS = (
    "Delay,ManyShort,Semaphore,Channels,Completion,Sockets,Branches,OnlyDelays,Forget,Iterate,"
    "Pooled,Offload"
)
WARM_UP = f"1,{KINDS}"


def measured(output):
    """Milliseconds, by method."""
    times = Counter()
    for name, milliseconds in re.findall(r"(\w+\.\w+)=(\d+)", output):
        times[name] += int(milliseconds)
    return times


def recorded(profile, leaf=""):
    """Milliseconds, by the innermost method of the program; "" for stacks with none."""
    times = Counter()
    for frames, value in profile.stacks:
        own = [it.split("(")[0] for it in frames if re.match(r"(Program|Waits|Web)\.", it)]
        if frames[-1].startswith(leaf):
            times[own[-1] if own else ""] += value / MS
    return times


def assert_as_measured(profile, output, points=2):
    """Each method's share is within so many points, and so no other method has more than that."""
    truth, found = measured(output), recorded(profile)
    assert found.total() == pytest.approx(truth.total(), rel=0.08)
    for name in truth | found:
        share, true_share = found[name] / found.total(), truth[name] / truth.total()
        assert share == pytest.approx(true_share, abs=points / 100), (name, found, truth)


def is_within(found, truth, share, may_lack):
    return (truth - may_lack) * (1 - share) <= found <= truth * (1 + share)


def command(runtime, *lists, options=()):
    return [runtime.dotnet, apps.compile_app("Suspensions", runtime, options=options), *lists]


def line_of(text):
    lines = (apps.APPS / "Suspensions/Waits.cs").read_text().splitlines()
    return next(number for number, line in enumerate(lines, 1) if text in line)


def check_each_kind(program, folder):
    profile = record([*program, WARM_UP, f"1500,{KINDS}"], folder, "-e", "await")
    assert_as_measured(profile, profile.stdout)
    assert recorded(profile)["Program.Main"] > 150
    assert recorded(profile, "[await]").total() > 0.9 * profile.total / MS

    for frames, value in profile.stacks:
        names = [it.split("(")[0] for it in frames]
        for caller, callee in (
            ("ManyShort", "Query"),
            ("Branches", "Branch"),
            ("Pooled", "Reused"),
        ):
            if f"Waits.{callee}" in names and value > 100 * MS:
                assert names[:2] == [f"Waits.{caller}", f"Waits.{callee}"]
    long, short = line_of("the long one"), line_of("the short one")
    lines = re.search(rf"Waits.cs:{long} \((\d+)%\), Waits.cs:{short} ", profile.report)
    assert lines, profile.report
    assert 62 < int(lines[1]) < 85


@pytest.mark.every_runtime
def test_each_kind_of_wait_has_its_own_time_under_its_callers(runtime, tmp_path):
    check_each_kind(command(runtime), tmp_path)


def test_the_runtimes_own_async_methods_have_theirs(runtime, tmp_path):
    if runtime.major < 11:
        pytest.skip("runtime async is new in .NET 11")
    check_each_kind(command(runtime, options=RUNTIME_ASYNC), tmp_path)


@pytest.mark.parametrize(
    ("pressure", "server", "options"),
    [("Collect", 0, ()), ("Collect", 1, DEBUG), ("Background", 0, ())],
    ids=["compacting", "server-debug-build", "background"],
)
def test_waits_are_followed_through_collections(runtime, tmp_path, pressure, server, options):
    program = command(runtime, WARM_UP, f"1500,{KINDS},{pressure},Abandon", options=options)
    profile = record(program, tmp_path, "-e", "await", env={"DOTNET_gcServer": server})
    assert_as_measured(profile, profile.stdout, points=3)


@pytest.mark.parametrize(
    ("pressure", "warning"), [("Incessant", "undercounted"), ("Garbage", "approximate")]
)
def test_loops_are_found_though_memory_is_missed_and_the_report_says_so(
    app, tmp_path, pressure, warning
):
    loops = "Delay,ManyShort,Completion,Pooled"
    program = app("Suspensions", f"1,{loops}", f"1500,{loops},{pressure}")
    profile = record(program, tmp_path, "-e", "await")
    truth, found = measured(profile.stdout), recorded(profile)
    for name in ("Waits.Delay", "Waits.Query", "Waits.Complete", "Waits.Reused"):
        assert found[name] == pytest.approx(truth[name], rel=0.25), name
    assert warning in profile.report


@pytest.mark.every_runtime
def test_work_that_lacks_only_a_thread_is_queued(app, tmp_path):
    profile = record(app("Suspensions", "700,Starve,Delay"), tmp_path, "-e", "await")
    truth, queued = measured(profile.stdout), recorded(profile, "[queued]")
    for name in ("Waits.Yielded", "Waits.Resumable", "Waits.NotBegun"):
        assert queued[name] == pytest.approx(truth[name], rel=0.2), name
    assert queued["Waits.Delay"] > 400  # its timer is due, and cannot fire


@pytest.mark.every_runtime
def test_attach_gives_requests_their_awaits_and_leaves_out_idle_loops(app, tmp_path):
    with Running(app("Suspensions")) as program:

        def ask(words):
            program.send(words)
            return program.expect("done")

        ask("0,Serve,Park")
        ask("300,Http1,Http2")
        for version in (1, 2):
            path = tmp_path / f"{version}.cameo"
            with attached(program.pid, path, "-e", "await"):
                truth = measured(ask(f"1200,Http{version}"))
            profile = Profile(path)
            found, report = recorded(profile), profile.report
            # How long the first search takes is up to the machine, and the report must state it.
            searching = re.search(r"may be missing from the first ([\d.]+) s", report)
            gap = 1000 * float(searching[1]) if searching else 0
            for route, name in (("rows", "Web.Row"), ("slow", "Web.Slow")):
                of_route = recorded(Profile(path, "--route", f"GET /{route}/{{id}}"))
                assert is_within(of_route[name], truth[name], 0.2, gap), (version, of_route, truth)
                assert of_route[name] > 0.85 * of_route.total()
            assert is_within(found["Web.Call"], truth["Web.Call"], 0.15, 2 * gap), (found, truth)

            # These were suspended before the attach, and so for all of it.
            length = 1000 * float(re.search(r"attached for ([\d.]+) s", report)[1])
            for name in ("Waits.Parked", "Web.Worker.ExecuteAsync"):
                assert is_within(found[name], length, 0.15, gap), (name, found, length)
            assert found["Web.Host"] == 0
            assert found[""] < 0.03 * found.total()


def test_100000_pending_tasks_keep_their_total_and_hide_no_other(app, tmp_path):
    profile = record(app("Suspensions", "2000,Delay,Crowd"), tmp_path, "-e", "await")
    truth, found = measured(profile.stdout), recorded(profile)
    for name in ("Waits.Pending", "Waits.Delay"):
        assert found[name] == pytest.approx(truth[name], rel=0.15), name
    assert "approximate" in profile.report
    assert profile.path.stat().st_size < 1_000_000


def test_a_chain_10000_deep_counts_once_and_is_cut(app, tmp_path):
    profile = record(app("Suspensions", "2000,Deep"), tmp_path, "-e", "await")
    truth = measured(profile.stdout)["Waits.Nested"]
    deep = sum(value for frames, value in profile.stacks if frames[0] == "[more awaiters]")
    assert deep / MS == pytest.approx(truth, rel=0.2)
    assert recorded(profile)["Waits.Nested"] == pytest.approx(truth, rel=0.2)


def test_segments_each_stand_alone_and_add_up(app, tmp_path):
    rotation = ("--rotate", 100, "--interval", "300ms", "-o", tmp_path / "app.cameo")
    program = app("Suspensions", "1200,Delay,Semaphore")
    done = run([CAMEO, "record", "-e", "await", *rotation, "--", *program])
    segments = [recorded(Profile(path, "-e", "await")) for path in tmp_path.glob("*.cameo")]
    assert len(segments) >= 4
    found, truth = sum(segments, Counter()), measured(done.stdout)
    assert found[""] == 0
    for name in ("Waits.Delay", "Waits.Acquire"):
        assert found[name] == pytest.approx(truth[name], rel=0.12), name


def test_assemblies_unload_while_their_methods_are_polled(app, tmp_path):
    profile = record(app("Awaiters", "Unload:8"), tmp_path, "-e", "await")
    gone = re.search(r"done Unload (\d+)", profile.stdout)
    assert gone, profile.stdout
    assert int(gone[1]) >= 5
