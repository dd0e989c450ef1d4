"""Runs tests/apps/NativeLeaks, for the tests and the benchmark of nativemem."""

from harness.apps import APPS, compile_app, sources_of
from harness.dotnet import Runtime
from harness.paths import NATIVE
from harness.process import Running
from harness.record import ask

ENVIRONMENT = {"LD_LIBRARY_PATH": NATIVE}


def command(runtime: Runtime) -> list[object]:
    sources = [*sources_of("NativeLeaks"), APPS / "Events/Program.cs"]
    return [runtime.dotnet, compile_app("NativeLeaks", runtime, sources), "Bind", "serve"]


def kept_by(program: Running, name: str) -> int:
    """Runs a scenario, or a function of tests/native/leaks.cpp, and returns its result."""
    if name[0].isupper():
        return int(ask(program, name)[0])
    program.send(f"Native\n{name}")
    return int(program.expect("done Native").split()[2])
