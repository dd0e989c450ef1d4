"""Stacks of known shape, from tests/apps/Stacks and tests/apps/Reuse."""

import pytest

from harness.process import Running
from harness.record import MS, Profile, attached, record
from harness.stacks import TRUNCATED, UNKNOWN, callers, method, reaches_root, share, worst

pytestmark = pytest.mark.runtimes(8, 9, 10)

FAST = ("-F", 1000)


def inside(name):
    return lambda frames: name in map(method, frames)


def from_main(profile, leaf):
    """The stacks that end in `leaf`, as method names from Main on."""
    named = ([method(frame) for frame in frames] for frames, _ in profile.stacks)
    return {tuple(it[it.index("Main") :]) for it in named if it[-1] == leaf and "Main" in it}


@pytest.mark.every_runtime
@pytest.mark.every_clock
def test_deep_stacks_are_whole_or_marked(app, clock, tmp_path):
    profile = record(app("Stacks", "depths", 500), tmp_path, *clock, "-F", 250)
    assert from_main(profile, "Spin") == {
        ("Main", "Run", *["Depth50"] * 50, "Spin"),
        ("Main", "Run", *["Depth500"] * 500, "Spin"),
    }
    cut = [it for it, _ in profile.stacks if method(it[-1]) == "Spin" and not inside("Main")(it)]
    assert {(it[0], *map(method, it[1:])) for it in cut} == {
        (TRUNCATED, *["Depth5000"] * 2047, "Spin")
    }


def check_dynamic_methods(profile):
    assert from_main(profile, "EmittedLoop") == {("Main", "Run", "CallEmitted", "EmittedLoop")}
    assert from_main(profile, "CompiledLoop") == {("Main", "Run", "CallCompiled", "CompiledLoop")}
    assert share(profile, lambda it: UNKNOWN in it) < 3, worst(profile, lambda it: UNKNOWN in it)


@pytest.mark.every_runtime
def test_dynamic_methods_are_named(app, clock, tmp_path):
    check_dynamic_methods(record(app("Stacks", "dynamic", 400), tmp_path, *clock, *FAST))


@pytest.mark.slow
@pytest.mark.every_runtime
def test_code_from_before_an_attach_is_named(app, clock, tmp_path):
    path = tmp_path / "attached.cameo"
    with Running(app("Stacks", "dynamic", 400, "wait")) as program:
        program.expect("ready")
        with attached(program.pid, path, *clock, *FAST):
            program.send()
            program.expect("done")
        assert program.finish() == 0
    check_dynamic_methods(Profile(path))


@pytest.mark.every_runtime
def test_code_that_is_compiled_as_the_program_exits_is_named(app, clock, tmp_path):
    profile = record(app("Stacks", "exiting", 400), tmp_path, *clock, *FAST)
    assert profile.time_in("AtExit") > 0.9 * 400 * MS
    assert callers(profile, "ExitLoop") <= {"AtExit"} and profile.time_in("ExitLoop") > 0
    assert callers(profile, "Spin") == {"Depth50"}
    assert share(profile, lambda it: UNKNOWN in it) < 3, worst(profile, lambda it: UNKNOWN in it)


@pytest.mark.slow
@pytest.mark.every_runtime
def test_no_kind_of_call_loses_its_caller(app, clock, tmp_path):
    profile = record(app("Stacks", "calls", 1000), tmp_path, *clock, *FAST)
    assert share(profile, reaches_root) >= 99, worst(profile, lambda it: not reaches_root(it))
    assert callers(profile, "Calls") == {"Run"}
    assert callers(profile, "Take") | callers(profile, "Tiny") == {"Calls"}
    assert callers(profile, "ViaDelegate") <= {"Calls"}
    assert callers(profile, "UnderCallback") <= {"CalledBack"}
    called_back = [frames for frames, _ in profile.stacks if inside("CalledBack")(frames)]
    assert called_back
    for frames in called_back:
        assert inside("Calls")(frames) and any("qsort" in it for it in frames), frames


@pytest.mark.slow
@pytest.mark.every_runtime
def test_a_known_split_is_within_two_points(app, clock, tmp_path):
    profile = record(app("Stacks", "split", 1), tmp_path, *clock, *FAST)
    truth = [int(word) for word in profile.stdout.split()[1:4]]
    seen = [profile.time_in(f".{name}(") for name in ("Sixty", "Thirty", "Ten")]
    for true, sampled in zip(truth, seen, strict=True):
        assert 100 * sampled / sum(seen) == pytest.approx(100 * true / sum(truth), abs=2)
    assert from_main(profile, "LeafA") == {("Main", "Run", "Split", "Sixty", "LeafA")}
    assert from_main(profile, "LeafB") == {("Main", "Run", "Split", "Thirty", "Frameless", "LeafB")}
    assert profile.time_in("LeafA") > 0.7 * seen[0]


@pytest.mark.slow
def test_tiny_leaves_in_one_loop_are_told_apart(app, perf, tmp_path):
    profile = record(app("Stacks", "interleaved", 2500), tmp_path, *perf, "-F", 5000)
    first, second = profile.time_in("LeafA"), profile.time_in("LeafB")
    assert 100 * first / (first + second) == pytest.approx(200 / 3, abs=2)
    assert callers(profile, "LeafA") | callers(profile, "LeafB") == {"Interleaved"}


@pytest.mark.every_runtime
def test_a_hardware_fault_keeps_the_method_that_made_it(app, tmp_path):
    profile = record(app("Stacks", "faults", 600), tmp_path, *FAST)
    assert callers(profile, "Dereference") == {"Faults"}
    assert profile.time_in("Dereference") > 0.3 * profile.time_in("Faults")
    assert share(profile, reaches_root) >= 97, worst(profile, lambda it: not reaches_root(it))


def check_colours(profile):
    for own, other in (("Red", "Blue"), ("Blue", "Red")):
        assert callers(profile, f"{own}Code") == {f"Call{own}"}
        under = [frames for frames, _ in profile.stacks if inside(f"Call{own}")(frames)]
        assert not [frames for frames in under if other in ";".join(frames)]
    assert share(profile, lambda it: UNKNOWN in it) < 3, worst(profile, lambda it: UNKNOWN in it)


@pytest.mark.slow
@pytest.mark.every_runtime
@pytest.mark.parametrize("kind", ["dynamic", "assembly"])
def test_code_at_a_reused_address_has_its_own_name(app, clock, tmp_path, kind):
    profile = record(app("Reuse", kind, 50), tmp_path, *clock, *FAST)
    reuses, assemblies = map(int, profile.stdout.split()[-2:])
    assert reuses > 0 if kind == "dynamic" else assemblies < 25, "no code was freed"
    assert kind == "dynamic" or profile.time_in("Generic<RedValue>") > 0
    check_colours(profile)


@pytest.mark.slow
@pytest.mark.every_runtime
@pytest.mark.parametrize("times", [2, pytest.param(40, marks=pytest.mark.soak)])
@pytest.mark.parametrize("kind", ["dynamic", "assembly"])
def test_attaching_while_code_is_being_freed(app, tmp_path, kind, times):
    path = tmp_path / "attached.cameo"
    with Running(app("Reuse", kind, 1_000_000)) as program:
        program.expect("round")
        for _ in range(times):
            with attached(program.pid, path, *FAST):
                # Lines that are already there were printed before the attach.
                program.expect(f"round {len(program.lines) + 30}")
        program.expect(f"round {len(program.lines) + 1}")
    check_colours(Profile(path))
