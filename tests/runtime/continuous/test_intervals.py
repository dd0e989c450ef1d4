"""Real programs, cut into intervals: nothing falls between them, and each stands on its own."""

import itertools
import os
import re
import signal
from pathlib import Path

import pytest

from harness.paths import CAMEO, NATIVE
from harness.process import Running, run
from harness.record import MS, Profile, ask, eventually, roughly
from harness.recording import Recording
from harness.requests import requests, service, tell

pytestmark = pytest.mark.runtimes(10)

# Those of Grafana's .NET agent.
KINDS = {
    "process_cpu:cpu:nanoseconds:cpu:nanoseconds",
    "process_cpu:cpu_samples:count:cpu:nanoseconds",
    "wall:wall:nanoseconds:cpu:nanoseconds",
    "memory:alloc_samples:count:space:bytes",
    "memory:alloc_size:bytes:space:bytes",
    "memory:inuse_objects:count:space:bytes",
    "memory:inuse_space:bytes:space:bytes",
    "lock:lock_count:count:cpu:nanoseconds",
    "lock:lock_time:nanoseconds:cpu:nanoseconds",
    "exception:exception:count:cpu:nanoseconds",
}


@pytest.fixture(autouse=True)
def native_helpers(monkeypatch):
    monkeypatch.setenv("LD_LIBRARY_PATH", str(NATIVE))


def pushing(receiver, *options):
    return [CAMEO, "record", "--push", receiver.url, *options]


def rotating(folder, keep, *options):
    output = ("-o", folder / "app.cameo")
    return [CAMEO, "record", "--rotate", keep, "--interval", "100ms", *output, *options]


def recordings(folder):
    return sorted(folder.glob("app.*Z.*.cameo"))


def await_intervals(folder, count):
    """Returns a recording of which the whole lies after this call, if `count` is 3 or more."""
    old = set(recordings(folder))
    eventually(lambda: len(set(recordings(folder)) - old) >= count)
    return recordings(folder)[-1]


@pytest.mark.slow
def test_no_time_is_lost_between_intervals(app, receiver):
    options = ("--interval", "100ms", "-F", 250, "--label", "env=test")
    done = run(
        [*pushing(receiver, *options), "--", *app("Recorded", "SpinLater:2000", "Status:3")],
        status=3,
    )
    assert f"pushed {len(receiver.profiles)} profiles, and dropped 0" in done.stderr
    shares = [it.value_in("Work.SpinLater") for it in receiver.profiles]
    assert sum(map(bool, shares)) >= 3
    assert sum(shares) == pytest.approx(2000 * MS, rel=0.05)
    for earlier, later in itertools.pairwise(receiver.profiles):
        assert earlier.start < later.start
    assert receiver.profiles[0].labels == {
        "__name__": "process_cpu",
        "__delta__": "false",
        "service_name": "Recorded",
        "env": "test",
    }


def test_a_folder_is_written_into_with_or_without_its_slash(app, tmp_path):
    for output in (tmp_path, f"{tmp_path}/"):
        run([CAMEO, "record", "--rotate", 9, "-o", output, "--", *app("Recorded", "Spin:1")])
    assert len(list(tmp_path.glob("profile.*Z.*.cameo"))) == 2


@pytest.mark.slow
def test_the_samples_of_requests_are_pushed_with_their_routes(runtime, receiver, tmp_path):
    options = ("-e", "request", "--interval", "500ms", "--rotate", 99, "-o", tmp_path / "a.cameo")
    with Running(service(runtime)) as target:
        target.expect("ready")
        with Running(pushing(receiver, *options, "-p", target.pid)) as cameo:
            cameo.expect("recording process")
            tell(target, "hold", "each:3")
            receiver.await_answers(200, 8)
            os.kill(cameo.pid, signal.SIGTERM)
            assert cameo.finish() == 0, cameo.lines
        tell(target, "free")
        assert target.finish() == 0
    assert receiver.faults == []
    routes = {dict(labels).get("route") for it in receiver.profiles for labels in it.labelled}
    assert routes > {"GET /blocks", "GET /mixed"}
    ended = [it for path in tmp_path.glob("*.cameo") for it in requests(path) if not it.partial]
    assert sum(it.route == "GET /mixed" for it in ended) == 6


