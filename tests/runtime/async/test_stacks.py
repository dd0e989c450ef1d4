"""An async method stands under the methods that await it: tests/apps/Awaiters.

Each sample of the program's work names its shape and its caller at the leaf, so each is judged by
itself. The split is held against what the program measured.
"""

import re
import shutil
from collections import Counter

import pytest
from pytest import approx

from harness import apps, awaiters
from harness.paths import CAMEO, NATIVE
from harness.process import Running, run
from harness.readers import pprof
from harness.record import Profile, ask, attached, record, result

pytestmark = [pytest.mark.runtimes(8, 9, 10), pytest.mark.slow]

RATE = ("-F", 2000)
MARKERS = ("[unknown awaiter]", "[more awaiters]")
# The program's methods between each shape and its work, where that is not just Helper.
BELOW = {
    "Synchronous": "SynchronousHelper",
    "AfterCallee": "AfterCalleeHelper",
    "Value": "ValueHelper",
    "Pooled": "PooledMiddle PooledHelper",
    "ValueAsTask": "PooledHelper",
    "Configured": "ConfiguredHelper",
    "WhenAllResults": "ValueHelper",
    "Run": "lambda",
    "RunAsync": "lambda Helper",
    "RunAsyncAtOnce": "lambda",
    "Iterator": "IteratorHelper",
    "ForEach": "lambda Helper",
    "ForEachAtOnce": "lambda",
    "Channels": "ChannelHelper",
    "ChannelsInline": "ChannelHelper",
    "ChannelsReadAll": "ReadAllHelper",
    "CompletionSource": "CompletionSourceHelper",
    "InContinuation": "lambda",
    "Context": "ContextMiddle Helper",
    "Scheduler": "ContextMiddle Helper",
    "Suppressed": "SuppressedHelper",
    "Generic": "Middle GenericHelper",
    "TwoAwaiters": "Awaiter Helper",
}
NOT_AWAITED = {"AsyncVoid": "VoidHelper Helper", "Forgotten": "ForgottenHelper Helper"}


def own_method(frame):
    """The bare name of a method of Program or Shapes, or else None."""
    name = re.sub(r"<.*?>+", "", frame.split("(")[0])
    if not re.match(r"(Awaiters\.)?(Program|Shapes)\.", name):
        return None
    return "lambda" if "lambda" in name.lower() else name.split(".")[-1].replace("helper", "Helper")


def right_chain(shape, caller):
    if shape in NOT_AWAITED:
        return NOT_AWAITED[shape].split()
    return ["Both", caller, shape, *BELOW.get(shape, "Helper").split()]


class Verdicts:
    """Sorts the samples of the work. A `cut` one lacks outer awaiters, but has no wrong one."""

    def __init__(self, profile):
        self.whole, self.all, self.callers = Counter(), Counter(), Counter()
        self.cut, self.wrong = Counter(), Counter()
        for frames, value in profile.stacks:
            if leaf := re.search(r"In_(\w+).*Job\.For(First|Second)", ";".join(frames)):
                self.add(frames, value, *leaf.groups())

    def add(self, frames, value, shape, caller):
        chain, right = list(filter(None, map(own_method, frames))), right_chain(shape, caller)
        self.all[shape] += value
        if chain == right:
            self.whole[shape] += value
            self.callers[shape, caller] += value
        else:
            is_cut = chain and chain == right[-len(chain) :]
            (self.cut if is_cut else self.wrong)[shape, caller, frames[0], *chain] += value

    def check(self, shapes):
        """The bar for one shape is lower: it runs briefly, and may start before it is awaited."""
        assert self.wrong == {}
        assert set(self.all) == set(shapes)
        assert self.whole.total() >= 0.98 * self.all.total(), self.cut.most_common(10)
        poor = [it for it in self.all if self.whole[it] < 0.9 * self.all[it]]
        assert poor == [], self.cut.most_common(10)

    def check_split(self, shape, measured, points=2):
        first, second = (self.callers[shape, it] for it in ("First", "Second"))
        truth = float(measured[0]) / sum(map(float, measured))
        assert first / (first + second) == approx(truth, abs=points / 100)


def shapes_run(output):
    return re.findall(r"^done (\w+) \S+ \S+$", output, re.MULTILINE)


def check_each_shape(command, folder, *words, steps=45, env=None):
    """The first pass is not judged. While code is compiled, a method can run long before it is
    awaited; and a chain through a generic class is cut until the agent's next tick learns it."""
    words = [*words, "Work:None", "All:3", "Work:Cpu", f"All:{steps}"]
    profile = record([*command, *words], folder, *RATE, env=env)
    Verdicts(profile).check(shapes_run(profile.stdout))
    return profile


