"""Reaching a process that has its own PID, mount and network namespaces, root folder and user."""

import contextlib
import json
import os
import shutil
import signal
import tempfile
from pathlib import Path

import pytest

from cli.support import MOCK, NOBODY, assert_explained, cameo, need_wrapper, newest
from harness.paths import AGENT, CAMEO, NATIVE
from harness.process import Running, run

NAMESPACES = ["unshare", "--pid", "--fork", "--mount", "--net"]
ROOTLESS = ["--user", "--map-root-user"]

# The new root holds the system's libraries, the runtime and the program, and nothing of cameo's.
ENTER = """
    root=$1 runtime=$2 app=$3 prepare=$4; shift 4
    mount -t tmpfs -o mode=755 none "$root" && cd "$root"
    for folder in usr bin sbin lib lib64 etc dev; do
        if [ -d /$folder ]; then mkdir $folder; mount --rbind /$folder $folder; fi
    done
    mkdir dotnet app proc old
    mount --rbind "$runtime" dotnet
    mount --rbind "$app" app
    mount -t proc none proc
    cp "$REFUSE_CALLS" refuse.so
    pivot_root . old && cd / && umount -l old
    eval "$prepare"
    exec "$@" /dotnet/dotnet /app/Scripted.dll
"""
REFUSE_CALLS = {"REFUSE_CALLS": NATIVE / "librefuse_calls.so"}
OWN_TEMP = "mkdir -m 1777 /scratch; export TMPDIR=/scratch"


def only_child(pid):
    return int(Path(f"/proc/{pid}/task/{pid}/children").read_text())


@pytest.fixture
def contained(app, runtime, tmp_path):
    """contained(prepare, ...): a ready Scripted in a container, with `outer_pid` and `root`."""
    with contextlib.ExitStack() as stack:

        def contained(prepare=OWN_TEMP, outside=NAMESPACES, inside=()):
            (tmp_path / "root").mkdir()
            folders = [tmp_path / "root", runtime.root, Path(app("Scripted")[1]).parent]
            command = [
                *need_wrapper(*outside),
                "sh",
                "-ec",
                ENTER,
                "sh",
                *folders,
                prepare,
                *inside,
            ]
            target = stack.enter_context(Running(command, env=REFUSE_CALLS | {"TMPDIR": ""}))
            assert target.expect("ready") == "ready 1"
            target.outer_pid = only_child(target.pid)
            target.root = Path(f"/proc/{target.outer_pid}/root")
            return target

        yield contained


def trace_one_exception(target):
    with Running([CAMEO, "trace", "--json", "-e", "exception", "-p", target.outer_pid]) as trace:
        trace.expect("tracing process")
        target.send("throw inside")
        event = json.loads(trace.expect("ScriptedException"))
        os.kill(trace.pid, signal.SIGINT)
        assert trace.finish() == 0
    assert (event["pid"], event["thread"], event["message"]) == (target.outer_pid, 1, "inside")


def agent_copies(target):
    maps = Path(f"/proc/{target.outer_pid}/maps").read_text().splitlines()
    return {line.split(maxsplit=5)[5] for line in maps if "libcameo-agent" in line}


def use_every_command(target, output):
    cameo("attach", MOCK, target.outer_pid, "--data", "a")
    target.expect("InitializeForAttach [61]")
    trace_one_exception(target)
    trace_one_exception(target)
    if output:
        threads = json.loads(cameo("stacks", "-p", target.outer_pid, "--json").stdout)["threads"]
        assert [it["site"]["line"] > 0 for it in threads if it["id"] == 1] == [True]
        target.send("storm 4")
        cameo("record", "-p", target.outer_pid, "-F", 2000, "-d", "1s", "--no-page", "-o", output)
        assert output.stat().st_uid == os.geteuid()
        assert "Scripted.Program." in cameo("report", output, "-f", "collapsed").stdout
    (copy,) = agent_copies(target)
    assert copy.endswith("(deleted)")
    assert not list(target.root.glob("scratch/cameo*"))
    assert target.finish() == 0


@pytest.mark.slow
@pytest.mark.every_runtime
def test_a_container_of_another_user(contained, runtime, tmp_path):
    target = contained(inside=need_wrapper(*NOBODY))
    use_every_command(target, tmp_path / "out.cameo" if runtime.major >= 8 else None)


@pytest.mark.slow
@newest
def test_a_rootless_container(contained, tmp_path):
    use_every_command(contained(outside=NAMESPACES + ROOTLESS), tmp_path / "out.cameo")


