"""Starts tests/apps/Stuck, and reads what `cameo stacks` says of it."""

import json
import re
import time
from contextlib import contextmanager
from pathlib import Path

from harness.apps import APPS, app_command
from harness.paths import CAMEO
from harness.process import Running, run

# The file and line of each comment `// @NAME`.
MARKS = {
    match[1]: (path.name, number)
    for path in (APPS / "Stuck").glob("*.cs")
    for number, line in enumerate(path.read_text().splitlines(), 1)
    if (match := re.search(r"// @(\w+)$", line))
}


@contextmanager
def stuck(runtime, *scenes, env=None):
    with Running(app_command("Stuck", runtime, *scenes), env=env) as program:
        program.expect("ready")
        yield program


def command(program, *options):
    return [CAMEO, "stacks", "-p", program.pid, *options]


def place(frame):
    return Path(frame["file"]).name, frame["line"]


def at(mark):
    return "{}:{}".format(*MARKS[mark])


class Stacks:
    """The JSON of one run."""

    def __init__(self, program, status=0):
        done = run(command(program, "--json"), status=status)
        self.errors = done.stderr
        self.all = json.loads(done.stdout)
        self.threads = {it["id"]: it for it in self.all["threads"]}

    def named(self, name):
        (only,) = [it for it in self.threads.values() if it["name"] == name]
        return only

    def names(self, ids):
        return [self.threads[it]["name"] for it in ids]

    def functions(self, thread):
        return [it["function"] for it in self.all["groups"][thread["group"]]["frames"]]

    def chains_at(self, mark):
        chains = self.all["async"]["chains"]
        return [it for it in chains if "site" in it and place(it["site"]) == MARKS[mark]]


def thread_names(pid):
    names = {}
    for task in Path(f"/proc/{pid}/task").iterdir():
        try:
            names[int(task.name)] = (task / "comm").read_text(errors="replace")[:-1]
        except OSError:
            continue  # it has exited
    return names


def wait_for_detach(pid):
    deadline = time.monotonic() + 30
    while any(it.startswith("cameo") for it in thread_names(pid).values()):
        assert time.monotonic() < deadline, thread_names(pid)
        time.sleep(0.05)
