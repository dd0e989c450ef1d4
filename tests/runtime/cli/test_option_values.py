"""Option values in the forms that other tools accept."""

import shutil
import uuid
from pathlib import Path

import pytest

from cli.support import assert_explained, cameo
from harness.known_profile import known_profile
from harness.process import Running

pytestmark = pytest.mark.linux


@pytest.mark.slow
@pytest.mark.runtimes(10)
def test_a_process_is_found_by_its_programs_name(app, tmp_path):
    host, assembly = app("Scripted")
    name = f"My Shop{uuid.uuid4().hex[:8]}"
    for ending in (".dll", ".runtimeconfig.json"):
        shutil.copy(Path(assembly).with_suffix(ending), tmp_path / (name + ending))
    command = [host, tmp_path / f"{name}.dll"]
    assert_explained(cameo("trace", "-p", name, status=1), "no .NET process", "cameo ps")
    with Running(command) as first:
        first.expect("ready")
        for spelling in (name.upper(), f"{name}.dll", f" {first.pid}\r\n"):
            messages = cameo("trace", "-d", "10ms", "--process-id", spelling).stderr
            assert f"tracing process {first.pid};" in messages
        with Running(command) as second:
            second.expect("ready")
            done = cameo("record", "-p", name, status=1)
            assert_explained(done, "2 processes are named", "the id of one")
            assert f"{first.pid} (dotnet" in done.stderr and f"{second.pid} (dotnet" in done.stderr


@pytest.mark.every_runtime
def test_all_is_every_event_that_the_runtime_has(app, runtime, tmp_path):
    path = tmp_path / "a.cameo"
    options = ("--event", "ALL", "-F", "0.2 kHz", "-d", "00:01:00", "--no-page", "-o", path)
    cameo("record", *options, "--", *app("hello"))
    report = cameo("report", path, "-e", "all").stdout
    assert "200 Hz" in report
    for event in ("cpu", "wall", "alloc", "live", "lock", "exception", "gc", "jit"):
        assert (f"\n{event}: " in report) == (event != "live" or runtime.major >= 7), event


@pytest.mark.parametrize(
    ("usual", "other"),
    [
        ("report -e alloc -n 0", "Report --events Allocations -n all"),
        ("report -e lock -f collapsed", "report -e contention --Format folded"),
        ("report --from 1s --to 90s", "report --from 0:00:01 --to 1.5minutes"),
        ("report -n 1000", "report -n 1,000"),
    ],
)
def test_another_spelling_gives_the_same_report(tmp_path, usual, other):
    path = known_profile().save(tmp_path / "a.cameo")
    assert cameo(*other.split(), path).stdout == cameo(*usual.split(), path).stdout != ""


@pytest.mark.parametrize(
    ("arguments", "cause", "fix"),
    [
        (["record", "-d", "1:30", "--", "true"], "hours and minutes, or minutes", "hh:mm:ss"),
        (["record", "-F", "1.000", "--", "true"], "'1.000'", "1k"),
        (["record", "-p", "12\n34"], "several process ids", "one of them"),
        (["report", "a", "-e", "all", "-f", "pprof"], "one event at a time", "-f top"),
        (["diff", "a", "b", "-e", "all"], "one event at a time", "once for each"),
    ],
)
def test_what_is_ambiguous_is_explained(arguments, cause, fix):
    assert_explained(cameo(*arguments, status=2), cause, fix)
