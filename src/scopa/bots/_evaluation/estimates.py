"""Means over imagined worlds, and how far they can be trusted."""

from collections import Counter
from collections.abc import Hashable, Sequence
from math import hypot, sqrt
from operator import sub
from statistics import fmean
from typing import NamedTuple, TypeVar

ROUGH = 2.5  # The error of a margin that was not measured: about the spread of a whole round.
_FEWEST_AGREEING = 2

H = TypeVar("H", bound=Hashable)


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


def with_control_variate(
    outcomes: Sequence[Sequence[float]],
    margins: Sequence[Sequence[float]],
    known_margins: Sequence[Mean],
) -> list[Mean]:
    """Each move's mean outcome, from the same worlds for all, with the margin as control variate.

    An outcome such as the chance of the match mostly follows the margin, whose mean is known better
    than these worlds tell it. So only the residual is estimated from them. That is noisy, and each
    move's is shrunk toward the mean of all.
    """
    rate = slope([x for row in margins for x in row], [y for row in outcomes for y in row])
    residuals = [
        [outcome - rate * margin for outcome, margin in zip(*rows, strict=True)]
        for rows in zip(outcomes, margins, strict=True)
    ]
    shared = [fmean(world) for world in zip(*residuals, strict=True)]
    return [
        Mean(
            rate * known.value + fmean(shared) + _shrunk(difference(residual, shared)),
            hypot(rate * known.error, mean_of(residual).error),
        )
        for residual, known in zip(residuals, known_margins, strict=True)
    ]


def _shrunk(mean: Mean) -> float:
    """Breiman's non-negative garrote: 0 within two errors, and nearly whole far beyond them."""
    return mean.value * (1 - (2 * mean.error / mean.value) ** 2) if mean.stands_out() else 0.0


def slope(xs: Sequence[float], ys: Sequence[float]) -> float:
    """Of the line that best gives y from x, or 0 if x never varies."""
    mean_x, mean_y = fmean(xs), fmean(ys)
    spread = sum((x - mean_x) * (x - mean_x) for x in xs)
    together = sum((x - mean_x) * (y - mean_y) for x, y in zip(xs, ys, strict=True))
    return together / spread if spread else 0.0


def likeliest_line(lines: Sequence[Sequence[H]]) -> list[H]:
    """From one line for each world, the commonest play at each step, while some worlds agree.

    Each step looks only at the worlds that fit the steps before, so the line can be played.
    """
    found: list[H] = []
    while votes := Counter(line[len(found)] for line in lines if len(line) > len(found)):
        ((step, count),) = votes.most_common(1)
        if found and count < _FEWEST_AGREEING:
            break
        lines = [line for line in lines if step in line[len(found) : len(found) + 1]]
        found.append(step)
    return found
