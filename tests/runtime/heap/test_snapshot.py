"""What a snapshot holds, against what tests/apps/HeapRoots is known to keep alive."""

import re
import signal
from pathlib import Path

import pytest

from harness.heap_graph import Graph, ask, assert_whole, heap_command, heap_roots, take
from harness.paths import CAMEO, NATIVE, TOOLS, profiler
from harness.process import Running, profiler_environment, run
from harness.record import Profile, record_command

pytestmark = [pytest.mark.slow, pytest.mark.runtimes(8, 9, 10)]

LINKS = 5000
ORDERS = "System.Collections.Generic.Dictionary<int, HeapRoots.Order>"
SERVER = {"DOTNET_gcServer": 1}
SEGMENTS = {"DOTNET_GCName": "libclrgc.so"}


def printed(program, start):
    """The number on the line that the program began with these words."""
    return next(int(line.split()[-1]) for line in program.lines if line.startswith(start))


def faults_of_children(program):
    """Rises when the program has reaped a clone."""
    return Path(f"/proc/{program.pid}/stat").read_text().rsplit(")", 1)[1].split()[8]


def own_edges(graph):
    return {edge: count for edge, count in graph.edges().items() if "HeapRoots" in str(edge)}


def check_objects(graph, program):
    assert_whole(graph, LINKS)
    assert {graph.sizes[it] for it in graph.all_of("HeapRoots.Link")} == {printed(program, "link")}
    assert not graph.all_of("HeapRoots.OnlyWeaklyHeld")
    (large,), (pinned,) = graph.all_of("HeapRoots.Large[]"), graph.all_of("HeapRoots.Pinned[]")
    assert (graph.area(large), graph.sizes[large]) == ("large", 24 + 16 * 1_100_000)
    assert (graph.area(pinned), graph.sizes[pinned]) == ("pinned", 24 + 4 * 100)
    assert "frozen" in {graph.area(it) for it in graph.all_of("System.String")}
    assert graph.type_of[large]["module"] == "HeapRoots.dll"


def check_fields(graph):
    edges = graph.edges()
    assert edges["HeapRoots.Link", "Next", "HeapRoots.Link"] == LINKS - 1
    assert edges[f"{ORDERS}.Entry[]", "[]value", "HeapRoots.Order"] == 1000
    assert edges["HeapRoots.Order", "Customer", "HeapRoots.Customer"] == 1000
    assert edges["HeapRoots.Order", "Slot.Inner.Value", "HeapRoots.InStruct"] == 1000
    assert edges["HeapRoots.Pair", "Inner.Value", "HeapRoots.InBox"] == 1
    assert edges["HeapRoots.InGrid[,]", "[]", "HeapRoots.InGrid"] == 1
    assert edges["Unloadable", "[its type's assembly]", "System.Reflection.LoaderAllocator"] == 1
    assert not [edge for edge in edges if edge[1] == "?"]


def check_delegates(graph):
    (event,) = (it.object for it in graph.roots if it.name == "HeapRoots.Statics.Changed")
    (array,) = (it for _, it in graph.references[event] if it != event)
    handlers = [graph.type_of[it]["method"] for _, it in graph.references[array]]
    assert graph.type_of[event]["method"] == ""
    assert [re.sub(r"\d+_\d+", "", it.removeprefix("HeapRoots.")) for it in handlers] == [
        "Listener.OnChanged()",
        "Listener.OnAny()",
        "Program.Extension(HeapRoots.Listener)",
        "Counter.Add()",
        "Listener.Virtual()",
        "Program.<>c__DisplayClass.<Fill>b__0()",
    ]


def check_statics(graph):
    statics = {root.name: root for root in graph.roots if root.kind == "static"}
    for name, kind in {
        "Statics.Orders": ORDERS,
        "Statics.Pair": "HeapRoots.Pair",
        "Generic<HeapRoots.Order>.Kept": "HeapRoots.InGenericOfClass",
        "Generic<int>.Kept": "HeapRoots.InGenericOfInt",
        "Generic<HeapRoots.Customer>.Own": "HeapRoots.Customer",
    }.items():
        assert graph.name(statics[f"HeapRoots.{name}"].object) == kind
    assert len({it.name for it in graph.roots_of("HeapRoots.InManyGenerics") if it.name}) == 100
    for name, root in statics.items():
        assert "." in name
        assert root.object in {target for _, target in graph.references[root.holder]}


