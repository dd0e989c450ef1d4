"""The logical and the physical view of recordings whose async stacks are known."""

import random
import re

import pytest

from harness.readers import pprof
from harness.recording import (
    BLOCKED_ON,
    MS,
    NO_IL_OFFSET,
    NOT_AWAITED,
    RESUMED,
    TOO_DEEP,
    UNKNOWN_AWAITER,
    Recording,
)
from harness.reports import collapsed, report, rows

SERVICES = "System.Runtime.CompilerServices."
START = [
    SERVICES + "AsyncTaskMethodBuilder<int>.Start<T>(ref T)",
    SERVICES + "AsyncMethodBuilderCore.Start<T>(ref T)",
]
RESUME = "System.Threading.ExecutionContext.RunInternal(object)"
POOL = ["Pool.Dispatch()", RESUME]
CALLER, HELPER = "App.<Caller>d__1.MoveNext()", "App.<Helper>d__2.MoveNext()"


def saved(tmp_path, *stacks, **more):
    r = Recording()
    for stack in stacks:
        r.sample(stack, MS)
    return r.save(tmp_path / "a.cameo", **more)


def test_awaiters_replace_the_frames_that_resumed_a_method(tmp_path):
    path = saved(tmp_path, [*POOL, NOT_AWAITED, CALLER, RESUMED, HELPER, "Work()"], ["Plain()"])
    assert collapsed(path) == {"App.Caller(...);App.Helper(...);Work()": 1, "Plain()": 1}
    assert collapsed(path, "--physical") == {
        f"Pool.Dispatch();{RESUME};App.Helper(...);Work()": 1,
        "Plain()": 1,
    }


def test_only_the_innermost_chain_counts(tmp_path):
    outer = [*POOL, NOT_AWAITED, "Outer()", RESUMED, "Signal()"]
    path = saved(tmp_path, [*outer, "Run()", BLOCKED_ON, CALLER, RESUMED, HELPER])
    assert collapsed(path) == {"App.Caller(...);App.Helper(...)": 1}
    assert collapsed(path, "--physical") == {
        f"Pool.Dispatch();{RESUME};Signal();Run();App.Helper(...)": 1
    }


def test_a_chain_that_was_not_followed_starts_with_a_marker(tmp_path):
    ends = [NOT_AWAITED, BLOCKED_ON, UNKNOWN_AWAITER, TOO_DEEP]
    path = saved(tmp_path, *([*POOL, end, RESUMED, HELPER] for end in ends), ["Plain()"])
    assert collapsed(path) == {
        "App.Helper(...)": 2,
        "[unknown awaiter];App.Helper(...)": 1,
        "[more awaiters];App.Helper(...)": 1,
        "Plain()": 1,
    }


@pytest.mark.parametrize("view", [[], ["--physical"]])
def test_a_suspended_method_has_only_its_logical_stack(tmp_path, view):
    r = Recording(["await"])
    r.sample([NOT_AWAITED, CALLER, HELPER], MS, event="await", tid=0, leaf="[await]")
    assert collapsed(r.save(tmp_path / "a.cameo"), *view) == {
        "App.Caller(...);App.Helper(...);[await]": 1
    }


@pytest.mark.parametrize(
    ("stub", "move_next", "name"),
    [
        ("App.Helper(int)", HELPER, "App.Helper(...)"),
        ("App.Get<T>(T)", "App.<Get>d__2<T>.MoveNext()", "App.Get<T>(...)"),
        ("App.<>c.<Run>b__0_1(int)", "App.<>c.<<Run>b__0_1>d.MoveNext()", "App.Run.lambda#2(...)"),
        ("App.<Run>g__Get|0_0()", "App.<<Run>g__Get|0_0>d.MoveNext()", "App.Run.Get(...)"),
        (
            "App.<Rows>d__2.System.Collections.Generic.IAsyncEnumerator<int>.MoveNextAsync()",
            "App.<Rows>d__2.MoveNext()",
            "App.Rows(...)",
        ),
        ("App.Get_All(int)", "App.VB$StateMachine_3_Get_All.MoveNext()", "App.Get_All(...)"),
        ("App.helper(int)", "App.helper@12-1.MoveNext()", "App.helper(...)"),
        ("App.Repo.Get(int)", "App.Get@6.MoveNext()", "App.Get(...)"),
        ("Shop.Repo.Get(int)", "<StartupCode$Shop>.$Data.Get@9.MoveNext()", "Data.Get(...)"),
    ],
)
def test_an_async_method_is_one_frame_before_and_after_it_is_suspended(
    tmp_path, stub, move_next, name
):
    caller = [*POOL, NOT_AWAITED, RESUMED, CALLER]
    path = saved(
        tmp_path,
        [*caller, stub],
        [*caller, stub, *START],
        [*caller, stub, *START, move_next],
        [*caller, *START[1:], move_next],  # the stub was inlined
        [*POOL, NOT_AWAITED, CALLER, RESUMED, move_next],
        [*POOL, NOT_AWAITED, CALLER, RESUMED, RESUME, move_next],
        [*POOL, NOT_AWAITED, CALLER, move_next, RESUMED, HELPER],
    )
    assert collapsed(path) == {
        f"App.Caller(...);{name}": 6,
        f"App.Caller(...);{name};App.Helper(...)": 1,
    }
    assert {it[2] for it in rows(report(path).stdout)} == {
        "App.Caller(...)",
        name,
        "App.Helper(...)",
    }