def check_lines(profile, source, folder):
    """Wherever a method awaits the work, its line is the one that says so."""
    marked = {
        found[1]: {number}
        for path in (awaiters.SOURCES / "Program.cs", awaiters.SOURCES / source)
        for number, line in enumerate(path.read_text().splitlines(), 1)
        if (found := re.search(r"awaits in (\w+)$", line)) and found[1] != "Deep"
    }
    run([CAMEO, "report", profile.path, "--include", "Job.For", "-o", folder / "work.pprof"])
    lines = {}
    for name, line in re.findall(
        r"%  ([A-Z].*) \S+:(\d+)", pprof(folder / "work.pprof", "-top", "-lines", "-nodefraction=0")
    ):
        lines.setdefault(own_method(name), set()).add(int(line))
    assert {name: lines.get(name) for name in marked} == marked


@pytest.mark.every_runtime
def test_each_shape_stands_under_its_awaiters_with_their_lines(app, tmp_path):
    profile = check_each_shape(app("Awaiters"), tmp_path)
    check_lines(profile, "Shapes.cs", tmp_path)
    assert float(re.search(r"async: (\S+)% of \S+ async samples followed", profile.report)[1]) > 90

    physical = Profile(profile.path, "--physical")
    assert physical.total == profile.total
    assert not any(frames[0] in MARKERS for frames, _ in physical.stacks)
    in_work = [frames for frames, _ in physical.stacks if "Job.For" in ";".join(frames)]
    assert in_work
    assert all("start_thread" in frames for frames in in_work)
    assert not any("Program.Both" in frame for frames in in_work for frame in frames)


@pytest.mark.runtimes(10)
def test_state_machines_that_are_classes(runtime, tmp_path):
    program = apps.compile_app("Awaiters", runtime, options=awaiters.DEBUG)
    check_lines(check_each_shape([runtime.dotnet, program], tmp_path), "Shapes.cs", tmp_path)


@pytest.mark.runtimes(10)
def test_classes_under_an_optimised_framework_and_collections(runtime, tmp_path):
    """The box may then be only in a register, and a collection leaves old copies of it. The
    registers of a callee that has ended are saved among its frames."""
    program = apps.compile_app("Awaiters", runtime, options=awaiters.DEBUG)
    env = {"DOTNET_TieredCompilation": "0", "DOTNET_ReadyToRun": "0"}
    shapes = ["Plain", "Value", "AfterCallee"]
    command = [runtime.dotnet, program, "Collect", *(f"{it}:300" for it in shapes)]
    Verdicts(record(command, tmp_path, *RATE, env=env)).check(shapes)


@pytest.mark.runtimes(10)
def test_runtime_async(runtime, tmp_path):
    if runtime.major < 11:
        pytest.skip("runtime async begins with .NET 11")
    program = apps.compile_app("Awaiters", runtime, options=awaiters.RUNTIME_ASYNC)
    check_lines(check_each_shape([runtime.dotnet, program], tmp_path), "Shapes.cs", tmp_path)


@pytest.mark.runtimes(10)
@pytest.mark.parametrize("language", ["fs", "vb"])
def test_other_languages(app, runtime, tmp_path, language):
    library = awaiters.compile_shapes(language, runtime, tmp_path)
    profile = check_each_shape(app("Awaiters"), tmp_path, f"Load:{library}", steps=150)
    check_lines(profile, f"Shapes.{language}", tmp_path)


@pytest.mark.soak
@pytest.mark.runtimes(10)
def test_ready_to_run_code(runtime, tmp_path):
    command = [runtime.dotnet, awaiters.publish_ready_to_run(tmp_path)]
    profile = check_each_shape(command, tmp_path, env={"DOTNET_TieredCompilation": 0})
    check_lines(profile, "Shapes.cs", tmp_path)


def check_after_attach(app, folder, *before, env=None):
    """Collections cost kernel time, which is sampled only at the kernel's tick. By chance alone,
    the split then has a standard deviation of 1 point in 750 steps, and of 0.6 in these."""
    with Running(app("Awaiters", "Plain:30", *before, "serve"), env=env) as program:
        program.expect("ready")
        with attached(program.pid, folder / "app.cameo", *RATE):
            measured = ask(program, "Plain:4500")
        assert program.finish() == 0, program.lines
    verdicts = Verdicts(Profile(folder / "app.cameo"))
    verdicts.check(["Plain"])
    verdicts.check_split("Plain", measured)


@pytest.mark.every_runtime
def test_two_callers_read_two_to_one_after_attach_under_constant_collections(app, tmp_path):
    check_after_attach(app, tmp_path, "Collect")


@pytest.mark.parametrize(
    ("word", "is_server"),
    [
        ("Background", 0),
        ("Collect", 1),
        pytest.param("Background", 1, marks=pytest.mark.soak),
        pytest.param("Pending:100000", 0, marks=pytest.mark.soak),
    ],
)
def test_other_collectors_and_many_tasks(app, tmp_path, word, is_server):
    check_after_attach(app, tmp_path, word, env={"DOTNET_gcServer": is_server})


