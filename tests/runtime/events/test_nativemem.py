"""The nativemem event, against what tests/apps/NativeLeaks knows that it has leaked."""

import contextlib
import hashlib
import os
import re
import shutil
import signal
from pathlib import Path

import pytest
from pytest import approx

from harness import native_leaks
from harness.apps import APPS
from harness.dotnet import sdk_root
from harness.native_leaks import ENVIRONMENT, kept_by
from harness.page import Page
from harness.paths import BUILD, CAMEO, NATIVE
from harness.process import Running, run
from harness.readers import pprof_top
from harness.record import BESIDE_ANOTHER_PROFILER, Profile, attached, eventually, record_command

pytestmark = pytest.mark.slow

MB = 1 << 20
KINDS = "calloc realloc reallocarray posix_memalign aligned_alloc memalign valloc strdup new mmap"
EXACT = [
    *("GlobalBlocks:200", "ByImport", "ByPointer", "leak_aligned_new", "leak_after_failed_realloc"),
    *("leak_parts_of_mapping", "leak_remapped", "leak_touched_reservations"),
    *(f"leak_{it}" for it in KINDS.split()),
]
SMALL = ["SmallBlocks", "leak_small_by_realloc", "leak_small_by_posix_memalign"]
FREED = [
    *("FreedByImport", "FreedAcross", "ManagedHeap"),
    *("free_inside_libc", "free_in_other_ways", "free_without_pause"),
]


@contextlib.contextmanager
def running(runtime, *prefix, env=None):
    with Running([*prefix, *native_leaks.command(runtime)], env=ENVIRONMENT | (env or {})) as it:
        it.expect("ready")
        yield it
        assert it.finish() == 0, it.lines


def bytes_under(profile, scenario):
    """Less what the runtime took for itself there, as to compile the scenario."""
    name = re.compile(rf"\b{scenario.split(':')[0]}\b")
    return sum(
        value
        for frames, value in profile.stacks
        if frames[-1] != "[runtime's own]" and any(map(name.search, frames))
    )


def check(profile, kept):
    # A library may keep a few bytes of its own, and one of those is sometimes sampled.
    found = {name: bytes_under(profile, name) for name in kept}
    assert found == {
        # Over five standard errors, where a site's period has grown.
        name: approx(size, rel=0.25) if name in SMALL else approx(size, abs=MB / 8)
        for name, size in kept.items()
    }


def libc_code(pid):
    """Its bytes, and the protection of each of its pages."""
    code, protections = {}, {}
    with open(f"/proc/{pid}/mem", "rb", buffering=0) as memory:
        for line in Path(f"/proc/{pid}/maps").read_text().splitlines():
            if found := re.match(r"(\w+)-(\w+) (..x.) .*/(libc[.-]|ld-musl)", line):
                for page in range(int(found[1], 16), int(found[2], 16), 4096):
                    code[page] = os.pread(memory.fileno(), 4096, page)
                    protections[page] = found[3]
    assert code
    return code, protections


@pytest.mark.runtimes(8, 9, 10)
@pytest.mark.every_runtime
@pytest.mark.parametrize("way", ["launch", "attach"])
def test_what_is_kept_is_found_and_what_is_freed_is_not(runtime, tmp_path, way):
    path = tmp_path / "app.cameo"
    prefix = [*record_command(path, "-e", "all"), "--"] if way == "launch" else []
    env = {"DOTNET_gcServer": 1, **BESIDE_ANOTHER_PROFILER} if way == "attach" else {}
    with running(runtime, *prefix, env=env) as program, contextlib.ExitStack() as recording:
        if way == "attach":
            recording.enter_context(attached(program.pid, path, "-e", "nativemem"))
        kept = {it: kept_by(program, it) for it in [*EXACT, *SMALL, *FREED]}
        plugin = kept_by(program, "LoadPlugin")
        kept_by(program, "UnloadPlugin")
        assert kept_by(program, "allocate_in_hard_places") == 0
        assert kept_by(program, "measure_stack") < 1024

    profile = Profile(path, "-e", "nativemem")
    assert not any(kept[it] for it in FREED) and all(kept[it] for it in EXACT)
    check(profile, kept | {"load_plugin": plugin})
    assert any(
        "Leaks.LoadPlugin()" in ";".join(it) and "load_plugin" in it[-2] for it, _ in profile.stacks
    )
    for frames, _ in profile.stacks:
        assert not any("libcameo" in it or "capture_" in it for it in frames)
        if any("leak_" in it for it in frames):
            assert "Program.Main(" in ";".join(frames)
    # Neither the managed heap nor the agent is in the rest.
    assert profile.total - sum(bytes_under(profile, it) for it in kept) - plugin < 20 * MB

    source = (APPS / "NativeLeaks/Leaks.cs").read_text()
    line = source[: source.index("// the leak")].count("\n") + 1
    first_row = re.search(r"Site\n(.*)", profile.report)[1]
    assert f" 200  [malloc] in Events.Leaks.GlobalBlocks(int) at Leaks.cs:{line}" in first_row
    assert "through leak_small_by_realloc in libleaks.so" in profile.report


