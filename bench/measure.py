"""Compares variants of a workload by interleaved runs, as ratios with confidence intervals."""

import math
import random
import statistics
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Ratio:
    """A ratio or a difference, and its 95% interval."""

    median: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.median:.3f} [{self.low:.3f}, {self.high:.3f}]"


def interleave(variants: Mapping[str, Callable[[], T]], rounds: int) -> dict[str, list[T]]:
    """Measures every variant once a round, in shuffled order, so that drift hits all alike."""
    results: dict[str, list[T]] = {name: [] for name in variants}
    order = random.Random(1)
    for _ in range(rounds):
        for name in order.sample(list(variants), len(variants)):
            results[name].append(variants[name]())
    return results


def median(values: Sequence[float]) -> Ratio:
    """With a bootstrap interval."""
    draw = random.Random(1)
    medians = sorted(statistics.median(draw.choices(values, k=len(values))) for _ in range(2000))
    return Ratio(statistics.median(values), medians[50], medians[-51])


def ratio(measured: Sequence[float], baseline: Sequence[float]) -> Ratio:
    return median([a / b for a, b in zip(measured, baseline, strict=True)])


def difference(measured: Sequence[float], baseline: Sequence[float]) -> Ratio:
    return median([a - b for a, b in zip(measured, baseline, strict=True)])


def _student(freedom: int) -> float:
    """The t of a 95% interval, by its series: within 2% from three degrees of freedom."""
    z = statistics.NormalDist().inv_cdf(0.975)
    terms = (z, (z**3 + z) / 4, (5 * z**5 + 16 * z**3 + 3 * z) / 96, (3 * z**7 + 19 * z**5) / 384)
    return float(sum(term / freedom**n for n, term in enumerate(terms)))


def crossover(cells: Mapping[tuple[int, int, str], float], baseline: str) -> dict[str, Ratio]:
    """Ratios from a Latin square. A cell is the log of a measure, by (process, period, variant).

    Each process has each variant equally often, and each period has them all, so that neither a
    lucky process nor a slow minute favours any. What those three leave unexplained is the error.
    """
    mean = statistics.fmean(cells.values())
    groups: dict[tuple[int, object], list[float]] = defaultdict(list)
    for key, y in cells.items():
        for level in enumerate(key):
            groups[level].append(y)
    effects = {level: statistics.fmean(ys) - mean for level, ys in groups.items()}
    errors = [
        y - mean - math.fsum(effects[it] for it in enumerate(key)) for key, y in cells.items()
    ]
    freedom = len(cells) - len(effects) + 2
    variants = {name: effects[2, name] for _, _, name in cells}
    variance = math.fsum(error**2 for error in errors) / freedom
    margin = _student(freedom) * math.sqrt(2 * variance * len(variants) / len(cells))
    return {
        name: Ratio(*(math.exp(y - variants[baseline] + it) for it in (0, -margin, margin)))
        for name, y in variants.items()
        if name != baseline
    }
