"""Means with intervals, from sums that take constant room and are exact in any order."""

from dataclasses import dataclass
from fractions import Fraction
from math import inf, sqrt

_Z = 1.959964
_SMALL_T = (12.706, 4.303, 3.182, 2.776)


@dataclass(frozen=True, kw_only=True)
class Estimate:
    """A measured mean. The constructor is not public.

    Attributes:
        mean: The estimate.
        interval: Its 95% bounds, computed over deals.

    Examples:
        >>> from scopa import arena
        >>> rate = arena.compare("medium", "random", deals=50, seed=1).win_rate
        >>> rate.interval[0] < rate.mean < rate.interval[1]
        True
    """

    mean: float
    interval: tuple[float, float]

    def __str__(self) -> str:
        return f"{self.mean:+.2f} ± {self.interval[1] - self.mean:.2f}"


class Ratio:
    """Estimates `sum(x) / sum(n)` from one pair a deal, such as points and rounds.

    Matches differ in length, so a mean of their means would overweight the short ones.
    """

    def __init__(self) -> None:
        self._deals = 0
        self._x = self._n = self._xx = self._xn = self._nn = Fraction(0)

    def add(self, x: Fraction, n: int) -> None:
        self._deals += 1
        self._x += x
        self._n += n
        self._xx += x * x
        self._xn += x * n
        self._nn += n * n

    def estimate(self) -> Estimate:
        mean, half = self._spread()
        return Estimate(mean=mean, interval=(mean - half, mean + half))

    def share(self) -> Estimate:
        """For a ratio from 0 to 1: Wilson's interval, which stays honest near either end."""
        mean, half = self._spread()
        if half == inf:
            return Estimate(mean=mean, interval=(0.0, 1.0))
        variance = mean * (1 - mean)
        # Wilson's z squared over n, with the n that gives the variance seen between deals.
        k = half**2 / variance if half else _Z**2 / self._deals
        middle, half = (mean + k / 2) / (1 + k), sqrt(k * variance + k * k / 4) / (1 + k)
        low, high = max(0.0, middle - half), min(1.0, middle + half)
        return Estimate(mean=mean, interval=(min(low, mean), max(high, mean)))

    def _spread(self) -> tuple[float, float]:
        mean, half, deals = self._x / self._n, inf, self._deals
        if deals > 1:
            residual = self._xx - 2 * mean * self._xn + mean * mean * self._nn
            half = _student(deals - 1) * sqrt(residual * deals / (deals - 1)) / self._n
        return float(mean), half


def _student(freedom: int) -> float:
    """The 97.5% point of Student's t, by its Cornish-Fisher expansion past the first few."""
    if freedom <= len(_SMALL_T):
        return _SMALL_T[freedom - 1]
    return _Z + 2.37227 / freedom + 2.82250 / freedom**2 + 2.55585 / freedom**3
