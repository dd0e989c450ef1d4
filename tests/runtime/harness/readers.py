"""The real readers of the formats that cameo exports."""

import base64
import json
import re
from pathlib import Path

from harness.browser import Browser
from harness.paths import CAMEO, ROOT, TOOLS
from harness.process import run

SPEEDSCOPE = ROOT / "node_modules/speedscope/dist/release"
SOFTWARE_WEBGL = ("--use-angle=swiftshader", "--enable-unsafe-swiftshader")


def pprof(path: Path, *options: str) -> str:
    """The output of Go's pprof, which must have nothing to stderr of."""
    go = TOOLS / "go/bin/go"
    done = run([go if go.exists() else "go", "tool", "pprof", *options, path])
    assert done.stderr == ""
    return done.stdout


def pprof_top(path: Path, unit: str = "ms") -> list[tuple[str, float, float]]:
    """Each function's name, self and total, in pprof's order."""
    text = pprof(path, "-top", "-nodefraction=0", f"-unit={unit}")
    row = r"^ *([\d.]+)\w* +\S+% +\S+% +([\d.]+)\w* +\S+%  (.*?)(?: \((?:partial-)?inline\))?$"
    return [(name, float(flat), float(cum)) for flat, cum, name in re.findall(row, text, re.M)]


def cameo_top(recording: Path) -> list[str]:
    """The names in `cameo report`, in its order."""
    text = run([CAMEO, "report", recording, "-n", "0"]).stdout
    return re.findall(r"^ *\S+% .*?% +\S+ \S+  (.*?)(?: \[inlined\])?$", text, re.M)


def speedscope_table(path: Path) -> list[list[str]]:
    """Opens the file in speedscope, and returns the total, self and name of its Sandwich rows."""
    content = base64.b64encode(path.read_bytes()).decode()
    loader = path.with_suffix(".js")
    loader.write_text(f"speedscope.loadFileFromBase64({json.dumps(path.name)}, '{content}')")
    browser = Browser(*SOFTWARE_WEBGL, width=900, height=500)
    try:
        browser.open(SPEEDSCOPE / "index.html", f"localProfilePath={loader}&view=sandwich")
        browser.wait_for(
            "document.querySelector('td') || /went wrong/.test(document.body.innerText)"
        )
        return [[cell.strip() for cell in row.split("\t")] for row in browser.texts("tr:has(td)")]
    finally:
        browser.close()
