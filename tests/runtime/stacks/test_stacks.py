"""One program with every kind of wait and chain, all begun before the attach."""

import os
from types import SimpleNamespace

import pytest

from harness.paths import example
from harness.process import profiler_environment, run
from harness.stuck import MARKS, Stacks, at, command, findings_in, place, stuck, thread_names

pytestmark = [pytest.mark.slow, pytest.mark.every_runtime, pytest.mark.runtimes(8, 9, 10)]

CHAINS = 1000
WORKER = ".NET TP Worker"
results = {}


@pytest.fixture
def seen(runtime, tmp_path):
    if runtime.major in results:
        return results[runtime.major]
    # One has the server collector, and the others a profiler in the main slot.
    other_profiler = profiler_environment(example("assembly_loads"))
    env = {"DOTNET_gcServer": 1} if runtime.major == 9 else other_profiler
    # The collections of `async` move the locks while threads wait for them.
    with stuck(runtime, "locks", f"async={CHAINS}", "web", "calls", "spin", env=env) as program:
        before = thread_names(program.pid)
        program.send("collections")
        collections = program.expect("collections")
        stacks = Stacks(program)
        text = run(command(program), env={"TMPDIR": tmp_path}, cwd=tmp_path)
        after = thread_names(program.pid)
        program.send("collections")
        has_collected = program.expect("collections") != collections
        assert program.finish() == 0
    results[runtime.major] = SimpleNamespace(
        stacks=stacks,
        text=text,
        lasting_threads=set(before) & set(after),
        names_after=set(after.values()),
        has_collected=has_collected,
        files=os.listdir(tmp_path),
    )
    return results[runtime.major]


def test_it_leaves_nothing_behind_and_forces_no_collection(seen):
    assert (seen.files, seen.has_collected) == ([], False)
    assert (seen.stacks.errors, seen.text.stderr, seen.stacks.all["notes"]) == ("", "", [])
    assert not [it for it in seen.names_after if it.startswith("cameo")]


def test_every_thread_has_a_whole_stack(seen):
    stacks = seen.stacks
    assert seen.lasting_threads <= set(stacks.threads)
    for thread in stacks.threads.values():
        assert not thread["name"].startswith("cameo")
        assert stacks.functions(thread), thread
        assert "[unknown]" not in stacks.functions(thread), thread


def test_running_blocked_and_native_threads_have_their_frames(seen):
    stacks = seen.stacks
    spin, poll = stacks.named("spin"), stacks.named("long poll")
    assert (spin["state"], place(spin["site"])) == ("running", MARKS["spin"])
    assert (poll["state"], place(poll["site"])) == ("waiting", MARKS["poll"])
    assert "poll" in stacks.functions(poll)[0]
    assert place(stacks.threads[stacks.all["pid"]]["site"]) == MARKS["input"]
    (native,) = [it for it in stacks.threads.values() if "pause" in stacks.functions(it)[0]]
    assert native["idle"]


def test_the_deadlocks_are_exactly_the_true_ones(seen, runtime):
    found = [
        (sorted(seen.stacks.names(it["threads"])), it["has_timeout"], it["behind"])
        for it in seen.stacks.all["deadlocks"]
    ]
    pairs = ["reentry", "rw", "mutex", "join", "constructor", *["lock"] * (runtime.major >= 9)]
    expected = [
        (["monitor 1", "monitor 2"], False, 3),
        *[([f"{it} 1", f"{it} 2"], False, 0) for it in pairs],
        *[([WORKER, f"task {it}"], False, 0) for it in ("run", "async", "all")],
        (["timed 1", "timed 2"], True, 0),
    ]
    assert sorted(found) == sorted(expected)
    assert found[-1] == expected[-1]


def test_each_wait_has_its_lock_holder_and_line(seen, runtime):
    readers_writer, mutex = "System.Threading.ReaderWriterLockSlim", "System.Threading.Mutex"
    expected = {
        "monitor 1": ("monitor", "Ledger", "monitor 2", "monitor"),
        "monitor 2": ("monitor", "Account", "monitor 1", "monitor"),
        "reentry 1": ("monitor", "Ledger", "reentry 2", "reentry"),
        "held 2": ("monitor", "int[]", "held 1", "enter"),
        "rw 1": ("write_lock", readers_writer, "rw 2", "write"),
        "rw 2": ("read_lock", readers_writer, "rw 1", "read"),
        "mutex 1": ("mutex", mutex, "mutex 2", "mutex"),
        "join 1": ("join", None, "join 2", "join"),
        "task run": ("task", None, WORKER, "task"),
        "constructor 2": ("static_constructor", None, "constructor 1", "uninitialized"),
    }
    if runtime.major >= 9:
        expected["lock 1"] = ("lock", "System.Threading.Lock", "lock 2", "lock")
        expected["lock 2"] = ("lock", "System.Threading.Lock", "lock 1", "statement")
    for name, (kind, type_name, holder, mark) in expected.items():
        thread = seen.stacks.named(name)
        wait = thread["wait"]
        found = (wait["kind"], wait.get("type"), seen.stacks.names(wait["holders"]))
        assert (*found, place(thread["site"])) == (kind, type_name, [holder], MARKS[mark]), name


