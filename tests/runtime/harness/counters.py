"""Reads a recording's counters from its timeline, and writes recordings with known ones."""

import itertools
import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from harness.paths import CAMEO
from harness.process import Running, run
from harness.recording import Recording

MB = 1_000_000
SECOND = 1_000_000_000

# A kind's number is its place here, from 1.
KINDS = [
    *("cpu_time", "periods", "throttled", "gen0", "gen1", "gen2", "pause", "cpu_limit"),
    *("memory_limit", "resident", "managed", "other", "files", "agent", "heap_size"),
    *("pool_threads", "pool_busy", "pool_queue", "threads", "descriptors", "cost"),
]


class Counters:
    """`series` holds (seconds, value) by the name of a track."""

    def __init__(self, path: Path, *options: object) -> None:
        self.series: dict[str, list[tuple[float, float]]] = defaultdict(list)
        timeline = run([CAMEO, "report", path, "-f", "timeline", *options]).stdout
        for entry in json.loads(timeline)["traceEvents"]:
            if entry["ph"] == "C":
                (value,) = entry["args"].values()
                self.series[entry["name"]].append((entry["ts"] / 1e6, value))
        self.series = dict(self.series)

    def values(self, name: str) -> list[float]:
        return [value for _, value in self.series[name]]

    def last(self, name: str) -> float:
        return self.values(name)[-1]

    def growth(self, name: str) -> float:
        return self.last(name) - self.values(name)[0]

    def total(self, name: str) -> float:
        """Of a rate: its value times the seconds that it held."""
        steps = itertools.pairwise(self.series[name])
        return sum(value * (end - start) for (start, value), (end, _) in steps)


def order(program: Running, commands: str) -> dict[str, int]:
    """Has tests/apps/Counted run commands, and returns what it then measured."""
    program.send(commands)
    return dict(json.loads(program.expect('"gen0"')))


def with_counters(r: Recording, readings: Mapping[str, Sequence[int | None]]) -> Recording:
    """Adds a reading each second from 0. Totals are given as such, and None is a missing figure."""
    r.add("source", event="counters", period=SECOND)
    seconds = max(map(len, readings.values()))
    for second, (number, kind) in itertools.product(range(seconds), enumerate(KINDS, 1)):
        if kind in readings and (value := readings[kind][second]) is not None:
            r.add("counter", time=second * SECOND, kind=number, value=value)
    r.add("progress", time=(seconds - 1) * SECOND)
    return r


def known_counters(r: Recording) -> Recording:
    """Ten seconds. From the fifth the CPU is busy and throttled, and the pool's queue grows."""
    late = [max(0, second - 5) for second in range(11)]
    other = [(30 + 10 * second) * MB for second in range(11)]
    return with_counters(
        r,
        {
            "cpu_time": [(7 + second + 2 * late[second]) * SECOND // 2 for second in range(11)],
            "periods": [100 + 10 * second for second in range(11)],
            "throttled": [50 + 8 * it for it in late],
            "gen0": [4 * second for second in range(11)],
            "gen1": list(range(11)),
            "gen2": [0] * 8 + [1] * 3,
            "pause": [second * SECOND // 50 for second in range(11)],
            "cpu_limit": [1500] * 11,
            "memory_limit": [512 * MB] * 11,
            "resident": [it + 152 * MB for it in other],
            "managed": [100 * MB] * 11,
            "other": other,
            "files": [50 * MB] * 11,
            "agent": [2 * MB] * 11,
            "pool_threads": [None] * 4 + [8] * 7,
            "pool_queue": [None] * 4 + [100 * it for it in late[4:]],
            "threads": [20] * 11,
        },
    )
