"""What `cameo record` prints and writes, and the agent with no command at all."""

import fcntl
import os
import pty
import select
import signal
import stat
import struct
import subprocess
import termios
from pathlib import Path

import pytest

from harness import dotnet
from harness.paths import CAMEO
from harness.process import TIMEOUT, Running, run
from harness.record import (
    AGENT_ENVIRONMENT,
    Profile,
    ask,
    eventually,
    record,
    record_command,
    result,
    roughly,
)
from harness.recording import Recording

pytestmark = pytest.mark.runtimes(10)


@pytest.mark.every_runtime
@pytest.mark.runtimes(6, 8, 9, 10)
def test_with_no_options_it_writes_a_recording_a_page_and_a_summary(program, tmp_path):
    done = run([CAMEO, "record", "--", *program("Spin:200", "Status:3")], cwd=tmp_path, status=3)
    assert done.stdout == "done Spin \ndone Status \n"
    assert "Recorded.Work.Spin" in done.stderr
    assert "lost: " in done.stderr
    assert "\x1b" not in done.stderr

    recording, page = sorted(tmp_path.iterdir())
    assert (recording.suffix, page.name) == (".cameo", f"{recording.stem}.html")
    for path in (recording, page):
        assert path.name in done.stderr
        assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_a_child_process_gets_a_file_of_its_own(program, tmp_path):
    parent = record(program("Child:100", "Spin:100"), tmp_path)
    child = Profile(tmp_path / f"app.{result(parent.stdout, 'Child')[0]:.0f}.cameo")
    assert child.path.name in parent.stderr
    assert child.time_in("Work.SpinLater") == roughly(100)
    assert parent.time_in("Work.SpinLater") == 0 < parent.time_in("Work.Spin")


def test_ctrl_c_ends_the_program_and_keeps_the_recording(program, tmp_path):
    path = tmp_path / "a.cameo"
    with Running([*record_command(path), "--", *program("Spin:200", "serve")]) as cameo:
        cameo.expect("ready")
        eventually(lambda: Profile(path).time_in("Work.Spin") == roughly(200))
        os.killpg(cameo.pid, signal.SIGINT)
        cameo.expect("Recorded.Work.Spin")
        assert cameo.finish() == 128 + signal.SIGINT
    for text in ("\n".join(cameo.lines), Profile(path).report):
        assert "ended the program" not in text
        assert "warning" not in text


def test_the_page_leaves_a_link_alone(program, tmp_path):
    (tmp_path / "precious").write_text("kept")
    (tmp_path / "a.html").symlink_to("precious")
    run([CAMEO, "record", "-o", "a.cameo", "--", *program("Spin:1")], cwd=tmp_path)
    assert (tmp_path / "precious").read_text() == "kept"
    assert (tmp_path / "a.html").is_symlink()
    assert stat.filemode((tmp_path / "a.cameo.html").lstat().st_mode) == "-rw-------"


def test_the_recording_is_named_when_only_its_page_fails(program, tmp_path):
    (tmp_path / "a.html").mkdir()
    (tmp_path / "a.cameo.html").mkdir()
    done = run([CAMEO, "record", "-o", "a.cameo", "--", *program("Spin:1")], cwd=tmp_path, status=1)
    saved, error, fix = done.stderr.splitlines()[-3:]
    assert saved.startswith("cameo: recorded process") and saved.endswith(" in a.cameo")
    assert "cannot write a.cameo.html" in error
    assert "`cameo report a.cameo -o PAGE.html`" in fix
    run([CAMEO, "report", "a.cameo", "-o", "PAGE.html"], cwd=tmp_path)


def test_another_formats_extension_does_not_change_the_format(tmp_path):
    done = run([CAMEO, "record", "-o", "a.pb.gz", "--", "true"], cwd=tmp_path, status=1)
    assert "a.pb.gz will hold a recording" in done.stderr


def test_an_old_recording_is_replaced_only_by_a_new_one(program, tmp_path):
    path = tmp_path / "app.cameo"
    old = Recording().save(path).read_bytes()
    done = run([*record_command(path), "--", "true"], status=1)
    assert "fix:" in done.stderr
    assert [(it, it.read_bytes()) for it in tmp_path.iterdir()] == [(path, old)]

    assert record(program("Spin:100"), tmp_path).total > 0
    assert list(tmp_path.iterdir()) == [path]
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


