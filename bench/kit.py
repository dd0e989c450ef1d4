"""What the kit costs, beside a hand-filled C vtable and a minimal NativeAOT profiler.

The three profilers print the same lines; the kit's is the one that `cameo new` writes. It takes
about three minutes, and --quick one.
"""

import argparse
import contextlib
import os
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from harness import apps, dotnet
from harness.paths import CAMEO, ROOT, profiler
from harness.process import Running, profiler_environment, run
from measure import difference, interleave, ratio

RUNTIME = dotnet.runtime(10)
SOURCES = ROOT / "bench/kit"
NONE, AGAIN = "no profiler", "no profiler, again"
VTABLE, KIT, AOT = "hand-filled vtable", "kit", "NativeAOT"
BATCH, BATCHES = 50_000, 40

Variables = Mapping[str, str]
Figures = dict[str, list[float]]


@dataclass(frozen=True)
class Project:
    """A profiler's folder, and the commands that a user builds it with."""

    folder: Path
    source: str
    library: str
    configure: Sequence[object]
    build: Sequence[object]

    def time(self, *commands: Sequence[object]) -> float:
        start = time.perf_counter()
        for command in commands:
            run(command, cwd=self.folder, timeout=900)
        return time.perf_counter() - start

    def time_from_nothing(self) -> float:
        for output in ("build", "bin", "obj"):
            shutil.rmtree(self.folder / output, ignore_errors=True)
        return self.time(*filter(None, [self.configure, self.build]))

    def time_after_edit(self) -> float:
        """The edit is one that changes the library."""
        source = self.folder / self.source
        source.write_text(source.read_text().replace('"Shutdown', '"Shutdown.'))
        return self.time(self.build)


def kit_project(folder: Path) -> Project:
    run([CAMEO, "new", "hello"], cwd=folder)
    configure, build = ["cmake", "-B", "build"], ["cmake", "--build", "build"]
    return Project(folder / "hello", "hello.c", "build/libhello.so", configure, build)


@contextlib.contextmanager
def native_aot_project(folder: Path) -> Iterator[Project]:
    """It keeps a compiler server between builds, as users do, but one that is its own to end."""
    server = f"cameo-bench-{os.getpid()}"
    copy = shutil.copytree(SOURCES / "native_aot", folder / "native_aot")
    sdk = dotnet.sdk_root() / "dotnet"
    build = [sdk, "publish", "-o", "build", "-nodeReuse:false", f"-p:SharedCompilationId={server}"]
    try:
        yield Project(copy, "Profiler.cs", "build/native_aot.so", [], build)
    finally:
        compiler = dotnet.sdk() / "Roslyn/bincore/VBCSCompiler.dll"
        run([sdk, compiler, "-shutdown", f"-pipename:{server}"], status=None)


def load_baseline(library: Path, counting: bool) -> Variables:
    """A baseline answers to any GUID, and takes its job from the first part."""
    return {
        "CORECLR_ENABLE_PROFILING": "1",
        "CORECLR_PROFILER": f"{{{counting:08d}-0000-0000-0000-000000000001}}",
        "CORECLR_PROFILER_PATH": str(library),
    }


def calls_command() -> list[object]:
    return [RUNTIME.dotnet, apps.compile_app("Calls", RUNTIME, [SOURCES / "Calls/Calls.cs"])]


def print_table(title: str, rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    print(f"\n{title}")
    for row in rows:
        cells = (cell.ljust(width) for cell, width in zip(row, widths, strict=True))
        print("  " + "   ".join(cells).rstrip(), flush=True)


def added(figures: Figures, name: str, baseline: str, digits: int) -> str:
    it = difference(figures[name], figures[baseline])
    return f"{it.median:+.{digits}f} [{it.low:+.{digits}f}, {it.high:+.{digits}f}]"


def print_costs(title: str, figures: Figures, digits: int) -> None:
    """What each variant adds to no profiler, and what the other profilers add to the vtable."""
    rows = [["", "over no profiler", "over the vtable"]]
    for name in list(figures)[1:]:
        beyond = added(figures, name, VTABLE, digits) if name in (KIT, AOT) else ""
        rows.append([name, added(figures, name, NONE, digits), beyond])
    print_table(title, rows)


def time_batch(program: Running, kind: str) -> float:
    program.send(f"{kind} {BATCH}")
    return float(program.expect("each").split()[1])


def time_calls(kind: str, profilers: Mapping[str, Variables], launches: int) -> Figures:
    """Nanoseconds a call, in each launch's best batch: where its code lands changes its speed."""
    figures: Figures = defaultdict(list)
    command = calls_command()
    for _ in range(launches):
        with contextlib.ExitStack() as stack:
            programs = {
                name: stack.enter_context(Running(command, env=variables))
                for name, variables in profilers.items()
            }
            batches = {name: partial(time_batch, it, kind) for name, it in programs.items()}
            for name, times in interleave(batches, BATCHES).items():
                figures[name].append(min(times))
            for name, program in programs.items():
                assert program.finish() == 0, program.lines
                if profilers[name]:
                    counted = int(program.expect("counted").split()[1])
                    assert counted >= 2 * BATCH * BATCHES, f"{name} missed some calls"
    return figures


def measure_callbacks(counters: Mapping[str, Variables], launches: int) -> None:
    calls = time_calls("native", {NONE: {}, **counters}, launches)
    each = {name: [call / 2 for call in figures] for name, figures in calls.items()}
    print_costs("A callback that counts transitions to and from native code, in ns", each, 1)


def measure_hooks(counter: Variables, launches: int) -> None:
    calls = time_calls("managed", {NONE: {}, KIT: counter}, launches)
    print_table(
        "An enter and a leave hook that count, in ns a pair",
        [["", "over no profiler"], [KIT, added(calls, KIT, NONE, 1)]],
    )


def check_same_job(command: Sequence[str], profilers: Mapping[str, Variables]) -> None:
    """The runtime says nothing of a profiler that it fails to load, and that would look fast."""
    outputs = {name: run(command, env=it).stdout.splitlines()[1:] for name, it in profilers.items()}
    assert "AssemblyLoadFinished: hello" in outputs[KIT], outputs
    assert all(lines == outputs[KIT] for lines in outputs.values()), outputs


def time_process(command: Sequence[str], variables: Variables) -> float:
    environment = {**os.environ, **variables}
    start = time.perf_counter()
    subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, check=True)
    return (time.perf_counter() - start) * 1000


