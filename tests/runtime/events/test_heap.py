"""The alloc, live, gc and jit events, against what the runtime itself counts."""

import json
import re
from statistics import median

import pytest
from pytest import approx

from harness.paths import CAMEO, profiler
from harness.process import Running, profiler_environment, run
from harness.record import Profile, ask, eventually, record_command

pytestmark = pytest.mark.runtimes(8, 9, 10)

MB = 1 << 20
UNITS = {"ns": 1e-6, "us": 1e-3, "ms": 1, "s": 1e3, "B": 1, "kB": 1e3, "MB": 1e6, "GB": 1e9}


def numbers(pattern, text):
    """Each group as a number: of milliseconds or bytes, if it has a unit."""
    found = re.search(pattern, text)
    assert found, text
    words = (group.replace(",", "").split() for group in found.groups())
    return [float(it[0]) * (UNITS[it[1]] if it[1:] else 1) for it in words]


@pytest.mark.every_runtime
def test_allocated_bytes_add_up_and_go_to_their_sites(launch_or_attach, runtime):
    # Over half of these 1.8 GB come after the point where samples are downsampled.
    recorded = launch_or_attach("alloc", "Allocate:18")
    total, small, medium, large = recorded.results["Allocate"]
    alloc = recorded["alloc"]
    assert alloc.time_in("Heap.Allocate(") == approx(total, rel=0.05)
    # Each margin is over five standard errors, of the runtime's sampling and ours together.
    for site, leaf, size, margin in [
        ("SmallObjects", "Events.Node", small, 0.04),
        ("MediumArrays", "long[]", medium, 0.03),
        ("LargeArrays", "byte[]", large, 0.025),
    ]:
        of_type = sum(value for frames, value in alloc.stacks if frames[-1] == leaf)
        assert alloc.time_in(site) / total == approx(size / total, abs=margin)
        assert of_type / total == approx(size / total, abs=margin)
    assert alloc.time_in("Program.Main(") > 0.99 * alloc.total

    report = alloc.report
    [nodes] = numbers(r"Events.Node \[(\S+) objects", report)
    assert nodes == approx(alloc.time_in("Events.Node") / 64, rel=0.01)
    assert numbers(r"in (\S+) samples", report)[0] < 0.8 * total / 102_400
    assert ("(AllocationTick), approximate" in report) == (runtime.major < 10)


@pytest.mark.slow
@pytest.mark.every_runtime
def test_the_live_heap_is_what_was_kept(launch_or_attach):
    live = launch_or_attach("live", "Keep:200")["live"]
    assert live.time_in("KeepObjects") == approx(200 * MB, rel=0.15)
    assert live.time_in("KeepArrays") == approx(200 * MB, rel=0.15)
    assert live.time_in("KeepNothing") < 2 * MB


@pytest.mark.slow
def test_the_live_heap_rises_and_falls_and_holds_nothing_itself(app, value_so_far, tmp_path):
    path = tmp_path / "app.cameo"
    with Running([*record_command(path, "-e", "live"), "--", *app("Events", "serve")]) as program:
        ask(program, "Keep:20")
        eventually(lambda: value_so_far(path, "live", "Heap.Keep") > 0)
        ask(program, "Keep:20")
        eventually(lambda: value_so_far(path, "live", "Heap.Keep") > 65 * MB)
        ask(program, "Release")
        assert program.finish() == 0, program.lines
    live = Profile(path, "-e", "live")
    rows = re.findall(r"^ *\S+ m?s +(\S+ \w?B) +(\S+ \w?B)", live.report, re.M)
    heaps, sizes = zip(*(numbers("(.*)\t(.*)", "\t".join(row)) for row in rows), strict=True)
    # The chart has at most ten of the snapshots, so it may lack the very highest.
    assert sizes[0] < 50 * MB and sizes[-1] < 5 * MB < max(sizes) < 95 * MB
    # The emptied list stays, and is sometimes sampled.
    kept = {frames[-1] for frames, _ in live.stacks if any("Heap.Keep" in it for it in frames)}
    assert not kept & {"Events.Node", "byte[]"} and heaps[-1] < 5 * MB


@pytest.mark.every_runtime
def test_large_garbage_is_not_live_for_outlasting_a_young_collection(launch):
    recorded = launch("alloc,live", "DropLarge")
    # Of two: .NET 10 passes over one such array in 28,000.
    assert recorded["alloc"].time_in("LargeArrays") >= MB
    assert recorded["live"].time_in("LargeArrays") < MB


@pytest.mark.runtimes(10)
def test_live_says_so_when_no_collection_ran(launch):
    assert "no collection ran" in launch("live")["live"].report


