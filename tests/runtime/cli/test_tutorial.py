"""Runs docs/kit/tutorial.md: its `sh` blocks and source files must print its `text` blocks."""

import os
import re
import shlex

import pytest

from harness import dotnet
from harness.paths import CAMEO, ROOT
from harness.process import run

BLOCK = re.compile(r"(?:Replace `(\S+)` with:\n\n)?```(\w+)\n(.*?)```", re.DOTALL)
CUT = "=== cut ==="


def as_pattern(expected):
    """A line of `...` stands for any number of lines. Commands may print more before and after."""
    lines = ["(?:.*\n)*" if it == "..." else re.escape(it) + "\n" for it in expected.splitlines()]
    return re.compile("^" + "".join(lines), re.MULTILINE)


def follow_tutorial(folder, bin_folder, wrapper=()):
    script, expected = ["exec 2>&1"], []
    for path, language, text in BLOCK.findall((ROOT / "docs/kit/tutorial.md").read_text()):
        if path:
            script.append(f"printf %s {shlex.quote(text)} >{path}")
        elif language == "sh":
            script.append(text)
        elif language == "text":
            script.append(f"echo {CUT}")
            expected.append(text)
        else:
            assert language == "console" and "make demo" in text

    path = os.pathsep.join([str(bin_folder), str(dotnet.sdk_root()), os.environ["PATH"]])
    done = run(
        [*wrapper, "sh", "-ec", "\n".join(script)], cwd=folder, env={"PATH": path}, timeout=600
    )
    assert len(expected) >= 4
    for output, text in zip(done.stdout.split(CUT)[:-1], expected, strict=True):
        assert as_pattern(text).search(output), f"expected\n{text}\nin\n{output}"


@pytest.mark.slow
def test_tutorial(tmp_path):
    follow_tutorial(tmp_path, CAMEO.parent)