def test_waits_with_no_owner_are_named_and_have_none(seen):
    kinds = {
        "semaphore": "semaphore",
        "slim event": "event",
        "promise": "task",
        "task any": "task",
        "event": "handle",
        "handles": "handles",
        "pulse": "pulse",
        "held 1": "sleep",
        "readers 2": "write_lock",
    }
    for name, kind in kinds.items():
        wait = seen.stacks.named(name)["wait"]
        found = (wait["kind"], wait["holders"], wait["holder_has_exited"], wait["has_timeout"])
        assert found == (kind, [], False, name == "slim event"), name
    assert seen.stacks.named("readers 2")["wait"]["readers"] == 1
    assert seen.stacks.named("event")["wait"]["type"] == "System.Threading.AutoResetEvent"
    assert "waiting for a SemaphoreSlim (no owner)" in seen.text.stdout


def test_a_holder_that_has_exited_is_said_to_have(seen):
    exited = [
        it for it in seen.stacks.threads.values() if it.get("wait", {}).get("holder_has_exited")
    ]
    assert sorted(it["name"] for it in exited) == [
        "exited inflated",
        "exited thin",
        "exited writer",
    ]
    assert "lock (Account), whose holder has exited" in seen.text.stdout


def test_async_chains_are_counted_exactly(seen):
    def chains(mark):
        return [
            (it["count"], [place(frame) for frame in it["frames"] if "line" in frame][1:])
            for it in seen.stacks.chains_at(mark)
        ]

    assert seen.stacks.all["async"]["counts"] == "exact"
    assert chains("inner") == [(CHAINS, [MARKS["outer"]])]
    assert chains("branch") == [(21, [MARKS["all"]])]
    assert [count for count, _ in chains("pooled")] == [7]
    assert chains("outer") == chains("all") == chains("finished") == []
    assert "1,000 async chains awaiting SemaphoreSlim.WaitAsync" in seen.text.stdout


def test_requests_have_their_routes(seen):
    orders = seen.stacks.chains_at("order")
    assert {it["route"] for it in orders} == {"GET /orders/{id}"}
    assert sum(it["count"] for it in orders) == 3
    assert "3 async chains awaiting Task.Delay, for GET /orders/{id}" in seen.text.stdout
    reports = [it for it in seen.stacks.threads.values() if it.get("route") == "GET /report"]
    assert [place(it["site"]) for it in reports] == [MARKS["report"]] * 2
    assert not seen.stacks.all["thread_pool"]["starved"]


def test_the_text_starts_with_the_deadlock_and_ends_with_what_is_idle(seen):
    lines = seen.text.stdout.splitlines()
    findings = findings_in(seen.text.stdout)
    assert findings[0] == "Deadlock of 2 threads, with 3 more waiting behind it:"
    assert findings[1].endswith(f'"monitor 1" at {at("monitor")} in Locks.Both')
    assert "waiting for lock (Ledger), held by thread" in findings[2]
    assert len([it for it in lines if it.startswith("3 threads: ") and '"behind"' in it]) == 1
    idle = lines[lines.index("Idle:") :]
    assert len(idle) < 20
    assert any(".NET TP Gate" in it for it in idle)


def test_the_text_is_brief(seen):
    lines = seen.text.stdout.splitlines()
    assert max(len(it) for it in lines if " " in it.strip()) <= 120
    assert not [it for it in lines if "Thread.StartCallback" in it]
    poll = f"at {at('poll')} in Calls.Poll, waiting in "
    assert any(poll in it for it in lines[lines.index("Also waiting:") :])
    tasks = (seen.stacks.named(f"task {it}") for it in ("async", "all"))
    pairs = [f"{it['wait']['holders'][0]} waits for {it['id']}" for it in tasks]
    assert any(all(pair in it for pair in pairs) for it in lines)


def test_a_thread_name_is_whole_and_stays_text(seen):
    name = r'a \x1b[31m"hostile" name\x0aof more than 15 bytes'
    assert seen.stacks.named(name)
    assert name in seen.text.stdout
    assert "\x1b" not in seen.text.stdout
