"""Limits, authentication and failures of `--push`, with segments whose contents are known."""

import itertools
import random
import sys
import time
from collections import Counter
from pathlib import Path

import pytest

from harness.paths import CAMEO
from harness.process import Running, run
from harness.record import eventually
from harness.recording import MS, NOT_AWAITED, RESUMED, Recording

FAKE_AGENT = Path(__file__).with_name("fake_agent.py")
SECRET = "s3cret :pass/word"


def recording(number=0, **process):
    return Recording(start_time=time.time_ns() - (1000 - number) * 1000 * MS, **process)


def simple(count=1, **process):
    segments = [recording(number, **process) for number in range(count)]
    for number, segment in enumerate(segments):
        segment.sample(["Main()", f"Step{number}()"])
    return segments


def steps(receiver):
    return [int(next(iter(it.stacks))[-1][4:-2]) for it in receiver.profiles]


def deliver(command, receiver, count):
    """Returns cameo's messages. The program stays, since its end leaves the server only 10 s."""
    with Running(command) as cameo:
        eventually(lambda: len(receiver.profiles) >= count)
        assert cameo.finish() == 0, cameo.lines
    return "\n".join(cameo.lines)


@pytest.fixture
def command(tmp_path):
    def command(url, segments, *options):
        files = [it.save(tmp_path / f"{i}.segment") if it else "-" for i, it in enumerate(segments)]
        agent = [sys.executable, "-IS", FAKE_AGENT, *files]
        return [CAMEO, "record", "--push", url, *options, "--", *agent]

    return command


@pytest.mark.slow
def test_many_stacks_are_split_by_count(receiver, command):
    segment = recording()
    for a, b in itertools.product(range(130), repeat=2):
        segment.sample([f"A{a}()", f"B{b}()"], a + b + 1, time=1, tid=a)
    deliver(command(receiver.url, [segment]), receiver, 2)
    assert [len(it.stacks) for it in receiver.profiles] == [16_000, 900]
    assert sum(it.value_in() for it in receiver.profiles) == 130**3


def long_names(number, count):
    segment, draw = recording(number), random.Random(number)
    for _ in range(count):
        segment.sample(["Main()", f"M{draw.randbytes(4500).hex()}()"], 7)
    return segment


@pytest.mark.slow
def test_long_names_are_split_by_size(receiver, command):
    messages = deliver(command(receiver.url, [long_names(0, 600)]), receiver, 6)
    assert len(receiver.profiles) == 6 and "dropped 0" in messages
    assert sum(it.value_in("Main()") for it in receiver.profiles) == 600 * 7


@pytest.mark.slow
@pytest.mark.parametrize("status", [400, 413, 429])
def test_what_is_too_large_is_sent_again_in_smaller_parts(receiver, command, status):
    receiver.max_profile_bytes, receiver.too_large_status = 200_000, status
    with Running(command(receiver.url, [long_names(0, 60), None, long_names(1, 60)])) as cameo:
        cameo.expect("takes profiles again")
        refusals = sum(it == status for it, _ in receiver.answers)
        cameo.send()
        assert cameo.finish() == 0
    assert sum(it.value_in("Main()") for it in receiver.profiles) == 2 * 60 * 7
    assert len({stack for it in receiver.profiles for stack in it.stacks}) == 2 * 60
    assert sum(it == status for it, _ in receiver.answers) == refusals


@pytest.mark.parametrize("limit", [2 << 20, 300_000])
def test_a_live_heap_is_one_profile_with_its_exact_total(receiver, command, limit):
    receiver.max_profile_bytes = limit
    segment, draw = recording(events=["live"]), random.Random(1)
    for size in range(1, 601):
        frames = ["Main()", f"M{draw.randbytes(1500).hex()}()", f"Keep{size % 3}()"]
        segment.sample(frames, size, event="live", time=5, leaf="byte[]")
    segment.add("snapshot", time=5)
    assert "live stack cut" in run(command(receiver.url, [segment])).stderr
    (heap,) = receiver.profiles
    assert heap.value_in("byte[]") == heap.value_in("Keep") == sum(range(1, 601))
    whole = sorted(value for stack, value in heap.stacks.items() if stack[0] == "Main()")
    assert len(whole) > 30 and whole == list(range(601 - len(whole), 601))