def single_file_host(runtime, folder):
    """The executable of a single-file program, which holds the runtime, with loose assemblies."""
    host = next(sdk_root().glob("packs/*.App.Host.linux-*/10.*/*/*/native/singlefilehost"), None)
    if not host:
        pytest.skip("this SDK has no single-file host")
    _, assembly, *arguments = native_leaks.command(runtime)
    shutil.copy(assembly, folder)
    for it in [*runtime.framework().glob("*.dll"), *runtime.framework().glob("*.so")]:
        (folder / it.name).symlink_to(it)
    placeholder = hashlib.sha256(b"foobar").hexdigest().encode()  # for the assembly's name
    name = assembly.name.encode().ljust(len(placeholder), b"\0")
    (folder / "host").write_bytes(host.read_bytes().replace(placeholder, name))
    (folder / "host").chmod(0o755)
    return [folder / "host", *arguments]


@pytest.mark.runtimes(10)
def test_the_managed_heap_of_a_single_file_program_is_left_out(runtime, tmp_path):
    path = tmp_path / "app.cameo"
    command = [*record_command(path, "-e", "nativemem"), "--", *single_file_host(runtime, tmp_path)]
    with Running(
        command, env=ENVIRONMENT | {"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": 1}
    ) as program:
        program.expect("ready")
        kept = {it: kept_by(program, it) for it in ["GlobalBlocks:5", "leak_mmap", "ManagedHeap"]}
        assert program.finish() == 0
    profile = Profile(path, "-e", "nativemem")
    assert sum(value for frames, value in profile.stacks if frames[-1] == "[mmap]") == MB
    assert bytes_under(profile, "GlobalBlocks") == approx(kept["GlobalBlocks:5"], abs=MB / 2)


@pytest.mark.runtimes(10)
def test_a_replaced_allocator_keeps_its_blocks_and_is_counted_once(runtime, tmp_path):
    path = tmp_path / "app.cameo"
    scenarios = ["GlobalBlocks:20", "ByImport", "leak_calloc", "leak_realloc", "leak_new", *SMALL]
    with (
        running(runtime, env={"LD_PRELOAD": NATIVE / "libown_allocator.so"}) as program,
        attached(program.pid, path, "-e", "nativemem"),
    ):
        kept = {
            it: kept_by(program, it) for it in [*scenarios, "FreedByImport", "free_inside_libc"]
        }
    check(Profile(path, "-e", "nativemem"), kept)


@pytest.mark.runtimes(10)
def test_the_hooks_come_out_each_time_under_load(runtime, tmp_path):
    path = tmp_path / "app.cameo"
    with running(runtime) as program:
        before = libc_code(program.pid)
        kept_by(program, "start_storm")
        for _ in range(3):
            with attached(program.pid, path, "-e", "nativemem,cpu", "-F", 1000):
                code, protections = libc_code(program.pid)
                assert code != before[0] and protections == before[1]
                kept = {"GlobalBlocks": kept_by(program, "GlobalBlocks:3")}
            assert libc_code(program.pid) == before
            check(Profile(path, "-e", "nativemem"), kept)
        with attached(program.pid, path, "-e", "nativemem"):
            assert kept_by(program, "stop_storm") == 0
            kept_by(program, "start_storm")
            kept_by(program, "free_without_pause")
            assert kept_by(program, "stop_storm") == 0
    assert bytes_under(Profile(path, "-e", "nativemem"), "run_storm") == 0


