"""Means with intervals, from sums that take constant room and are exact in any order."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import inf, sqrt
from operator import add, mul

from scopa._checks import not_constructed_by_users

Exact = int | Fraction

_Z = 1.959964
_SMALL_T = (12.706, 4.303, 3.182, 2.776)


@not_constructed_by_users
@dataclass(frozen=True, kw_only=True)
class Estimate:
    """A measured mean.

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
        return f"{self.mean:+z.2f} ± {self.interval[1] - self.mean:.2f}"


@dataclass(frozen=True)
class Ratios:
    """Estimates `sum(amounts) / sum(counts)` over deals, such as points over rounds.

    Matches differ in length, so a mean of their means would overweight the short ones. Given
    several amounts and counts for each deal, it estimates the sum of their ratios, and allows
    for their having come from the same cards.
    """

    deals: int = 0
    # The sum over deals of each amount and then each count, and of the product of every two.
    sums: tuple[Exact, ...] = ()
    products: tuple[Exact, ...] = ()

    def plus(self, amounts: Sequence[Exact], counts: Sequence[int]) -> "Ratios":
        """With one more deal."""
        values = (*amounts, *counts)
        return Ratios(
            self.deals + 1, _added(self.sums, values), _added(self.products, _products(values))
        )

    def estimate(self) -> Estimate:
        mean, half_width = self._mean_and_half_width()
        return Estimate(mean=mean, interval=(mean - half_width, mean + half_width))

    def share(self) -> Estimate:
        """For a ratio from 0 to 1: Wilson's interval, which stays honest near either end."""
        mean, half_width = self._mean_and_half_width()
        if half_width == inf:
            return Estimate(mean=mean, interval=(0.0, 1.0))
        variance = mean * (1 - mean)
        # Wilson's z squared over n, with the n that gives the variance seen between deals.
        pull = half_width**2 / variance if half_width else _Z**2 / self.deals
        middle = (mean + pull / 2) / (1 + pull)
        reach = sqrt(pull * variance + pull**2 / 4) / (1 + pull)
        low, high = max(0.0, middle - reach), min(1.0, middle + reach)
        return Estimate(mean=mean, interval=(min(low, mean), max(high, mean)))

    def _mean_and_half_width(self) -> tuple[float, float]:
        terms = len(self.sums) // 2
        amounts, counts = self.sums[:terms], self.sums[terms:]
        ratios = [Fraction(amount, count) for amount, count in zip(amounts, counts, strict=True)]
        if self.deals == 1:
            return float(sum(ratios)), inf
        # The delta method: how far the estimate moves with each amount, and then with each count.
        slopes = [
            *(Fraction(1, count) for count in counts),
            *(-ratio / count for ratio, count in zip(ratios, counts, strict=True)),
        ]
        squares = sum(map(mul, _products(slopes), self.products))
        error = sqrt(squares * self.deals / (self.deals - 1))
        return float(sum(ratios)), _student(self.deals - 1) * error


def _products(values: Sequence[Exact]) -> list[Exact]:
    return [first * second for first in values for second in values]


def _added(sums: Sequence[Exact], values: Sequence[Exact]) -> tuple[Exact, ...]:
    return tuple(map(add, sums, values)) if sums else tuple(values)


def _student(freedom: int) -> float:
    """The 97.5% point of Student's t, by its Cornish-Fisher expansion past the first few."""
    if freedom <= len(_SMALL_T):
        return _SMALL_T[freedom - 1]
    return _Z + 2.37227 / freedom + 2.82250 / freedom**2 + 2.55585 / freedom**3
