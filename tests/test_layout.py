"""Every #include and every call follows the order of the architecture page, with no cycle."""

import graphlib
import json
import re
import subprocess
from collections import defaultdict

import pytest

from harness.paths import BUILD, ROOT

# What each part may include besides itself. "cameo" is the kit's public headers.
PARTS = {
    "cameo": set(),
    "posix": set(),
    "util": set(),
    "util/command": {"util"},
    "kit": {"cameo", "util"},
    "recording": {"util"},
    "ipc": {"util", "posix"},
    "agent": {"cameo", "util", "recording", "ipc", "posix"},
    "report": {"util", "util/command", "recording"},
    "cli": {"cameo", "util", "util/command", "recording", "ipc", "report", "posix"},
}
# A part's folders, each of which may include those before it. "" is the part's own files.
FOLDERS = {
    "kit": ["base", "host", "calls", "events", "signature", "names", "objects", "hooks", "il"],
    "agent": [
        *["base", "unwind", "host", "code", "heap", "async", "requests", "eventpipe", "sampling"],
        *[
            "awaits",
            "nativemem",
            "counters",
            "sources",
            "record",
            "snapshot",
            "stacks",
            "trace",
            "",
        ],
    ],
    "report": ["model", "symbols", "heap", "load", "text", "export", "html", "output"],
    "cli": ["base", "process", "load", "session", "trace", "record", "stacks", ""],
}


def includes(top):
    """Yields each file below `top`, as an #include would name it, with each header it names."""
    for path in sorted((ROOT / top).rglob("*.[chS]")):
        for header in re.findall(r'^\s*#\s*include\s+["<](.*?)[">]', path.read_text(), re.M):
            yield str(path.relative_to(ROOT / top)), header


def calls():
    """Yields each compiled file with each other file that defines a symbol which it uses."""
    files = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        if entry["file"].startswith(f"{ROOT}/src/"):
            compiled = re.search(r" -o (\S+)", entry["command"])[1]
            files[f"{entry['directory']}/{compiled}"] = entry["file"].removeprefix(f"{ROOT}/src/")
    listing = subprocess.check_output(["nm", "-gPA", *files], text=True)
    symbols = re.findall(r"^(.*): (\S+) (\S)", listing, re.M)
    defined = {name: files[compiled] for compiled, name, kind in symbols if kind not in "Uw"}
    used = [(files[compiled], name) for compiled, name, kind in symbols if kind == "U"]
    return {(file, defined[name]) for file, name in used if name in defined}


def part(path):
    if path.startswith("util/command/"):
        return "util/command"
    return path.split("/")[0].removesuffix(".h")


def folder(path):
    """Generated files belong to the folder above theirs."""
    return "/".join(path.split("/")[1:-1]).removesuffix("/generated")


def module(path):
    """A header and the sources of its name, for all platforms, are one module."""
    return re.sub(r"(_linux|_windows|_x64|_arm64)*\.[chS]$", "", path)


def cycle(edges):
    """One cycle among the (user, used) pairs, or None."""
    graph = defaultdict(set)
    for user, used in edges:
        graph[used] |= {user} - {used}
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        return " -> ".join(error.args[1])
    return None


EDGES = [edge for top in ("src", "include") for edge in includes(top) if part(edge[1]) in PARTS]


def test_the_parts_depend_one_way():
    assert {part(file) for file, _ in EDGES} == set(PARTS)
    assert cycle((user, used) for user in PARTS for used in PARTS[user]) is None
    assert [(f, h) for f, h in EDGES if part(h) not in PARTS[part(f)] | {part(f)}] == []


def test_headers_are_named_from_the_top():
    for path in (ROOT / "src").rglob("*.[chS]"):
        for header in re.findall(r'^\s*#\s*include\s+"(.*?)"', path.read_text(), re.M):
            assert ".." not in header, path
            assert not (path.parent / header).exists(), path


@pytest.mark.parametrize("name", FOLDERS)
def test_a_parts_folders_depend_one_way(name):
    rank = FOLDERS[name].index
    assert {folder(file) for file, _ in EDGES if part(file) == name} == set(FOLDERS[name])
    edges = [(file, header) for file, header in EDGES if part(file) == part(header) == name]
    assert [(f, h) for f, h in edges if rank(folder(h)) > rank(folder(f))] == []


@pytest.mark.parametrize("name", PARTS)
def test_a_parts_modules_have_no_cycle(name):
    assert cycle((module(f), module(h)) for f, h in EDGES if part(f) == name) is None


def test_calls_follow_the_same_order():
    """So a header in one folder cannot stand for code in a later one."""
    edges = calls()
    assert len(edges) > len(PARTS)
    may_use = {name: {"kit" if it == "cameo" else it for it in PARTS[name]} for name in PARTS}
    assert [(f, g) for f, g in edges if part(g) not in may_use[part(f)] | {part(f)}] == []
    for name, order in FOLDERS.items():
        inside = [(f, g) for f, g in edges if part(f) == part(g) == name]
        assert [(f, g) for f, g in inside if order.index(folder(g)) > order.index(folder(f))] == []


def test_a_cycle_is_found():
    assert cycle([("a", "a"), ("a", "b"), ("b", "c")]) is None
    assert cycle([("a", "b"), ("b", "c"), ("c", "a")]) is not None


def test_the_examples_use_only_the_public_headers():
    assert {part(header) for _, header in includes("examples")} & set(PARTS) == {"cameo"}
