"""Snapshots in a row, of programs that free code, types and threads as fast as they can."""

import random
import signal
import time

import pytest

from harness.heap_graph import Graph, ask, assert_whole, heap_command, heap_roots, take
from harness.paths import CAMEO, NATIVE
from harness.process import Running, run
from harness.record import record_command
from harness.stuck import wait_for_detach

pytestmark = [pytest.mark.slow, pytest.mark.soak, pytest.mark.runtimes(8, 9, 10)]

SNAPSHOTS = 10


@pytest.mark.parametrize(
    ("words", "env"),
    [
        ("Stress native keep", {}),
        ("Stress native keep", {"DOTNET_gcServer": 1, "DOTNET_GCHeapHardLimit": "10000000"}),
        ("StressService", {}),
    ],
    ids=["threads", "server-with-limit", "service"],
)
def test_beside_a_recording_and_stacks(app, tmp_path, words, env):
    path = tmp_path / "heap.cameo"
    env = env | {"MALLOC_PERTURB_": 165, "LD_LIBRARY_PATH": NATIVE}
    with Running(app(*words.split()), env=env) as program:
        program.expect("round")
        record = record_command(tmp_path / "a.cameo", "-e", "all,nativemem", "-p", program.pid)
        with Running(record) as recorder:
            recorder.expect("recording process")
            for _ in range(SNAPSHOTS):
                with Running([CAMEO, "stacks", "-p", program.pid]) as stacks:
                    take(program.pid, path)
                    assert stacks.finish() == 0, stacks.lines[-20:]
            recorder.process.send_signal(signal.SIGINT)
            assert recorder.finish() == 0
        assert program.finish() == 7, program.lines[-20:]
    graph = Graph(path)
    assert {root.object for root in graph.roots} <= set(graph.sizes)
    assert {graph.area(address) for address in graph.unreachable()} <= {"frozen"}
    run([CAMEO, "report", path])


def test_with_children_and_a_command_that_is_killed_at_any_time(app, tmp_path):
    path, links, delays = tmp_path / "heap.cameo", 100_000, random.Random(1)
    with heap_roots(app("HeapRoots", links)) as program:
        for order in ("spawn", "churn", "plugins"):
            ask(program, order)
        for i in range(2 * SNAPSHOTS):
            with Running(heap_command(program.pid, path, *["--no-clone"] * (i % 2))) as command:
                command.expect("reading the heap of")
                time.sleep(delays.uniform(0.05, 0.25))
            wait_for_detach(program.pid)
        take(program.pid, path)
        assert ask(program, "links") == str(links)
    assert_whole(Graph(path), links)
