"""Where the checkout keeps what the tests run."""

from pathlib import Path

from harness.target import TARGET

ROOT = Path(__file__).resolve().parents[3]
BUILD = ROOT / "build" / TARGET.name
TOOLS = ROOT / ".tools"
CAMEO = BUILD / "bin" / f"cameo{TARGET.program}"
AGENT = BUILD / "lib" / f"libcameo-agent{TARGET.library}"
NATIVE = BUILD / "native"


def example(name: str) -> Path:
    return BUILD / "examples" / f"lib{name}{TARGET.library}"


def profiler(name: str) -> Path:
    return BUILD / "profilers" / f"lib{name}{TARGET.library}"
