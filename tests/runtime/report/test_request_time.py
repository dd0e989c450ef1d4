"""Where the time of requests went, in recordings whose samples are known."""

import random

import pytest

from harness.recording import MS, NOT_AWAITED, RUNNABLE, RUNNING, SPAN_PAUSE, WAITING, Recording
from harness.reports import collapsed, report
from harness.request_tables import explained_routes, slowest_requests

START = 1000 * MS
STATES = {
    "cpu": {},
    "running": {"event": "wall", "state": RUNNING},
    "blocked": {"event": "wall", "state": WAITING},
    "await": {"event": "await", "leaf": "[await]", "tid": 0},
    "await a thread": {"event": "await", "leaf": "[await]", "tid": 0, "state": RUNNING},
    "queued": {"event": "await", "leaf": "[queued]", "tid": 0},
}


class OneRequest(Recording):
    """It takes a second. Times are milliseconds from its start."""

    def __init__(self):
        super().__init__(["cpu", "wall", "request"])
        self.labels = self.request("GET /a", START, 1000 * MS)

    def was(self, state, start, end, *frames):
        for time in range(start + 10, end + 1, 10):
            self.sample(frames, time=START + time * MS, labels=self.labels, **STATES[state])

    def pause(self, start, end):
        self.add("span", kind=SPAN_PAUSE, start=START + start * MS, duration=(end - start) * MS)

    def line(self, method, line):
        number, document = self.method(method, module=900), self.new_id()
        self.add("module", id=900, path="/nowhere/App.dll")
        self.add("il_map", code=number, inlinees=[], positions=[(0, 0, 0)])
        self.add("document", id=document, path="/src/App.cs")
        self.add("lines", method=number, lines=[(0, document, line)])
        return number, 0

    def explain(self, tmp_path):
        text = report(self.save(tmp_path / "a.cameo"), "-e", "request").stdout
        (explanation,) = slowest_requests(text)
        return explanation


def test_each_kind_of_time_has_its_line_and_its_library_call(tmp_path):
    r = OneRequest()
    get, load = r.line("App.Get(int)", 12), r.line("App.Load(int)", 34)
    r.was("cpu", 0, 100, "Microsoft.Host.Run()", get, "System.Regex.Count()", "System.Scan()")
    r.was("running", 0, 100, get)
    r.was("await", 100, 400, NOT_AWAITED, get, load, "Npgsql.Command.Run(bool)", "System.Read()")
    r.was("queued", 400, 450, NOT_AWAITED, get)
    r.was("blocked", 450, 650, load, "System.Task.Wait()", "System.Monitor.Wait()")
    r.pause(650, 800)
    found = r.explain(tmp_path)
    assert found.kinds == {
        "awaiting": 30,
        "blocked": 20,
        "in no sample": 20,
        "in a GC pause": 15,
        "on the CPU": 10,
        "queued for a thread": 5,
    }
    assert found.places == {
        "awaiting at App.Load (App.cs:34) in Npgsql.Command.Run from App.Get (App.cs:12)": 300,
        "blocked at App.Load (App.cs:34) in System.Task.Wait": 200,
        "on the CPU at App.Get (App.cs:12) in System.Regex.Count": 100,
        "queued for a thread at App.Get (App.cs:12)": 50,
    }


def test_an_await_of_a_running_task_leaves_the_time_to_that_threads_samples(tmp_path):
    r = OneRequest()
    r.was("await a thread", 0, 1000, NOT_AWAITED, "App.Get()")
    r.was("cpu", 0, 400, "App.Compute()")
    assert r.explain(tmp_path).kinds == {"on the CPU": 40, "in no sample": 60}


def test_parallel_branches_share_the_time_that_they_overlap(tmp_path):
    r = OneRequest()
    r.was("await", 0, 600, "App.Long()")
    r.was("await", 0, 400, "App.Short()")
    r.was("cpu", 0, 200, "App.Left()")
    r.was("cpu", 0, 200, "App.Right()")
    found = r.explain(tmp_path)
    assert found.kinds == {"awaiting": 40, "in no sample": 40, "on the CPU": 20}
    assert found.places == {
        "awaiting at App.Long()": 300,
        "awaiting at App.Short()": 100,
        "on the CPU at App.Left()": 100,
        "on the CPU at App.Right()": 100,
    }


