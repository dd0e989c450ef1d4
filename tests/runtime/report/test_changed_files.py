"""Names, lines and source when the program's files are deleted, rebuilt or edited."""

import os
import re
import shutil
import time

import pytest

from harness import apps, dotnet
from harness.paths import CAMEO, ROOT
from harness.process import Running, run
from harness.record import Profile, attached, record, record_command

RUNTIME = dotnet.runtime(10)
SOURCE = apps.sources_of("HotLine")[0]
TEXT = SOURCE.read_text()
HOT_LINE = TEXT[: TEXT.index("// hottest")].count("\n") + 1
RATE = ("-F", 1000)
NATIVE = """long spin(int steps)
{
    long x = 3;
    for (int i = 0; i < steps; i++)
        x = (((x * x | 1) * x | 1) * x | 1) * x | 1;
    return x;
}
"""


def install(folder, *options):
    """A copy of the program, whose source and PDB are not where it says that they were built."""
    built = apps.compile_app("HotLine", RUNTIME, options=[f"-pathmap:{ROOT}=/nowhere", *options])
    shutil.copytree(built.parent, folder, dirs_exist_ok=True)
    return [RUNTIME.dotnet, folder / built.name]


def listing(path, method="Program.Spin", cwd=None):
    done = run([CAMEO, "report", path, "--lines", method], cwd=cwd or path.parent)
    assert done.stderr == ""
    return done.stdout


def hottest(text):
    """Its number and its text."""
    rows = re.findall(r"^ *[\d.]+% +([\d.]+)% +(\d+)  (.*)$", text, re.MULTILINE)
    _, number, source = max(rows, key=lambda row: float(row[0]))
    return int(number), source


def wait_for_cameo_to_open_files():
    time.sleep(0.2)  # it has the files a moment after the agent has started


@pytest.mark.parametrize("debug", ["portable", "embedded"])
def test_a_child_whose_folder_is_deleted_when_it_ends(tmp_path, debug):
    folder = tmp_path / "app"
    script = ["sh", "-c", f'"$@" && rm -r "{folder}"', "sh"]
    profile = record([*script, *install(folder, f"-debug:{debug}")], tmp_path, *RATE)
    assert not folder.exists()
    assert hottest(listing(profile.path)) == (HOT_LINE, "")


def test_rotated_recordings_of_a_program_whose_pdb_is_overwritten(tmp_path):
    command = install(tmp_path / "app")
    install(tmp_path / "other", "-define:OTHER")
    cameo = record_command(tmp_path / "app.cameo", *RATE, "--rotate", 9)
    with Running([*cameo, "--", *command, "wait"], env={"DOTNET_TieredCompilation": 0}) as program:
        program.expect("ready")
        wait_for_cameo_to_open_files()
        shutil.copyfile(tmp_path / "other/HotLine.pdb", tmp_path / "app/HotLine.pdb")
        assert program.finish() == 0
    (path,) = tmp_path.glob("*.cameo")
    assert hottest(listing(path))[0] == HOT_LINE


@pytest.mark.slow
@pytest.mark.parametrize("build_id", ["sha1", "none"])
def test_an_attach_to_a_program_whose_files_then_go(tmp_path, build_id):
    folder, path = tmp_path / "app", tmp_path / "app.cameo"
    command = install(folder)
    (folder / "spin.c").write_text(NATIVE)
    options = ["-O1", "-g", "-shared", f"-Wl,--build-id={build_id}"]
    run(["cc", *options, "spin.c", "-o", "libspin.so"], cwd=folder)
    with Running([*command, "wait", folder / "libspin.so"]) as program:
        program.expect("ready")
        with attached(program.pid, path, *RATE):
            shutil.rmtree(folder)
            program.send()
            program.expect("done")
    assert hottest(listing(path))[0] == HOT_LINE
    assert hottest(listing(path, "spin"))[0] == 5


