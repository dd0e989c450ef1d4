"""pprof, speedscope and timeline, each read by the real tool where there is one."""

import json
import random
import re
from collections import Counter

import jsonschema
import pytest

from harness.known_profile import DRAW, MAIN, NEXT, PARSE, SECOND, WORK
from harness.paths import CAMEO
from harness.process import run
from harness.readers import SPEEDSCOPE, cameo_top, pprof, pprof_top, speedscope_table
from harness.recording import MS, Recording


def test_pprof_has_the_top_ten_of_cameo_report(export, tmp_path):
    draw = random.Random(1)
    names = [f"App.Type{n}<int>.Method{n}(List<string>, int)" for n in range(60)]
    r = Recording()
    for _ in range(3000):
        r.sample(draw.choices(names, range(60), k=draw.randint(1, 30)), draw.randint(1, 999) * MS)
    recording = r.save(tmp_path / "random.cameo")
    theirs = pprof_top(export(recording, "random.pb.gz"))
    assert [name for name, _, _ in theirs[:10]] == cameo_top(recording)[:10]


def test_pprof_has_inlining_mappings_and_threads(known, export):
    path = export(known, "known.pb.gz")
    assert pprof_top(path)[:2] == [(NEXT, 6000, 6000), ("compress", 2000, 2000)]
    assert (DRAW, 0, 3000) in pprof_top(path)
    assert f"{NEXT} (inline)\n{'':13}{PARSE}\n{'':13}{MAIN}\n" in pprof(path, "-traces")
    raw = pprof(path, "-raw")
    assert "0x1000/0x2000/0x0 /nowhere/libz.so abcd [FN][FL][LN][IN]" in raw
    assert "Period: 10000000" in raw and "Duration: 10s" in raw
    for tag, share in [("thread_name=pool", "2s, 20.00%"), ("thread_id=^3$", "1s, 10.00%")]:
        assert f"accounting for {share}" in pprof(path, "-top", f"-tagfocus={tag}")


@pytest.mark.parametrize(
    ("event", "unit", "first"),
    [
        ("wall", "ms", ("[waiting]", 8000, 8000)),
        ("alloc", "B", ("string", 3e6, 3e6)),
        ("live", "B", ("byte[]", 9e6, 9e6)),
        ("lock", "ms", ("Monitor", 500, 500)),
        ("exception", "count", ("FormatException", 1234, 1234)),
    ],
)
def test_pprof_of_other_events(known, export, event, unit, first):
    assert pprof_top(export(known, "known.pprof", "-e", event), unit)[0] == first


def valid_speedscope(path):
    document = json.loads(path.read_text())
    jsonschema.validate(document, json.loads((SPEEDSCOPE / "file-format-schema.json").read_text()))
    return document


@pytest.mark.parametrize("event", ["cpu", "wall", "alloc", "live", "lock", "exception"])
def test_speedscope_passes_its_schema_and_agrees_with_collapsed(known, export, event):
    document = valid_speedscope(export(known, "known.speedscope.json", "-e", event))
    names = [frame["name"] for frame in document["shared"]["frames"]]
    whole, sums = document["profiles"][0], Counter()
    for stack, weight in zip(whole["samples"], whole["weights"], strict=True):
        sums[";".join(names[frame] for frame in stack)] += weight
    collapsed = export(known, "known.folded", "-e", event).read_text().splitlines()
    assert sorted(f"{stack} {value}" for stack, value in sums.items()) == sorted(collapsed)


@pytest.mark.slow
def test_speedscope_opens_it(known, export):
    path = export(known, "known.speedscope.json")
    threads = [(it["name"], it["endValue"]) for it in valid_speedscope(path)["profiles"][1:]]
    assert threads == [("main (1)", 8 * SECOND), ("pool (2)", SECOND), ("pool (3)", SECOND)]
    rows = speedscope_table(path)
    assert rows[0] == ["6.00s (60%)", "6.00s (60%)", NEXT]
    assert len(rows) == 7


def slices(entries, group):
    """The (thread, names from the root, start, end) of each slice, in milliseconds."""
    titles = {
        (it["name"], it["pid"], it["tid"]): it["args"]["name"] for it in entries if it["ph"] == "M"
    }
    pid = next(
        pid for (of, pid, _), title in titles.items() if (of, title) == ("process_name", group)
    )
    stacks, clocks, found = {}, {}, []
    for it in entries:
        if it["pid"] != pid or it["ph"] not in "BEX":
            continue
        stack = stacks.setdefault(it["tid"], [])
        assert it["ts"] >= clocks.get(it["tid"], 0)
        clocks[it["tid"]] = it["ts"]
        if it["ph"] != "E":
            stack.append(it)
        if it["ph"] != "B":
            names = [each["name"] for each in stack]
            start, end = stack.pop()["ts"], it["ts"] + it.get("dur", 0)
            found.append((titles["thread_name", pid, it["tid"]], names, start / 1000, end / 1000))
    assert not any(stacks.values())
    return found