def check_other_roots(graph, program):
    def roots(name):
        return {(it.kind, it.name, it.tid) for it in graph.roots_of(f"HeapRoots.{name}")}

    for side in ("Left", "Right"):
        thread = f"{side.lower()} holder"
        tid = printed(program, thread)
        assert graph.threads[tid] == thread
        assert ("stack", "HeapRoots.Program.Hold(object)", tid) in roots(f"On{side}Stack")
        assert {it[2] for it in roots(f"On{side}Stack")} == {tid}
        assert ("thread static", "HeapRoots.Statics.PerThread", tid) in roots("InThreadStatic")
        assert ("thread static", "HeapRoots.Statics.PairPerThread", tid) in roots("Pair")
        generic = ("thread static", "HeapRoots.Generic<HeapRoots.Order>.PerThread", tid)
        assert generic in roots("InGenericThreadStatic") or "-net8-" in program.process.args[1]
    assert not [it for it in graph.roots_of("object[]") if it.kind == "stack" and it.tid == tid]
    assert roots("InHandle") == {("handle", "", 0)}
    assert roots("InPinnedHandle[]") == {("pinned", "", 0)}
    assert roots("Queued") == {("finalizer", "", 0)}
    assert roots("Key") == {("static", "HeapRoots.Statics.Key", 0)}  # and no weak reference
    (dependent,) = graph.roots_of("HeapRoots.Dependent")
    assert (dependent.kind, graph.name(dependent.key)) == ("dependent", "HeapRoots.Key")


def check_pause(graph, program, messages):
    (span,) = graph.records["span"]
    number, unit = re.search(r"paused for ([\d.]+) (m?s)\n", messages).groups()
    assert float(number) * {"ms": 1e6, "s": 1e9}[unit] == pytest.approx(span["duration"], rel=0.01)
    # The collector's own figure ends before its walk.
    assert span["duration"] / 1e9 >= 0.9 * float(ask(program, "paused"))


def check_both_ways(app, tmp_path, env):
    with heap_roots(app("HeapRoots", LINKS, "hunter2"), {"BLOCK_FINALIZER": 1} | env) as program:
        graphs = []
        for options in ((), ("--no-clone",)):
            path = tmp_path / "heap.cameo"
            collections = int(ask(program, "collections"))
            faults = faults_of_children(program)
            messages = take(program.pid, path, *options).stderr
            assert (faults_of_children(program) == faults) == ("--no-clone" in options)
            assert messages.startswith("cameo: this forces one full garbage collection")
            assert "inside the pause" not in messages
            assert int(ask(program, "collections")) == collections + 1
            graphs.append(graph := Graph(path))
            check_pause(graph, program, messages)
            check_objects(graph, program)
            check_fields(graph)
            check_delegates(graph)
            check_statics(graph)
            check_other_roots(graph, program)
            for encoding in ("utf-8", "utf-16-le"):
                assert "this-is-the-secret".encode(encoding) not in path.read_bytes()
            assert b"hunter2" not in path.read_bytes()
            assert graph.threads[printed(program, "for hunter2")] == "for [argument]"
        assert own_edges(graphs[0]) == own_edges(graphs[1])
        assert ask(program, "background") == "True"
        assert ask(program, "signals") == "0"


@pytest.mark.every_runtime
def test_a_clone_and_the_pause_give_the_same_exact_graph(app, tmp_path):
    check_both_ways(app, tmp_path, {})


@pytest.mark.parametrize("env", [SERVER, SEGMENTS], ids=["server", "segments"])
def test_other_collectors_give_it_too(app, tmp_path, env):
    check_both_ways(app, tmp_path, env)


@pytest.mark.every_runtime
@pytest.mark.parametrize("env", [{}, pytest.param(SERVER, marks=pytest.mark.soak)])
def test_an_assembly_that_is_garbage_does_not_crash_the_program(app, tmp_path, env):
    """The runtime's walk would read its statics. One dies in each collection, and one lives."""
    path = tmp_path / "heap.cameo"
    with heap_roots(app("HeapRoots", 2), {"BLOCK_FINALIZER": 1} | env) as program:
        for options in ((), ("--no-clone",)):
            ask(program, "plugins")
            take(program.pid, path, *options)
            assert_whole(graph := Graph(path), 2)
            assert len(graph.all_of("HeapRoots.InPlugin")) == 1
            names = {it.name for it in graph.roots_of("HeapRoots.InPlugin")}
            assert "HeapRoots.Program.Plugin.kept" in names
        assert ask(program, "links") == "2"


def test_the_command_answers_and_writes_a_page_under_a_new_name(app, tmp_path):
    with heap_roots(app("HeapRoots", LINKS)) as program:
        messages = run([CAMEO, "heap", "-p", program.pid], cwd=tmp_path).stderr
    assert "static HeapRoots.Statics.Large" in messages
    (recording,) = tmp_path.glob("heap-*.cameo")
    assert sorted(tmp_path.iterdir()) == [recording, recording.with_suffix(".html")]


