"""Starts tests/apps/Stuck, and reads what `cameo stacks` says of it."""

import json
import re
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from harness.apps import APPS, app_command
from harness.dotnet import Runtime
from harness.paths import CAMEO
from harness.process import Running, run

Json = dict[str, Any]

# The file and line of each comment `// @NAME`.
MARKS = {
    match[1]: (path.name, number)
    for path in (APPS / "Stuck").glob("*.cs")
    for number, line in enumerate(path.read_text().splitlines(), 1)
    if (match := re.search(r"// @(\w+)$", line))
}


@contextmanager
def stuck(
    runtime: Runtime, *scenes: str, env: Mapping[str, object] | None = None
) -> Iterator[Running]:
    with Running(app_command("Stuck", runtime, *scenes), env=env) as program:
        program.expect("ready")
        yield program


def command(program: Running, *options: str) -> list[object]:
    return [CAMEO, "stacks", "-p", program.pid, *options]


def place(frame: Json) -> tuple[str, int]:
    return Path(frame["file"]).name, frame["line"]


def at(mark: str) -> str:
    return "{}:{}".format(*MARKS[mark])


def findings_in(text: str) -> list[str]:
    """The lines after the heading."""
    return text.split("\n\n", 1)[1].splitlines()


class Stacks:
    """The JSON of one run."""

    def __init__(self, program: Running, status: int = 0) -> None:
        done = run(command(program, "--json"), status=status)
        self.errors = done.stderr
        self.all = json.loads(done.stdout)
        self.threads: dict[int, Json] = {it["id"]: it for it in self.all["threads"]}

    def named(self, name: str) -> Json:
        (only,) = [it for it in self.threads.values() if it["name"] == name]
        return only

    def names(self, ids: list[int]) -> list[str]:
        return [self.threads[it]["name"] for it in ids]

    def functions(self, thread: Json) -> list[str]:
        return [it["function"] for it in self.all["groups"][thread["group"]]["frames"]]

    def chains_at(self, mark: str) -> list[Json]:
        chains = self.all["async"]["chains"]
        return [it for it in chains if "site" in it and place(it["site"]) == MARKS[mark]]


def thread_names(pid: int) -> dict[int, str]:
    names = {}
    for task in Path(f"/proc/{pid}/task").iterdir():
        try:
            names[int(task.name)] = (task / "comm").read_text(errors="replace")[:-1]
        except OSError:
            continue  # it has exited
    return names


def wait_for_detach(pid: int) -> None:
    deadline = time.monotonic() + 30
    while any(it.startswith("cameo") for it in thread_names(pid).values()):
        assert time.monotonic() < deadline, thread_names(pid)
        time.sleep(0.05)