@pytest.mark.runtimes(10)
def test_nothing_is_reported_once_another_tool_has_taken_a_hook_out(runtime, tmp_path):
    path = tmp_path / "app.cameo"
    with running(runtime) as program:
        code, _ = libc_code(program.pid)
        with attached(program.pid, path, "-e", "nativemem"):
            kept_by(program, "GlobalBlocks:1")
            eventually(lambda: bytes_under(Profile(path, "-e", "nativemem"), "GlobalBlocks"))
            program.process.send_signal(signal.SIGSTOP)
            with open(f"/proc/{program.pid}/mem", "r+b", buffering=0) as memory:
                for page, hooked in libc_code(program.pid)[0].items():
                    if hooked != code[page]:
                        os.pwrite(memory.fileno(), code[page], page)
            program.process.send_signal(signal.SIGCONT)
    assert "when another tool changed the allocator's code" in Profile(path).report


@pytest.mark.runtimes(10)
def test_a_second_installation_is_refused_until_the_first_has_ended(runtime, tmp_path):
    for folder in ("bin", "lib"):
        shutil.copytree(BUILD / folder, tmp_path / folder)
    path = tmp_path / "app.cameo"
    with running(runtime) as program:
        options = ("-p", program.pid, "-e", "nativemem", "-d", "100ms")
        second = record_command(tmp_path / "second.cameo", *options, program=tmp_path / "bin/cameo")
        with attached(program.pid, path, "-e", "nativemem"):
            assert "any other recording of nativemem" in run(second, status=1).stderr
            kept = {"GlobalBlocks": kept_by(program, "GlobalBlocks:3")}
        assert "may miss calls" not in run(second).stderr
    check(Profile(path, "-e", "nativemem"), kept)


@pytest.mark.runtimes(10)
def test_where_code_cannot_be_written_it_is_refused_and_all_goes_on(runtime, tmp_path):
    path = tmp_path / "app.cameo"
    with running(runtime) as program:
        assert kept_by(program, "refuse_writable_code") == 0
        command = record_command(path, "-p", program.pid, "-d", "100ms", "-e")
        assert (
            "nativemem cannot write to the code of" in run([*command, "nativemem"], status=1).stderr
        )
        summary = run([*command, "all"]).stderr
    assert "alloc: " in summary and "nativemem: " not in summary


@pytest.mark.runtimes(10)
def test_it_rises_and_falls_over_segments_and_shows_in_every_view(runtime, tmp_path):
    def await_segment():
        count = len(list(tmp_path.glob("app*.cameo")))
        eventually(lambda: len(list(tmp_path.glob("app*.cameo"))) > count + 1)
        return sorted(tmp_path.glob("app*.cameo"))[-1]

    options = ("-e", "nativemem", "--rotate", 99, "--interval", "200ms")
    with running(runtime) as program, attached(program.pid, tmp_path / "app.cameo", *options):
        kept_by(program, "GlobalBlocks:10")
        small = await_segment()
        kept_by(program, "GlobalBlocks:30")
        large = await_segment()
        kept_by(program, "ReleaseGlobalBlocks")
        empty = await_segment()
    sizes = [bytes_under(Profile(it), "GlobalBlocks") for it in (small, large, empty)]
    assert sizes == [10 * MB, 40 * MB, 0]

    assert re.search(r"At +Held\n(.*\n)*.* 4\d\.\d MB +#{40}\n", Profile(large).report)
    grown = run([CAMEO, "diff", small, large, "--fail-above", 50], status=None)
    assert grown.returncode != 0 and "grew" in grown.stderr, grown.stderr
    assert run([CAMEO, "diff", large, small, "--fail-above", 50]).returncode == 0

    run([CAMEO, "report", large, "-f", "pprof", "-o", tmp_path / "app.pb.gz"])
    totals = {name: total for name, _, total in pprof_top(tmp_path / "app.pb.gz", "B")}
    assert totals["Events.Leaks.GlobalBlocks(int)"] == approx(40 * MB, rel=0.01)
    run([CAMEO, "report", large, "-o", tmp_path / "app.html"])
    page = Page()
    try:
        page.load(tmp_path / "app.html")
        assert "41.9 MB" in page.search("GlobalBlocks") and page.problems == []
    finally:
        page.close()
