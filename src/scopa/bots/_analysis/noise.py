"""Means over imagined worlds, and how far they can be trusted."""

from collections.abc import Sequence
from math import sqrt
from operator import sub
from statistics import fmean
from typing import NamedTuple

ROUGH = 2.5  # The error of a margin that was not measured: about the spread of a whole round.


class Mean(NamedTuple):
    value: float
    error: float  # The standard error.

    def stands_out(self, errors: float = 2) -> bool:
        """Whether it is further from zero than noise would put it."""
        return abs(self.value) > errors * self.error


def mean_of(samples: Sequence[float]) -> Mean:
    mean, size = fmean(samples), len(samples)
    if size == 1:
        return Mean(mean, ROUGH)
    return Mean(mean, sqrt(sum((sample - mean) ** 2 for sample in samples) / (size - 1) / size))


def difference(samples: Sequence[float], others: Sequence[float]) -> Mean:
    """Between two moves tried in the same worlds, so that the worlds' own luck cancels."""
    return mean_of(list(map(sub, samples, others)))


def slope(xs: Sequence[float], ys: Sequence[float]) -> float:
    """Of the line that best gives y from x, or 0 if x never varies."""
    mean_x, mean_y = fmean(xs), fmean(ys)
    spread = sum((x - mean_x) * (x - mean_x) for x in xs)
    together = sum((x - mean_x) * (y - mean_y) for x, y in zip(xs, ys, strict=True))
    return together / spread if spread else 0.0