@newest
def test_ps_sees_into_a_container(app, runtime, tmp_path):
    # The outer namespace keeps ps to what this test starts.
    isolated = need_wrapper(*NAMESPACES, *ROOTLESS, "--mount-proc")
    script = 'mkfifo in out; exec 3<>in 4<>out; "$@" <&3 >&4 & read -r _ <&4; "$0" ps --json'
    (tmp_path / "root").mkdir()
    folders = [tmp_path / "root", runtime.root, Path(app("Scripted")[1]).parent]
    container = [*NAMESPACES, "sh", "-ec", ENTER, "sh", *folders, OWN_TEMP]
    with Running(
        [*isolated, "sh", "-c", script, CAMEO, *container], cwd=tmp_path, env=REFUSE_CALLS
    ) as outer:
        listed = json.loads(outer.expect("{"))
    assert listed["pid"] > 1
    assert (listed["attach"], listed["command"]) == ("yes", "/dotnet/dotnet /app/Scripted.dll")


@newest
def test_a_link_in_the_container_is_followed_inside_it(contained, tmp_path):
    (tmp_path / "twin").mkdir()
    prepare = f"mkdir -p {tmp_path}/twin; ln -s {tmp_path}/twin /link; export TMPDIR=/link"
    target = contained(prepare, NAMESPACES + ROOTLESS)
    untouched = (tmp_path / "twin").stat().st_mtime_ns
    trace_one_exception(target)
    assert (tmp_path / "twin").stat().st_mtime_ns == untouched


@newest
def test_a_temporary_folder_that_cannot_hold_code(contained):
    prepare = (
        "mkdir /tmp; mount -t tmpfs -o noexec none /tmp; mount -t tmpfs -o noexec none /dev/shm"
    )
    target = contained(prepare, NAMESPACES + ROOTLESS)
    done = cameo("trace", "-p", target.outer_pid, status=1)
    assert_explained(done, "load libraries from", "noexec")
    (target.root / "var/tmp").mkdir(parents=True)
    trace_one_exception(target)
    assert agent_copies(target).pop().startswith("/var/tmp/cameo-")


@pytest.fixture
def public_copy():
    """A folder that anyone may use, with the command and the agent in it."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o777)
        for part, file in [("bin", CAMEO), ("lib", AGENT), ("lib", REFUSE_CALLS["REFUSE_CALLS"])]:
            (folder / part).mkdir(exist_ok=True)
            shutil.copy(file, folder / part)
        yield folder


@pytest.mark.slow
@newest
def test_a_sidecar_with_no_privileges_under_a_strict_filter(contained, public_copy):
    nobody = need_wrapper(*NOBODY)
    target = contained(inside=[*nobody, "env", "LD_PRELOAD=/refuse.so"])
    target.send("storm 4")
    sidecar = ["nsenter", "--target", target.outer_pid, "--pid", "unshare", "--mount-proc", *nobody]
    command = [*sidecar, "env", "LD_PRELOAD=lib/librefuse_calls.so", "bin/cameo"]

    def in_sidecar(*arguments):
        return run([*command, *arguments], cwd=public_copy)

    assert json.loads(in_sidecar("ps", "--json").stdout)["pid"] == 1
    assert "Scripted" in in_sidecar("trace", "-p", 1, "-d", "100ms").stdout
    recorded = in_sidecar("record", "-p", 1, "-F", 1000, "-d", "1s", "--no-page", "-o", "out.cameo")
    assert "perf_event_open" in recorded.stderr
    assert "Scripted.Program." in in_sidecar("report", "out.cameo", "-f", "collapsed").stdout
    assert target.finish() == 0


@newest
def test_a_socket_whose_name_cannot_be_predicted(app, tmp_path):
    # With another namespace's /proc, the runtime puts some other process's start time in the name.
    command = [*need_wrapper("unshare", "--pid", "--fork", *ROOTLESS), *app("Scripted")]
    with Running(command, env={"TMPDIR": tmp_path}) as target:
        target.expect("ready")
        target.outer_pid = only_child(target.pid)
        trace_one_exception(target)


@newest
def test_a_library_that_the_processs_user_cannot_read(app, runtime, public_copy, tmp_path):
    nobody = need_wrapper(*NOBODY)
    need_wrapper(*nobody, "sh", "-c", f'test -x "{runtime.dotnet}"')
    program = shutil.copytree(Path(app("Scripted")[1]).parent, public_copy / "app") / "Scripted.dll"
    tmp_path.chmod(0o700)
    with Running([*nobody, runtime.dotnet, program], env={"TMPDIR": public_copy}) as target:
        target.expect("ready")
        cameo("attach", shutil.copy(MOCK, tmp_path), target.pid)
        target.expect("InitializeForAttach")
    assert not list(public_copy.glob("cameo*"))
