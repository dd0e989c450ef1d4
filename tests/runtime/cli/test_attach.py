"""`cameo attach` and `cameo ps`, against processes that each test starts."""

import contextlib
import json
import os
import shutil
import signal
import socket
import tempfile
import time
from pathlib import Path

import pytest

from cli.support import (
    FOREIGN,
    FOREIGN_GUID,
    MOCK,
    MOCK_GUID,
    NOBODY,
    assert_explained,
    cameo,
    fake_native_aot,
    for_another_cpu,
    need_wrapper,
    newest,
    profiler_that_needs,
)
from harness.paths import CAMEO, NATIVE
from harness.process import Running, run
from harness.record import eventually


@pytest.fixture
def start(app):
    """start(**variables): a ready Scripted with a temporary folder of its own."""
    with contextlib.ExitStack() as stack:

        def start(**variables):
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            target = stack.enter_context(
                Running(app("Scripted"), env={"TMPDIR": folder} | variables)
            )
            target.folder = folder
            target.expect("ready")
            return target

        yield start


def assert_runs_on(target):
    target.send("gc 2")
    target.expect("did gc")
    assert target.finish() == 0


def refused(target, library, *options):
    return cameo("attach", library, target.pid, *options, status=1)


@pytest.mark.every_runtime
def test_client_data_arrives_and_a_second_profiler_is_refused(start):
    target = start()
    done = cameo("attach", MOCK, target.pid, "--data", "é x")
    assert f"attached libmock.so to process {target.pid}" in done.stderr
    assert target.expect("InitializeForAttach").endswith(f"[{'é x'.encode().hex()}]")
    assert_explained(refused(target, MOCK), "already has a profiler", "notification_only")
    assert_runs_on(target)


@pytest.mark.every_runtime
def test_binary_client_data_up_to_the_limit(start, tmp_path):
    target, file = start(), tmp_path / "data"
    room = 65535 - 48 - len(f"{MOCK}\0".encode("utf-16-le"))
    data = (bytes(range(256)) * 300)[: room + 1]
    file.write_bytes(data)
    assert_explained(refused(target, MOCK, "--data-file", file), "1 bytes too long", "file")
    file.write_bytes(data[:room])
    cameo("attach", MOCK, target.pid, "--data-file", file)
    assert target.expect("InitializeForAttach").endswith(f"[{data[:room].hex()}]")


@pytest.mark.every_runtime
def test_each_refusal_is_explained_and_the_program_runs_on(start, tmp_path):
    target = start()
    musl = profiler_that_needs("libc.musl-x86_64.so.1", tmp_path)
    for arguments, cause, fix in [
        ([tmp_path / "missing.so"], "No such file", "build it"),
        ([for_another_cpu(tmp_path)], "arm64", "use a build"),
        ([musl], "built for musl", "for glibc"),
        ([MOCK, "--guid", FOREIGN_GUID], "not answer to", MOCK_GUID),
        ([FOREIGN, "--guid", MOCK_GUID], "not answer to", "--guid"),
        ([MOCK, "--data", "fail"], "E_ACCESSDENIED", "InitializeForAttach"),
        ([MOCK, "--data", "decline"], "declined", "CANCEL"),
        ([MOCK, "--data", "unattachable"], "does not support attaching", "cameo run"),
    ]:
        assert_explained(refused(target, *arguments), cause, fix)
    assert not list(target.folder.glob("cameo*"))
    cameo("attach", MOCK, target.pid)
    assert_runs_on(target)


@pytest.mark.slow
@pytest.mark.every_runtime
def test_diagnostics_turned_off(start):
    target = start(DOTNET_EnableDiagnostics=0)
    assert_explained(refused(target, MOCK), "DOTNET_EnableDiagnostics=0", "restart")
    assert_runs_on(target)


@newest
def test_time_out(start):
    done = refused(start(), MOCK, "--data", "hang", "--timeout", "300ms")
    assert_explained(done, "did not answer within 0.3 s", "InitializeForAttach")