def test_the_heaps_of_two_processes_are_two_series(receiver, command):
    segment = recording(events=["live"])
    segment.sample(["Main()"], 100, event="live", time=5)
    segment.add("snapshot", time=5)
    words = command(receiver.url, [segment])
    at = words.index("--") + 1
    deliver([*words[:at], "sh", "-c", '"$@" | "$@"', "sh", *words[at:]], receiver, 2)
    assert {it.labels.get("cameo_process") for it in receiver.profiles} == {None, "1"}


def test_labels_may_have_dots(receiver, command):
    labels = ("--label", "k8s.pod.name=a", "--label", "service.name=shop")
    run(command(receiver.url, simple(), *labels))
    assert receiver.profiles[0].labels.items() >= {("k8s.pod.name", "a"), ("service_name", "shop")}


def test_a_stack_too_large_for_any_request_is_counted(receiver, command):
    segment = recording()
    segment.sample(["Before()"], 1)
    segment.sample([f"M{i}_{'x' * 30_000}()" for i in range(40)], 10)
    segment.sample(["After()"], 100)
    assert "lost: 1: stack with names too long" in run(command(receiver.url, [segment])).stderr
    assert sum(it.value_in() for it in receiver.profiles) == 101


def test_a_deep_stack_keeps_its_leaf(receiver, command):
    segment = recording()
    for depth in (1000, 1001):
        segment.sample(["Main()", *["Down()"] * (depth - 2), f"Leaf{depth}()"])
    run(command(receiver.url, [segment]))
    ends = {(stack[0], stack[-1], len(stack)) for stack in receiver.profiles[0].stacks}
    assert ends == {("Main()", "Leaf1000()", 1000), ("[truncated]", "Leaf1001()", 1000)}


def test_names_are_escaped_and_the_command_line_is_not_sent(receiver, command):
    segment = recording(command="/usr/bin/dotnet /srv/Shöp.Api.dll --key=hunter2")
    segment.sample(["Bad\udcff\n()"])
    labels = [word for i in range(27) for word in ("--label", f"n{i}=é = {i}")]
    run(command(receiver.url, [segment], *labels))
    (pushed,) = receiver.profiles
    assert (pushed.labels["service_name"], pushed.labels["n26"]) == ("Shöp.Api", "é = 26")
    assert list(pushed.stacks) == [(r"Bad\xff\x0a()",)]
    assert b"hunter2" not in pushed.plain


@pytest.mark.parametrize("ending", ["/base/", "/base/push.v1.PusherService/Push \n"])
def test_the_address_may_have_a_path(receiver, command, ending):
    receiver.prefix = "/base"
    run(command(receiver.url.upper() + ending, simple(command="./shop -v")))
    assert receiver.profiles[0].labels["service_name"] == "shop"


@pytest.mark.slow
def test_temporary_failures_are_retried_in_order(receiver, command):
    receiver.script = [503, 500, 429]
    with Running(command(receiver.url, simple(3))) as cameo:
        cameo.expect("cannot push: the server answered 503")
        cameo.expect("takes profiles again")
        assert cameo.finish() == 0
    assert steps(receiver) == [0, 1, 2]
    assert "cameo: pushed 3 profiles, and dropped 0" in cameo.lines
    gaps = [b - a for (_, a), (_, b) in itertools.pairwise(receiver.answers)]
    assert all(gap >= least for gap, least in zip(gaps, (0.125, 0.25, 0.5), strict=False))


@pytest.mark.slow
def test_retry_after_is_obeyed(receiver, command):
    receiver.script, receiver.reply_headers = [429], {"Retry-After": 1}
    run(command(receiver.url, simple()))
    assert receiver.answers[1][1] - receiver.answers[0][1] >= 1


@pytest.mark.parametrize("status", [400, 307])
def test_what_is_refused_is_dropped_and_counted(receiver, command, status):
    receiver.script, receiver.reply_headers = [status], {"Location": receiver.url + "/elsewhere"}
    messages = run(command(receiver.url, simple(2))).stderr
    assert f"answered {status}" in messages and "not now" in messages
    assert "dropped 1: refused by the server" in messages
    assert steps(receiver) == [1] and len(receiver.answers) == 2


def test_a_full_queue_drops_its_oldest(stopped_receiver, command):
    with Running(command(stopped_receiver.url, simple(520))) as cameo:
        cameo.expect("all sent")
        stopped_receiver.script = [200] * 511  # taken unseen, to spare pprof
        stopped_receiver.start()
        eventually(lambda: len(stopped_receiver.profiles) >= 2)
        assert cameo.finish() == 0
    assert steps(stopped_receiver) == [518, 519]
    assert "cameo: pushed 513 profiles, and dropped 7" in cameo.lines
    assert "cameo: warning: dropped 7: the queue was full" in cameo.lines


