"""Side effects of events on the program: its pauses, its own listeners, and a stalled output."""

import fcntl
import os
import re
import select
import socket

import pytest
from pytest import approx

from harness.paths import CAMEO
from harness.process import TIMEOUT, Running, run
from harness.record import AGENT_ENVIRONMENT, Profile, ask, attached, eventually

pytestmark = [pytest.mark.runtimes(8, 9, 10), pytest.mark.every_runtime]

MB = 1 << 20
INFORMATIONAL, VERBOSE = 4, 5
TICKS_IN_100_MB = approx(100 * MB / 110_000, rel=0.4)  # a large array raises only one


def test_no_event_is_raised_for_each_pinned_object(launch, runtime):
    events = "cpu,wall,lock,exception,gc,jit" + ",alloc,live" * (runtime.major >= 10)
    recorded = launch(events, f"Listen:{INFORMATIONAL}", "PinningSessions", "Collect:0")
    assert recorded.results["PinningSessions"] == [0]
    assert "gen 2, Induced" in run([CAMEO, "report", recorded.path, "-e", "gc"]).stdout


@pytest.mark.runtimes(10)
def test_a_trace_raises_no_event_for_each_pinned_object(target):
    with Running([CAMEO, "trace", "-e", "all", "-p", target.pid]) as cameo:
        cameo.expect("tracing process")
        assert ask(target, "PinningSessions") == ["0"]


@pytest.mark.slow
@pytest.mark.runtimes(8)
def test_allocation_ticks_pause_while_pinned_objects_make_them_costly(target, tmp_path):
    path = tmp_path / "app.cameo"
    with attached(target.pid, path, "-e", "alloc"):
        assert ask(target, "PinningSessions") == ["1"]
        ask(target, "Pin:60000")
        eventually(lambda: ask(target, "PinningSessions") == ["0"])
        eventually(lambda: ask(target, "PinningSessions") == ["1"])
        ask(target, "Allocate:1")
    alloc = Profile(path, "-e", "alloc")
    assert alloc.time_in("Heap.Allocate(") > 0
    assert re.search(r"lost: \d+: seconds with no alloc or live samples", alloc.report)


@pytest.mark.parametrize("order", ["listener first", "cameo first"])
def test_the_programs_listener_and_the_recording_both_get_it_all(target, tmp_path, order, runtime):
    path = tmp_path / "app.cameo"

    def check_listener():
        ask(target, "Received")
        allocated = int(ask(target, "Allocate:1")[0])
        ticks, compilations = map(int, ask(target, "Received"))
        assert ticks == TICKS_IN_100_MB and compilations > 0
        return allocated

    if order == "listener first":
        ask(target, f"Listen:{VERBOSE}")
    with attached(target.pid, path, "-e", "alloc,gc,exception"):
        allocated = int(ask(target, "Allocate:1")[0])
        if order == "cameo first":
            ask(target, f"Listen:{VERBOSE}")
        allocated += check_listener()
        if order == "cameo first":
            ask(target, "StopListening")
            eventually(lambda: runtime.major < 10 or ask(target, "PinningSessions") == ["0"])
        allocated += int(ask(target, "Allocate:1")[0])
        ask(target, "ThrowFromNewMethods:3")
    if order == "listener first":
        check_listener()
    alloc = Profile(path, "-e", "alloc")
    assert alloc.time_in("Heap.Allocate(") == approx(allocated, rel=0.1)
    assert "(AllocationTick), approximate" in alloc.report
    assert Profile(path, "-e", "exception").time_in("xxxx") == 5


@pytest.fixture
def stalled(app, tmp_path):
    """A program whose agent has much to write, and the small pipe that is its output."""
    reader, writer = os.pipe()
    fcntl.fcntl(writer, fcntl.F_SETPIPE_SZ, 4096)
    settings = {"CAMEO_CHANNEL": tmp_path / "s", "CAMEO_EVENTS": "wall,live,lock,exception"}
    with socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET) as listener:
        listener.settimeout(TIMEOUT)
        listener.bind(str(tmp_path / "s"))
        listener.listen()
        with (
            Running(app("Events", "serve"), env=AGENT_ENVIRONMENT | settings) as program,
            listener.accept()[0] as channel,
            open(reader, "rb") as pipe,
        ):
            socket.send_fds(channel, [b"o"], [writer])
            os.close(writer)
            ask(program, "ThrowFromNewMethods:2000")
            yield program, pipe


@pytest.mark.runtimes(10)
def test_a_stalled_output_holds_up_no_unloading_finalizer_or_new_thread(stalled, tmp_path):
    program, pipe = stalled
    written = b""
    # Each round leaves the agent in another write, most of them for the methods' names.
    for _ in range(6):
        written += pipe.read(66_000)
        assert select.select([pipe], [], [], TIMEOUT)[0]
        program.send("Unload:1")
        assert program.expect("done Unload", timeout=30).split()[2] == "1"
    ask(program, "OnMonitor:0")
    program.process.stdin.close()
    (tmp_path / "app.cameo").write_bytes(written + pipe.read())
    assert program.finish() == 0, program.lines
    assert Profile(tmp_path / "app.cameo", "-e", "exception").time_in("xxxx") == 2000


@pytest.mark.slow
@pytest.mark.runtimes(10)
def test_a_stalled_output_lets_the_program_exit(stalled):
    program, _ = stalled
    assert program.finish() == 0, program.lines
