"""Writes docs/cameo.1 from docs/cameo.1.in and the built command's own help.

Run `make && python3 scripts/man_page.py` after changing a command's help.
"""

import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PAGE = ROOT / "docs/cameo.1"
HELP = re.compile(
    r"Examples:\n(?P<examples>.*?)\n\n(?P<summary>.*?)\n\nUsage: (?P<usage>.*?)\n\n"
    r"Options:\n(?P<options>.*?)  -h, --help[^\n]*\n(?P<details>.*)",
    re.DOTALL,
)
OPTION = re.compile(r"^ {2,6}(-\S+(?: \S+)*)\s+(.*(?:\n {8,}.*)*)", re.MULTILINE)


def help_of(*command: str) -> str:
    return subprocess.check_output([ROOT / "build/bin/cameo", *command, "--help"], text=True)


def roff(text: str) -> str:
    """`text` as plain lines of a man page."""
    text = text.replace("\\", r"\e").replace("-", r"\-")
    text = re.sub(r"`([^`]*)`", r"\\fB\1\\fR", text)
    lines = (line.strip() for line in text.strip().splitlines())
    return "\n".join(r"\&" * line.startswith((".", "'")) + line for line in lines)


def section(name: str, parts: re.Match[str]) -> str:
    lines = [f".SS cameo {name}", roff(parts["summary"])]
    if parts["details"]:
        lines.append(roff(parts["details"]))
    lines += [".PP", ".RS", ".EX", roff(parts["examples"]), ".EE", ".RE"]
    for flags, meaning in OPTION.findall(parts["options"]):
        lines += [".TP", f".B {roff(flags)}", roff(meaning)]
    return "\n".join(lines)


def render() -> str:
    names = re.findall(r"^  (\w+)", help_of().split("Commands:")[1], re.MULTILINE)
    helps: dict[str, re.Match[str]] = {}
    for name in names:
        parts = HELP.fullmatch(help_of(name))
        assert parts, f"the help of `cameo {name}` has an unknown shape"
        helps[name] = parts
    synopsis = "\n.br\n".join(roff(parts["usage"]) for parts in helps.values())
    commands = "\n".join(section(name, parts) for name, parts in helps.items())
    frame = (ROOT / "docs/cameo.1.in").read_text()
    notice = '.\\" Written by scripts/man_page.py. Edit cameo.1.in, or the help in src/cli.\n'
    return notice + frame.replace("@SYNOPSIS@", synopsis).replace("@COMMANDS@", commands)


if __name__ == "__main__":
    PAGE.write_text(render())
