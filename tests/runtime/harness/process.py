"""Runs processes with a time-out, and ends only those that it started."""

import contextlib
import json
import os
import queue
import re
import signal
import subprocess
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import TracebackType

from harness.paths import CAMEO
from harness.target import TARGET, WINDOWS, launcher

TIMEOUT = 180


def profiler_environment(library: Path) -> dict[str, str]:
    """The three variables that load a kit profiler."""
    marker = re.search(rb"cameo-profiler-guid=\{?([0-9A-Fa-f-]{36})", library.read_bytes())
    assert marker, f"{library} is not a kit profiler"
    return {
        "CORECLR_ENABLE_PROFILING": "1",
        "CORECLR_PROFILER": f"{{{marker[1].decode()}}}",
        "CORECLR_PROFILER_PATH": str(library),
    }


def cpu_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def _start(
    command: Sequence[object], env: Mapping[str, object] | None, cwd: Path | None, stderr: int
) -> "subprocess.Popen[str]":
    return subprocess.Popen(
        [*launcher(str(command[0])), *map(str, command)],
        env=os.environ | {name: str(value) for name, value in (env or {}).items()},
        cwd=cwd,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=stderr,
        encoding="utf-8",
        errors="surrogateescape",
        start_new_session=True,
    )


def _kill_group(process: "subprocess.Popen[str]") -> None:
    with contextlib.suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def run(
    command: Sequence[object],
    *,
    env: Mapping[str, object] | None = None,
    cwd: Path | None = None,
    stdin: str = "",
    status: int | None = 0,
    timeout: float = TIMEOUT,
) -> "subprocess.CompletedProcess[str]":
    """Runs to the end and asserts the exit status, unless `status` is None. `env` is added."""
    with _start(command, env, cwd, subprocess.PIPE) as process:
        try:
            out, err = process.communicate(stdin, timeout)
        except subprocess.TimeoutExpired:
            _kill_group(process)
            raise
    code = process.returncode
    assert status in (None, code), f"{command} exited with {code}\n{out[-4000:]}\n{err[-4000:]}"
    return subprocess.CompletedProcess(process.args, code, out, err)


class Running:
    """A process to talk to by lines, its two streams merged. Leaving `with` kills its group."""

    def __init__(
        self,
        command: Sequence[object],
        *,
        env: Mapping[str, object] | None = None,
        cwd: Path | None = None,
    ) -> None:
        self.process = _start(command, env, cwd, subprocess.STDOUT)
        self.lines: list[str] = []
        self._unread: queue.Queue[str | None] = queue.Queue()
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    @property
    def pid(self) -> int:
        """The id that cameo knows it by. Wine has ids of its own, so tests there take turns."""
        if TARGET != WINDOWS:
            return self.process.pid
        (only,) = run([CAMEO, "ps", "--json"]).stdout.splitlines()
        return int(json.loads(only)["pid"])

    def _read(self) -> None:
        for line in self.process.stdout or ():
            self.lines.append(line.rstrip("\n"))
            self._unread.put(self.lines[-1])
        self._unread.put(None)

    def expect(self, text: str, timeout: float = TIMEOUT) -> str:
        """Waits for the next line that holds `text`, and returns it."""
        with contextlib.suppress(queue.Empty):
            while (line := self._unread.get(timeout=timeout)) is not None:
                if text in line:
                    return line
        raise AssertionError(f"no line with {text!r}; the last were {self.lines[-40:]}")

    def send(self, line: str = "") -> None:
        print(line, file=self.process.stdin, flush=True)

    def finish(self, timeout: float = TIMEOUT) -> int:
        """Closes standard input, waits for the end, and returns the exit status."""
        assert self.process.stdin
        self.process.stdin.close()
        status = self.process.wait(timeout)
        self._reader.join(timeout)
        return status

    def __enter__(self) -> "Running":
        return self

    def __exit__(self, kind: object, error: object, trace: TracebackType | None) -> None:
        _kill_group(self.process)
