"""`cameo run`: the program is left as it was, and every failure is explained."""

import os
import pty
import shutil
import signal

import pytest

from cli.support import (
    FOREIGN,
    FOREIGN_GUID,
    MOCK,
    MOCK_GUID,
    assert_explained,
    cameo,
    fake_native_aot,
    for_another_cpu,
    newest,
    own_copy,
    profiler_that_needs,
)
from harness import dotnet
from harness.paths import CAMEO, ROOT
from harness.process import Running, run


def test_streams_and_status_are_the_programs(app, tmp_path):
    steps = "stderr on stderr\nexit 7\n"
    done = cameo(
        "run", MOCK, "--", *app("Scripted"), stdin=steps, status=7, env={"TMPDIR": tmp_path}
    )
    pid = done.stdout.split()[2]
    assert done.stdout == f"mock Initialize {pid}\nready {pid}\ndid stderr\n"
    assert done.stderr == "on stderr\n"
    assert not list(tmp_path.glob("cameo*"))


@pytest.mark.every_runtime
def test_relative_path_in_any_script_overrides_stale_variables(app, tmp_path):
    (tmp_path / "мой 目录 😀").mkdir()
    shutil.copy(MOCK, tmp_path / "мой 目录 😀/a b.so")
    stale = {f"CORECLR_PROFILER_PATH{end}": "/stale.so" for end in ("", "_64", "_ARM64")}
    stale |= {"CORECLR_PROFILER": f"{{{FOREIGN_GUID}}}", "CORECLR_ENABLE_PROFILING": "0"}
    elsewhere = ["env", "--chdir=/", *app("Scripted")]
    done = cameo("run", "мой 目录 😀/a b.so", *elsewhere, cwd=tmp_path, env=stale)
    assert "mock Initialize" in done.stdout


