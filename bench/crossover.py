"""Measures profilers on identical processes that take turns to work, and swap profilers.

Turns are short, so the machine's drift hits all alike. Two starts of one program can differ by
more than a profiler costs, so every process has every profiler, by attach, for as long as the rest.
"""

import contextlib
import math
import statistics
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from measure import Ratio, crossover, interleave
from peers import NONE, Profiler
from workloads import Slice, Subject, Workload

# An agent's thread processes samples for some time after they were taken, so each slice has a
# warm-up.
WARM_UP_MS = 50


@dataclass(frozen=True)
class Plan:
    slice_ms: int
    slices: int  # of each profiler, in all
    settle_ms: int = 100  # after an attach, when code is named for the first time


@dataclass(frozen=True)
class Cost:
    time: Ratio  # for the same work
    p99: Ratio
    seconds: float  # of a unit of work, with the baseline


def take_turn(subject: Subject, milliseconds: int) -> Slice:
    subject.work(WARM_UP_MS)
    return subject.work(milliseconds)


def run_period(
    pairs: Sequence[tuple[Profiler, Subject]], plan: Plan, rounds: int, folder: Path
) -> dict[str, list[Slice]]:
    with contextlib.ExitStack() as stack:
        for n, (profiler, subject) in enumerate(pairs):
            stack.enter_context(profiler.attach(subject.pid, folder / f"{n}.out"))
        for _, subject in pairs:
            subject.work(plan.settle_ms)
        turns = {it.name: partial(take_turn, subject, plan.slice_ms) for it, subject in pairs}
        slices = interleave(turns, rounds)
    return slices


def compare(
    workload: Workload, measured: Sequence[Profiler], plan: Plan, baseline: Profiler = NONE
) -> dict[str, Cost]:
    """The cost of each, as a ratio to the baseline. Their variables must agree."""
    profilers = [baseline, *measured]
    count = len(profilers)
    periods = count * math.ceil(6 / count)
    times: dict[tuple[int, int, str], float] = {}
    tails: dict[tuple[int, int, str], float] = {}
    with contextlib.ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        variables = {name: value for it in profilers for name, value in it.variables.items()}
        variables["DOTNET_PerfMapJitDumpPath"] = str(folder)
        subjects = [stack.enter_context(workload(variables)) for _ in profilers]
        for period in range(periods):
            pairs = [(profilers[(n + period) % count], it) for n, it in enumerate(subjects)]
            slices = run_period(pairs, plan, math.ceil(plan.slices / periods), folder)
            for n, (profiler, _) in enumerate(pairs):
                key, own = (n, period, profiler.name), slices[profiler.name]
                times[key] = statistics.fmean(-math.log(it.rate) for it in own)
                tails[key] = statistics.fmean(math.log(it.p99) for it in own)
    p99 = crossover(tails, baseline.name)
    seconds = math.exp(statistics.fmean(y for key, y in times.items() if key[2] == baseline.name))
    ratios = crossover(times, baseline.name)
    return {name: Cost(time, p99[name], seconds) for name, time in ratios.items()}