@newest
def test_a_stopped_process_is_sent_nothing(start):
    target = start()
    os.kill(target.pid, signal.SIGSTOP)
    os.waitid(os.P_PID, target.pid, os.WSTOPPED)
    assert_explained(refused(target, MOCK), "is stopped", "kill -CONT")
    os.kill(target.pid, signal.SIGCONT)
    assert_runs_on(target)
    assert not any("mock" in line for line in target.lines)


@pytest.mark.slow
@newest
def test_a_socket_that_is_deleted_or_replaced(start):
    target = start()
    (path,) = target.folder.glob("dotnet-diagnostic-*")
    path.unlink()
    assert_explained(refused(target, MOCK), "has been deleted", "restart")
    with socket.socket(socket.AF_UNIX) as impostor:
        impostor.bind(str(path))
        impostor.listen()
        assert_explained(refused(target, MOCK, "--data", "x"), "another process", "TMPDIR")
        with impostor.accept()[0] as connection:
            assert connection.recv(100) == b""


@newest
def test_a_process_that_has_only_just_been_started(app, tmp_path):
    with Running(app("Scripted"), env={"TMPDIR": tmp_path}) as target:
        started = time.monotonic()
        done = cameo("attach", MOCK, target.pid, status=None)
        if done.returncode != 0 and time.monotonic() - started > 1.5:
            pytest.skip(f"the runtime took longer to start than cameo waits: {done.stderr}")
        assert done.returncode == 0, done.stderr
        target.expect("InitializeForAttach")


@newest
def test_a_socket_that_is_bound_and_not_yet_listening(app, tmp_path):
    env = {"TMPDIR": tmp_path, "LD_PRELOAD": NATIVE / "libslow_listen.so"}
    with Running(app("Scripted"), env=env) as target:
        eventually(lambda: list(tmp_path.glob("dotnet-diagnostic-*")))
        cameo("attach", MOCK, target.pid)
        target.expect("InitializeForAttach")


@pytest.mark.slow
def test_processes_that_are_not_dotnet(tmp_path):
    with Running(["cat"]) as cat, Running([fake_native_aot(tmp_path)]) as aot:
        assert_explained(refused(cat, MOCK), "is not .NET: it is `cat`", "cameo ps")
        assert_explained(refused(aot, MOCK), "NativeAOT", "PublishAot")
        assert cat.finish() == aot.finish() == 0
    assert_explained(cameo("attach", MOCK, 2**31 - 1, status=1), "no process", "cameo ps")
    assert_explained(cameo("attach", MOCK, "12x", status=1), "is named '12x'", "cameo ps")


@newest
def test_another_users_process(start):
    nobody, target = need_wrapper(*NOBODY), start()
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        command, library = shutil.copy(CAMEO, folder), shutil.copy(MOCK, folder)
        done = run([*nobody, command, "attach", library, target.pid], status=1)
    assert_explained(done, "belongs to another user, root", "sudo")
    assert_runs_on(target)


@pytest.mark.every_runtime
def test_ps(app, runtime, tmp_path):
    # In a PID namespace of its own, ps sees only what this test starts.
    isolated = need_wrapper(
        "unshare", "--user", "--map-root-user", "--pid", "--fork", "--mount-proc"
    )
    script = """
        "$0" ps
        mkfifo in out; exec 3<>in 4<>out
        "$@" "stderr $(printf '\\033[2J')" <&3 >&4 2>/dev/null &
        DOTNET_EnableDiagnostics=0 "$@" <&3 >&4 &
        for line in 1 2 3; do read -r line <&4; done
        "$0" ps && "$0" ps --json"""
    command = app("Scripted")
    done = run(
        [*isolated, "sh", "-c", script, CAMEO, *command], cwd=tmp_path, env={"TMPDIR": tmp_path}
    )
    assert done.stderr == "cameo: no .NET process is visible\n"
    heading, first, second, *objects = done.stdout.splitlines()
    assert heading.split() == ["PID", "USER", "RUNTIME", "ATTACH", "COMMAND"]
    assert first.split()[1:] == [
        "root",
        runtime.framework().name,
        "yes",
        *command,
        "stderr",
        "\\x1b[2J",
    ]
    assert json.loads(objects[1]) == {
        "pid": int(second.split()[0]),
        "user": "root",
        "runtime": runtime.framework().name,
        "attach": "no",
        "command": " ".join(command),
    }
