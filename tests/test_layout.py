"""Every #include follows the arrows of docs/internals/architecture.md."""

import re

from harness.paths import ROOT

# What each part may include besides itself. "cameo" is the kit's public headers.
PARTS = {
    "cameo": set(),
    "kit": {"cameo"},
    "posix": set(),
    "recording": {"posix"},
    "agent": {"cameo", "recording", "posix"},
    "report": {"recording"},
    "cli": {"cameo", "report", "recording", "posix"},
}
# The command's folders, from the bottom up. Its own files, "", may use them all.
COMMAND = ["base", "process", "load", "session", "trace", "record", ""]


def includes(folder):
    """Yields each file below `folder` with each header that it names."""
    for path in sorted((ROOT / folder).rglob("*.[chS]")):
        for header in re.findall(r'^\s*#\s*include\s+["<](.*?)[">]', path.read_text(), re.M):
            yield str(path.relative_to(ROOT)), header


def part(path):
    return path.removeprefix("src/").removeprefix("include/").split("/")[0].removesuffix(".h")


def layer(path):
    return COMMAND.index(path.partition("cli/")[2].rpartition("/")[0])


def test_the_parts_depend_one_way():
    edges = [(file, header) for top in ("src", "include") for file, header in includes(top)]
    ours = [(file, header) for file, header in edges if part(header) in PARTS]
    assert {part(file) for file, _ in ours} == set(PARTS)
    assert [(f, h) for f, h in ours if part(h) not in PARTS[part(f)] | {part(f)}] == []
    assert [(f, h) for f, h in edges if ".." in h] == []


def test_the_commands_folders_depend_one_way():
    edges = [(file, header) for file, header in includes("src/cli") if part(header) == "cli"]
    assert {layer(file) for file, _ in edges} == set(range(len(COMMAND)))
    assert [(file, header) for file, header in edges if layer(header) > layer(file)] == []


def test_the_examples_use_only_the_public_headers():
    assert {part(header) for _, header in includes("examples")} & set(PARTS) == {"cameo"}