def test_a_method_that_only_calls_an_async_one_keeps_its_frame(tmp_path):
    path = saved(
        tmp_path,
        ["Other.Helper(int)", *START, HELPER],
        [HELPER, "App.Helper(int)", *START, HELPER],
        [HELPER, *START, HELPER],
        ["App.Helper(string)"],
    )
    assert collapsed(path) == {
        "Other.Helper(int);App.Helper(...)": 1,
        "App.Helper(...);App.Helper(...)": 2,
        "App.Helper(string)": 1,
    }


def test_a_stub_that_was_never_seen_to_reach_its_state_machine_is_known_by_name(tmp_path):
    stacks = [["App.Helper(int)", *START], [NOT_AWAITED, RESUMED, HELPER]]
    assert collapsed(saved(tmp_path, *stacks)) == {"App.Helper(...)": 2}
    assert collapsed(saved(tmp_path, *stacks, ["App.<Helper>d__3.MoveNext()"])) == {
        "App.Helper(int)": 1,
        "App.Helper(...)": 1,
        "App.Helper(...) #2": 1,
    }


def test_a_lambda_that_is_sampled_alone_is_its_state_machine(tmp_path):
    stacks = [["App.<>c.<Run>b__0_1(int)"], ["App.<>c.<<Run>b__0_1>d.MoveNext()"]]
    assert collapsed(saved(tmp_path, *stacks, ["App.<>c.<Run>b__5_1()"])) == {
        "App.Run.lambda#2(...)": 2,
        "App.Run.lambda#2()": 1,
    }


def test_the_two_methods_of_runtime_async_are_one_frame(tmp_path):
    r = Recording(runtime="11.0.0")
    thunk, body = (r.method("Get()"), 0), (r.method("Get()"), 0)
    for stack in [thunk], [thunk, body], [NOT_AWAITED, RESUMED, body]:
        r.sample(stack, MS)
    for stack in [thunk, body, body], [thunk, body] * 2, [NOT_AWAITED, body, RESUMED, thunk, body]:
        r.sample(stack, 2 * MS)
    assert collapsed(r.save(tmp_path / "a.cameo")) == {"Get()": 3, "Get();Get()": 6}


def test_an_awaiter_whose_state_is_not_known_has_no_line(tmp_path):
    r = Recording()
    r.add("module", id=1, path="/app/App.dll")
    r.add("document", id=1, path="/src/App.cs")
    method = r.method(CALLER, module=1)
    r.add("code", id=100, kind=4, method=method)
    r.add("il_map", code=100, inlinees=[], positions=[(0, 0, NO_IL_OFFSET), (1, 0, 7)])
    r.add("lines", method=method, lines=[(NO_IL_OFFSET, 1, 10), (7, 1, 12)])
    for state in 0, 1:
        r.sample([NOT_AWAITED, (100, state), RESUMED, HELPER])
    report(r.save(tmp_path / "a.cameo"), "-o", tmp_path / "a.pb.gz")
    assert sorted(re.findall(r"App.cs:(\d+)", pprof(tmp_path / "a.pb.gz", "-raw"))) == ["0", "12"]


def test_an_async_main_is_one_root(tmp_path):
    main = "App.<Main>d__0.MoveNext()"
    path = saved(
        tmp_path,
        ["Host()", "App.<Main>(string[])", "App.Main(string[])", *START, main],
        [*POOL, BLOCKED_ON, RESUMED, main],
    )
    assert collapsed(path) == {"App.Main(...)": 2}


def test_the_physical_view_is_that_of_a_recording_of_version_1(tmp_path):
    basic = "App.VB$StateMachine_3_Get.MoveNext()"
    own = ["App.Helper(int)", *START, HELPER, "App.Get()", *START, basic]
    old = collapsed(saved(tmp_path, [*POOL, CALLER, *own], version=1))
    assert [len(stack.split(";")) for stack in old] == [len(POOL) + 1 + len(own)]
    new = saved(tmp_path, [*POOL, UNKNOWN_AWAITER, "Outer()", RESUMED, CALLER, *own])
    assert collapsed(new, "--physical") == old


def test_filters_match_the_frames_of_the_view(tmp_path):
    path = saved(tmp_path, [*POOL, NOT_AWAITED, CALLER, RESUMED, HELPER], ["Plain()"])
    assert list(collapsed(path, "--include", "Caller")) == ["App.Caller(...);App.Helper(...)"]
    assert list(collapsed(path, "--exclude", "Caller")) == ["Plain()"]
    assert not collapsed(path, "--include", "Dispatch")
    assert not collapsed(path, "--physical", "--include", "Caller")
    assert list(collapsed(path, "--physical", "--exclude", "Dispatch")) == ["Plain()"]


@pytest.mark.parametrize("seed", range(3))
def test_marks_in_any_order_lose_no_sample(tmp_path, seed):
    chance = random.Random(seed)
    marks = [RESUMED, NOT_AWAITED, BLOCKED_ON, UNKNOWN_AWAITER, TOO_DEEP, (RESUMED[0], 0xFFFFFFFF)]
    frames = [*marks, *START, RESUME, CALLER, HELPER, "App.Helper(int)", "App.<Main>()", (0, 0)]
    frames.append("System.Runtime.EH.Throw()")
    r = Recording()
    for _ in range(2000):
        stack = chance.choices(frames, k=chance.randrange(8))
        r.sample(stack, MS, leaf=chance.choice(["", "Leaf"]))
    path = r.save(tmp_path / "a.cameo")
    for options in [], ["--physical"], ["--managed", "--by", "route"], ["--physical", "--managed"]:
        assert sum(collapsed(path, *options).values()) == 2000
        report(path, "-o", tmp_path / "a.html", *options)
