"""The platform under test: this machine's, or the one that CAMEO_TEST_TARGET names."""

import os
from dataclasses import dataclass


@dataclass(frozen=True)
class Target:
    name: str  # also its folder in build/, and in .tools/
    library: str = ".so"
    program: str = ""
    majors: tuple[int, ...] = (6, 8, 9, 10)
    host: str = ""  # its `dotnet`, if the build makes one: see tests/hosts


NATIVE = Target("")
WINDOWS = Target("windows", library=".dll", program=".exe", majors=(10,))
ARM64 = Target("arm64", majors=(10,), host="hosts/emulated/dotnet")
MUSL = Target("linux-musl-x64", majors=(10,), host="hosts/dotnet")
OLD_GLIBC = Target("linux-x64", majors=(8,), host="hosts/dotnet")
TARGETS = {it.name: it for it in (NATIVE, WINDOWS, ARM64, MUSL, OLD_GLIBC)}
TARGET = TARGETS[os.environ.get("CAMEO_TEST_TARGET", "")]

# CAMEO_TEST_RUNTIMES="8 9" tries other versions than the target's usual ones.
MAJORS = tuple(map(int, os.environ.get("CAMEO_TEST_RUNTIMES", "").split())) or TARGET.majors
# Whether each test runs on all of those that it supports, and with every clock.
IS_FULL_MATRIX = TARGET != NATIVE or bool(os.environ.get("CAMEO_TEST_RUNTIMES"))


def launcher(program: str) -> list[str]:
    """What to put before a program to start it. scripts/test-windows sets WINE, and
    scripts/test-port sets QEMU_LD_PREFIX."""
    if TARGET == ARM64 and program.endswith("/arm64/bin/cameo"):
        return ["qemu-aarch64"]
    return [os.environ["WINE"]] if program.endswith(".exe") else []