def test_only_the_part_of_a_pause_or_wait_within_the_request_counts_and_only_once(tmp_path):
    r = OneRequest()
    r.sample(["App.A()"], 1500 * MS, time=START + 1200 * MS, labels=r.labels, **STATES["blocked"])
    r.was("cpu", 1100, 1300, "App.Afterwards()")
    for start, end in (-500, -400), (-100, 100), (500, 600), (550, 650), (950, 1100):
        r.pause(start, end)
    assert r.explain(tmp_path).kinds == {"blocked": 70, "in a GC pause": 30}


def test_a_thread_that_a_collection_stopped_is_not_blocked(tmp_path):
    r = OneRequest()
    for method, end in ("App.Runs()", 200), ("App.Waits()", 500), ("App.Waits()", 800):
        r.sample([method], 200 * MS, time=START + end * MS, labels=r.labels, **STATES["blocked"])
    r.pause(190, 210)
    r.pause(490, 510)
    assert r.explain(tmp_path).places == {"blocked at App.Waits()": 390}


def test_a_weighted_await_counts_for_its_route_but_once_for_its_request(tmp_path):
    r = OneRequest()
    for _ in range(4):
        r.request("GET /a", START, 999 * MS)
    wait = {"time": START + 800 * MS, "weight": 5, "count": 80, **STATES["await"]}
    r.sample(["App.A()"], 5 * 800 * MS, labels=r.labels, **wait)
    text = report(r.save(tmp_path / "a.cameo"), "-e", "request").stdout
    expected = {"awaiting": 80, "in no sample": 20}
    assert explained_routes(text)["GET /a"].kinds == slowest_requests(text)[0].kinds == expected


def test_a_lambda_that_only_calls_a_helper_is_not_its_caller(tmp_path):
    r = OneRequest()
    frames = r.line("App.Get()", 1), r.line("App.<>c.<Run>b__0_0()", 2), r.line("App.Query()", 3)
    r.was("cpu", 0, 1000, *frames, "IL_STUB_PInvoke")
    assert [*r.explain(tmp_path).places] == [
        "on the CPU at App.Query (App.cs:3) from App.Get (App.cs:1)"
    ]


def test_an_async_lambda_is_a_caller(tmp_path):
    r = OneRequest()
    frames = r.line("App.Log()", 1), r.line("App.<>c.<<Main>b__0_0>d.MoveNext()", 2)
    r.was("await", 0, 1000, NOT_AWAITED, *frames, r.line("App.Query()", 3))
    assert [*r.explain(tmp_path).places] == [
        "awaiting at App.Query (App.cs:3) from App.Main.lambda#1 (App.cs:2)"
    ]


def test_middleware_is_not_an_endpoints_caller(tmp_path):
    r = OneRequest()
    r.was("cpu", 0, 1000, "App.Log()", "Microsoft.AspNetCore.Mvc.Invoker.Next()", "App.Get()")
    assert [*r.explain(tmp_path).places] == ["on the CPU at App.Get()"]


def test_polls_further_apart_than_a_request_is_long_explain_its_route(tmp_path):
    r = Recording(["cpu", "wall", "request"])
    for n in range(1, 101):
        labels = r.request("GET /a", n * START, 50 * MS)
        if n % 2:
            when = n * START + n * MS // 2
            r.sample(["App.A()"], 100 * MS, time=when, labels=labels, **STATES["blocked"])
    text = report(r.save(tmp_path / "a.cameo"), "-e", "request").stdout
    assert explained_routes(text)["GET /a"].kinds == {"blocked": 100}