def test_no_shape_has_a_wrong_awaiter_while_objects_move_and_code_is_new(app, tmp_path):
    profile = record(app("Awaiters", "Collect", "All:15"), tmp_path, *RATE)
    verdicts = Verdicts(profile)
    assert verdicts.wrong == {}
    assert set(verdicts.whole) == set(shapes_run(profile.stdout))


@pytest.mark.every_runtime
def test_assemblies_that_unload(app, tmp_path):
    profile = record(app("Awaiters", "Unload:6"), tmp_path, *RATE)
    assert result(profile.stdout, "Unload")[0] >= 3  # the agent does not keep them loaded
    verdicts = Verdicts(profile)
    assert verdicts.wrong == {}
    assert verdicts.whole.total() > 0.5 * verdicts.all.total()  # each is new, and lasts 12 ms


# Only `exception` has a sample for each step. With the others, chance takes 1 to 3 points.
@pytest.mark.parametrize(
    ("event", "steps", "points"),
    [
        ("wall", 900, 8),
        ("alloc", 300, 4),
        ("live", 900, 5),
        ("lock", 300, 4),
        ("exception", 300, 1),
    ],
)
def test_each_event_stands_under_the_awaiters(app, tmp_path, event, steps, points):
    words = ["Work:None", "Plain:3", f"Work:{event.title()}", f"Plain:{steps}", "CollectOnce"]
    profile = record(app("Awaiters", *words), tmp_path, "-e", event)
    verdicts = Verdicts(profile)
    verdicts.check(["Plain"])
    verdicts.check_split("Plain", profile.stdout.split("done Plain ")[-1].split()[:2], points)


def test_a_chain_ten_thousand_deep_ends_in_a_marker(app, tmp_path):
    profile = record(app("Awaiters", "Deep:75"), tmp_path, "-F", 500)
    in_work = [it for it in profile.stacks if "Job.For" in ";".join(it[0])]
    marked = [(frames, value) for frames, value in in_work if frames[0] == "[more awaiters]"]
    assert sum(value for _, value in marked) > 0.9 * sum(value for _, value in in_work)
    for frames, _ in marked:
        *outer, helper = filter(None, map(own_method, frames))
        assert (set(outer), helper) == ({"Descend"}, "Helper")
        assert len(outer) >= 50


def test_a_chain_that_cannot_be_followed_ends_in_a_marker(app, tmp_path):
    profile = record(
        app("Awaiters", "Work:None", "Opaque:3", "Work:Cpu", "Opaque:90"), tmp_path, *RATE
    )
    verdicts = Verdicts(profile)
    assert verdicts.wrong == verdicts.whole == {}
    marked = sum(value for key, value in verdicts.cut.items() if key[2] == "[unknown awaiter]")
    assert marked > 0.9 * verdicts.all.total()


def runtime_with_a_renamed_field(runtime, folder, name):
    """The runtime itself does not use this field's name, so the copy runs as the original does."""
    framework = folder / runtime.framework().relative_to(runtime.root)
    shutil.copytree(runtime.root / "host", folder / "host")
    shutil.copytree(runtime.framework(), framework)
    library = framework / "System.Private.CoreLib.dll"
    content = library.read_bytes()
    assert name + b"\0" in content
    library.write_bytes(content.replace(name + b"\0", name[:-1] + b"X\0"))
    return shutil.copy(runtime.dotnet, folder)


def test_other_private_fields_turn_it_off_with_a_note(runtime, tmp_path):
    host = runtime_with_a_renamed_field(runtime, tmp_path / "dotnet", b"m_continuationObject")
    profile = record([host, apps.compile_app("Awaiters", runtime), "Plain:150"], tmp_path, *RATE)
    shutil.rmtree(tmp_path / "dotnet")
    assert re.search("async stacks.* are off: .* has no field m_continuationObject", profile.report)
    assert profile.time_in("Job.For") == approx(sum(result(profile.stdout, "Plain")) * 1e6, rel=0.3)
    assert profile.time_in("start_thread") >= profile.time_in("Job.For")
    assert not any(frames[0] in MARKERS for frames, _ in profile.stacks)


def test_the_heap_is_not_read_where_a_read_could_fault(app, tmp_path):
    env = {"LD_PRELOAD": NATIVE / "librefuse_memory_file.so"}
    profile = record(app("Awaiters", "Plain:60"), tmp_path, "-e", "cpu,await", env=env)
    assert "the heap cannot be read safely" in profile.report
    assert profile.time_in("start_thread") >= profile.time_in("Job.For") > 0
    assert not any(frames[0] in MARKERS for frames, _ in profile.stacks)
