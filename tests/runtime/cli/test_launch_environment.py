"""A launch as process 1, as another user, with an odd TMPDIR, and beside a build server."""

import os
import shutil
import signal
import sys
from pathlib import Path

import pytest

from cli.support import MOCK, NOBODY, assert_explained, cameo, need_wrapper
from harness import dotnet
from harness.paths import AGENT, CAMEO
from harness.process import Running, run
from harness.record import Profile

pytestmark = [pytest.mark.runtimes(10), pytest.mark.linux]

LAUNCHERS = {"record": ["record"], "trace": ["trace"], "run": ["run", MOCK]}

# Leaves orphans, waits until none is left, and then ends at a signal that it sends to process 1.
ORPHANS = """
import os, signal, sys, time
signal.signal(signal.SIGTERM, lambda *_: os._exit(7))
for _ in range(10):
    if os.fork() == 0:
        os.fork()
        os._exit(0)
    os.wait()
while sum(it.isdigit() for it in os.listdir("/proc")) > 2:
    time.sleep(0.01)
os.kill(1, signal.SIGTERM)
time.sleep(600)
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def container():
    return need_wrapper(
        "unshare", "--map-root-user", "--pid", "--fork", "--kill-child", "--mount-proc"
    )


@pytest.mark.parametrize("launcher", LAUNCHERS)
def test_process_1_reaps_orphans(launcher):
    command = [*container(), CAMEO, *LAUNCHERS[launcher], "--", sys.executable, "-ISc", ORPHANS]
    run(command, status=7, timeout=60)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGWINCH, signal.SIGRTMIN + 3])
def test_process_1_passes_on_a_containers_stop_signal(number):
    script = f"trap 'exit 7' {int(number)}; echo ready; while :; do sleep 0.05; done"
    with Running([*container(), CAMEO, "record", "--", "sh", "-c", script]) as outer:
        outer.expect("ready")
        os.kill(int(Path(f"/proc/{outer.pid}/task/{outer.pid}/children").read_text()), number)
        assert outer.finish(60) == 7


def as_nobody(*readable):
    for path in readable:
        need_wrapper(*NOBODY, "sh", "-c", f'test -r "{path}"')
    return NOBODY


def test_a_program_that_changes_its_user_is_recorded(app, tmp_path):
    program = app("Recorded", "Spin:100")
    nobody = as_nobody(AGENT, *program[:2])
    cameo("record", "-o", "a.cameo", "--", *nobody, *program, env={"TMPDIR": "/tmp"})
    assert Profile(tmp_path / "a.cameo").time_in("Work.Spin") > 0


def test_what_another_user_cannot_reach_is_named(app, tmp_path):
    program = [*as_nobody(MOCK, *app("hello")), *app("hello")]
    tmp_path.chmod(0o700)
    done = cameo("run", shutil.copy(MOCK, tmp_path), "--", *program, status=1)
    assert_explained(done, "another user, and did not load", "read the library")
    done = cameo("run", MOCK, "--", *program, env={"TMPDIR": tmp_path}, status=1)
    assert_explained(done, f"no permission to reach {tmp_path}", "TMPDIR")


@pytest.mark.parametrize("options", ["size=4k", "ro"])
def test_a_temporary_folder_with_no_room_does_no_harm(app, tmp_path, options):
    (tmp_path / "full").mkdir()
    script = f'mount -t tmpfs -o {options} none full && cat /dev/zero >full/x; TMPDIR=full "$@"'
    wrapper = [*need_wrapper("unshare", "--mount", "--map-root-user"), "sh", "-c", script, "sh"]
    assert "System.Console" in run([*wrapper, CAMEO, "trace", "--", *app("hello")]).stderr
    run([*wrapper, CAMEO, "record", "--rotate", 1, "--", *app("Recorded", "Spin:50")])
    (kept,) = tmp_path.glob("*.cameo")
    assert Profile(kept).time_in("Work.Spin") > 0


@pytest.mark.slow
def test_a_long_temporary_folder(app, tmp_path):
    def attach(length, status):
        name = "x" * length  # relative, so that its length is known
        (tmp_path / name).mkdir()
        with Running(app("Scripted"), env={"TMPDIR": name}) as target:
            target.expect("ready")
            return cameo("trace", "-d", "10ms", "-p", target.pid, status=status)

    assert "Scripted" in attach(93, 0).stdout  # the socket's name is cut to "dotnet-diagno"
    assert_explained(attach(100, 1), "of 100 bytes, is too long", "up to 60 bytes")


@pytest.mark.parametrize(
    ("arguments", "is_build"),
    [("build", True), ("-d publish", True), ("exec sdk/MSBuild.dll", True), ("run", False)],
)
def test_a_build_is_kept_out_of_build_servers(tmp_path, arguments, is_build):
    (tmp_path / "dotnet").write_text("#!/bin/sh\nenv\n")
    (tmp_path / "dotnet").chmod(0o755)
    servers = {"UseSharedCompilation": "true", "UseRazorBuildServer": "true"}
    on = servers | {"MSBUILDDISABLENODEREUSE": "0"}
    off = dict.fromkeys(servers, "false") | {"MSBUILDDISABLENODEREUSE": "1"}
    done = cameo("record", "--", "./dotnet", *arguments.split(), env=on, status=1)
    for name, value in (off if is_build else on).items():
        assert f"{name}={value}" in done.stdout.splitlines()


@pytest.mark.soak
def test_the_compiler_is_recorded_while_its_server_is_up(tmp_path):
    project = '<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>{}</PropertyGroup></Project>'
    (tmp_path / "a.csproj").write_text(project.format("<TargetFramework>net10.0</TargetFramework>"))
    (tmp_path / "a.cs").write_text("class A { }")
    name = f"cameo-test-{os.getpid()}"
    host = dotnet.sdk_root() / "dotnet"
    server = Path(dotnet.csc()[-1]).with_name("VBCSCompiler.dll")
    with Running([host, server, f"-pipename:{name}"]):
        cameo("record", "-o", "a.cameo", "--", host, "build", env={"SharedCompilationId": name})
    Path("/tmp", name).unlink(missing_ok=True)
    assert sum(Profile(it).time_in("CSharpCompil") for it in tmp_path.glob("*.cameo")) > 0
