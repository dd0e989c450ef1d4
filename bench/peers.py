"""The profilers that are measured: how each attaches to a process, and how it starts one."""

import contextlib
import os
import signal
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

import bare_signal
from harness import dotnet
from harness.paths import TOOLS
from harness.process import Running
from harness.record import attached, record_command

PLAIN = "no profiler"
DOTNET_TRACE = ["env", f"DOTNET_ROOT={dotnet.sdk_root()}", TOOLS / "dotnet-trace/dotnet-trace"]
THREAD_TIME = "dotnet-sampled-thread-time"  # its sampler alone, which is less than its default
# perf 6.1 spins on a core once any thread that it attached to has ended.
LASTING_THREADS = {
    "DOTNET_TC_BackgroundWorkerTimeoutMs": "0x7fffffff",
    "DOTNET_ThreadPool_ThreadTimeoutMs": "0x7fffffff",
}


@dataclass(frozen=True)
class Profiler:
    name: str
    attach: Callable[[int, Path], contextlib.AbstractContextManager[object]]
    launcher: Callable[[Path], Sequence[object]] = lambda output: []  # what precedes a command
    variables: Mapping[str, str] = field(default_factory=dict)  # that the program must start with


NONE = Profiler(PLAIN, lambda pid, output: contextlib.nullcontext())


def rate(hertz: int) -> str:
    return f"{hertz // 1000} kHz" if hertz >= 1000 else f"{hertz} Hz"


def cleared(output: Path) -> Path:
    """The profilers take turns with one name, and cameo replaces only its own files."""
    output.unlink(missing_ok=True)
    return output


def cameo(hertz: int = 99, *options: str) -> Profiler:
    return Profiler(
        " ".join(["cameo", rate(hertz), *options]),
        lambda pid, output: attached(pid, cleared(output), "-F", hertz, *options),
        lambda output: [*record_command(cleared(output), "-F", hertz, *options), "--"],
    )


def empty_handler(hertz: int) -> Profiler:
    return Profiler(f"empty handler {rate(hertz)}", lambda pid, _: bare_signal.ticking(pid, hertz))


def perf(hertz: int) -> Profiler:
    """With perf maps, which the program writes to /tmp, unless told of another folder."""

    def launcher(output: Path) -> list[object]:
        return ["perf", "record", "-g", "-B", "-N", "-F", hertz, "-o", output]

    @contextlib.contextmanager
    def attach(pid: int, output: Path) -> Iterator[None]:
        # perf starts a command once its events are on, and records the process until it ends.
        command = ["sh", "-c", "echo started; exec cat"]
        for tries_left in reversed(range(5)):  # it gives up if a thread ends as it attaches
            with Running([*launcher(output), "-p", pid, "--", *command]) as tool:
                try:
                    tool.expect("started")
                except AssertionError:
                    if tries_left:
                        continue
                    raise
                yield
                assert tool.finish() == 0, tool.lines
                return

    variables = {"DOTNET_PerfMapEnabled": "3", **LASTING_THREADS}
    return Profiler(f"perf {rate(hertz)}", attach, launcher, variables)


@contextlib.contextmanager
def attach_dotnet_trace(options: Sequence[str], pid: int, output: Path) -> Iterator[None]:
    with Running([*DOTNET_TRACE, "collect", *options, "-o", output, "-p", pid]) as tool:
        tool.expect("Output File")
        yield
        os.kill(tool.pid, signal.SIGINT)
        assert tool.finish() == 0, tool.lines


def dotnet_trace(hertz: int, profile: str = THREAD_TIME) -> Profiler:
    """Its rate is a setting of the program's: whole milliseconds, from .NET 10."""
    options = ["--profile", profile]
    return Profiler(
        f"dotnet-trace {rate(hertz) if profile == THREAD_TIME else profile}",
        partial(attach_dotnet_trace, options),
        lambda output: [*DOTNET_TRACE, "collect", *options, "--show-child-io", "-o", output, "--"],
        {"DOTNET_EventPipeThreadSamplingRate": f"{1000 // hertz:x}"},
    )