@pytest.mark.slow
def test_a_server_that_is_down_fails_the_run(stopped_receiver, command):
    messages = run(command(stopped_receiver.url, simple(2)), status=1).stderr
    assert "dropped 2: still unsent at the end" in messages and "nothing was pushed" in messages
    assert messages.count("cannot push") == 1


@pytest.mark.soak
def test_an_unresponsive_server_cannot_delay_the_exit(receiver, command):
    receiver.may_answer.clear()
    messages = run(command(receiver.url, simple(3)), status=1, timeout=25).stderr
    assert "did not answer in time" in messages and "dropped 3" in messages


def test_tls_with_a_password_file_that_is_replaced(tls_receiver, command, tmp_path):
    tls_receiver.login, tls_receiver.tenant = f"1234:{SECRET}", "team-a"
    file = tmp_path / "password"
    file.write_text("stale\n")
    login = ("--user", 1234, "--password-file", file, "--tenant", "team-a")
    with Running(
        command(tls_receiver.url, simple(), "--ca-file", tls_receiver.certificate, *login)
    ) as cameo:
        cameo.expect("answered 401")
        file.write_text(f"{SECRET} \r\n", "utf-8-sig")
        cameo.expect("takes profiles again")
        assert cameo.finish() == 0
    assert steps(tls_receiver) == [0]


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["unknown authority", "another name"])
def test_an_unverified_server_gets_nothing(tls_receiver, command, fault):
    url, options = tls_receiver.url, ()
    if fault == "another name":
        url, options = (
            url.replace("127.0.0.1", "localhost"),
            ("--ca-file", tls_receiver.certificate),
        )
    assert "--ca-file" in run(command(url, simple(), *options), status=1).stderr
    assert tls_receiver.answers == []


@pytest.mark.parametrize(
    ("options", "status", "words"),
    [
        ("--push 127.0.0.1:{port}", 2, "needs http://"),
        ("--push http://", 2, "and a host"),
        ("--push http://me:hunter2@127.0.0.1:{port}", 2, "--password-file"),
        ("--push {url}?key=hunter2", 2, "not of the form"),
        ("--push {url}x", 2, "not of the form"),
        ("--push {url} --user me:hunter2 --password-file /dev/null", 2, "colon"),
        ("--push {url} --user me", 2, "needs a password"),
        ("--push {url} --password-file /dev/null", 2, "no user"),
        ("--push {url} --user me --password-file /dev/null", 1, "not one line"),
        ("--push {url} --user me --password-file /dev/zero", 1, "over 16 KB"),
        ("--push {url} --ca-file missing.pem", 1, "cannot read missing.pem"),
        ("--push {url} --tenant a\r\nb", 2, "not plain text"),
        ("--push {url} --service=", 2, "is empty"),
        ("--push {url} --label a", 2, "has no value"),
        ("--push {url} --label a-b=c", 2, "cannot be the name"),
        ("--push {url} --label __name__=c", 2, "cannot be the name"),
        ("--push {url} --label a=1 --label a=2", 2, "twice"),
        ("--push {url} --label a.b=1 --label a_b=2", 2, "twice"),
        ("--push {url} --ca-file /dev/null", 1, "not a regular file"),
        ("--push {url} --label service_name=a", 2, "--service"),
        ("--push {url} " + " ".join(f"--label n{i}=v" for i in range(28)), 2, "more than 27"),
        ("--push {url} -e cpu,gc", 2, "no profile for the gc event"),
        ("--push {url} -o a.cameo", 2, "--rotate"),
        ("--push {url} --interval 1h", 2, "100ms to 30m"),
        ("--service shop", 2, "is for --push"),
        ("--interval 1s", 2, "is for --push and --rotate"),
        ("--rotate 0", 2, "--rotate cannot be"),
        ("--rotate 2 -o missing/a.cameo", 1, "cannot keep recordings"),
    ],
    ids=lambda it: str(it)[-30:],
)
def test_a_mistake_is_explained_before_the_program_runs(
    stopped_receiver, tmp_path, options, status, words
):
    given = options.format(url=stopped_receiver.url, port=stopped_receiver.server_port).split(" ")
    messages = run(
        [CAMEO, "record", *given, "--", "touch", "ran"], cwd=tmp_path, status=status
    ).stderr
    assert words in messages and "fix:" in messages and "hunter2" not in messages
    assert not list(tmp_path.iterdir())