def pause_of_each_collection(path):
    """The length in milliseconds of the one pause that it begins in."""
    timeline = json.loads(run([CAMEO, "report", path, "-e", "gc", "-f", "timeline"]).stdout)
    spans = [it for it in timeline["traceEvents"] if it["ph"] == "X"]
    pauses = [(it["ts"], it["dur"]) for it in spans if it["name"] == "Pause"]
    for start in sorted(it["ts"] for it in spans if it["name"].startswith("Generation")):
        [length] = [length for at, length in pauses if at <= start < at + length]
        yield length / 1000


def check_collections(recorded):
    """Returns the number of background ones."""
    result = recorded.results["Collect"]
    counts, heap, counted, calls = result[:3], result[3], result[4::2], result[5::2]
    report = run([CAMEO, "report", recorded.path, "-e", "gc", "-n", 0]).stdout
    gen0, gen1, gen2, background = numbers(
        r"gen 0: (\S+), gen 1: (\S+), gen 2: (\S+), of which background: (\S+)\)", report
    )
    assert [gen0 + gen1 + gen2, gen1 + gen2, gen2] == counts
    # The runtime's count starts a moment before its event, and the thread may lose its core there.
    # For a background collection it also runs on after the threads are let go; these all block.
    pauses = list(pause_of_each_collection(recorded.path))[-len(calls) :]
    assert all(it <= call for it, call in zip(pauses, calls, strict=True)), (pauses, calls)
    assert median(it / theirs for it, theirs in zip(pauses, counted, strict=True)) > 0.9
    full = re.findall(r"(\S+ m?s) +\S+ \w?B +(\S+ \w?B)  gen 2, Induced", report)
    _, after = max(numbers("(.*)\t(.*)", "\t".join(row)) for row in full)
    assert after == approx(heap, rel=0.05)
    return background


@pytest.mark.every_runtime
@pytest.mark.parametrize("server", [0, 1], ids=["workstation", "server"])
def test_collections_are_all_counted_and_stay_in_the_background(launch, server):
    recorded = launch("alloc,live,gc", "Collect:3", env={"DOTNET_gcServer": server})
    assert check_collections(recorded) >= 3


@pytest.mark.every_runtime
def test_events_that_another_profiler_asks_for_too_count_once(launch):
    env = profiler_environment(profiler("listener"))
    recorded = launch("alloc,lock,gc", "Allocate:8", "OnMonitor:1", "Collect:0", env=env)
    assert recorded["alloc"].time_in("Heap.Allocate(") == approx(800 * MB, rel=0.05)
    blocked, called = recorded.results["OnMonitor"]
    assert blocked <= recorded["lock"].time_in("EnterMonitor") / 1e6 <= called
    check_collections(recorded)


@pytest.mark.runtimes(10)
def test_each_heap_counts_once_though_another_profiler_asks_for_its_events(launch):
    env = profiler_environment(profiler("listener")) | {"DOTNET_gcServer": 1}
    check_collections(launch("gc", "Collect:0", env=env | {"DOTNET_GCDynamicAdaptationMode": 0}))


@pytest.mark.every_runtime
def test_compilations_are_all_counted_and_named(launch):
    recorded = launch("jit", "Allocate:1", "CompiledMethods", "CompiledMethods")
    report = run([CAMEO, "report", recorded.path, "-e", "jit", "-n", 0]).stdout
    # More may be compiled on the way out.
    [compiled] = recorded.results["CompiledMethods"]
    assert compiled <= numbers(r"jit: (\S+) compilations", report)[0] < compiled + 50
    assert "Events.Heap.SmallObjects(int) [tier 0" in report
    assert "Events.Heap.SmallObjects(int) [OSR]" in report


@pytest.mark.every_runtime
def test_types_keep_a_name_when_their_assembly_is_unloaded_at_once(launch_or_attach):
    recorded = launch_or_attach("alloc,live", "Unload:20")
    assert recorded.results["Unload"] == [20]
    assert recorded["alloc"].time_in("Brief.Temporary[]") == approx(20 * 2 * MB, rel=0.05)


@pytest.mark.runtimes(6)
def test_an_event_that_the_runtime_cannot_give_is_refused(app, launch, tmp_path):
    command = record_command(tmp_path / "no.cameo", "-e", "cpu,live")
    done = run([*command, "--", *app("hello")], status=1)
    assert "the live event needs .NET 7 or later, and the program runs on .NET 6" in done.stderr
    assert done.stdout == "Hello, World!\n"

    recorded = launch("wall,alloc,lock,exception,gc,jit", "Allocate:1", "Throw:100", "OnMonitor:2")
    assert recorded["alloc"].time_in("Allocate") == approx(100 * MB, rel=0.05)
    assert recorded["exception"].total == 110
    assert recorded["lock"].time_in("EnterMonitor") > 0 < recorded["wall"].time_in("EnterMonitor")
