"""Where the checkout keeps what the tests run."""

from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
BUILD = ROOT / "build"
TOOLS = ROOT / ".tools"
CAMEO = BUILD / "bin" / "cameo"
AGENT = BUILD / "lib" / "libcameo-agent.so"
NATIVE = BUILD / "native"


def example(name: str) -> Path:
    return BUILD / "examples" / f"lib{name}.so"


def profiler(name: str) -> Path:
    return BUILD / "profilers" / f"lib{name}.so"
