"""All that is kept of the deals played so far, in room that does not grow with their number."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import combinations
from typing import NamedTuple, Self

from scopa.arena._outcome import Outcome, Timing
from scopa.arena._results import Comparison, Standings
from scopa.arena._statistics import Estimate, Exact, Ratios


class Method(NamedTuple):
    """How a run was made, as each `Comparison` tells it."""

    against: str | None = None
    resolution: float | None = None
    adjust_luck: bool = False
    same_decks: bool = True
    matches: bool = False


@dataclass(frozen=True, kw_only=True)
class PairSummary:
    total: Outcome = field(default_factory=Outcome)
    margin: Ratios = Ratios()
    wins: tuple[Ratios, Ratios] = (Ratios(), Ratios())
    win_edge: Ratios = Ratios()
    categories: Mapping[str, Ratios] = field(default_factory=dict)

    def plus(self, legs: Sequence[Outcome]) -> "PairSummary":
        """With one more deal. Against a third bot it has two legs, whose margins are added."""
        deal, rounds = sum(legs, Outcome()), [leg.rounds for leg in legs]
        first, second = (
            legs if len(legs) == 2 else (deal, replace(deal, wins=deal.games - deal.wins))
        )
        if len(legs) == 2:
            win_edge = self.win_edge.plus([first.wins, -second.wins], [first.games, second.games])
        else:
            win_edge = self.win_edge.plus([deal.wins - Fraction(deal.games, 2)], [deal.games])
        return PairSummary(
            win_edge=win_edge,
            total=self.total + deal,
            margin=self.margin.plus([leg.margin.total for leg in legs], rounds),
            wins=(
                self.wins[0].plus([first.wins], [first.games]),
                self.wins[1].plus([second.wins], [second.games]),
            ),
            categories={
                name: self.categories.get(name, Ratios()).plus(
                    [leg.categories[name].total for leg in legs], rounds
                )
                for name in deal.categories
            },
        )

    def is_settled(self, method: Method) -> bool:
        if method.resolution is None:
            return False
        if method.matches:
            return self.win_edge.is_settled(_reach_of_wins(method), method.resolution)
        return self.margin.is_settled(self.total.margin.reach, method.resolution)

    def report(self, names: tuple[str, str], method: Method) -> Comparison:
        watched = method.resolution is not None
        margin = self.margin.estimate(self.total.margin.reach, watched=watched)
        first, second = map(_seconds_per_move, self.total.timings)
        return Comparison(
            names=names,
            **method._asdict(),
            deals=self.margin.deals,
            rounds=self.total.rounds,
            margin=margin.mean,
            interval=margin.interval,
            win_rate=self.wins[0].share(watched=watched),
            win_edge=self.win_edge.estimate(_reach_of_wins(method), watched=watched),
            other_win_rate=self.wins[1].share(watched=watched),
            categories={
                name: ratios.estimate(self.total.categories[name].reach, watched=watched)
                for name, ratios in self.categories.items()
            },
            seconds_per_move=(first, second),
            forfeits=self.total.forfeits,
            against_forfeits=self.total.third_forfeits,
        )


@dataclass(frozen=True, kw_only=True)
class Summary:
    """It is replaced whole after each deal, so an interruption never finds it half updated."""

    names: tuple[str, ...]
    deals: int
    pairs: tuple[PairSummary, ...]  # In the order of `itertools.combinations`.
    ratings: tuple[Ratios, ...]

    @classmethod
    def empty(cls, names: Sequence[str]) -> Self:
        pairs = tuple(PairSummary() for _ in combinations(names, 2))
        return cls(names=tuple(names), deals=0, pairs=pairs, ratings=(Ratios(),) * len(names))

    def plus(self, deal: Sequence[Sequence[Outcome]]) -> "Summary":
        """With one more deal, given each pair's legs on it.

        A rating is a bot's mean margin against the whole field, itself included. In a round robin
        that is the least-squares fit of a margin to the difference of two ratings.
        """
        size = len(self.names)
        margins: list[list[Exact]] = [[] for _ in self.names]
        counts: list[list[int]] = [[] for _ in self.names]
        for (first, second), legs in zip(combinations(range(size), 2), deal, strict=True):
            for entrant, sign in ((first, 1), (second, -1)):
                margins[entrant] += [sign * leg.margin.total for leg in legs]
                counts[entrant] += [leg.rounds * size for leg in legs]
        return Summary(
            names=self.names,
            deals=self.deals + 1,
            pairs=tuple(map(PairSummary.plus, self.pairs, deal)),
            ratings=tuple(map(Ratios.plus, self.ratings, margins, counts)),
        )

    def is_settled(self, method: Method) -> bool:
        return all(pair.is_settled(method) for pair in self.pairs)

    def report(self, method: Method, *, complete: bool) -> Standings:
        pairs = zip(self.pairs, combinations(self.names, 2), strict=True)
        comparisons = tuple(pair.report(names, method) for pair, names in pairs)
        watched = method.resolution is not None
        ratings = {name: self._rating(entrant, watched) for entrant, name in enumerate(self.names)}
        scores = {name: 0.0 if method.matches else ratings[name].mean for name in self.names}
        for result in comparisons if method.matches else ():
            scores[result.names[0]] += result.win_edge.mean
            scores[result.names[1]] -= result.win_edge.mean
        ranking = tuple(sorted(scores, key=lambda name: -scores[name]))
        forfeits = dict.fromkeys(ranking, 0)
        for result in comparisons:
            for name, games in zip(result.names, result.forfeits, strict=True):
                forfeits[name] += games
            if result.against is not None:
                forfeits[result.against] = forfeits.get(result.against, 0) + result.against_forfeits
        return Standings(
            ranking=ranking,
            comparisons=comparisons,
            ratings={name: ratings[name] for name in ranking},
            forfeits=forfeits,
            complete=complete,
        )

    def _rating(self, entrant: int, watched: bool) -> Estimate:
        size = len(self.names)
        pairs = zip(combinations(range(size), 2), self.pairs, strict=True)
        reach = sum(pair.total.margin.reach for met, pair in pairs if entrant in met) / size
        return self.ratings[entrant].estimate(reach, watched=watched)


def _reach_of_wins(method: Method) -> float:
    """A win rate can be a half from even, and two of them can differ by the whole."""
    return 0.5 if method.against is None else 1


def _seconds_per_move(timing: Timing) -> float:
    return timing.seconds / timing.moves if timing.moves else 0.0