@pytest.mark.parametrize(
    "count", [pytest.param(3, id="thrice"), pytest.param(40, marks=pytest.mark.soak, id="often")]
)
@pytest.mark.parametrize("env", [{}, pytest.param(SERVER, marks=pytest.mark.soak)])
def test_other_collections_and_a_recording_do_not_mix_in(app, tmp_path, env, count):
    """Threads and assemblies come and go too, and another profiler has the main slot."""
    foreign = {
        "CORECLR_ENABLE_PROFILING": 1,
        "CORECLR_PROFILER": "{01020304-0506-0708-090a-0b0c0d0e0f10}",
        "CORECLR_PROFILER_PATH": NATIVE / "libforeign_profiler.so",
    }
    path, recording = tmp_path / "heap.cameo", tmp_path / "all.cameo"
    with heap_roots(app("HeapRoots", LINKS), foreign | env) as program:
        ask(program, "churn")
        with Running(record_command(recording, "-e", "all", "-p", program.pid)) as recorder:
            recorder.expect("recording process")
            for i in range(count):
                done = take(program.pid, path, *["--no-clone"] * (i % 3 == 2))
                assert "another tool" not in done.stderr
                assert_whole(Graph(path), LINKS)
            recorder.process.send_signal(signal.SIGINT)
            assert recorder.finish() == 0
        assert ask(program, "links") == str(LINKS)
    assert Profile(recording, "-e", "cpu").time_in("HeapRoots.Program.Churn")
    assert not [line for line in recorder.lines if "warning" in line]


@pytest.mark.soak
@pytest.mark.parametrize("env", [{}, SERVER], ids=["workstation", "server"])
def test_a_clone_that_inherits_a_held_lock_is_replaced(app, tmp_path, env):
    """Threads that the collection does not stop share one arena of malloc with the rest."""
    env = env | {"LD_PRELOAD": NATIVE / "libbusy_malloc.so", "MALLOC_ARENA_MAX": 1}
    with heap_roots(app("HeapRoots", LINKS), env) as program:
        for _ in range(15):
            assert " collections" not in take(program.pid, tmp_path / "heap.cameo").stderr
            assert_whole(Graph(tmp_path / "heap.cameo"), LINKS)


@pytest.mark.soak
def test_many_snapshots_leave_nothing_behind(app, tmp_path):
    def usage(rounds):
        for i in range(rounds):
            take(program.pid, tmp_path / "heap.cameo", *["--no-clone"] * (i % 2))
        status = (folder / "status").read_text()
        memory = sum(map(int, re.findall(r"Rss(?:Anon|Shmem):\s+(\d+)", status))) * 1024
        return memory, len(list((folder / "fd").iterdir())), re.findall("Threads.*", status)

    with heap_roots(app("HeapRoots", LINKS), {"DOTNET_TieredCompilation": 0}) as program:
        folder = Path(f"/proc/{program.pid}")
        before, after = usage(10), usage(20)
    assert after[0] - before[0] < 2_000_000
    assert after[1:] == before[1:]


def test_another_tools_heap_dump_does_not_mix_in(app, tmp_path):
    gcdump = TOOLS / "dotnet-gcdump/dotnet-gcdump"
    if not gcdump.exists():
        pytest.skip("dotnet-gcdump is not installed; run `scripts/setup test`")
    path, env = tmp_path / "heap.cameo", {"DOTNET_ROLL_FORWARD": "Major"}
    with (
        heap_roots(app("HeapRoots", LINKS)) as program,
        Running([gcdump, "report", "-p", program.pid], env=env) as other,
    ):
        while other.process.poll() is None:
            take(program.pid, path)
            assert_whole(Graph(path), LINKS)
        assert other.finish() == 0
    assert [line for line in other.lines if re.search(rf"{LINKS:,} +HeapRoots.Link ", line)]


def test_another_profiler_is_not_called_in_a_clone(app, tmp_path):
    log = tmp_path / "log"
    env = profiler_environment(profiler("logs_collections")) | {"COLLECTIONS_LOG": log}
    with heap_roots(app("HeapRoots", LINKS), env) as program:
        assert "inside the pause" not in take(program.pid, tmp_path / "heap.cameo").stderr
        assert faults_of_children(program) != "0"
        assert set(log.read_text().split()) == {str(program.pid)}


def test_a_walk_that_another_profiler_ends_is_an_error(app, tmp_path):
    with heap_roots(
        app("HeapRoots", LINKS), profiler_environment(profiler("ends_walk"))
    ) as program:
        messages = take(program.pid, tmp_path / "heap.cameo", "--no-clone", status=1).stderr
    assert "did not walk its whole heap" in messages
    assert not list(tmp_path.iterdir())


@pytest.mark.runtimes(6)
def test_an_older_runtime_is_refused(app, tmp_path):
    with heap_roots(app("HeapRoots", 2)) as program:
        done = run(heap_command(program.pid, tmp_path / "heap.cameo"), status=1)
        assert ask(program, "links") == "2"
    assert "needs .NET 8 or later, and the program runs on 6." in done.stderr
    assert not list(tmp_path.iterdir())
