"""Compiles the C# programs under test with the SDK's compiler alone, and caches them."""

import fcntl
import hashlib
import json
import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

from harness import dotnet
from harness.dotnet import Runtime
from harness.paths import ROOT

APPS = ROOT / "tests/apps"
WEB = "Microsoft.AspNetCore.App"
# The compiler's server makes each compilation after the first quick. Starting it takes seconds, so
# it stays for two idle minutes before it ends itself.
COMPILER_SERVER = ("-shared:cameo-tests", "-keepalive:120")


def sources_of(name: str) -> list[Path]:
    """The files of tests/apps/NAME, or else of examples/NAME."""
    folder = APPS / name if (APPS / name).is_dir() else ROOT / "examples" / name
    return sorted(folder.glob("*.cs"))


def _frameworks(sources: Sequence[Path]) -> list[str]:
    web = any("Microsoft.AspNetCore" in source.read_text() for source in sources)
    return ["Microsoft.NETCore.App"] + [WEB] * web


def compiler_options(sources: Sequence[Path], runtime: Runtime) -> list[str]:
    """Optimised, with a portable PDB, unsafe code, and NETn_0_OR_GREATER defined."""
    symbols = ";".join(f"NET{n}_0_OR_GREATER" for n in range(6, runtime.major + 1))
    return [
        *("-nologo", "-optimize+", "-unsafe", "-deterministic", "-debug:portable"),
        *("-nullable:annotations", "-langversion:latest", f"-define:{symbols}"),
        *(f"-r:{dll}" for name in _frameworks(sources) for dll in dotnet.references(runtime, name)),
        *map(str, sources),
    ]


def run_compiler(options: Sequence[str]) -> None:
    command = [*dotnet.csc(), "-noconfig", *COMPILER_SERVER, *options]
    env = os.environ | {"DOTNET_TieredPGO": "0"}  # the server does too little to repay it
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=300)
    if done.returncode != 0:
        raise RuntimeError(f"the C# compiler failed:\n{done.stdout}{done.stderr}")


def compile_app(
    name: str, runtime: Runtime, sources: Sequence[Path] = (), options: Sequence[str] = ()
) -> Path:
    """Returns NAME.dll, ready to run on the runtime. `options` go to the compiler."""
    sources = sources or sources_of(name)
    arguments = [*compiler_options(sources, runtime), *options]
    digest = hashlib.sha256(repr([arguments, [path.read_bytes() for path in sources]]).encode())
    folder = ROOT / "build/apps" / f"{name[:40]}-net{runtime.major}-{digest.hexdigest()[:12]}"
    dll, config = folder / f"{name}.dll", folder / f"{name}.runtimeconfig.json"
    folder.mkdir(parents=True, exist_ok=True)
    with open(folder / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not config.exists():
            run_compiler([f"-out:{dll}", *arguments])
            version = f"{runtime.major}.0.0"
            settings = {
                "frameworks": [{"name": it, "version": version} for it in _frameworks(sources)],
                "configProperties": {"System.Globalization.Invariant": True},
            }
            config.write_text(json.dumps({"runtimeOptions": settings}))
    return dll


def app_command(name: str, runtime: Runtime, *arguments: object) -> list[str]:
    """The command line that runs a program under test."""
    return [str(runtime.dotnet), str(compile_app(name, runtime)), *map(str, arguments)]
