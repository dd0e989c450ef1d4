"""The platform under test: this machine's, or the one that CAMEO_TEST_TARGET names."""

import os
from dataclasses import dataclass


@dataclass(frozen=True)
class Target:
    name: str  # also its folder in build/, and in .tools/
    library: str = ".so"
    program: str = ""
    majors: tuple[int, ...] = (6, 8, 9, 10)


NATIVE = Target("")
WINDOWS = Target("windows", library=".dll", program=".exe", majors=(10,))
TARGET = {it.name: it for it in (NATIVE, WINDOWS)}[os.environ.get("CAMEO_TEST_TARGET", "")]

# CAMEO_TEST_RUNTIMES="8 9" tries other versions than the target's usual ones.
MAJORS = tuple(map(int, os.environ.get("CAMEO_TEST_RUNTIMES", "").split())) or TARGET.majors


def launcher(program: str) -> list[str]:
    """What to put before a program to start it. scripts/test-windows sets WINE."""
    return [os.environ["WINE"]] if program.endswith(".exe") else []
