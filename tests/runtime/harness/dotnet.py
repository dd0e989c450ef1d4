"""Finds the SDK and the runtimes under test."""

import functools
import shutil
from dataclasses import dataclass
from pathlib import Path

from harness.paths import BUILD, TOOLS
from harness.target import MAJORS as MAJORS
from harness.target import TARGET, WINDOWS

NEWEST = 10  # that tests name: what is marked for it runs on later versions too


def _newest(folder: Path, pattern: str) -> Path:
    found = [path for path in folder.glob(pattern) if path.name[0].isdigit()]
    if not found:
        raise FileNotFoundError(f"no {pattern} in {folder}. Run: scripts/setup sdk test")
    return max(found, key=lambda path: [int(n) for n in path.name.split("-")[0].split(".")])


@dataclass(frozen=True)
class Runtime:
    major: int
    root: Path

    @property
    def dotnet(self) -> Path:
        if TARGET == WINDOWS:  # tests/windows/host.c; programs are still compiled against `root`
            return BUILD / f"hosts/{self.major}/dotnet.exe"
        return BUILD / TARGET.host if TARGET.host else self.root / "dotnet"

    @property
    def above_main(self) -> list[str]:
        """The managed frames that call a program's Main."""
        parameters = "nint, string[]*, int*, bool, System.Exception*"
        return [f"System.Environment.CallEntryPoint({parameters})"] * (self.major >= 11)

    def framework(self, name: str = "Microsoft.NETCore.App") -> Path:
        return _newest(self.root / "shared" / name, f"{self.major}.*")


@functools.cache
def sdk_root() -> Path:
    dotnet = shutil.which("dotnet", path=TOOLS / "sdk/lib/dotnet") or shutil.which("dotnet")
    if not dotnet:
        raise FileNotFoundError("no dotnet on PATH. Run: scripts/setup sdk")
    return Path(dotnet).resolve().parent


def sdk() -> Path:
    return _newest(sdk_root() / "sdk", "*")


def csc() -> list[str]:
    """The command that runs the SDK's C# compiler."""
    return [str(sdk_root() / "dotnet"), str(sdk() / "Roslyn/bincore/csc.dll")]


def runtime(major: int) -> Runtime:
    own = TOOLS / f"dotnet/{major}/lib/dotnet"
    return Runtime(major, own if own.is_dir() else sdk_root())


def references(target: Runtime, framework: str = "Microsoft.NETCore.App") -> list[Path]:
    """What to compile against: the reference pack if there is one, else the runtime itself."""
    pack = target.root / "packs" / f"{framework}.Ref"
    if any(pack.glob(f"{target.major}.*")):
        return sorted(_newest(pack, f"{target.major}.*").glob("ref/*/*.dll"))
    return sorted(target.framework(framework).glob("*.dll"))