@pytest.mark.parametrize("damage", ["truncated", "overwritten"])
def test_an_assembly_that_is_damaged_while_it_runs(tmp_path, damage):
    command, path = install(tmp_path / "app"), tmp_path / "app.cameo"
    with Running([*command, "wait"], env={"DOTNET_TieredCompilation": 0}) as program:
        program.expect("ready")
        size = command[1].stat().st_size
        command[1].write_bytes(b"" if damage == "truncated" else bytes(size))
        with attached(program.pid, path, *RATE):
            program.send()
            program.expect("done")
    profile = Profile(path)
    assert profile.time_in("HotLine.dll!0x06000001") > profile.total / 2
    assert "overwritten or truncated while the program ran" in profile.report


def test_an_executable_that_is_deleted_before_the_attach(tmp_path):
    command, path = install(tmp_path / "app"), tmp_path / "app.cameo"
    root = RUNTIME.dotnet.resolve().parent
    shutil.copy(RUNTIME.dotnet, tmp_path)
    for name in ("host", "shared"):
        (tmp_path / name).symlink_to(root / name)
    with Running([tmp_path / "dotnet", command[1], "wait"]) as program:
        program.expect("ready")
        (tmp_path / "dotnet").unlink()
        with attached(program.pid, path, *RATE):
            program.send()
            program.expect("done")
    frames = max(Profile(path).stacks, key=lambda row: row[1])[0]
    assert re.fullmatch(r"dotnet\+0x\w+|_start", frames[0])


@pytest.fixture(scope="module", params=["sha1", "sha256"])
def recording(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lined")
    command = install(folder / "app", f"-checksumalgorithm:{request.param}")
    path = record(command, folder, *RATE).path
    shutil.rmtree(folder / "app")
    return path


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_source_is_shown_from_any_checkout(recording, tmp_path, encoding, newline):
    (tmp_path / "Program.cs").write_text(TEXT, encoding, newline=newline)
    assert hottest(listing(recording, cwd=tmp_path))[1].endswith("// hottest")


def test_source_is_shown_only_if_it_matches(recording, tmp_path):
    (tmp_path / "HotLine").mkdir()
    edited = tmp_path / "HotLine/Program.cs"
    edited.write_text("// new\n" + TEXT)
    os.utime(edited, (1, 1))
    text = listing(recording, cwd=tmp_path)
    assert "./HotLine/Program.cs has changed since the build" in text
    assert hottest(text) == (HOT_LINE, "")

    shutil.copy(SOURCE, tmp_path)
    assert hottest(listing(recording, cwd=tmp_path))[1].endswith("// hottest")


@pytest.mark.parametrize("debug", ["portable", "embedded"])
def test_source_comes_from_a_pdb_that_holds_it(tmp_path, debug):
    path = record(install(tmp_path / "app", "-embed", f"-debug:{debug}"), tmp_path, *RATE).path
    (tmp_path / "Program.cs").write_text("// new\n" + TEXT)
    assert hottest(listing(path)) == (HOT_LINE, TEXT.splitlines()[HOT_LINE - 1])
    assert b"hottest" not in path.read_bytes()


@pytest.mark.slow
def test_a_closed_library_does_not_name_the_next_at_its_address(tmp_path):
    for colour in ("red", "blue"):
        (tmp_path / f"{colour}.c").write_text(NATIVE.replace("spin", f"{colour}_spin"))
        run(["cc", "-O1", "-shared", f"{colour}.c", "-o", f"lib{colour}.so"], cwd=tmp_path)
    profile = record(apps.app_command("Reopened", RUNTIME, tmp_path), tmp_path, *RATE)
    callers = {
        (re.search(r"Call(Red|Blue)", ";".join(frames))[1], frames[-1])
        for frames, _ in profile.stacks
        if frames[-1].endswith("_spin")
    }
    assert callers == {("Red", "red_spin"), ("Blue", "blue_spin")}
