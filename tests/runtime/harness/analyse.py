"""Runs the SDK's C# analysers on the program that each given file belongs to."""

import sys
import tempfile
from pathlib import Path

from harness import apps, dotnet


def findings(folder: Path) -> str:
    analysers = dotnet.sdk() / "Sdks/Microsoft.NET.Sdk/analyzers"
    sources = sorted(folder.glob("*.cs"))
    is_program = any("Main(" in source.read_text() for source in sources)
    is_program |= any(source.name == "Program.cs" for source in sources)
    with tempfile.TemporaryDirectory() as scratch:
        options = [
            *apps.compiler_options(sources, dotnet.runtime(dotnet.MAJORS[-1])),
            f"-target:{'exe' if is_program else 'library'}",
            f"-out:{scratch}/{folder.name}.dll",
            f"-analyzer:{analysers}/Microsoft.CodeAnalysis.NetAnalyzers.dll",
            f"-analyzer:{analysers}/Microsoft.CodeAnalysis.CSharp.NetAnalyzers.dll",
            f"-analyzerconfig:{analysers}/build/config/analysislevel_10_recommended.globalconfig",
            f"-analyzerconfig:{apps.APPS}/.globalconfig",
            "-warnaserror",
        ]
        try:
            apps.run_compiler(options)
        except RuntimeError as error:
            return f"{folder.name}: {error}"
    return ""


if __name__ == "__main__":
    folders = sorted({Path(file).resolve().parent for file in sys.argv[1:]})
    sys.exit("".join(map(findings, folders)) or 0)
