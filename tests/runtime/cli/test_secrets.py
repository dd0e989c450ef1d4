"""Any argument may be a secret, so none reaches a file that cameo writes."""

import base64
import gzip
import re
import shutil
from pathlib import Path

import pytest

from cli.support import cameo
from harness.process import Running
from harness.recording import Recording

pytestmark = pytest.mark.linux

FORMATS = ["top", "tree", "collapsed", "html", "pprof", "speedscope", "timeline"]
SECRETS = ["--password=hunter2", "Server=x;Pwd=hunter2", "-phunter2", "hunter2", "/hunter2.dll"]


def unpacked(path):
    data = path.read_bytes()
    if packed := re.search(rb'octet-stream">([^<]*)', data):
        data = base64.b64decode(packed[1])
    return gzip.decompress(data) if data.startswith(b"\x1f\x8b") else data


def test_a_recording_holds_the_programs_name_and_no_arguments(app, tmp_path):
    host, assembly = app("Arguments")
    moved = shutil.copytree(Path(assembly).parent, tmp_path / "my app") / "Arguments.dll"
    path = tmp_path / "a.cameo"
    renamed = ["bash", "-c", 'exec -a hunter2 "$@"', "bash", host]
    cameo("record", "-o", path, "--", *renamed, "exec", "--roll-forward", "Minor", moved, *SECRETS)
    assert b"hunter2" not in unpacked(path) + unpacked(path.with_suffix(".html"))
    assert cameo("report", path).stdout.startswith(f'dotnet "{moved}" (pid ')


@pytest.mark.runtimes(10)
def test_a_recording_by_attach_holds_no_arguments(app, tmp_path):
    with Running(app("Scripted", "stderr hunter2")) as target:
        target.expect("ready")
        cameo("record", "-p", target.pid, "-d", "100ms", "--rotate", 1, "-o", tmp_path)
    (recording,) = tmp_path.iterdir()
    assert b"Scripted.dll" in unpacked(recording) and b"hunter2" not in unpacked(recording)


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("./shop", "./shop"),
        ("/usr/bin/dotnet Shop.dll", "/usr/bin/dotnet Shop.dll"),
        ("dotnet exec --depsfile a.json /my app/Shop.dll", 'dotnet "/my app/Shop.dll"'),
        ("dotnet My App/App.dll", 'dotnet "My App/App.dll"'),
        ("dotnet my app.dll", 'dotnet "my app.dll"'),
        ("dotnet tool-name hunter2 a/b.dll", "dotnet"),
        ("dotnet build", "dotnet build"),
        ("dotnet user-secrets set", "dotnet"),
    ],
)
def test_no_format_shows_the_arguments_in_an_older_recording(tmp_path, line, shown):
    old = Recording(command=" ".join([line, *SECRETS]))
    old.sample(["Main()"])
    path, output = old.save(tmp_path / "old.cameo"), tmp_path / "out"
    assert cameo("report", path).stdout.startswith(f"{shown} (pid ")
    for command in [
        *(["report", path, "-f", it] for it in FORMATS),
        ["diff", path, path, "-fhtml"],
    ]:
        cameo(*command, "-o", output)
        assert b"hunter2" not in unpacked(output)
        output.unlink()


@pytest.mark.runtimes(8, 10)
def test_a_saved_trace_leaves_arguments_out_of_messages(app, tmp_path):
    steps = "throw bad\\x20login:\\x20hunter2,\\x20hunter22\nthread hunter2\n"
    command = ["-e", "exception,thread", "--", *app("Scripted", "stderr Server=x;Pwd=hunter2")]
    cameo("trace", "-o", tmp_path / "log", *command, stdin=steps)
    log = (tmp_path / "log").read_text()
    assert "bad login: [argument], hunter22" in log and not re.search(r"hunter2\b", log)


@pytest.mark.runtimes(10)
def test_a_threads_name_is_recorded_without_arguments(app, tmp_path):
    path = tmp_path / "a.cameo"
    command = app("Scripted", "stderr Finalizer;Pwd=hunter2")
    steps = "thread job-hunter2\ngc 2\n"
    cameo("record", "-e", "wall,jit", "-F", 1000, "-o", path, "--", *command, stdin=steps)
    assert b"hunter2" not in unpacked(path) + unpacked(path.with_suffix(".html"))
    assert b"job-[argument]" in unpacked(path) and b".NET Finalizer" in unpacked(path)


def test_a_threads_name_in_an_older_recording_is_shown_without_arguments(tmp_path):
    old = Recording(command="./shop Worker --password=hunter2")
    for tid, name in enumerate([".NET TP Worker", "job-hunter2"], 1):
        old.add("thread", tid=tid, name=name)
        old.sample([f"Work{tid}()"], tid=tid)
    path = old.save(tmp_path / "old.cameo")
    timeline = cameo("report", path, "-f", "timeline").stdout
    assert "job-[argument]" in timeline and "hunter2" not in timeline
    for thread in ("TP Worker", " 1 ", " .net tp worker "):
        stacks = cameo("report", path, "-f", "collapsed", "--thread", thread).stdout
        assert "Work1()" in stacks and "Work2()" not in stacks
