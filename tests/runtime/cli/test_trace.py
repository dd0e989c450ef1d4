"""`cameo trace`, by launch and by attach."""

import contextlib
import json
import os
import re
import signal
import subprocess
from datetime import UTC, datetime

import pytest

from cli.support import FOREIGN, FOREIGN_GUID, assert_explained, cameo, newest
from harness.paths import CAMEO
from harness.process import Running, run
from harness.target import TARGET, WINDOWS

ON_WINDOWS = TARGET == WINDOWS


def parse(lines):
    return [json.loads(line) for line in lines if line.startswith("{")]


def traced(command, *options, **keywords):
    return parse(cameo("trace", "--json", *options, "--", *command, **keywords).stderr.splitlines())


def matching(events, **wanted):
    return [event for event in events if wanted.items() <= event.items()]


def one(events, **wanted):
    found = matching(events, **wanted)
    assert len(found) == 1, f"{wanted} matches {found}"
    return found[0]


def test_assemblies_by_default_as_aligned_text(app):
    done = cameo("trace", "--", *app("Scripted", "exit 7"), status=7)
    pid = re.fullmatch(r"ready (\d+)\n", done.stdout)[1]
    heading, *lines = done.stderr.splitlines()
    assert heading.split() == ["TIME", "PID", "THREAD", "KIND", "EVENT", "DURATION", "NAME"]
    names = [line[heading.index("NAME") :] for line in lines]
    assert names[:2] == ["System.Private.CoreLib", "Scripted"]
    assert "System.Console" in names
    for line in lines:
        assert re.fullmatch(
            rf" +\d+\.\d{{6}} +{pid} +\d+  assembly  load +[\d.]+ [num]?s  \S+", line
        )


@pytest.mark.every_runtime
def test_every_kind(app):
    steps = ["generic", "dynamic", "thread wörker", "gc 1", "throw oh\\nno", "unload"]
    command = app("Scripted", *steps)
    before = datetime.now(UTC)
    events = traced(command, "-e", "all")
    main = one(events, kind="assembly", name="System.Private.CoreLib")["thread"]
    assert ON_WINDOWS or main == events[0]["pid"]

    assert before <= datetime.fromisoformat(events[0]["utc"]) <= datetime.now(UTC)
    assert [it["time_ns"] for it in events] == sorted(it["time_ns"] for it in events)
    assert not matching(events, name="[unknown]")
    assert not matching(events, kind="dropped")
    assert len(matching(events, kind="assembly", event="load", name="Scripted")) == 2
    path = "Z:" + command[1].replace("/", "\\") if ON_WINDOWS else command[1]
    one(events, kind="module", event="unload", name=path)
    one(events, kind="class", name="Scripted.Outer<int>.Größe")
    one(events, kind="jit", name="DynamicCode(int)")
    compiled = one(events, kind="jit", name="Scripted.Outer<int>.Größe.Measure(int, string[])")
    assert 0 < compiled["duration_ns"] < compiled["time_ns"]
    assert compiled["thread"] == main
    assert all(it.get("duration_ns") for it in events if it["kind"] in ("jit", "gc"))

    worker = one(events, kind="thread", event="start", name="wörker")["thread"]
    assert worker != main
    one(events, kind="thread", event="rename", name="wörker again", thread=worker)
    assert one(events, kind="thread", event="end", name="wörker again", thread=worker)[
        "duration_ns"
    ]

    collected = matching(events, kind="gc")[0]
    assert (collected["name"], collected["generation"]) == ("gen1", 1)
    assert collected["induced"] and not collected["background"]
    assert 10_000 < collected["heap_bytes"] < 50_000_000

    thrown = one(events, kind="exception", name="Scripted.ScriptedException", thread=main)
    assert (thrown["message"], thrown["method"]) == ("oh\nno", "Scripted.Program.Fail(string)")


@pytest.mark.every_runtime
def test_exceptions_that_the_runtime_raises_and_rethrows(app, runtime):
    events = matching(traced(app("Scripted", "runtime-errors"), "-e", "all"), kind="exception")
    rethrows = ["Rethrow()"] * (runtime.major < 9)  # `throw;` has no event
    assert [event["name"] for event in events] == [
        "System.InvalidProgramException",
        "System.IO.FileNotFoundException",
        *["Scripted.ScriptedException"] * (1 + len(rethrows)),
        "System.NullReferenceException",
    ]
    methods = [event["method"].removeprefix("Scripted.Program.") for event in events[2:]]
    assert methods == ["Fail(string)", *rethrows, "Dereference()"]