def test_every_event_is_pushed_from_a_running_process(app, receiver):
    options = ("-e", "cpu,wall,alloc,live,lock,exception", "--interval", "20m", "--service", "shop")
    with Running(app("Events", "serve")) as target:
        target.expect("ready")
        with Running(pushing(receiver, *options, "-p", target.pid)) as cameo:
            cameo.expect("recording process")
            for scenario in ("Keep:8", "Throw:40", "OnMonitor:2", "Spend:100"):
                ask(target, scenario)
            os.kill(cameo.pid, signal.SIGTERM)
            assert cameo.finish() == 0, cameo.lines
        assert target.finish() == 0
    assert {kind for it in receiver.profiles for kind in it.kinds} == KINDS
    assert {it.labels["service_name"] for it in receiver.profiles} == {"shop"}
    assert receiver.of_kind("exception")[0].value_in("Often") == 30
    assert receiver.of_kind("inuse_space")[0].value_in("KeepObjects") > 0


@pytest.mark.every_runtime
@pytest.mark.runtimes(8, 10)
@pytest.mark.parametrize("way", ["launch", "attach"])
def test_names_from_earlier_intervals_are_in_each_recording(app, tmp_path, way):
    command = rotating(tmp_path, 1000, "-e", "cpu,wall,live,exception,gc,jit")
    launcher = [*command, "--"] if way == "launch" else []
    with Running([*launcher, *app("Events", "Park:1", "serve")]) as target:
        target.expect("ready")
        with Running(["true"] if launcher else [*command, "-p", target.pid]) as cameo:
            await_intervals(tmp_path, 1)
            for scenario in ("Keep:8", "Throw:40"):
                ask(target, scenario)
            early, late = await_intervals(tmp_path, 3), await_intervals(tmp_path, 3)
            ask(target, "Throw:40")
            assert target.finish() == 0 and cameo.finish() == 0

    live = Profile(late, "-e", "live")
    assert live.time_in("KeepObjects") > 0
    assert sorted(live.stacks) == sorted(Profile(early, "-e", "live").stacks)
    assert "warning" not in live.report and "[unknown]" not in live.report
    after = [it for it in recordings(tmp_path) if it >= late]
    assert sum(Profile(it, "-e", "exception").time_in("Often") for it in after) == 30
    parked = [Profile(it, "-e", "wall", "--thread", "parked 0") for it in (early, *after)]
    assert sum(it.time_in("Nap") for it in parked) > 0


def test_a_deadlock_is_in_each_recording(app, tmp_path):
    command = [*rotating(tmp_path, 1000, "-e", "lock"), "--", *app("Events", "Deadlock", "serve")]
    with Running(command) as target:
        target.expect("ready")
        middle = [await_intervals(tmp_path, 3) for _ in range(2)]
        assert target.finish() == 0
    for path in middle:
        report = Profile(path).report
        assert re.search(r"s +1  \[lock\] in Events.Waits.EnterMonitor", report), report


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["dynamic", "assembly"])
def test_code_that_comes_and_goes_keeps_its_names(app, tmp_path, kind):
    run([*rotating(tmp_path, 1000, "-F", 1000), "--", *app("Reuse", kind, 30)])
    stacks = [frames for it in recordings(tmp_path) for frames, _ in Profile(it).stacks]
    for colour, other in (("Red", "Blue"), ("Blue", "Red")):
        callees = [
            " ".join(frames[at + 1 :])
            for frames in stacks
            for at, name in enumerate(frames)
            if f"Call{colour}" in name
        ]
        assert any(f"{colour}Code" in it for it in callees)
        assert not [it for it in callees if re.search(f"{other}(Code|Value)", it)]