def test_timeline(known, export):
    document = json.loads(export(known, "known.json").read_text())
    entries = document["traceEvents"]
    cpu = slices(entries, "cpu")
    assert len(cpu) == 11
    assert ("main (1)", [MAIN, PARSE, NEXT], 0, 3995) in cpu
    assert ("main (1)", [MAIN, DRAW], 4995, 7995) in cpu
    assert ("pool (3)", [WORK, "compress"], 8995, 9995) in cpu
    assert ("pool (2)", [WORK, "Monitor"], 2500, 3000) in slices(entries, "lock")
    assert ("main (1)", [MAIN, DRAW, "[waiting]"], 1995, 10000) in slices(entries, "wall")

    gc = slices(entries, "gc")
    assert Counter(names[0] for _, names, _, _ in gc) == {
        "Pause": 100,
        "Generation 0": 90,
        "Generation 2": 10,
    }
    assert ("Pauses", ["Pause"], 9801, 9851) in gc
    assert slices(entries, "jit")[2] == ("main (1)", [NEXT], 3000, 3030)
    details = [it.get("args") for it in entries]
    assert {"held by": "main (1)"} in details
    assert {"tier": "tier 1", "code size": 0} in details
    assert {
        "generation": 2,
        "reason": "Induced",
        "heap before": 108e6,
        "heap after": 100e6,
    } in details

    live = [it["args"]["bytes"] for it in entries if it.get("name") == "Live heap"]
    assert live == [n * 10**6 for n in range(2, 11)]
    thrown = next(it for it in entries if it.get("name") == "FormatException")
    assert thrown["args"] == {"count": 1234, "callers": [NEXT, MAIN]}
    frames = document["stackFrames"]
    assert frames[str(frames[str(thrown["sf"])]["parent"])]["name"] == NEXT


@pytest.mark.slow
def test_speedscope_reads_the_timeline_too(known, export):
    """Its first profile is the first thread of the first event."""
    assert speedscope_table(export(known, "known.json"))[0][1:] == ["6.00s (75%)", NEXT]


def test_timeline_of_one_event_keeps_gc_and_jit_and_leaves_idle_time_empty(known, export):
    entries = json.loads(export(known, "lock.json", "-e", "lock").read_text())["traceEvents"]
    groups = [it["args"]["name"] for it in entries if it.get("name") == "process_name"]
    assert groups == ["lock", "gc", "jit"]
    r = Recording()
    for time in (500, 10, 21):
        r.sample([MAIN], time=time * MS)
    entries = json.loads(export(r, "gaps.json").read_text())["traceEvents"]
    assert [it[2:] for it in slices(entries, "cpu")] == [(0, 21), (490, 500)]


@pytest.mark.slow
def test_a_long_recording_is_downsampled_and_says_so(tmp_path):
    r = Recording()
    stacks = [r.stack([name] * 2000) for name in "AB"]
    draw = random.Random(1)
    for tick in range(1, 30_001):
        stack = stacks[draw.random() < 0.3]
        r.add("sample", event="cpu", time=tick * 10 * MS, tid=1, stack=stack, value=10 * MS)
    done = run([CAMEO, "report", r.save(tmp_path / "long.cameo"), "-f", "speedscope"])
    stride = re.search(r"1 cpu sample in (\d+)", done.stderr)[1]
    whole, thread = json.loads(done.stdout)["profiles"]
    assert thread["name"] == f"Thread (1), 1 sample in {stride}"
    assert sum(map(len, thread["samples"])) <= 10_002_000
    assert whole["endValue"] == thread["endValue"] == 300 * SECOND
    pairs = zip(thread["samples"], thread["weights"], strict=True)
    downsampled = sum(weight for stack, weight in pairs if stack == whole["samples"][0])
    assert downsampled == pytest.approx(whole["weights"][0], rel=0.05)

    done = run([CAMEO, "report", tmp_path / "long.cameo", "-f", "timeline"])
    assert "1 cpu sample in" in done.stderr and '"cpu, 1 sample in ' in done.stdout
    assert 500_000 < done.stdout.count('"ph":"B"') <= 1_002_000


def test_exports_of_no_samples_are_valid(export):
    assert pprof_top(export(Recording(), "none.pb.gz")) == []
    assert (
        valid_speedscope(export(Recording(), "none.speedscope.json"))["profiles"][0]["samples"]
        == []
    )
    assert (
        slices(json.loads(export(Recording(), "none.json").read_text())["traceEvents"], "cpu") == []
    )