@pytest.mark.parametrize("wrapper", [[], ["nice", "-n", "1", "env", "A=b"]])
def test_a_missing_assembly_is_not_taken_for_a_command_of_the_sdk(tmp_path, wrapper):
    path = tmp_path / "app.cameo"
    old = Recording().save(path).read_bytes()
    command = [*wrapper, dotnet.sdk_root() / "dotnet", "typo.dll"]
    done = run([*record_command(path), "--", *command], cwd=tmp_path, status=1)
    assert "cannot run typo.dll: No such file or directory\n  fix:" in done.stderr
    assert [(it, it.read_bytes()) for it in tmp_path.iterdir()] == [(path, old)]


def test_an_assembly_may_be_in_the_folder_that_a_wrapper_moves_to(program, tmp_path):
    host, assembly, *scenario = program("Spin:1")
    script = ["sh", "-c", 'cd "$0" && exec "$@"', Path(assembly).parent]
    assert "done Spin" in record([*script, host, Path(assembly).name, *scenario], tmp_path).stdout


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["-F", "10001"], "10000"),
        (["-e", "cpu,heat"], "heat"),
        (["-d", "soon"], "soon"),
        (["-d", "0s"], "cannot be zero"),
        (["--clock", "wall"], "timer"),
        (["-o", "missing/a.cameo"], "cannot create missing/a.cameo"),
        (["-o", "."], "not a regular file"),
        (["-o", "-"], "not a regular file"),
        (["-o", "a.html"], "NAME.cameo"),
    ],
)
def test_a_bad_option_is_refused_before_the_program_runs(tmp_path, options, words):
    done = run([CAMEO, "record", *options, "--", "echo", "ran"], cwd=tmp_path, status=None)
    assert done.returncode != 0
    assert words in done.stderr
    assert not done.stdout
    assert not list(tmp_path.iterdir())


def read_until(terminal, text):
    seen = b""
    while text not in seen:
        assert select.select([terminal], [], [], TIMEOUT)[0], seen
        seen += os.read(terminal, 4096)
    return seen


def test_a_terminal_shows_progress_and_is_left_as_it_was(program, tmp_path):
    terminal, device = pty.openpty()
    fcntl.ioctl(device, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
    command = ["setsid", "--ctty", *record_command(tmp_path / "a.cameo"), "--", *program("serve")]
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), device)
    with subprocess.Popen(
        map(str, command), env=os.environ | {"TERM": "vt100"}, **streams
    ) as cameo:
        try:
            assert b"\x1b[1;23r" in read_until(terminal, b" samples  0 lost")
            cameo.terminate()
            assert b"\x1b[r" in read_until(terminal, b"recorded process")
        finally:
            cameo.kill()
            os.close(terminal)
            os.close(device)


@pytest.mark.runtimes(8, 9, 10)
def test_variables_alone_are_enough_and_never_replace_a_file(program, tmp_path):
    settings = {"CAMEO_OUTPUT": "my app.cameo", "CAMEO_FREQUENCY": 200, "CAMEO_CLOCK": "timer"}
    done = run(program("Child:100", "Spin:200"), env=AGENT_ENVIRONMENT | settings, cwd=tmp_path)
    assert done.stderr == ""
    parent = Profile(tmp_path / "my app.cameo")
    assert parent.time_in("Work.Spin") == roughly(200)
    assert "200 Hz (timer_create)" in parent.report
    child = Profile(tmp_path / f"my app.{result(done.stdout, 'Child')[0]:.0f}.cameo")
    assert child.time_in("Work.SpinLater") == roughly(100)


@pytest.mark.slow
def test_a_time_limit_in_the_variables_ends_only_the_recording(program, tmp_path):
    variables = AGENT_ENVIRONMENT | {"CAMEO_DURATION": "1s"}
    with Running(program("serve"), env=variables, cwd=tmp_path) as target:
        target.expect("ready")
        eventually(lambda: not Path(f"/proc/{target.pid}/timers").read_text())
        ask(target, "Spin:100")
        assert target.finish() == 0
    profile = Profile(tmp_path / "profile.cameo")
    assert profile.time_in("Work.Spin") == 0 < profile.total


@pytest.mark.parametrize(
    ("name", "value"), [("CAMEO_FREQUENCY", "fast"), ("CAMEO_OUTPUT", "missing/a.cameo")]
)
def test_a_bad_variable_is_explained_and_the_program_runs(program, tmp_path, name, value):
    done = run(program("Spin:1"), env=AGENT_ENVIRONMENT | {name: value}, cwd=tmp_path)
    assert "done Spin" in done.stdout
    assert name in done.stderr
    assert value in done.stderr
    assert not list(tmp_path.iterdir())
