"""No command destroys a file that it did not write, hangs on one, or leaves stray files."""

import gzip
import os
import signal
import subprocess

import pytest

from cli.support import assert_explained, cameo, need_wrapper
from harness.known_profile import known_profile
from harness.paths import CAMEO
from harness.process import Running, run
from harness.record import Profile
from harness.recording import Recording

pytestmark = [pytest.mark.runtimes(10), pytest.mark.linux]

FORMATS = ["top", "tree", "collapsed", "html", "pprof", "speedscope", "timeline"]
FOREIGN = {
    "source": b"class App { }\n",
    "assembly": b"MZ\x90\0" + bytes(200),
    "page": b"<!doctype html>\n<title>cameo</title>\n",
    "notes": b"eggs 12\nmilk 2\n",
    "perf's stacks": b"main;read 12\nmain;f (a.py:1) 3\n",
    "Chrome's trace": b'{"traceEvents":[]}',
    "a log": b'{"time_ns":1,"level":"info"}\n',
    "Go's profile": gzip.compress(b"\x32\x00\x32\x04main"),
}


@pytest.fixture(autouse=True)
def recording(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return known_profile().save(tmp_path / "known.cameo")


def contents(folder):
    return {it.name: it.is_file() and it.read_bytes() for it in folder.iterdir()}


def writers(output):
    return {
        "report": ["report", "known.cameo", "-f", "collapsed", "-o", output],
        "diff": ["diff", "known.cameo", "known.cameo", "-f", "html", "-o", output],
        "record": ["record", "-o", output, "--", "touch", "ran"],
        "trace": ["trace", "-o", output, "--", "touch", "ran"],
    }


@pytest.mark.parametrize("kind", FOREIGN)
def test_a_users_file_is_never_replaced(tmp_path, kind):
    (tmp_path / "mine").write_bytes(FOREIGN[kind])
    (tmp_path / "mine").chmod(0o644)
    (tmp_path / "link").symlink_to("mine")
    before = contents(tmp_path)
    for name in ("mine", "link"):
        for arguments in writers(name).values():
            assert_explained(cameo(*arguments, status=1), f"will not replace {name}", "remove")
    assert contents(tmp_path) == before


def test_one_kind_of_output_does_not_replace_another(tmp_path):
    known_profile().save(tmp_path / "other.cameo")
    cameo("report", "known.cameo", "-o", "top")
    before = contents(tmp_path)
    for command, output in [
        *[(it, "other.cameo") for it in ("report", "diff", "trace")],
        *[(it, "top") for it in ("record", "trace")],
    ]:
        assert "will not replace" in cameo(*writers(output)[command], status=1).stderr
    assert contents(tmp_path) == before


@pytest.mark.parametrize("text", ["Smith;Oslo 42\nJones;Rome 17\n", "main;App.Run() 3\n"])
def test_only_collapsed_replaces_what_looks_collapsed(tmp_path, text):
    (tmp_path / "mine").write_text(text)
    (tmp_path / "mine").chmod(0o600)
    for arguments in (
        ["report", "known.cameo", "-f", "top", "-o", "mine"],
        writers("mine")["diff"],
    ):
        assert "will not replace" in cameo(*arguments, status=1).stderr
    assert (tmp_path / "mine").read_text() == text


def test_a_read_only_file_is_never_replaced(tmp_path):
    known_profile().save(tmp_path / "record")
    cameo("report", "known.cameo", "-o", "report")
    (tmp_path / "diff").touch()
    (tmp_path / "trace").touch()
    before = contents(tmp_path)
    for command in ("record", "report", "diff", "trace"):
        (tmp_path / command).chmod(0o400)
        assert "read-only" in cameo(*writers(command)[command], status=1).stderr
    assert contents(tmp_path) == before


def test_every_report_can_be_written_again(tmp_path):
    commands = [["report", "known.cameo", "-f", it] for it in FORMATS]
    commands += [["report", "known.cameo", "-e", it] for it in ("gc", "all")]
    commands += [["diff", *["known.cameo"] * 2, "-f", it] for it in ("top", "collapsed", "html")]
    (tmp_path / "out").touch()
    (tmp_path / "link").symlink_to("out")
    stacks = [it for it in commands if "collapsed" in it]
    for command in [it for it in commands if it not in stacks] * 2 + stacks * 2:
        cameo(*command, "-o", "link")
        (tmp_path / "out").chmod(0o644 if "collapsed" not in command else 0o600)
    assert (tmp_path / "link").is_symlink()
    assert sorted(contents(tmp_path)) == ["known.cameo", "link", "out"]


def test_a_trace_can_be_written_again(app, tmp_path):
    for form in ([], ["--json"], []):
        cameo("trace", *form, "-o", "log", "--", *app("hello"))
        assert (tmp_path / "log").read_text().count("System.Console") == 1


def test_a_trace_that_never_began_leaves_no_file(tmp_path):
    cameo("trace", "-o", "log", "--", "true", status=1)
    assert list(contents(tmp_path)) == ["known.cameo"]


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1"])
def test_standard_output_is_added_to(tmp_path, name):
    (tmp_path / "log").write_text("earlier\n")
    run(["sh", "-c", f'"$0" report known.cameo -o {name} >>log', CAMEO])
    assert (tmp_path / "log").read_text() == "earlier\n" + cameo("report", "known.cameo").stdout


def test_the_page_takes_another_name_than_a_users_file(app, tmp_path):
    (tmp_path / "index.html").write_bytes(FOREIGN["page"])
    for _ in range(2):
        messages = cameo("record", "-o", "index.cameo", "--", *app("hello")).stderr
        assert "its flame graph is index.cameo.html" in messages
    files = contents(tmp_path)
    assert sorted(files) == ["index.cameo", "index.cameo.html", "index.html", "known.cameo"]
    assert files["index.html"] == FOREIGN["page"]


@pytest.mark.parametrize("first", ["record", "trace"])
def test_a_file_that_is_being_written_is_left_alone(app, first):
    with Running([CAMEO, first, "-o", "busy", "--", *app("Scripted")]) as writer:
        writer.expect("ready")
        for arguments in writers("busy").values():
            assert "still being written" in cameo(*arguments, status=1).stderr
        run(["flock", "--nonblock", "busy", "true"])  # as .NET does to open a file
        assert writer.finish() == 0


@pytest.mark.parametrize(
    ("command", "last_message"), [("record", "recorded proc"), ("trace", "wrote")]
)
def test_a_finished_file_is_free_while_its_program_runs_on(app, command, last_message):
    with Running([CAMEO, command, "-d", "10ms", "-o", "done", "--", *app("Scripted")]) as first:
        first.expect(last_message)
        cameo(command, "-o", "done", "--", *app("hello"))


def test_rotation_removes_only_recordings_of_its_program(app, tmp_path):
    def old(second):
        return tmp_path / f"profile.20200101T00000{second}.000Z.1.cameo"

    old(1).write_text("notes")
    old(2).symlink_to(Recording(command="dotnet hello.dll").save(tmp_path / "kept.cameo"))
    Recording(command="dotnet Billing.dll").save(old(3))
    Recording(command="dotnet /v1/hello.dll --old").save(old(4))
    cameo("record", "--rotate", 1, "--", *app("hello"))
    assert [old(it).exists() for it in (1, 2, 3, 4)] == [True, True, True, False]


@pytest.mark.slow
def test_a_pipe_with_nothing_at_its_other_end_times_out(tmp_path):
    login = ["--push", "http://127.0.0.1:1", "--user", "me"]
    commands = [
        ["report", "0"],
        writers("1")["report"],
        writers("2")["trace"],
        ["record", *login, "--password-file", "3", "--", "true"],
        ["attach", "lib.so", str(os.getpid()), "--data-file", "4"],
    ]
    for name in range(len(commands)):
        os.mkfifo(str(name))
    started = [subprocess.Popen([CAMEO, *it], stderr=subprocess.PIPE) for it in commands]
    try:
        for process in started:
            assert b"nothing opened its other end" in process.communicate(timeout=60)[1]
    finally:
        for process in started:
            process.kill()


@pytest.mark.slow
def test_one_signal_ends_a_trace_whose_reader_has_stalled(app):
    os.mkfifo("log")
    reader = os.open("log", os.O_RDONLY | os.O_NONBLOCK)
    command = [CAMEO, "trace", "-e", "exception", "-o", "log", "--", *app("Scripted")]
    with Running(command) as tracer:
        tracer.send("flood 20")
        tracer.expect("did flood")
        os.kill(tracer.pid, signal.SIGTERM)
        tracer.expect("nothing is reading log", 60)
        assert tracer.finish() == 128 + signal.SIGTERM
    os.close(reader)


def test_a_named_pipe_works_whichever_end_comes_first():
    os.mkfifo("in")
    os.mkfifo("out")
    script = '"$0" report in -o out & sleep 0.2; cat known.cameo >in; sleep 0.2; cat out'
    assert run(["sh", "-c", script, CAMEO]).stdout == cameo("report", "known.cameo").stdout


@pytest.mark.parametrize(
    "arguments",
    [["report", "known.cameo", "-o", "a.html"], writers("a.html")["diff"], ["new", "hello"]],
    ids=lambda it: it[0],
)
def test_a_limit_on_file_size_is_named_and_leaves_nothing(tmp_path, arguments):
    assert "File too large" in run(["prlimit", "--fsize=100", CAMEO, *arguments], status=1).stderr
    assert list(contents(tmp_path)) == ["known.cameo"]


# The runtime cannot start under such a limit while it maps its code twice.
SMALL_FILES = {"DOTNET_EnableWriteXorExecute": 0}


@pytest.mark.parametrize("size", [0, 2000])
@pytest.mark.parametrize("how", ["record -o a", "record --rotate 2", "trace -o a"])
def test_a_limit_on_file_size_keeps_the_programs_status(app, tmp_path, how, size):
    command = ["prlimit", f"--fsize={size}", CAMEO, *how.split(), "--"]
    done = run([*command, *app("Recorded", "Spin:50", "Status:7")], env=SMALL_FILES, status=7)
    errors = [it for it in done.stderr.splitlines() if it.startswith("cameo: error")]
    assert errors and all("File too large" in it for it in errors)
    assert all(it == "a" or it.endswith(".cameo") for it in contents(tmp_path))


def test_a_full_disk_keeps_the_programs_status(app, tmp_path):
    (tmp_path / "disk").mkdir()
    script = 'mount -t tmpfs -o size=64k none disk && "$@"; echo "status $?"; ls disk'
    command = [CAMEO, "record", "-o", "disk/a.cameo", "--", *app("Recorded", "Status:7")]
    done = run(
        [*need_wrapper("unshare", "--mount", "--map-root-user"), "sh", "-c", script, "sh", *command]
    )
    assert done.stdout.splitlines()[-2:] == ["status 7", "a.cameo"]
    assert "No space left" in done.stderr


@pytest.mark.parametrize("stream", ["a pipe with no reader", "closed"])
def test_a_broken_standard_error_keeps_the_status_and_the_recording(app, tmp_path, stream):
    reader, writer = os.pipe()
    os.close(reader)
    closing = ["sh", "-c", 'exec "$@" 2>&-', "sh"] if stream == "closed" else []
    for program in (["sh", "-c", "exit 7"], app("Recorded", "Spin:50", "Status:7")):
        command = [*closing, CAMEO, "record", "-o", "a.pprof", "--", *program]
        assert subprocess.run(command, stdout=subprocess.DEVNULL, stderr=writer).returncode == 7
    os.close(writer)
    profile = Profile(tmp_path / "a.pprof")
    assert profile.time_in("Work.Spin") > 0 and "warning" not in profile.report


@pytest.mark.parametrize("ignored", ["", "--ignore-signal=PIPE,XFSZ,INT"])
def test_the_program_inherits_the_dispositions_that_it_would_have_had(ignored):
    show = ["grep", "^Sig[IBC]", "/proc/self/status"]
    start = ["env", "--default-signal", *ignored.split()]
    for command in ("record", "trace"):
        assert (
            run([*start, CAMEO, command, "--", *show], status=1).stdout == run(start + show).stdout
        )


def test_a_signal_removes_a_half_written_report(tmp_path):
    deep = Recording()
    for depth in range(600):
        deep.sample([f"Down{'n' * 400}()"] * depth + ["Leaf()"])
    deep.save(tmp_path / "known.cameo")
    with subprocess.Popen([CAMEO, "report", "known.cameo", "-o", "a.folded"]) as report:
        while len(os.listdir()) == 1 and report.poll() is None:
            continue
        report.terminate()
    assert report.returncode in (0, -signal.SIGTERM)
    assert set(os.listdir()) <= {"known.cameo", "a.folded"}
