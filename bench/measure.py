"""Compares variants of a workload by interleaved runs, as ratios with confidence intervals."""

import random
import statistics
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Ratio:
    """The median of the per-round ratios or differences, and its 95% bootstrap interval."""

    median: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.median:.3f} [{self.low:.3f}, {self.high:.3f}]"


def interleave(variants: Mapping[str, Callable[[], float]], rounds: int) -> dict[str, list[float]]:
    """Measures every variant once a round, in shuffled order, so that drift hits all alike."""
    results: dict[str, list[float]] = {name: [] for name in variants}
    order = random.Random(1)
    for _ in range(rounds):
        for name in order.sample(list(variants), len(variants)):
            results[name].append(variants[name]())
    return results


def _median(values: Sequence[float]) -> Ratio:
    draw = random.Random(1)
    medians = sorted(statistics.median(draw.choices(values, k=len(values))) for _ in range(2000))
    return Ratio(statistics.median(values), medians[50], medians[-51])


def ratio(measured: Sequence[float], baseline: Sequence[float]) -> Ratio:
    return _median([a / b for a, b in zip(measured, baseline, strict=True)])


def difference(measured: Sequence[float], baseline: Sequence[float]) -> Ratio:
    return _median([a - b for a, b in zip(measured, baseline, strict=True)])