@newest
@pytest.mark.parametrize("sent", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
def test_a_signal_reaches_the_program(app, sent):
    with Running([CAMEO, "run", MOCK, "--", *app("Scripted")]) as running:
        running.expect("ready")
        os.kill(running.pid, sent)
        assert running.process.wait(60) == 128 + sent


@newest
def test_ctrl_c_reaches_the_program_once(app):
    main, terminal = pty.openpty()
    command = [CAMEO, "run", MOCK, "--", *app("Scripted", "count-interrupts")]
    in_terminal = f'exec 3<>{os.ttyname(terminal)}; exec "$@"'
    with Running(["sh", "-c", in_terminal, "sh", *command]) as running:
        running.expect("did count-interrupts")
        for count in (1, 2, 3):
            os.write(main, b"\x03")
            assert running.expect("interrupt") == f"interrupt {count}"
        assert running.finish() == 0
        assert "interrupt 4" not in running.lines
    os.close(main)
    os.close(terminal)


def test_signal_settings_and_descriptors_are_inherited_unchanged():
    show = ["sh", "-c", "grep -E '^Sig(Blk|Ign)' /proc/self/status; ls /proc/self/fd"]
    wrapper = ["env", "--ignore-signal=HUP,CHLD", "--block-signal=USR1"]
    assert run([*wrapper, CAMEO, "run", MOCK, *show], status=1).stdout == run(wrapper + show).stdout


def test_a_profiler_not_built_with_the_kit(app):
    done = cameo("run", FOREIGN, "--guid", f"{{{FOREIGN_GUID.upper()}}}", "--", *app("Scripted"))
    assert done.stdout.count("foreign Initialize") == 1
    assert "may go unseen\n" in done.stderr
    done = cameo("run", FOREIGN, "--guid", FOREIGN_GUID, "--", "true", "dotnet", "run", status=None)
    assert "the SDK's own processes load it too" in done.stderr


@pytest.mark.every_runtime
def test_failed_initialize_of_a_profiler_not_built_with_the_kit(app):
    command = [CAMEO, "run", FOREIGN, "--guid", FOREIGN_GUID, "--", *app("Scripted")]
    with Running(command, env={"FOREIGN_FAILS": 1}) as running:
        running.expect("warning: the program is running without libforeign_profiler.so")
        assert running.finish() == 1
        running.expect("error: the runtime unloaded libforeign_profiler.so at start-up")


@pytest.mark.every_runtime
def test_beside_another_profiler(app):
    main = {
        "CORECLR_ENABLE_PROFILING": "1",
        "CORECLR_PROFILER": f"{{{FOREIGN_GUID}}}",
        "CORECLR_PROFILER_PATH": FOREIGN,
        "MOCK_NOTIFICATION_ONLY": "1",
    }
    done = cameo("run", MOCK, "--notification-only", "--", *app("Scripted"), env=main)
    assert "foreign Initialize" in done.stdout
    assert "mock Initialize" in done.stdout


@pytest.fixture
def project(tmp_path):
    shutil.copytree(
        ROOT / "examples/hello", tmp_path / "hello", ignore=shutil.ignore_patterns("bin", "obj")
    )
    return tmp_path / "hello"


@pytest.mark.slow
def test_dotnet_run_profiles_the_program_and_not_the_sdk(project):
    command = [dotnet.sdk_root() / "dotnet", "run", "--disable-build-servers"]
    done = cameo("run", MOCK, "--", *command, cwd=project)
    assert done.stdout.count("mock Initialize") == 1
    assert "Hello, World!" in done.stdout.split("mock Initialize")[1]


def test_dotnet_run_with_nothing_to_run(tmp_path):
    done = cameo("run", MOCK, "--", dotnet.sdk_root() / "dotnet", "run", cwd=tmp_path, status=None)
    assert_explained(done, "only the SDK's own processes", "build succeeded")


@pytest.mark.parametrize("wrapper", [[], ["nice"]])
def test_a_part_of_the_sdk_named_directly_is_profiled(wrapper):
    done = cameo("run", MOCK, "--", *wrapper, *dotnet.csc(), "-version", env={"CAMEO_SKIP_SDK": 1})
    assert "mock Initialize" in done.stdout


def test_files_that_are_not_profilers(tmp_path):
    (tmp_path / "cut.so").write_bytes(MOCK.read_bytes()[:3000])
    (tmp_path / "empty.so").touch()
    os.mkfifo(tmp_path / "pipe.so")
    framework = dotnet.runtime(10).framework()
    for path, cause, fix in [
        (tmp_path / "missing.so", "No such file", "build it first"),
        (tmp_path, "Is a directory", "library's file"),
        (tmp_path / "pipe.so", "cannot read", "library's file"),
        (tmp_path / "cut.so", "cut short", "again"),
        (tmp_path / "empty.so", "not a shared library", "libNAME.so"),
        (ROOT / "tests/profilers/mock.c", "not a shared library", "libNAME.so"),
        (CAMEO, "not a shared library", "libNAME.so"),
        (framework / "System.Console.dll", ".NET assembly", "native library"),
        (framework / "libSystem.Native.so", "DllGetClassObject", "CAMEO_PROFILER"),
        (FOREIGN, "does not name its GUID", "--guid"),
    ]:
        done = cameo("run", path, "--", "echo", "ran", status=1)
        assert_explained(done, cause, fix)
        assert not done.stdout


def assert_runs_on_unprofiled(app, arguments, cause, fix, **options):
    done = cameo("run", *arguments, "--", *app("Scripted", "gc 0"), status=1, **options)
    assert "did gc" in done.stdout
    assert_explained(done, cause, fix)


@pytest.mark.every_runtime
def test_wrong_guid(app):
    assert_runs_on_unprofiled(app, [MOCK, "--guid", FOREIGN_GUID], "not answer to", MOCK_GUID)
    assert_runs_on_unprofiled(app, [FOREIGN, "--guid", MOCK_GUID], "not answer to", "--guid")


def test_wrong_cpu(app, tmp_path):
    assert_runs_on_unprofiled(app, [for_another_cpu(tmp_path)], "arm64", "use a build")


def test_wrong_libc(app, tmp_path):
    library = profiler_that_needs("libc.musl-x86_64.so.1", tmp_path)
    assert_runs_on_unprofiled(app, [library], "built for musl", "for glibc")


@newest
def test_missing_dependency(app, tmp_path):
    library = profiler_that_needs("libabsent.so.3", tmp_path)
    assert_runs_on_unprofiled(app, [library], "libabsent.so.3", "LD_LIBRARY_PATH")


@pytest.mark.every_runtime
def test_failed_initialize(app):
    assert_runs_on_unprofiled(
        app, [MOCK], "E_ACCESSDENIED", "Initialize", env={"MOCK_ACTION": "fail"}
    )
    assert_runs_on_unprofiled(app, [MOCK], "declined", "CANCEL", env={"MOCK_ACTION": "decline"})


@newest
def test_a_failing_programs_status_takes_precedence(app):
    cameo("run", MOCK, "--", *app("Scripted", "exit 9"), env={"MOCK_ACTION": "fail"}, status=9)


@pytest.mark.every_runtime
@pytest.mark.parametrize(
    "name",
    ["DOTNET_EnableDiagnostics", "COMPlus_EnableDiagnostics", "DOTNET_EnableDiagnostics_Profiler"],
)
def test_diagnostics_turned_off(app, runtime, name):
    if runtime.major == 6:
        done = cameo("run", MOCK, "--", *app("Scripted"), env={name: 0})
        assert "mock Initialize" in done.stdout
    else:
        assert_runs_on_unprofiled(app, [MOCK], f"{name}=0", f"unset {name}", env={name: 0})


def test_a_command_that_never_starts_dotnet(tmp_path):
    for library in (
        [own_copy(MOCK, tmp_path)],
        [own_copy(FOREIGN, tmp_path), "--guid", FOREIGN_GUID],
    ):
        assert_explained(
            cameo("run", *library, "--", "true", status=1), "never started .NET", "dotnet"
        )


def test_native_aot(tmp_path):
    done = cameo("run", MOCK, "--", fake_native_aot(tmp_path), status=1)
    assert_explained(done, "NativeAOT", "PublishAot")
    assert done.stdout == "ready\n"


def test_commands_that_cannot_start(tmp_path):
    (tmp_path / "app.dll").touch()
    assert_explained(cameo("run", MOCK, "--", "no-such", status=127), "no-such", "name")
    done = cameo("run", MOCK, "--", "./app.dll", cwd=tmp_path, status=126)
    assert_explained(done, "cannot start", "dotnet ./app.dll")