def test_work_that_outlives_a_request_fills_none_of_its_gaps(tmp_path):
    r = OneRequest()
    for start in range(0, 1000, 40):
        r.was("cpu", start, start + 10, "App.A()")
    r.sample(["App.Later()"], 5010 * MS, time=START + 6000 * MS, labels=r.labels, **STATES["await"])
    assert r.explain(tmp_path).kinds == {"in no sample": 74, "on the CPU": 25, "awaiting": 1}


def test_a_wait_in_the_runtime_has_the_kind_that_lock_saw(tmp_path):
    r = OneRequest()
    r.was("blocked", 0, 1000, "App.Reserve()")
    r.sample(["App.Reserve()"], 1000 * MS, event="lock", leaf="[lock]", labels=r.labels)
    assert r.explain(tmp_path).places == {"blocked at App.Reserve() in [lock]": 1000}


def test_a_line_with_several_calls_names_one_only_if_it_has_most_of_the_time(tmp_path):
    r = OneRequest()
    for n, call in enumerate("AAB"):
        r.was("cpu", n * 100, n * 100 + 100, "App.Mostly()", f"System.{call}()")
    for n, call in enumerate("ABC", 3):
        r.was("cpu", n * 100, n * 100 + 100, "App.Mixed()", f"System.{call}()")
    assert r.explain(tmp_path).places == {
        "on the CPU at App.Mostly() in System.A": 300,
        "on the CPU at App.Mixed()": 300,
    }


def test_running_without_cpu_time_is_waiting_for_a_core(tmp_path):
    r = OneRequest()
    r.was("running", 0, 1000, "App.A()")
    for start in range(0, 1000, 40):
        r.was("cpu", start, start + 10, "App.A()")
    assert r.explain(tmp_path).kinds == {"waiting for a core": 75, "on the CPU": 25}


@pytest.mark.parametrize("key", ["request", "trace_id"])
def test_a_wait_for_a_core_has_a_route_only_between_two_samples_of_one_request(tmp_path, key):
    r = Recording(["wall"])
    for tid, number, state, time in [
        (1, 1, RUNNABLE, 100),
        (1, 1, RUNNING, 1),
        (2, 2, RUNNING, 2),
        (1, 1, RUNNABLE, 40),  # the only one that is known to be in a request
        (1, 1, RUNNING, 4),
        (1, 2, RUNNABLE, 200),
        (1, 2, RUNNING, 8),
    ]:
        labels = {"route": "GET /a", key: f"{number:032}"}
        r.sample(["App.A()"], time * MS, event="wall", state=state, tid=tid, labels=labels)
    found = collapsed(r.save(tmp_path / "a.cameo"), "--by", "route")
    assert found == {"GET /a;App.A()": 55, "[no request];[waiting for a core]": 300}


@pytest.mark.parametrize(("steps", "requests"), [(1, 12000), (6, 2000), (600, 20)])
def test_steps_shorter_than_a_period_have_their_true_shares(tmp_path, steps, requests):
    """Each step is 0.5 ms on the CPU and 1.5 ms of awaiting, on average."""
    r, chance = Recording(["cpu", "wall", "request"]), random.Random(steps)
    now, to_tick, to_poll = START, 10 * MS, 10 * MS
    for number in range(1, requests + 1):
        start, labels = now, {"route": "GET /a", "request": number}
        for _ in range(steps):
            running, waiting = chance.randrange(MS), chance.randrange(3 * MS)
            if to_tick < running:
                r.sample(["App.A()"], time=now + to_tick, labels=labels)
            if running <= to_poll < running + waiting:
                r.sample(["App.A()"], time=now + to_poll, labels=labels, **STATES["await"])
            now += running + waiting
            to_tick = (to_tick - running) % (10 * MS)
            to_poll = (to_poll - running - waiting) % (10 * MS)
        r.request("GET /a", start, now - start, id=number)
    text = report(r.save(tmp_path / "a.cameo"), "-e", "request").stdout
    kinds = explained_routes(text)["GET /a"].kinds
    assert kinds["on the CPU"] == pytest.approx(25, abs=2)
    assert kinds["awaiting"] == pytest.approx(75, abs=3)
