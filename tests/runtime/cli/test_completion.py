"""Completion: what the command answers, and what bash, zsh and fish make of it at a terminal."""

import os
import pty
import select
import subprocess

import pytest

from cli.support import cameo, newest
from harness.paths import CAMEO, ROOT
from harness.process import TIMEOUT, Running

SCRIPTS = ROOT / "src/cli/completion"

FIRST_EVENTS = "cpu wall alloc live lock exception gc jit request await"


def complete(line):
    """The kind of answer, and the candidates, for what follows `cameo ` on a line."""
    kind, *lines = cameo("__complete", *line.split(" ")).stdout.splitlines()
    return kind, [it.split("\t")[0] for it in lines]


@pytest.mark.parametrize(
    ("line", "candidates"),
    [
        ("re", "record report"),
        ("help tr", "trace"),
        ("--v", "--version"),
        ("record --no-p", "--no-page"),
        ("record -e ", f"{FIRST_EVENTS} nativemem counters all"),
        ("record -e cpu,l", "cpu,live cpu,lock"),
        ("record --clock=", "--clock=perf --clock=timer --clock=auto"),
        ("trace --events ", "assembly module class jit thread gc exception all"),
        ("env lib.so --shell ", "sh powershell cmd docker"),
        ("report -e ", f"{FIRST_EVENTS} heap nativemem counters all"),
        ("report --by ", "route thread"),
        ("report a.cameo -f ", "top tree collapsed html pprof speedscope timeline gcdump"),
        ("diff a b -ecpu -f ", "top collapsed html"),
        ("record -d ", ""),
        ("report --thread ", ""),
        ("nonsense ", ""),
    ],
)
def test_candidates(line, candidates):
    assert complete(line) == ("words", candidates.split())


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("report ", "files"),
        ("diff a ", "files"),
        ("record --output=", "files"),
        ("run --guid 1 ", "files"),
        ("record -- ", "program 2"),
        ("record -o a dot", "program 3"),
        ("run lib.so dotnet -p ", "program 2"),
    ],
)
def test_files_and_programs_are_left_to_the_shell(line, kind):
    assert complete(line) == (kind, [])


@newest
def test_process_ids(app):
    with Running(app("Recorded", "serve")) as program:
        program.expect("ready")
        for line in ("trace -p ", "attach lib.so "):
            assert str(program.pid) in complete(line)[1]
            assert str(os.getpid()) not in complete(line)[1]


# In each, `cameo` is then a function that prints the line as it was completed.
SHOW = 'cameo() { case $1 in __*) command cameo "$@";; *) echo "<$*>";; esac; }'
BASH = f"source {SCRIPTS}/cameo.bash; {SHOW}"
SHELLS = {
    "bash": (["bash", "--norc"], BASH),
    "bash-completion": (
        ["bash", "--norc"],
        f"source /usr/share/bash-completion/bash_completion; {BASH}",
    ),
    "zsh": (["zsh", "-f"], f"fpath+={SCRIPTS}; autoload compinit; compinit -u -D; {SHOW}"),
    "fish": (
        ["fish", "--no-config", "--private"],
        f'source {SCRIPTS}/cameo.fish; function cameo; echo "<$argv>"; end',
    ),
}
TYPED = {
    "rec\t--no-p\t": "record --no-page",
    "record -e cpu,allo\t": "record -e cpu,alloc",
    "report --format=sp\t": "report --format=speedscope",
    "report sh\t": "report shop.cameo",
    "record --output=sh\t": "record --output=shop.cameo",
    "record --clock=perf -- sha256s\tsh\t": "record --clock=perf -- sha256sum shop.cameo",
}


@pytest.mark.parametrize("shell", SHELLS)
def test_the_tab_key(shell, tmp_path):
    command, setup = SHELLS[shell]
    (tmp_path / "shop.cameo").touch()
    ours, theirs = pty.openpty()
    env = {"PATH": f"{CAMEO.parent}:/usr/bin:/bin", "HOME": str(tmp_path), "TERM": "dumb"}
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with subprocess.Popen(
        ["setsid", "--ctty", *command], env=env, cwd=tmp_path, **streams
    ) as process:

        def type_and_expect(keys, text):
            os.write(ours, f"{keys}\n".encode())
            screen = b""
            while text.encode() not in screen:
                assert select.select([ours], [], [], TIMEOUT)[0], (keys, screen)
                screen += os.read(ours, 4096)

        try:
            type_and_expect(f"{setup}; cameo ready", "<ready>")
            for keys, line in TYPED.items():
                type_and_expect(f"cameo {keys}", f"<{line}>")
        finally:
            process.kill()
            os.close(ours)
            os.close(theirs)
