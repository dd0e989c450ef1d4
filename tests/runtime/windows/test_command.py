"""What the command does its own way on Windows. cli/test_trace.py runs here too."""

import json
import random
import re
import shutil
import signal

import pytest

from cli.support import MOCK, assert_explained, cameo
from cli.test_trace import do, one, parse
from harness.paths import BUILD, CAMEO, ROOT, example
from harness.process import Running, run

COMPILER = "x86_64-w64-mingw32-gcc"


@pytest.fixture
def target(app):
    with Running(app("Scripted")) as running:
        running.expect("ready")
        yield running


@pytest.mark.parametrize("words", ["record -e cpu -- app", "report a", "diff a b", "help record"])
def test_what_is_linux_only_says_so(words):
    assert_explained(cameo(*words.split(), status=1), "Linux-only", "on Linux")


def test_arguments_arrive_as_they_were_given(app):
    chance = random.Random(1)
    words = [
        "".join(chance.choices('\\\\"" \ta%^&*é名', k=chance.randrange(7))) for _ in range(300)
    ]
    words = [word for word in words if "*" not in word] + ["*", "*.*", "a b\\"]
    lines = cameo("run", MOCK, "--", *app("Arguments", *words)).stdout.splitlines()
    assert [bytes.fromhex(line).decode() for line in lines[1:]] == words


def test_the_program_keeps_its_streams_and_status(app, tmp_path):
    library = shutil.copy(MOCK, tmp_path / "größe 名.dll")
    done = cameo("run", library, "--", *app("Scripted"), stdin="stderr ow\nexit 42\n", status=42)
    assert done.stdout.startswith("mock Initialize") and done.stdout.endswith("did stderr\n")
    assert done.stderr == "ow\n"


def test_a_crash_is_not_a_success(app):
    assert cameo("run", MOCK, "--", *app("Scripted", "crash"), status=None).returncode != 0


@pytest.mark.parametrize(
    ("options", "env", "cause", "fix"),
    [
        ([], {"MOCK_ACTION": "fail"}, "E_ACCESSDENIED", "Initialize"),
        (["--guid", "01020304-0506-0708-090a-0b0c0d0e0f10"], {}, "does not answer", "leave out"),
        ([], {"DOTNET_EnableDiagnostics": "0"}, "turns off diagnostics", "unset"),
    ],
)
def test_a_profiler_that_does_not_load_is_explained(app, options, env, cause, fix):
    done = cameo("run", MOCK, *options, "--", *app("hello"), env=env, status=1)
    assert "Hello, World!" in done.stdout
    assert_explained(done, cause, fix)


def test_a_missing_dll_is_explained(app, target, tmp_path):
    stub, dependent = tmp_path / "stub.dll", tmp_path / "dependent.dll"
    run([COMPILER, "-shared", "-xc", "-", "-o", stub], stdin="void stub(void) {}")
    source = '#include "mock.c"\nvoid stub(void);\nvoid use(void) { stub(); }'
    inputs = [f"-I{ROOT}/include", f"-I{ROOT}/tests/profilers", BUILD / "lib/libcameo.a", stub]
    run([COMPILER, "-shared", "-o", dependent, "-xc", "-", "-xnone", *inputs], stdin=source)
    stub.unlink()
    assert_explained(cameo("run", dependent, "--", *app("hello"), status=1), "is missing", "PATH")
    assert_explained(cameo("attach", dependent, target.pid, status=1), "is missing", "PATH")


def test_a_program_that_is_missing_or_not_dotnet_is_explained():
    assert_explained(cameo("run", MOCK, "--", "nothing", status=127), "cannot start", "name")
    done = cameo("run", MOCK, "--", "cmd", "/c", "exit", status=1)
    assert_explained(done, "never started .NET", "dotnet app.dll")


def test_the_sdk_is_left_alone_but_not_its_test_host(app, tmp_path):
    host, program = app("hello")
    sdk = tmp_path / "sdk" / "10.0.100"
    shutil.copytree(program.removesuffix("hello.dll"), sdk)
    (sdk / "dotnet.dll").touch()
    for suffix in (".dll", ".runtimeconfig.json"):
        shutil.copy(sdk / f"hello{suffix}", sdk / f"testhost{suffix}")

    def under_a_script(name):
        (tmp_path / "go.cmd").write_text(f'@"Z:{host}" exec --roll-forward Minor "Z:{sdk}/{name}"')
        return cameo("run", MOCK, "--", "cmd", "/c", "go.cmd", cwd=tmp_path, status=None)

    assert_explained(under_a_script("hello.dll"), "only the SDK's own", "name it directly")
    assert "mock Initialize" in under_a_script("testhost.dll").stdout


def test_env_defaults_to_powershell():
    assert re.search(r"\$env:CORECLR_PROFILER_PATH = 'Z:\\.*dll'", cameo("env", MOCK).stdout)


def test_new_takes_a_windows_path_and_never_overwrites(tmp_path):
    cameo("new", ".\\größe\\", cwd=tmp_path)
    before = (tmp_path / "größe/größe.c").read_text()
    assert_explained(cameo("new", "größe", cwd=tmp_path, status=1), "there already", "another name")
    assert (tmp_path / "größe/größe.c").read_text() == before


def test_ps(runtime, target):
    row = json.loads(cameo("ps", "--json").stdout)
    assert target.lines[0] == f"ready {row['pid']}"
    assert (row["runtime"].split(".")[0], row["attach"]) == (str(runtime.major), "yes")
    assert "Scripted.dll" in row["command"] and row["user"] != "?"


def test_attach(target):
    pid = target.pid
    assert_explained(cameo("attach", MOCK, pid, "--data", "fail", status=1), "E_ACCESS", "")
    cameo("attach", MOCK, pid, "--data", "é")
    target.expect("InitializeForAttach [c3a9]")
    assert_explained(cameo("attach", example("class_loads"), pid, status=1), "already has", "wait")
    assert_explained(cameo("attach", MOCK, pid + 1, status=1), "no process", "cameo ps")
    assert target.finish() == 0


def test_an_attach_that_hangs_times_out(target):
    done = cameo("attach", MOCK, target.pid, "--data", "hang", "--timeout", "300ms", status=1)
    assert_explained(done, "did not answer", "slow")


def test_a_process_with_diagnostics_off_is_explained(app):
    with Running(app("Scripted"), env={"DOTNET_EnableDiagnostics": "0"}) as target:
        target.expect("ready")
        assert json.loads(cameo("ps", "--json").stdout)["attach"] == "no"
        done = cameo("trace", "-p", target.pid, status=1)
    assert_explained(done, "DOTNET_EnableDiagnostics=0", "restart")


def test_ctrl_c_ends_a_trace_and_another_can_follow(target):
    pid = target.pid
    for turn in range(2):
        with Running([CAMEO, "trace", "--json", "-e", "all", "-p", pid]) as trace:
            trace.expect("tracing process")
            do(target, f"throw turn {turn}")
            assert_explained(cameo("trace", "-p", pid, status=1), "traced or recorded", "end that")
            trace.process.send_signal(signal.SIGINT)  # which Wine turns into a Ctrl+C
            assert trace.finish() == 0
        events = parse(trace.lines)
        one(events, kind="assembly", event="present", name="Scripted")
        assert one(events, kind="exception")["message"] == f"turn {turn}"
    assert target.finish() == 0


def test_a_filter_may_be_in_any_script(app):
    done = cameo(
        "trace", "--json", "-e", "jit", "--include", "Größe", "--", *app("Scripted", "generic")
    )
    assert "Größe.Measure" in one(parse(done.stderr.splitlines()))["name"]