@pytest.mark.every_runtime
def test_background_collections_stay_on(app):
    events = traced(app("Scripted", "background-gc"), "-e", "gc")
    assert matching(events, generation=2, background=True)
    assert all(it["generation"] == 2 for it in events if it["background"])
    assert not events[-1]["background"]


@newest
def test_filters(app):
    options = ["-e", "jit", "-e", "class", "--include", "scripted.*GRöße", "--include", "DynamicC"]
    events = traced(app("Scripted", "generic", "dynamic"), *options, "--exclude", "Measure")
    assert {it["name"] for it in events} == {"Scripted.Outer<int>.Größe", "DynamicCode(int)"}


@newest
def test_a_message_cannot_drive_the_terminal(app):
    done = cameo("trace", "-e", "exception", "--", *app("Scripted", "throw \\e[2J\\n\\u202ex"))
    assert done.stderr.splitlines()[1].endswith("Fail(string): \\x1b[2J\\x0a\\u202ex")
    done = cameo(
        "trace", "--json", "-e", "exception", "--", *app("Scripted", 'throw \x9b"é\\u202e')
    )
    assert '"message":"\\u009b\\"é\\u202e"' in done.stderr


@pytest.mark.every_runtime
def test_the_exception_that_ends_the_program_is_logged(app):
    options = ["-e", "exception", "--json", "-o", "-"]
    status = 0xE0434352 % 256 if ON_WINDOWS else 128 + signal.SIGABRT
    done = cameo("trace", *options, "--", *app("Scripted", "crash"), status=status)
    assert parse(done.stdout.splitlines())[0]["message"] == "the end"


@newest
@pytest.mark.linux
def test_child_processes_share_one_private_file(app, tmp_path):
    log = tmp_path / "log"
    done = cameo(
        "trace", "--json", "-o", log, "--include", "Scripted", "--", *app("Scripted", "child")
    )
    assert done.stderr == f"cameo: wrote 2 events to {log}\n"
    assert log.stat().st_mode & 0o777 == 0o600
    events = sorted(parse(log.read_text().splitlines()), key=lambda event: event["time_ns"])
    pids = [event["pid"] for event in events]
    assert pids == [int(pid) for pid in re.findall(r"ready (\d+)", done.stdout)]

    kept = log.read_text()
    cameo("trace", "-o", log, "--", "no-such-program", status=127)
    assert log.read_text() == kept


@pytest.mark.every_runtime
@pytest.mark.linux
def test_beside_another_profiler(app):
    main = {"CORECLR_PROFILER": f"{{{FOREIGN_GUID}}}", "CORECLR_PROFILER_PATH": FOREIGN}
    done = cameo("trace", "--", *app("Scripted"), env=main | {"CORECLR_ENABLE_PROFILING": 1})
    assert "foreign Initialize" in done.stdout
    assert "System.Private.CoreLib" in done.stderr


@pytest.fixture
def target(app, tmp_path):
    # Wine finds its server by TMPDIR.
    with Running(app("Scripted"), env={} if ON_WINDOWS else {"TMPDIR": tmp_path}) as running:
        running.expect("ready")
        yield running


def do(target, step):
    target.send(step)
    target.expect(f"did {step.split()[0]}")


def open_resources(pid):
    with open(f"/proc/{pid}/maps") as maps:
        rings = maps.read().count("cameo-trace")
    sockets = 0
    for descriptor in os.scandir(f"/proc/{pid}/fd"):
        with contextlib.suppress(FileNotFoundError):  # closed since it was listed
            sockets += "socket" in os.readlink(descriptor)
    return rings, sockets


@pytest.mark.slow
@pytest.mark.every_runtime
@pytest.mark.linux
def test_attach_again_and_again(target, tmp_path):
    before = open_resources(target.pid)
    for turn in range(3):
        with Running([CAMEO, "trace", "--json", "-e", "all", "-p", target.pid]) as trace:
            trace.expect("tracing process")
            do(target, f"throw turn {turn}")
            do(target, "gc 2")
            do(target, "dynamic")
            if turn == 0:
                second = cameo("trace", "-p", target.pid, status=1)
                assert_explained(second, "traced or recorded already", "end that")
            os.kill(trace.pid, signal.SIGINT)
            assert trace.finish() == 0
        events = parse(trace.lines)
        one(events, kind="assembly", event="present", name="Scripted")
        one(events, kind="jit", name="DynamicCode(int)")
        one(events, kind="gc", generation=2, induced=True)
        assert one(events, kind="exception")["message"] == f"turn {turn}"
    assert open_resources(target.pid) == before
    assert not list(tmp_path.glob("cameo*"))
    assert target.finish() == 0