def test_only_the_last_recordings_stay_across_runs(app, tmp_path):
    others = [
        tmp_path / it for it in ("app.cameo", "app.1.cameo", "b.20200101T000000.000Z.1.cameo")
    ]
    for path in (*others, tmp_path / "app.20200101T000000.000Z.1.cameo"):
        Recording(command="dotnet Recorded.dll").save(path)
    with Running([*rotating(tmp_path, 2), "--", *app("Recorded", "serve")]) as cameo:
        pid = cameo.expect("ready").split()[1]
        eventually(lambda: not (tmp_path / "app.20200101T000000.000Z.1.cameo").exists())
        await_intervals(tmp_path, 2)
        assert cameo.finish() == 0
    kept = recordings(tmp_path)
    assert sorted(tmp_path.iterdir()) == sorted(others + kept) and len(kept) == 2
    assert all(
        re.fullmatch(rf"app\.\d{{8}}T\d{{6}}\.\d{{3}}Z\.{pid}\.cameo", it.name) for it in kept
    )
    assert {it.stat().st_mode & 0o777 for it in kept} == {0o600}
    assert all("warning" not in Profile(it).report for it in kept)


@pytest.mark.slow
def test_children_and_a_killed_program_are_pushed_and_kept(app, receiver, tmp_path):
    files = ("--rotate", 10, "-o", tmp_path / "app", "--interval", "20m")
    program = app("Recorded", "Child:900", "SpinLater:600", "Pause:1500", "Raise:9")
    done = run([*pushing(receiver, *files), "--", *program], status=137)
    child, parent = (roughly(float(it)) for it in re.findall(r"done SpinLater (\S+)", done.stdout))
    for times in (
        [it.value_in("Work.SpinLater") for it in receiver.profiles],
        [Profile(it).time_in("Work.SpinLater") for it in recordings(tmp_path)],
    ):
        assert sorted(times) == [parent, child]
    assert "killed or crashed" in done.stderr


def test_the_program_cannot_find_the_password(app, tls_receiver):
    tls_receiver.login = "me:hunter2"
    options = ("--user", "me", "--ca-file", tls_receiver.certificate)
    command = [*pushing(tls_receiver, *options), "--", *app("Recorded", "SpinLater:100", "serve")]
    with Running(command, env={"CAMEO_PUSH_PASSWORD": "hunter2\n"}) as cameo:
        for pid in (cameo.pid, cameo.expect("ready").split()[1]):
            assert b"hunter2" not in Path(f"/proc/{pid}/environ").read_bytes()
        assert cameo.finish() == 0
    assert len(tls_receiver.profiles) == 1


def test_an_unresponsive_server_delays_no_interval(app, receiver, tmp_path):
    receiver.may_answer.clear()
    command = rotating(tmp_path, 1000, "--push", receiver.url)
    with Running([*command, "--", *app("Recorded", "serve")]) as cameo:
        ask(cameo, "SpinLater:200")
        await_intervals(tmp_path, 3)
        assert receiver.profiles == []
        receiver.may_answer.set()
        assert cameo.finish() == 0
    pushed = sum(it.value_in("Work.SpinLater") for it in receiver.profiles)
    assert pushed == sum(Profile(it).time_in("Work.SpinLater") for it in recordings(tmp_path)) > 0


def has_segment_files(pid):
    return "cameo-segment" in run(["ls", "-l", f"/proc/{pid}/fd"], status=None).stdout


@pytest.mark.slow
def test_the_program_outlives_a_suspended_and_then_killed_cameo(app, tmp_path):
    with Running(app("Recorded", "serve")) as target:
        target.expect("ready")
        with Running([*rotating(tmp_path, 1000, "-F", 250), "-p", target.pid]) as cameo:
            await_intervals(tmp_path, 1)
            os.kill(cameo.pid, signal.SIGSTOP)
            ask(target, "SpinLater:1000")
            os.kill(cameo.pid, signal.SIGCONT)
            await_intervals(tmp_path, 4)
        eventually(lambda: not has_segment_files(target.pid))
        assert target.finish() == 0
    total = sum(Profile(it).time_in("Work.SpinLater") for it in recordings(tmp_path))
    assert total == pytest.approx(1000 * MS, rel=0.1)


def test_a_launched_program_is_left_alone_once_cameo_is_gone(app, tmp_path):
    with Running([*rotating(tmp_path, 2), "--", *app("Recorded", "serve")]) as cameo:
        pid = cameo.expect("ready").split()[1]
        assert has_segment_files(pid)
        os.kill(cameo.pid, signal.SIGKILL)
        eventually(lambda: not has_segment_files(pid))
        ask(cameo, "SpinLater:10")
