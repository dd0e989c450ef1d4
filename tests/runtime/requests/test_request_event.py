"""`-e request` against real Kestrel, compared with the program's own counts and times."""

import json
import re
import time
from collections import Counter
from pathlib import Path

import pytest

from harness.process import Running, run
from harness.record import MS, attached, eventually, record_command
from harness.reports import report
from harness.requests import (
    BEGAN_EARLIER,
    GRPC,
    ROUTES,
    UNFINISHED,
    name_in,
    requests,
    samples,
    served,
    service,
    tell,
)

pytestmark = [pytest.mark.slow, pytest.mark.runtimes(8, 9, 10)]

STATUSES = {"Missing": 404, "Handled": 500}
FAILING = {"Handled", "Unhandled", "Refuse", "Abandon"}
EVENT_SOURCE_SWITCH = "System.Diagnostics.Tracing.EventSource.IsSupported"
HELD = ["GET /blocks", "GET /blocks", "GET /hangs", "GET /hangs"]


@pytest.fixture
def program(runtime):
    with Running(service(runtime)) as program:
        program.expect("ready")
        yield program
        assert program.finish() == 0, program.lines


def awaits_by_route(unfinished):
    return report(unfinished, "-e", "await", "--by", "route", status=None).stdout


def check_against(found, lines):
    """Each request that the program served is there once, and no other."""
    by_trace = {it.trace_id: it for it in found}
    assert len(by_trace) == len(found) == len({it.id for it in found})
    assert by_trace.keys() == {trace for _, trace, _ in served(lines)} != set()
    extra = []
    for name, trace, nanoseconds in served(lines):
        request = by_trace[trace]
        outcome = (ROUTES[name], STATUSES.get(name, 200), name in FAILING, 1)
        assert (request.route, request.status, request.failed, request.count) == outcome
        assert request.duration >= nanoseconds
        extra.append(request.duration - nanoseconds)
    return extra


