"""Writes the generated files, or with --check says which ones are out of date."""

import argparse
import subprocess
import sys

from . import agent_events, callbacks, calls, events, index, model, values
from .files import ROOT, Output, SpecError, existing


def generate() -> list[Output]:
    interfaces = {file: model.load(file) for file in calls.FILES}
    return [
        *values.constants(),
        *values.statuses(),
        *values.types(),
        *events.outputs(),
        agent_events.output(),
        *callbacks.outputs(model.load("callbacks"), interfaces["info"]),
        *(output for interface in interfaces.values() for output in calls.outputs(interface)),
        index.output([model.load("callbacks"), *interfaces.values()]),
    ]


def formatted(output: Output) -> str:
    if output.path.suffix not in (".c", ".h"):
        return output.text
    command = ["clang-format", f"--assume-filename={output.path}"]
    return subprocess.run(
        command, input=output.text, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


def main() -> str | None:
    parser = argparse.ArgumentParser(prog="python3 -m spec.generator", description=__doc__)
    parser.add_argument("--check", action="store_true", help="compare, and write nothing")
    check = parser.parse_args().check

    try:
        outputs = generate()
    except SpecError as error:
        return str(error)
    wanted = {output.path: formatted(output) for output in outputs}
    stale = [p for p, text in wanted.items() if not p.exists() or p.read_text() != text]
    stray = [p for p in existing() if p not in wanted]
    if check:
        names = ", ".join(str(path.relative_to(ROOT)) for path in stale + stray)
        return f"out of date: {names}. Run: make generate" if names else None
    for path in stale:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(wanted[path])
    for path in stray:
        path.unlink()
    return None


if __name__ == "__main__":
    sys.exit(main())