def measure_start_up(profilers: Mapping[str, Variables], rounds: int) -> None:
    command = apps.app_command("hello", RUNTIME)
    check_same_job(command, profilers)
    variants: dict[str, Variables] = {NONE: {}, AGAIN: {}, **profilers}
    times = interleave(
        {it: partial(time_process, command, variants[it]) for it in variants}, rounds
    )
    alone = statistics.median(times[NONE])
    print_costs(f"Hello, World, which takes {alone:.0f} ms: added time in ms", times, 2)


def resident_kilobytes(command: Sequence[object], variables: Variables) -> float:
    """Counted page by page: the kernel's running total, and so its peak, is approximate."""
    with Running(command, env=variables) as program:
        program.expect("Hello, World!")
        time_batch(program, "managed")  # after this it only waits
        mappings = Path(f"/proc/{program.pid}/smaps").read_text()
        assert program.finish() == 0, program.lines
    return sum(map(int, re.findall(r"^Rss: +(\d+)", mappings, re.MULTILINE))) * 1.024


def measure_memory(profilers: Mapping[str, Variables], rounds: int) -> None:
    command = calls_command()
    variants: dict[str, Variables] = {NONE: {}, **profilers}
    sizes = interleave(
        {it: partial(resident_kilobytes, command, variants[it]) for it in variants}, rounds
    )
    more = {name: difference(sizes[name], sizes[NONE]).median for name in profilers}
    rows = [[it, added(sizes, it, NONE, 0), f"{more[it] / more[AOT]:.3f}"] for it in profilers]
    print_table(
        f"A small program, which has {statistics.median(sizes[NONE]) / 1000:.0f} MB resident:"
        " added memory in KB",
        [["", "over no profiler", "to NativeAOT"], *rows],
    )


def measure_files(libraries: Mapping[str, Path], scratch: Path) -> None:
    sizes = {}
    for name, library in libraries.items():
        run(["strip", "-o", scratch, library])
        sizes[name] = scratch.stat().st_size
    rows = [[name, f"{it / 1000:.0f}", f"{it / sizes[AOT]:.3f}"] for name, it in sizes.items()]
    print_table("The library, stripped", [["", "KB", "to NativeAOT"], *rows])


def measure_builds(projects: Mapping[str, Project], rounds: int) -> None:
    rows = [["", KIT, AOT, "kit to NativeAOT"]]
    for title, build in {
        "from nothing": Project.time_from_nothing,
        "after an edit": Project.time_after_edit,
    }.items():
        times = interleave({name: partial(build, it) for name, it in projects.items()}, rounds)
        medians = [f"{statistics.median(times[name]):.2f}" for name in (KIT, AOT)]
        rows.append([title, *medians, str(ratio(times[KIT], times[AOT]))])
    print_table("Building it, with NuGet's packages at hand, in seconds", rows)


def build_all(projects: Mapping[str, Project]) -> dict[str, Path]:
    """This first build is not timed: it may fetch the NativeAOT compiler."""
    for project in projects.values():
        project.time_from_nothing()
    return {name: project.folder / project.library for name, project in projects.items()}


def load_each(libraries: Mapping[str, Path], *, counting: bool) -> dict[str, Variables]:
    return {
        name: profiler_environment(library) if name == KIT else load_baseline(library, counting)
        for name, library in libraries.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--quick", action="store_true")
    scale = 1 if parser.parse_args().quick else 3
    with tempfile.TemporaryDirectory() as name, native_aot_project(Path(name)) as native_aot:
        projects = {KIT: kit_project(Path(name)), AOT: native_aot}
        printers = {VTABLE: profiler("bench_vtable"), **build_all(projects)}
        counters = printers | {KIT: profiler("bench_transitions")}
        measure_callbacks(load_each(counters, counting=True), 5 * scale)
        measure_hooks(profiler_environment(profiler("bench_calls")), 3 * scale)
        measure_start_up(load_each(printers, counting=False), 100 * scale)
        measure_memory(load_each(printers, counting=False), 15 * scale)
        measure_files(printers, Path(name) / "stripped.so")
        measure_builds(projects, scale)


if __name__ == "__main__":
    main()
