"""`cameo env`."""

import shutil

import pytest

from cli.support import MOCK, MOCK_GUID, assert_explained, cameo, for_another_cpu
from harness.paths import CAMEO
from harness.process import run


def test_a_shell_reads_back_an_awkward_path(app, tmp_path):
    library = tmp_path / 'it\'s $(exit 1) `a` "b" é\n.so'
    shutil.copy(MOCK, library)
    script = 'eval "$("$0" env "$1")" && shift && exec "$@"'
    stale = {"CORECLR_PROFILER_PATH_64": "/stale.so"}
    done = run(["sh", "-c", script, CAMEO, library, *app("Scripted")], env=stale)
    assert "mock Initialize" in done.stdout


@pytest.mark.every_runtime
def test_notification_only(app):
    script = 'eval "$("$0" env "$1" --notification-only)" && shift && exec "$@"'
    done = run(
        ["sh", "-c", script, CAMEO, MOCK, *app("Scripted")], env={"MOCK_NOTIFICATION_ONLY": 1}
    )
    assert "mock Initialize" in done.stdout


@pytest.mark.parametrize(
    ("shell", "line"),
    [
        ("sh", "export COR_PROFILER_PATH='C:\\a'\\''b\u2019 $c%d'"),
        ("powershell", "$env:COR_PROFILER_PATH = 'C:\\a''b'\u2019 $c%d'"),
        ("cmd", 'set "COR_PROFILER_PATH=C:\\a\'b\u2019 $c%%d"'),
        ("docker", 'ENV COR_PROFILER_PATH="C:\\\\a\'b\u2019 \\$c%d"'),
    ],
)
def test_quoting(shell, line):
    done = cameo("env", MOCK, "--framework", "--shell", shell, "--path", "C:\\a'b\u2019 $c%d")
    assert line in done.stdout.splitlines()
    assert f"{{{MOCK_GUID}}}" in done.stdout
    assert "CORECLR" not in done.stdout


def test_path_variants_follow_the_librarys_cpu(tmp_path):
    def names(library):
        lines = cameo("env", library).stdout.splitlines()
        return tuple(line.split("=")[0].removeprefix("export CORECLR_") for line in lines)

    x64 = ("ENABLE_PROFILING", "PROFILER", "PROFILER_PATH", "PROFILER_PATH_64")
    assert {names(MOCK), names(for_another_cpu(tmp_path))} == {
        x64,
        (*x64, "PROFILER_PATH_ARM64"),
    }


def test_a_path_that_the_shell_cannot_hold_prints_nothing():
    done = cameo("env", MOCK, "--shell", "cmd", "--path", 'a" & calc', status=1)
    assert_explained(done, "no way to write", "double quote")
    assert not done.stdout