def attach_repeatedly_during_a_storm(target, times):
    do(target, "storm 4")
    for _ in range(times):
        done = cameo("trace", "--json", "-e", "all", "-d", "200ms", "-p", target.pid)
        one(parse(done.stdout.splitlines()), event="present", name="System.Private.CoreLib")
    assert target.finish() == 0


@pytest.mark.slow
@pytest.mark.every_runtime
def test_attach_while_everything_happens_at_once(target):
    attach_repeatedly_during_a_storm(target, 2)


@pytest.mark.soak
def test_attach_while_everything_happens_at_once_for_long(target):
    attach_repeatedly_during_a_storm(target, 100)


@newest
def test_the_trace_ends_with_the_process(target):
    with Running([CAMEO, "trace", "-p", target.pid]) as trace:
        trace.expect("tracing process")
        target.send("exit 3")
        assert trace.finish() == 0
    assert target.finish() == 3


@newest
@pytest.mark.linux
def test_a_slow_reader_never_stalls_the_program(target):
    thrown = 1000  # of 20 kB each: over twice what the backlog holds
    command = [CAMEO, "trace", "--json", "-e", "exception", "-p", str(target.pid)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as trace:
        try:
            assert "tracing process" in trace.stderr.readline()
            do(target, f"flood {thrown}")
        finally:
            trace.terminate()
        output, words = trace.communicate(timeout=120)
    events = parse(output.splitlines())
    dropped = sum(gap["count"] for gap in matching(events, kind="dropped"))
    assert dropped > 0
    assert dropped + len(matching(events, kind="exception")) == thrown
    assert f"{dropped} events were dropped" in words
    assert trace.returncode == 0


@newest
@pytest.mark.linux
def test_a_reader_that_closes_its_pipe_ends_the_trace(target):
    do(target, "storm 4")
    script = '"$0" trace -e exception -p "$1" | head -2'
    assert "storm" in run(["bash", "-o", "pipefail", "-c", script, CAMEO, target.pid]).stdout
    assert open_resources(target.pid)[0] == 0


@newest
@pytest.mark.linux
def test_a_reader_that_leaves_ends_the_trace_of_a_quiet_process(target):
    script = '"$0" trace -e exception -p "$1" | head -1'
    assert "KIND" in run(["bash", "-o", "pipefail", "-c", script, CAMEO, target.pid]).stdout
    assert open_resources(target.pid)[0] == 0


@newest
@pytest.mark.linux
def test_a_full_disk_is_reported_and_the_program_runs_on(app):
    done = cameo("trace", "-o", "/dev/full", "--", *app("Scripted", "gc 0"), status=1)
    assert_explained(done, "No space left", "-o")
    assert "did gc" in done.stdout


@newest
@pytest.mark.linux
def test_the_program_outlives_a_killed_command(app, tmp_path):
    with Running(
        [CAMEO, "trace", "-e", "all", "--", *app("Scripted")], env={"TMPDIR": tmp_path}
    ) as trace:
        trace.expect("ready")
        os.kill(trace.pid, signal.SIGKILL)
        do(trace, "flood 500")
        do(trace, "unload")


@pytest.mark.parametrize(
    ("arguments", "cause", "fix"),
    [
        (["-e", "jit,cpu", "--", "true"], "'cpu'", "exception, all"),
        (["-d", "soon", "--", "true"], "not a time", "500ms"),
        (["--include", "", "--", "true"], "--include", "part of a name"),
        (["-p", "1", "--", "true"], "choose one", "-p PID"),
        (["-o", "/no/such/log", "--", "true"], "No such file", "-o"),
        ([], "no program", "--help"),
        pytest.param(["--", "true"], ".NET", "dotnet app.dll", marks=pytest.mark.linux),
    ],
)
def test_mistakes(arguments, cause, fix):
    assert_explained(cameo("trace", *arguments, status=None), cause, fix)
