"""The route and the trace of samples, against real Kestrel and the method that each is in."""

import pytest

from harness.process import Running, run
from harness.record import attached, record_command
from harness.requests import ROUTES, name_in, samples, service, tell

pytestmark = [pytest.mark.slow, pytest.mark.runtimes(8, 9, 10)]

EVENTS = ("cpu", "wall", "alloc", "live", "lock", "exception")


def check(found):
    """No label is wrong. Returns the shares of the routes' work that have a route, and a trace."""
    total = routed = traced = 0
    for sample in found:
        route, trace = sample.labels.get("route"), sample.labels.get("trace_id")
        assert route is None or route in ROUTES.values() or route.endswith(" [unrouted]")
        if sample.work == "Stranger":
            assert not route and not trace, sample
        elif sample.work:
            assert route in (None, ROUTES[sample.work]), sample
            assert not trace or name_in(trace) == sample.work, sample
            assert not trace or sample.labels["span_id"] != "0123456789abcdef"  # the caller's
            total += sample.value
            routed += sample.value * bool(route)
            traced += sample.value * bool(trace)
    assert total
    return routed / total, traced / total


@pytest.mark.every_runtime
def test_each_event_has_the_labels_of_its_request_after_an_attach(runtime, tmp_path):
    path = tmp_path / "app.cameo"
    with Running(service(runtime, "each:1")) as program:
        program.expect("done")
        with attached(program.pid, path, "-e", ",".join(EVENTS), "-F", 1000):
            tell(program, "each:8")
        assert program.finish() == 0, program.lines

    for event in EVENTS:
        found = samples(path, event)
        routed, traced = check(found)
        assert routed > 0.8 and traced > 0.8, event
        for sample in found:  # the client, and Kestrel's own loops
            if any(
                "Requests.Client" in it or "SocketAsyncEngine.EventLoop" in it
                for it in sample.frames
            ):
                assert sample.work or "trace_id" not in sample.labels, sample
    cpu = samples(path, "cpu")
    assert {it.work for it in cpu if "route" in it.labels} >= {"Before", "After", "Woken", "About"}
    assert any(it.work == "Stranger" for it in cpu)
    assert b"zebra" not in path.read_bytes().lower()


def test_with_no_logger_there_are_routes_and_no_activity_is_made(runtime, tmp_path):
    path = tmp_path / "app.cameo"
    command = [*record_command(path, "-F", 1000), "--", *service(runtime, "quiet", "each:8")]
    with Running(command) as program:
        assert program.finish() == 0, program.lines
    routed, traced = check(samples(path, "cpu"))
    assert routed > 0.8 and traced == 0
    assert {it.split()[2] for it in program.lines if it.startswith("served")} == {"none"}


@pytest.mark.every_runtime
def test_a_console_program_has_the_ids_of_its_current_activity(app, tmp_path):
    path = tmp_path / "app.cameo"
    with Running([*record_command(path, "-F", 1000), "--", *app("Activities")]) as program:
        assert program.finish() == 0, program.lines
    current = {it[1]: it[2:] for it in map(str.split, program.lines) if it[:1] == ["current"]}
    assert len(current) == 6
    for method, ids in current.items():
        found = [it for it in samples(path, "cpu") if f"Program.{method}(" in "".join(it.frames)]
        values = {}
        for it in found:
            key = tuple(it.labels[key] for key in ("trace_id", "span_id") if key in it.labels)
            values[key] = values.get(key, 0) + it.value
        assert values.keys() <= {(), tuple(ids)}, method
        assert values[tuple(ids)] > 0.5 * sum(values.values()), method


@pytest.mark.runtimes(10)
def test_an_activity_whose_ids_are_no_strings_is_not_followed(app, tmp_path):
    path = tmp_path / "app.cameo"
    done = run([*record_command(path), "--", *app("OtherActivity", tmp_path)])
    assert "System.Diagnostics.Activity has no field _traceId" in done.stdout + done.stderr
    found = [it for it in samples(path, "cpu") if "Activity.Spin" in "".join(it.frames)]
    assert found and not any("trace_id" in it.labels for it in found)