def ids(number):
    return {"trace_id": f"{number + 1:032x}", "span_id": f"{number + 1:016x}"}


def labelled(receiver, kind="cpu"):
    return sum((it.labelled for it in receiver.of_kind(kind)), Counter())


def test_samples_carry_their_route_and_ids_and_no_other_label(receiver, command):
    segment = recording()
    for request in range(2):
        labels = {"route": "GET /a", "request": request + 1, "other": "x"}
        segment.sample(["Main()"], 1, labels=labels | ids(0), tid=request + 1)
        segment.sample(["Main()"], 10, labels=labels | {"trace_id": "odd", "span_id": "0"})
    segment.sample(["Main()"], 100)
    segment.sample(["Main()"], 5, event="live", time=1, labels={"route": "GET /a"} | ids(0))
    segment.add("snapshot", time=1)
    deliver(command(receiver.url, [segment]), receiver, 2)
    route = ("route", "GET /a")
    assert labelled(receiver) == {(route, *ids(0).items()): 2, (route,): 20, (): 100}
    assert labelled(receiver, "inuse_space") == {(route,): 5}


@pytest.mark.parametrize(
    ("given", "sent", "loss"),
    [
        (["trace_id=none"], ["route", "span_id"], False),
        (["route=all"], ["trace_id", "span_id"], False),
        ([f"label{n}=1" for n in range(26)], ["route", "trace_id", "span_id"], False),
        ([f"label{n}=1" for n in range(27)], ["trace_id", "span_id"], True),
    ],
)
def test_given_labels_come_before_those_of_samples(receiver, command, given, sent, loss):
    segment = recording()
    segment.sample(["Main()"], labels={"route": "GET /a"} | ids(0))
    options = [f"--label={it}" for it in given]
    said = deliver(command(receiver.url, [segment], *options), receiver, 1)
    assert [[key for key, _ in it] for it in labelled(receiver)] == [sent]
    assert ("lost: 1: sample sent with no route" in said) == loss


def test_routes_are_limited_over_all_intervals(receiver, command):
    segments = [recording(0), recording(1)]
    for number in range(150):
        segments[0].sample(["Main()"], 1, time=1, labels={"route": f"GET /a{number}"})
        segments[1].sample(["Main()"], 1 + number, time=1, labels={"route": f"GET /b{number}"})
    segments[1].sample(["Main()"], 1, time=1, labels={"route": "GET /a0"})
    said = deliver(command(receiver.url, segments), receiver, 2)
    routes = {route: value for ((_, route),), value in labelled(receiver).items()}
    assert len(routes) == 201 and routes["GET /a0"] == 2
    assert routes["[other routes]"] == sum(range(101))
    assert "lost: 100: sample sent under [other routes]" in said


@pytest.mark.slow
def test_the_heaviest_traces_keep_their_ids(receiver, command):
    segment = recording()
    for number in range(32_100):
        segment.sample(["Main()"], 1 + number, time=1, labels={"route": "GET /a"} | ids(number))
    with Running(command(receiver.url, [segment])) as cameo:
        eventually(lambda: sum(it.value_in() for it in receiver.profiles) == sum(range(32_101)))
        assert cameo.finish() == 0
    found = labelled(receiver)
    assert len(found) == 32_001 and found[(("route", "GET /a"),)] == sum(range(101))
    assert "lost: 100: sample sent with no trace or span id" in "\n".join(cameo.lines)


@pytest.mark.slow
def test_a_profile_sent_in_halves_keeps_its_labels(receiver, command):
    receiver.max_profile_bytes, receiver.too_large_status = 40_000, 413
    segment = recording()
    for number in range(1000):
        segment.sample(["Main()"], 7, time=1, labels={"route": "GET /a"} | ids(number))
    with Running(command(receiver.url, [segment])) as cameo:
        eventually(lambda: labelled(receiver).total() == 7000)
        assert cameo.finish() == 0
    assert len(receiver.profiles) > 1
    assert labelled(receiver) == {(("route", "GET /a"), *ids(n).items()): 7 for n in range(1000)}


@pytest.mark.parametrize(("options", "root"), [([], "Caller()"), (["--physical"], "Pool()")])
def test_either_view_is_pushed(receiver, command, options, root):
    segment = recording()
    segment.sample(["Pool()", NOT_AWAITED, "Caller()", RESUMED, "Helper()"], 1)
    deliver(command(receiver.url, [segment], *options), receiver, 1)
    assert receiver.profiles[0].stacks == {(root, "Helper()"): 1}
