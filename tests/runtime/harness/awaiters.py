"""Builds tests/apps/Awaiters in the forms that harness.apps does not."""

import platform
import shutil
from pathlib import Path

from harness import apps, dotnet
from harness.dotnet import Runtime
from harness.process import run

SOURCES = apps.APPS / "Awaiters"
DEBUG = ("-optimize-",)
RUNTIME_ASYNC = ("-features:runtime-async=on",)

PROJECT = """<Project Sdk="Microsoft.NET.Sdk"><PropertyGroup>
<OutputType>Exe</OutputType><TargetFramework>net10.0</TargetFramework>
<AllowUnsafeBlocks>true</AllowUnsafeBlocks><Nullable>annotations</Nullable>
<InvariantGlobalization>true</InvariantGlobalization><PublishReadyToRun>true</PublishReadyToRun>
<UseAppHost>false</UseAppHost>
</PropertyGroup></Project>"""


def compile_shapes(language: str, runtime: Runtime, folder: Path, *options: str) -> Path:
    """Makes a library of Shapes.fs or Shapes.vb, with the SDK's compiler."""
    library = folder / "Shapes.dll"
    references = [*dotnet.references(runtime), apps.compile_app("Awaiters", runtime)]
    if language == "fs":
        references.append(shutil.copy(dotnet.sdk() / "FSharp/FSharp.Core.dll", folder))
        compiler = [dotnet.sdk() / "FSharp/fsc.dll", "--noframework", "--targetprofile:netcore"]
        compiler += ["--target:library", "--optimize+", "--debug:portable", f"--out:{library}"]
    else:
        compiler = [dotnet.sdk() / "Roslyn/bincore/vbc.dll", *apps.COMPILER_SERVER, "-noconfig"]
        compiler += ["-nostdlib", "-vbruntime*", '-define:_MYTYPE="Empty"', "-target:library"]
        compiler += ["-optimize+", "-debug:portable", f"-out:{library}"]
    arguments = [*options, *(f"-r:{it}" for it in references), SOURCES / f"Shapes.{language}"]
    run([dotnet.sdk_root() / "dotnet", *compiler, *arguments], env={"DOTNET_TieredPGO": 0})
    return library


def publish_ready_to_run(folder: Path) -> Path:
    """Fetches the precompiler from NuGet."""
    (folder / "Awaiters.csproj").write_text(PROJECT)
    for source in apps.sources_of("Awaiters"):
        shutil.copy(source, folder)
    target = "linux-x64" if platform.machine() == "x86_64" else "linux-arm64"
    publish = [dotnet.sdk_root() / "dotnet", "publish", "--disable-build-servers", "-r", target]
    run([*publish, "-o", folder / "out"], cwd=folder, timeout=1200)
    return folder / "out/Awaiters.dll"
