"""The counters of real programs, against what they measure themselves and what /proc says."""

import contextlib
import os
import re
from pathlib import Path

import pytest

from harness.counters import MB, Counters, order
from harness.paths import CAMEO, NATIVE
from harness.process import Running, cpu_seconds, run
from harness.record import AGENT_ENVIRONMENT, attached, eventually, record, record_command
from harness.requests import service

pytestmark = pytest.mark.slow

GROWTH = "Memory outside the managed heap grew"
FIRST_READING = "sleep 300"  # which follows the start by a tick or two

has_regions = pytest.mark.runtimes(8, 9, 10)


@contextlib.contextmanager
def started(command, env=None):
    with Running(command, env=env) as program:
        program.expect('"gen0"')
        yield program


def status(pid, key):
    return int(re.search(rf"{key}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1])


@pytest.mark.every_runtime
@pytest.mark.parametrize("server", [0, 1], ids=["workstation", "server"])
def test_an_attach_agrees_with_the_program(app, runtime, server, tmp_path):
    path = tmp_path / "app.cameo"
    # With over 32 CPUs, the pool has its assignable queues.
    env = {"DOTNET_gcServer": server, "DOTNET_PROCESSOR_COUNT": 2 if server else 40}
    with started(app("Counted"), env) as program:
        before = order(program, "managed 10; collect 0")
        with attached(program.pid, path, "--clock", "timer") as cameo:  # which has no descriptors
            cpu_before = cpu_seconds(program.pid)
            order(program, f"{FIRST_READING}; managed 50; large 10; untouched 300; garbage 30")
            order(program, "collect 1; background; starve 700; open 30; threads 5; collect 2")
            after = order(program, "collect 2")
            cpu = cpu_seconds(program.pid) - cpu_before
            threads, resident = status(program.pid, "Threads"), status(program.pid, "VmRSS")
            descriptors = len(os.listdir(f"/proc/{program.pid}/fd"))
    c = Counters(path)
    counts = [round(c.total(f"Gen {n} collections")) for n in range(3)]
    expected = [after[f"gen{n}"] - before[f"gen{n}"] for n in range(3)]
    # The generation of the young collection that may begin a background one is inferred.
    assert (sum(counts), counts[2]) == (sum(expected), expected[2])
    assert abs(counts[1] - expected[1]) <= 1
    assert c.last("GC heap size") == pytest.approx(after["heap_size"], rel=0.01)
    assert c.total("CPU") == pytest.approx(cpu, abs=0.06)
    assert c.last("Thread-pool threads") == after["pool_threads"] == 3
    assert c.last("Thread-pool threads busy") == after["pool_busy"] == 3
    assert c.last("Thread-pool queue") == after["pool_queue"] >= 7 * 700
    assert c.last("Resident memory") == pytest.approx(resident * 1024, rel=0.05)
    assert c.last("Threads") == pytest.approx(threads, abs=1)  # the JIT's comes and goes
    assert c.last("Descriptors") == pytest.approx(descriptors, abs=1)  # as it reads /proc
    assert not any(GROWTH in line for line in cameo.lines)
    if runtime.major < 7:
        assert "Resident: other" not in c.series and "Resident: managed heap" not in c.series
        return
    paused = (after["pause"] - before["pause"]) / 1e9
    assert c.total("GC pauses") / 100 == pytest.approx(paused, rel=0.15, abs=0.02)
    assert 60 * MB < c.growth("Resident: managed heap") < 130 * MB
    assert abs(c.growth("Resident: other")) < 8 * MB
    parts = ("managed heap", "other", "files", "cameo")
    assert sum(c.last(f"Resident: {it}") for it in parts) == c.last("Resident memory")


@has_regions
def test_intervals_miss_no_collection_and_other_memory_ignores_the_gc(app, tmp_path):
    rotating = [CAMEO, "record", "--rotate", 999, "--interval", "100ms", "-o", tmp_path / "a.cameo"]
    with started([*rotating, "--", *app("Counted")]) as program:
        order(program, f"collect 2; {FIRST_READING}; managed 100; large 50; sleep 300")
        last = order(program, "drop; collect 2; sleep 300; decommit; sleep 300")
        assert program.finish() == 0
    intervals = [Counters(path) for path in sorted(tmp_path.glob("a.*.cameo"))]
    assert round(sum(it.total("Gen 2 collections") for it in intervals)) == last["gen2"]
    assert all(it.series["CPU"][0][0] < 0.05 and "Threads" in it.series for it in intervals[1:])
    split = [it for it in intervals if "Resident: other" in it.series]
    managed = [value for it in split for value in it.values("Resident: managed heap")]
    other = [value for it in split for value in it.values("Resident: other")]
    assert max(managed) > 150 * MB and managed[-1] < 10 * MB
    assert max(other) - min(other) < 8 * MB


@has_regions
def test_growth_outside_the_heap_gives_the_command_to_run(app, tmp_path):
    with started(app("Counted")) as program:
        with attached(program.pid, tmp_path / "app.cameo", "-e", "counters") as cameo:
            order(program, f"{FIRST_READING}; native 40")
        (line,) = (it for it in cameo.lines if it.startswith(GROWTH))
        assert re.match(rf"{GROWTH} by 4\d\.\d MB", line)
        assert line.endswith(f"`cameo record -p {program.pid} -e nativemem -d 30s`.")
        assert any(it.startswith("counters: from 0.0 s") for it in cameo.lines)


@has_regions
def test_a_large_heap_is_divided_alike_without_the_kernels_scan(app, tmp_path):
    """The agent takes the preloaded filter for one that the program added."""
    parts = []
    for env in ({}, {"LD_PRELOAD": NATIVE / "librefuse_calls.so"}):
        with started(app("Counted"), env | {"DOTNET_gcConcurrent": 0}) as program:
            order(program, "large 400; native 20")
            with attached(program.pid, tmp_path / "app.cameo", "-e", "counters"):
                pass
        c = Counters(tmp_path / "app.cameo")
        parts.append([c.last(f"Resident: {it}") for it in ("managed heap", "other")])
    assert parts[1] == pytest.approx(parts[0], abs=2 * MB)
    assert parts[0][0] > 400 * MB and parts[0][1] > 20 * MB


@has_regions
def test_the_agents_own_memory_is_not_the_programs(app, tmp_path):
    path = tmp_path / "app.cameo"
    with started(app("Counted")) as program, attached(program.pid, path, "-F", 10000):
        order(program, f"{FIRST_READING}; deep 400")
    c = Counters(path)
    assert c.growth("Resident: cameo") > max(MB, 2 * abs(c.growth("Resident: other")))


@has_regions
def test_the_start_of_a_healthy_service_is_no_growth(runtime, tmp_path):
    path = tmp_path / "app.cameo"
    done = run([*record_command(path), "--", *service(runtime)], stdin="each:3\n")
    assert Counters(path).growth("Resident: other") > 8 * MB
    assert GROWTH not in done.stderr


@has_regions
def test_a_program_that_ends_at_once_has_readings(app, tmp_path):
    c = Counters(record(app("hello"), tmp_path).path)
    assert c.total("CPU") > 0 and c.last("Resident: managed heap") > 0
    assert not any("Thread-pool" in name for name in c.series)


# The program finds stand-in files in place of its control group's.
ENTER_GROUP = """
    mount --bind "$0/cgroup" /proc/$$/cgroup && mount --bind "$0/mountinfo" /proc/$$/mountinfo &&
    exec "$@"
"""


def test_limits_and_throttling_of_a_stand_in_group_with_no_launcher(app, tmp_path):
    unshare = ["unshare", "--user", "--map-root-user", "--mount"]
    if run([*unshare, "true"], status=None).returncode:
        pytest.skip("this user may not make namespaces")
    (tmp_path / "pod/app").mkdir(parents=True)
    for name, text in {
        "cgroup": "0::/pod/app",
        "mountinfo": f"1 0 0:1 / {tmp_path} rw - cgroup2 cgroup2 rw",
        "pod/cpu.max": "150000 100000",
        "pod/cpu.stat": "nr_periods 1000\nnr_throttled 900",
        "pod/app/memory.max": "800000000",
    }.items():
        (tmp_path / name).write_text(text + "\n")
    path = tmp_path / "app.cameo"
    command = [*unshare, "sh", "-c", ENTER_GROUP, tmp_path, *app("Counted")]
    with started(command, AGENT_ENVIRONMENT | {"CAMEO_OUTPUT": path}) as program:
        eventually(lambda: "CPU limit" in Counters(path).series)
        (tmp_path / "next").write_text("nr_periods 1040\nnr_throttled 910\n")
        (tmp_path / "next").replace(tmp_path / "pod/cpu.stat")
        assert program.finish() == 0
    c = Counters(path)
    assert (c.last("CPU limit"), c.last("Memory limit")) == (1.5, 800 * MB)
    assert c.last("CPU periods throttled") == 25
