"""What the arena reports."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field

from scopa._core.checks import count_of, english_list, not_constructed_by_users
from scopa._core.words import printable
from scopa.arena._statistics import Estimate

_NEW_DECKS = "a new one for each game, as a bot could remember them"


@not_constructed_by_users
@dataclass(frozen=True, kw_only=True)
class Comparison:
    """How bot `a` did against bot `b`. Printing it gives a report.

    Attributes:
        names: The two bots or teams. Different bots of one name are told apart as `f` and `f'`.
        against: The third bot that both played, or `None` if they played each other.
        resolution: As it was given. If it is not `None`, the intervals allow for stopping early.
        adjust_luck: Whether the luck of the cards is taken out of `margin` and `interval`.
        same_decks: Whether each deck was played from every side. If a bot could remember one,
            each game has its own.
        matches: Whether whole matches were played. If so, the verdict goes by `win_edge`.
        deals: The number of deals, or of sequences of deals for matches.
        rounds: The number of rounds played in all.
        margin: How much better `a` does, in points per round, by `rules.margin`.
        interval: The margin's 95% bounds.
        win_rate: The share of rounds or matches that `a` wins. A tie is shared, and equal bots
            get 0.5 however many sides there are.
        other_win_rate: The share that `b` wins. With a third bot, each rate is against that one.
        win_edge: How far `win_rate` is above a half or, with a third bot, above `other_win_rate`.
        categories: By name, how many more points `a` scores per round.
        seconds_per_move: Each bot's mean time. Equality ignores it.
        forfeits: The number of games that each forfeited.
        against_forfeits: The number that the third bot forfeited.

    Examples:
        >>> from scopa import arena
        >>> print(arena.compare("medium", "random", deals=50, seed=1))
        medium against random: 50 deals, 100 rounds, 95% intervals
        margin ...
    """

    names: tuple[str, str]
    against: str | None
    resolution: float | None
    adjust_luck: bool
    same_decks: bool
    matches: bool
    deals: int
    rounds: int
    margin: float
    interval: tuple[float, float]
    win_rate: Estimate
    other_win_rate: Estimate
    win_edge: Estimate
    categories: Mapping[str, Estimate] = field(hash=False)
    seconds_per_move: tuple[float, float] = field(compare=False)
    forfeits: tuple[int, int]
    against_forfeits: int

    def to_json(self) -> str:
        """The result as JSON, to keep or to plot.

        Returns:
            An object with these attributes. A bound that is infinite is `null`.
        """
        return _to_json(self)

    def __str__(self) -> str:
        (a, b), rates = self.names, _percentages(self.win_rate)
        if self.against is not None:
            rates = f"{a} {rates}, {b} {_percentages(self.other_win_rate)}"
        times = zip(self.names, self.seconds_per_move, strict=True)
        rows = [
            ["margin", f"{_margin(self)} points a round" + ", without luck" * self.adjust_luck],
            *([f"  {name}", str(estimate)] for name, estimate in self.categories.items()),
            ["win rate", rates],
            ["per move", ", ".join(f"{name} {1000 * seconds:.2f} ms" for name, seconds in times)],
        ]
        if not self.same_decks:
            rows.append(["decks", _NEW_DECKS])
        if any(self.forfeits) or self.against_forfeits:
            counts = list(zip(self.names, self.forfeits, strict=True))
            if self.against is not None:
                counts.append((self.against, self.against_forfeits))
            rows.append(["forfeits", ", ".join(f"{name} {games}" for name, games in counts)])
        played = f"{count_of(self.deals, 'deal')}, {self.rounds} rounds"
        pair = (
            f"{a} against {b}" if self.against is None else f"{a} and {b}, against {self.against}"
        )
        heading = printable(f"{pair}: {played}, 95% intervals")
        return f"{heading}\n{_columns(rows)}\n{printable(_conclusion(self))}"


@not_constructed_by_users
@dataclass(frozen=True, kw_only=True)
class Standings:
    """The results of a round robin. Printing it gives the table.

    Attributes:
        ranking: The bots' names, best first, by their summed margins or, in matches, their wins.
        comparisons: One for each pair.
        ratings: By name, in that order: how many points a round the bot is above the average of
            the field. One rating less another estimates the margin between the two.
        forfeits: By name, the number of games forfeited, by any third bot too.
        complete: Whether the run came to its end. See `partial_results`.

    Examples:
        >>> from scopa import arena
        >>> arena.round_robin(["random", "medium"], deals=50, seed=1).ranking
        ('medium', 'random')
    """

    ranking: tuple[str, ...]
    comparisons: tuple[Comparison, ...]
    ratings: Mapping[str, Estimate] = field(hash=False)
    forfeits: Mapping[str, int] = field(hash=False)
    complete: bool

    def to_json(self) -> str:
        """The results as JSON, as `scopa arena --json` prints them.

        Returns:
            An object with these attributes. A bound that is infinite is `null`.
        """
        return _to_json(self)

    def __str__(self) -> str:
        margins, in_matches = {}, self.comparisons[0].matches
        for result in self.comparisons:
            (a, b), lead = result.names, _lead(result)
            margins[a, b], margins[b, a] = _cell(result, lead), _cell(result, _opposite(lead))
        rows = [["wins against" if in_matches else "margin against", *self.ranking, "rating"]]
        for a in self.ranking:
            rows.append([a, *(margins.get((a, b), "") for b in self.ranking), str(self.ratings[a])])
        if any(self.forfeits.values()):
            column = ["forfeits", *(str(self.forfeits[name]) for name in self.ranking)]
            rows = [[*row, cell] for row, cell in zip(rows, column, strict=True)]
        notes = [] if self.comparisons[0].same_decks else [f"Decks: {_NEW_DECKS}."]
        if (third := self.comparisons[0].against) is not None:
            forfeits = sum(result.against_forfeits for result in self.comparisons)
            fault = f", which forfeited {count_of(forfeits, 'game')}" if forfeits else ""
            notes.append(f"Each played {third}{fault}. A margin is how much better one did.")
        return "\n".join([_columns(rows), *map(printable, [*notes, _conclusion_for_all(self)])])


def _percentages(rate: Estimate) -> str:
    return f"{rate.mean:.1%} ({rate.interval[0]:.1%} to {rate.interval[1]:.1%})"


def _cell(result: Comparison, lead: Estimate) -> str:
    if not result.matches:
        return str(lead)
    share = f"{lead.mean + 0.5:.1%}" if result.against is None else f"{lead.mean:+z.1%}"
    return f"{share} ± {lead.interval[1] - lead.mean:.1%}"


def _conclusion(result: Comparison) -> str:
    (a, b), (low, high) = result.names, _lead(result).interval
    better = "is better than {}" if result.against is None else "does better than {} against {}"
    form, unit = (".1%", "of the matches") if result.matches else (".2f", "points a round")
    if low > 0 or high < 0:
        winner, loser = (a, b) if low > 0 else (b, a)
        least, most = sorted((abs(low), abs(high)))
        if result.matches and result.against is None:
            by = f"and wins {0.5 + least:.1%} to {min(0.5 + most, 1):.1%} {unit}"
        else:
            by = f"by {least:{form}} to {most:{form}} {unit}"
        return f"{winner} {better.format(loser, result.against)}, {by}."
    if math.isinf(high):
        return "One deal shows nothing: play more."
    largest, resolution = max(-low, high), result.resolution
    if resolution is not None and largest <= resolution:
        within = f"{resolution:.1%}" if result.matches else f"{resolution:g}"
        return f"{a} and {b} are level, to within {within} {unit}."
    hidden = f"{largest:{form}} {unit}" if result.matches else f"{largest:{form}}"
    return f"No difference is shown, but one of up to {hidden} could be hidden: play more deals."


def _conclusion_for_all(standings: Standings) -> str:
    first, unbeaten = standings.ranking[0], []
    for result in standings.comparisons:
        (a, b), (low, high) = result.names, _lead(result).interval
        if (a == first and low <= 0) or (b == first and high >= 0):
            unbeaten.append(b if a == first else a)
    if unbeaten:
        rivals = english_list(unbeaten, "or")
        return f"{first} ranks first, but is not shown to be better than {rivals}."
    if (third := standings.comparisons[0].against) is not None:
        return f"{first} does better than each of the others against {third}."
    return f"{first} is better than each of the others."


def _lead(result: Comparison) -> Estimate:
    """What the verdict goes by."""
    return result.win_edge if result.matches else _margin(result)


def _margin(result: Comparison) -> Estimate:
    return Estimate(mean=result.margin, interval=result.interval)


def _opposite(estimate: Estimate) -> Estimate:
    low, high = estimate.interval
    return Estimate(mean=-estimate.mean, interval=(-high, -low))


def _columns(rows: Sequence[Sequence[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    return "\n".join(map(printable, lines))


def _to_json(results: Comparison | Standings) -> str:
    return json.dumps(_without_infinities(asdict(results)), indent=2)


def _without_infinities(data: object) -> object:
    """JSON has no infinity, so the unbounded interval of a single deal becomes nulls."""
    if isinstance(data, dict):
        return {key: _without_infinities(value) for key, value in data.items()}
    if isinstance(data, tuple):
        return [_without_infinities(value) for value in data]
    return None if isinstance(data, float) and math.isinf(data) else data
