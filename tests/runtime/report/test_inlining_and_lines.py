"""Inlined frames and source lines of real programs, from the agent to the report."""

import json
import re
import shutil
import statistics

import pytest

from harness import apps
from harness.paths import BUILD, CAMEO
from harness.process import Running, run
from harness.record import AGENT_ENVIRONMENT, Profile, record, record_command
from harness.recording import chunk

SOURCE = apps.sources_of("Inlined")[0]
RATE = ("-F", 5000)
ROW = re.compile(r"^ *([\d.]+)% +([\d.]+)% +(\d+)  (.*)$", re.MULTILINE)


def listing(path, method, *options, status=0):
    return run([CAMEO, "report", path, "--lines", method, *options], status=status)


def hottest(path, method, *options):
    """The source line with the largest total share."""
    rows = ROW.findall(listing(path, method, *options).stdout)
    return max(rows, key=lambda row: float(row[1]))[3]


def shares_of_round(path, *methods):
    """Each one's share of the time in Round, as the median over five stretches of the run.

    One sample can carry tens of milliseconds, when the machine stalls and the thread is charged.
    """
    document = json.loads(run([CAMEO, "report", path, "-f", "speedscope"]).stdout)
    names = [frame["name"] for frame in document["shared"]["frames"]]
    in_order = [
        (frames, weight)
        for thread in document["profiles"][1:]
        for stack, weight in zip(thread["samples"], thread["weights"], strict=True)
        if "Program.Round" in (frames := ";".join(names[frame] for frame in stack))
    ]
    count = len(in_order)
    stretches = [in_order[count * n // 5 : count * (n + 1) // 5] for n in range(5)]

    def share(method, stretch):
        inside = sum(weight for frames, weight in stretch if f"Program.{method}" in frames)
        return inside / sum(weight for _, weight in stretch)

    return [statistics.median(share(method, it) for it in stretches) for method in methods]


def assert_split_is_70_to_30(path):
    heavy, light = shares_of_round(path, "Heavy", "Light")
    assert heavy / (heavy + light) == pytest.approx(0.70, abs=0.05)
    assert heavy + light > 0.9  # the rest is Round's own loops


@pytest.mark.slow
@pytest.mark.every_runtime
@pytest.mark.runtimes(8, 9, 10)
def test_inlined_methods_get_their_own_time_and_lines(app, tmp_path):
    profile = record(app("Inlined"), tmp_path, *RATE)
    assert_split_is_70_to_30(profile.path)
    for frames, _ in profile.stacks:
        if "Program.Light" in frames[-1]:
            callers = [re.search(r"\.(\w+)\(", frame)[1] for frame in frames[-4:]]
            assert callers == ["Main", "Round", "Middle", "Light"]
    assert re.search(r"Program.Heavy\(.*\) \[inlined\]", profile.report)
    assert "inlined frames are absent" not in profile.report
    assert hottest(profile.path, "Heavy").endswith("// hottest")
    assert hottest(profile.path, "Program.Round").endswith("// calls Heavy")
    assert hottest(profile.path, "Round", "--include", "Light").endswith("// calls Middle")


@pytest.mark.slow
@pytest.mark.every_runtime
@pytest.mark.runtimes(8, 9, 10)
def test_inlined_methods_of_one_expression_get_their_own_time(app, tmp_path):
    profile = record(app("Expressions"), tmp_path, *RATE)
    assert_split_is_70_to_30(profile.path)
    assert profile.time_in("Program.Middle") >= profile.time_in("Program.Light")
    assert hottest(profile.path, "Heavy").endswith("// body")
    assert hottest(profile.path, "Round", "--include", "Light").endswith("// calls Middle")


@pytest.mark.every_runtime
@pytest.mark.runtimes(8, 9, 10)
def test_a_call_is_not_put_under_its_inlined_argument(app, tmp_path):
    profile = record(app("InlinedArgument"), tmp_path, *RATE)
    callers = {
        tuple(re.findall(r"InlinedArgument\.\w+\.(\w+|\.ctor)\(", ";".join(frames)))[2:]
        for frames, _ in profile.stacks
        if re.search(r"\.(Save|Send|Flush)\(", frames[-1])
    }
    assert callers == {("Save",), ("Send",), ("Finish", "Flush")}


@pytest.mark.slow
@pytest.mark.every_runtime
@pytest.mark.runtimes(8, 10)
def test_after_an_attach_there_are_lines_and_a_note_on_inlining(app, tmp_path):
    path = tmp_path / "app.cameo"
    with Running(app("Inlined", "wait")) as program:
        program.expect("ready")
        with Running(record_command(path, "-p", program.pid, *RATE)) as cameo:
            cameo.expect("recording process")
            program.send()
            assert program.finish() == 0 and cameo.finish() == 0
    profile = Profile(path)
    assert "inlined frames are absent after an attach" in profile.report
    assert profile.time_in("Heavy") == 0
    assert hottest(path, "Round").endswith("// calls Heavy")


@pytest.mark.slow
@pytest.mark.runtimes(10)
def test_a_tree_that_takes_several_events(runtime, tmp_path):
    source = tmp_path / "Program.cs"
    padding = "Count++;\n" * 3200
    source.write_text(
        SOURCE.read_text()
        .replace("x = Middle(", f"{padding}x = Middle(")
        .replace("private static void Main", "static volatile int Count; static void Main")
    )
    dll = apps.compile_app("Long", runtime, [source])
    profile = record([runtime.dotnet, dll], tmp_path, *RATE)
    assert re.search(r"Program.Light\(.*\) \[inlined\]", profile.report)


@pytest.mark.slow
@pytest.mark.runtimes(10)
def test_an_embedded_pdb(runtime, tmp_path):
    dll = apps.compile_app("Inlined", runtime, options=["-debug:embedded"])
    assert not dll.with_suffix(".pdb").exists()
    profile = record([runtime.dotnet, dll], tmp_path, *RATE)
    assert hottest(profile.path, "Heavy").endswith("// hottest")


@pytest.mark.slow
@pytest.mark.runtimes(10)
def test_only_the_assemblys_own_pdb_is_used(runtime, tmp_path):
    # With the compiler's folder mapped away, the PDB cannot be found where it was built.
    built = apps.compile_app("Inlined", runtime, options=[f"-pathmap:{BUILD}=/nowhere"])
    other = apps.compile_app("Inlined", runtime, options=["-define:OTHER"])
    folder = shutil.copytree(built.parent, tmp_path / "app")
    # With no launcher, nothing stores the lines in the recording.
    path = tmp_path / "app.cameo"
    env = {"CAMEO_OUTPUT": path, "CAMEO_FREQUENCY": RATE[1], "DOTNET_RichDebugInfo": 1}
    run([runtime.dotnet, folder / built.name], env=AGENT_ENVIRONMENT | env)

    shutil.copy(other.with_suffix(".pdb"), folder)
    refusal = listing(path, "Heavy", status=1).stderr
    assert f"{folder}/Inlined.pdb does not match Inlined.dll" in refusal
    assert hottest(path, "Heavy", "--symbols", built.parent).endswith("// hottest")

    shutil.copy(other, folder)
    refusal = listing(path, "Heavy", status=1).stderr
    assert f"{folder}/Inlined.dll is not the build that was recorded" in refusal

    shutil.copy(built.with_suffix(".pdb"), folder)
    (folder / built.name).unlink()
    assert hottest(path, "Heavy").endswith("// hottest")


@pytest.mark.slow
@pytest.mark.runtimes(10)
def test_a_recording_holds_its_native_symbols(app, tmp_path):
    profile = record(app("Inlined"), tmp_path, *RATE)
    assert profile.time_in("coreclr_execute_assembly") > profile.total / 2
    # Moves the library out of reach, as another machine would, and recomputes the checksums.
    data, moved = profile.path.read_bytes(), tmp_path / "moved.cameo"
    at, chunks = 12, []
    while at < len(data):
        end = at + 16 + int.from_bytes(data[at + 4 : at + 8], "little")
        chunks.append(chunk(data[at + 16 : end].replace(b"/libcoreclr.so", b"/libcoreclr.no")))
        at = end
    moved.write_bytes(data[:12] + b"".join(chunks))
    assert Profile(moved).time_in("coreclr_execute_assembly") == profile.time_in(
        "coreclr_execute_assembly"
    )
