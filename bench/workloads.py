"""The programs that the benchmarks keep running, and ask for slices of work."""

import contextlib
import os
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial

from harness import apps, dotnet
from harness.process import Running

RUNTIME = dotnet.runtime(10)
Variables = Mapping[str, str]


@dataclass(frozen=True)
class Slice:
    rate: float  # of work a second
    p99: float = 1  # in seconds, where there are requests


@dataclass(frozen=True)
class Subject:
    """A warm process, which is idle except in `work(milliseconds)`."""

    pid: int
    work: Callable[[int], Slice]


Workload = Callable[[Variables], contextlib.AbstractContextManager[Subject]]


def work(program: Running, milliseconds: int, port: str = "") -> Slice:
    program.send(f"{milliseconds} {port}".strip())
    done, seconds, *p99 = map(float, program.expect("did ").split()[1:])
    return Slice(done / seconds, *p99)


def steady(kind: str, parked: int = 0) -> Workload:
    """One thread of tests/apps/Steady."""

    @contextlib.contextmanager
    def start(variables: Variables) -> Iterator[Subject]:
        with Running(apps.app_command("Steady", RUNTIME, kind, parked), env=variables) as program:
            for _ in range(3):
                work(program, 150)
            yield Subject(program.pid, partial(work, program))

    return start


@contextlib.contextmanager
def service() -> Iterator[Workload]:
    """tests/apps/Service. Its processes have one core, and their client has another."""
    cores = sorted(os.sched_getaffinity(0))

    def on_core(core: int, variables: Variables, *arguments: str) -> Running:
        command = apps.app_command("Service", RUNTIME, *arguments)
        # On one core, the runtime would put off its optimised code for ten times as long.
        usual_tiering = {"DOTNET_TC_DelaySingleProcMultiplier": 1}
        return Running(["taskset", "-c", core, *command], env={**variables, **usual_tiering})

    with on_core(cores[-1], {}, "client") as client:

        @contextlib.contextmanager
        def start(variables: Variables) -> Iterator[Subject]:
            with on_core(cores[0], variables) as server:
                load = partial(work, client, port=server.expect("listening").split()[1])
                load(7000)  # until tiering settles
                yield Subject(server.pid, load)

        yield start
