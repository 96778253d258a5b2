"""Means with intervals, from sums that take constant room and are exact in any order."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import hypot, inf, log, sqrt
from operator import add, mul

from scopa._core.checks import not_constructed_by_users

Exact = int | Fraction

_Z = 1.959964
_FIRST_LOOK = 30  # With fewer deals, their spread is too uncertain to stop on.
_MIXTURE = 1 / 12  # It makes a watched interval as narrow as it can be at about 100 deals.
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
    latest: Exact | None = None  # What the last deal gave by itself.
    repeats: int = 0  # How many deals gave just the same as the one before.

    def plus(self, amounts: Sequence[Exact], counts: Sequence[int]) -> "Ratios":
        """With one more deal."""
        values, result = (*amounts, *counts), sum(map(Fraction, amounts, counts))
        return Ratios(
            deals=self.deals + 1,
            sums=_added(self.sums, values),
            products=_added(self.products, _products(values)),
            latest=result,
            repeats=self.repeats + (result == self.latest),
        )

    def estimate(self, reach: float = 1, *, watched: bool = False) -> Estimate:
        """`reach` is how far from the others a deal could well fall."""
        mean = float(sum(self._ratios()))
        half_width = self._half_width(reach, watched)
        return Estimate(mean=mean, interval=(mean - half_width, mean + half_width))

    def share(self, *, watched: bool = False) -> Estimate:
        """For a ratio from 0 to 1, where a deal could fall as far as either end."""
        mean = float(sum(self._ratios()))
        low, high = (
            mean - self._half_width(mean, watched),
            mean + self._half_width(1 - mean, watched),
        )
        return Estimate(mean=mean, interval=(max(low, 0.0), min(high, 1.0)))

    def _half_width(self, reach: float, watched: bool) -> float:
        """Student's interval, widened as Wilson's score interval is.

        Student's takes the spread of the sample for the true one, so it shrinks to nothing when
        the deals agree. But if the true mean is `d` away because of rare deals that fall `reach`
        away, those add about `reach * d` to the variance. The half-width is the `d` that this
        larger variance just allows. The addition is weighted by how often deals agree exactly, as
        it is then that their spread says little.
        """
        if self.deals == 1:
            return inf
        agreement = self.repeats / (self.deals - 1)
        wider = _always_valid(self.deals) / _Z if watched else 1
        pull = (wider * _Z) ** 2 * agreement * reach / (2 * self.deals)
        return pull + hypot(pull, wider * student(self.deals - 1) * self._standard_error())

    def is_settled(self, reach: float, resolution: float) -> bool:
        """Whether the watched interval excludes zero, or lies within the resolution of it."""
        if self.deals < _FIRST_LOOK:
            return False
        low, high = self.estimate(reach, watched=True).interval
        return low > 0 or high < 0 or -resolution <= low <= high <= resolution

    def _ratios(self) -> list[Fraction]:
        terms = len(self.sums) // 2
        return list(map(Fraction, self.sums[:terms], self.sums[terms:]))

    def _standard_error(self) -> float:
        ratios = self._ratios()
        counts = self.sums[len(ratios) :]
        # The delta method: how far the estimate moves with each amount, and then with each count.
        slopes = [
            *(Fraction(1, count) for count in counts),
            *(-ratio / count for ratio, count in zip(ratios, counts, strict=True)),
        ]
        squares = sum(map(mul, _products(slopes), self.products))
        return sqrt(squares * self.deals / (self.deals - 1))


def _products(values: Sequence[Exact]) -> list[Exact]:
    return [first * second for first in values for second in values]


def _added(sums: Sequence[Exact], values: Sequence[Exact]) -> tuple[Exact, ...]:
    return tuple(map(add, sums, values)) if sums else tuple(values)


def _always_valid(deals: int) -> float:
    """The standard errors that a mean stays within at every count of deals, in 95% of runs.

    It is Robbins's normal mixture boundary, as in the asymptotic confidence sequences of
    Waudby-Smith and others.
    """
    information = deals * _MIXTURE
    return sqrt((1 + 1 / information) * log((1 + information) / 0.05**2))


def student(freedom: int) -> float:
    """The 97.5% point of Student's t, by its Cornish-Fisher expansion past the first few."""
    if freedom <= len(_SMALL_T):
        return _SMALL_T[freedom - 1]
    return _Z + 2.37227 / freedom + 2.82250 / freedom**2 + 2.55585 / freedom**3