@pytest.mark.every_runtime
def test_each_request_is_recorded_with_those_in_flight_at_either_end(program, tmp_path):
    path = tmp_path / "app.cameo"
    tell(program, "hold")
    with attached(program.pid, path, "-e", "request"):
        began = time.monotonic_ns()
        tell(program, "each:3", "collect", "each:3")
        eventually(lambda: "hangs" in awaits_by_route(path))
        elapsed = time.monotonic_ns() - began

    found = requests(path)
    extra = check_against([it for it in found if not it.partial], program.lines)
    assert sorted(extra)[len(extra) // 4] < 5 * MS  # what Kestrel does around the program's part
    held = [it for it in found if it.partial]
    assert sorted(it.route for it in held) == HELD
    for request in held:
        assert request.partial == BEGAN_EARLIER | UNFINISHED
        assert name_in(request.trace_id) == request.route[5:].title()
        assert request.duration > elapsed
    assert "could not be read" not in report(path, "-e", "request").stdout
    assert b"zebra" not in path.read_bytes().lower()
    for sample in samples(path, "await"):
        if any("Endpoints.Hangs" in it for it in sample.frames):
            assert sample.labels["route"] == "GET /hangs"
            assert name_in(sample.labels["trace_id"]) == "Hangs"
    tell(program, "free")


def test_after_a_launch_the_first_request_is_there_and_samples_are_joined(runtime, tmp_path):
    path = tmp_path / "app.cameo"
    options = ("-e", "request", "-F", 1000)
    with Running(
        [*record_command(path, *options), "--", *service(runtime, "each:4", "hold")]
    ) as it:
        assert it.finish() == 0, it.lines
    found = requests(path)
    check_against([each for each in found if not each.partial], it.lines)
    assert sorted(each.route for each in found if each.partial == UNFINISHED) == HELD

    text = report(path, "-e", "request", "--route", "/before").stdout
    assert "on the CPU" in text and "Work.Spin" in text, text
    if not GRPC:
        pytest.skip("the rest passed, but not gRPC's routes: run scripts/setup test")
    assert {"POST /test.Greeter/Refuse", "POST /test.Greeter/Hello"} < {it.route for it in found}


def test_counts_stay_exact_under_collections_and_as_code_is_optimised(runtime, tmp_path):
    path = tmp_path / "app.cameo"
    with Running(service(runtime), env={"DOTNET_TC_CallCountingDelayMs": 0}) as program:
        program.expect("ready")
        with attached(program.pid, path, "-e", "request"):
            tell(program, "churn", "fast:4800")
        assert program.finish() == 0, program.lines
    counts = Counter()
    for request in requests(path):
        counts[request.route, request.status, request.partial] += request.count
    assert counts == {("GET /fast/{id}", 200, 0): 4800, ("GET /slow", 200, 0): 1}


def test_the_requests_of_another_server_are_counted_and_never_made_to_wait(program, tmp_path):
    path = tmp_path / "app.cameo"
    with attached(program.pid, path, "-e", "request"):
        tell(program, "fast:16", "foreign:400", "fast:160")
    (sleeps,) = (int(it.split()[1]) for it in program.lines if it.startswith("slept"))
    assert sleeps < 400
    text = report(path, "-e", "request").stdout
    lost = int(re.findall(r"(\d+) request samples: ended but could not be read", text)[0])
    assert 400 <= lost < 400 + 64  # Kestrel's are tried again within that many events
    assert lost + sum(it.count for it in requests(path)) == 400 + 17 + 161


@pytest.mark.every_runtime
def test_a_listener_of_the_program_is_left_as_it_was(program, tmp_path):
    tell(program, "listen", "heard", "hold")
    with attached(program.pid, tmp_path / "app.cameo", "-e", "request"):
        tell(program, "heard", "free")
    tell(program, "heard")

    # The listener had the events on, so the start of the earlier requests is known.
    earlier = [it for it in requests(tmp_path / "app.cameo") if it.route in HELD]
    check_against(earlier, program.lines)
    assert all(it.carried and not it.start for it in earlier)


def test_segments_hold_each_request_once_and_a_long_one_in_each(program, tmp_path):
    options = ("-e", "request", "--rotate", 1000, "--interval", "300ms")
    with attached(program.pid, tmp_path / "app.cameo", *options):
        tell(program, "hold", "each:2")
        before = len(list(tmp_path.glob("*.cameo")))
        eventually(lambda: len(list(tmp_path.glob("*.cameo"))) > before + 1)
        tell(program, "free")
    found = [it for path in tmp_path.glob("*.cameo") for it in requests(path)]
    check_against([it for it in found if not it.partial], program.lines)
    assert sum(it.route == "GET /hangs" and it.partial == UNFINISHED for it in found) >= 4
    assert all(it.carried for it in found if it.route in HELD and not it.partial)


def test_an_earlier_request_that_ends_meanwhile_is_recorded(program, tmp_path):
    path = tmp_path / "app.cameo"
    tell(program, "hold")
    with attached(program.pid, path, "-e", "request"):
        eventually(lambda: "hangs" in awaits_by_route(path))
        tell(program, "free")
    found = requests(path)
    assert sorted((it.route, it.partial) for it in found) == [(it, BEGAN_EARLIER) for it in HELD]
    lengths = {trace: nanoseconds for _, trace, nanoseconds in served(program.lines)}
    assert all(0 < it.duration < lengths[it.trace_id] + 50 * MS for it in found)


def test_a_program_with_no_host_is_told_so(app, tmp_path):
    done = run([*record_command(tmp_path / "app.cameo", "-e", "request"), "--", *app("hello")])
    assert "has no ASP.NET Core host" in done.stdout + done.stderr


def test_with_event_source_switched_off_no_request_is_invented(runtime, tmp_path):
    path = tmp_path / "app.cameo"
    dotnet, dll, *arguments = service(runtime, "hold")
    config = json.loads(Path(dll).with_suffix(".runtimeconfig.json").read_text())
    config["runtimeOptions"]["configProperties"][EVENT_SOURCE_SWITCH] = False
    (tmp_path / "config.json").write_text(json.dumps(config))
    command = [dotnet, "exec", "--runtimeconfig", tmp_path / "config.json", dll, *arguments]
    with Running(command) as program:
        program.expect("done")
        with attached(program.pid, path, "-e", "request") as cameo:
            tell(program, "each:1")
    assert requests(path) == []
    assert "EventSource is switched off" in "\n".join(cameo.lines)
    assert "GET /blocks" in {it.labels.get("route") for it in samples(path, "wall")}
