"""What the arena reports."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from scopa.arena._statistics import Estimate


@dataclass(frozen=True, kw_only=True)
class Comparison:
    """How bot `a` did against bot `b`. Printing it gives a report.

    The constructor is not public.

    Attributes:
        names: The two bots.
        deals: The number of deals, or of sequences of deals for matches.
        rounds: The number of rounds played in all.
        margin: How much better `a` does, in points per round, by `rules.margin`.
        interval: The margin's 95% bounds.
        win_rate: The share of rounds or matches that `a` wins. A tie is shared, and equal bots
            get 0.5 however many sides there are.
        categories: By name, how many more points `a` scores per round.
        seconds_per_move: Each bot's mean time. Equality ignores it.

    Examples:
        >>> from scopa import arena
        >>> print(arena.compare("medium", "random", deals=50, seed=1))
        medium against random: 50 deals, 100 rounds, 95% intervals
        margin ...
    """

    names: tuple[str, str]
    deals: int
    rounds: int
    margin: float
    interval: tuple[float, float]
    win_rate: Estimate
    categories: Mapping[str, Estimate] = field(hash=False)
    seconds_per_move: tuple[float, float] = field(compare=False)

    def __str__(self) -> str:
        rate, (a, b) = self.win_rate, self.names
        times = zip(self.names, self.seconds_per_move, strict=True)
        rows = [
            ["margin", f"{_margin(self)} points a round"],
            *([f"  {name}", str(estimate)] for name, estimate in self.categories.items()),
            ["win rate", f"{rate.mean:.1%} ({rate.interval[0]:.1%} to {rate.interval[1]:.1%})"],
            ["per move", ", ".join(f"{name} {1000 * seconds:.2f} ms" for name, seconds in times)],
        ]
        heading = f"{a} against {b}: {self.deals} deals, {self.rounds} rounds, 95% intervals"
        return f"{heading}\n{_columns(rows)}"


@dataclass(frozen=True, kw_only=True)
class Standings:
    """The results of a round robin. Printing it gives the table.

    The constructor is not public.

    Attributes:
        ranking: The bots' names, by their summed margins, best first.
        comparisons: One for each pair.

    Examples:
        >>> from scopa import arena
        >>> arena.round_robin(["random", "medium"], deals=50, seed=1).ranking
        ('medium', 'random')
    """

    ranking: tuple[str, ...]
    comparisons: tuple[Comparison, ...]

    def __str__(self) -> str:
        cells = {}
        for result in self.comparisons:
            cells[result.names] = str(_margin(result))
            cells[result.names[::-1]] = str(_margin(result, -1))
        rows = [[a, *(cells.get((a, b), "") for b in self.ranking)] for a in self.ranking]
        return _columns([["margin against", *self.ranking], *rows])


def _margin(result: Comparison, sign: int = 1) -> Estimate:
    low, high = sorted(sign * bound for bound in result.interval)
    return Estimate(mean=sign * result.margin, interval=(low, high))


def _columns(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
