"""What a game counts for."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from scopa import MatchState, RoundScore, RoundState, tally
from scopa._core.rules import margin_of
from scopa._hosting import score_when_claimed
from scopa.arena._played import Game
from scopa.arena._statistics import Exact


@dataclass
class Timing:
    seconds: float = 0
    moves: int = 0

    def __add__(self, other: "Timing") -> "Timing":
        return Timing(self.seconds + other.seconds, self.moves + other.moves)


@dataclass(frozen=True)
class Lead:
    """A lead in points over some rounds."""

    total: Exact = 0
    largest: Exact = 0  # In any one round, either way.

    @staticmethod
    def over(rounds: Sequence[Exact]) -> "Lead":
        return Lead(sum(rounds), max(max(rounds), -min(rounds)))

    def __add__(self, other: "Lead") -> "Lead":
        return Lead(self.total + other.total, max(self.largest, other.largest))

    def __neg__(self) -> "Lead":
        return Lead(-self.total, self.largest)

    @property
    def reach(self) -> float:
        """How far from the others a deal could well fall: as far as any round did, or a point."""
        return max(float(self.largest), 1.0)


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """Sums over some games of a pair, from the point of view of the first of the two."""

    games: int = 0
    rounds: int = 0
    wins: Fraction = Fraction(0)
    margin: Lead = Lead()
    categories: dict[str, Lead] = field(default_factory=dict)
    forfeits: tuple[int, int] = (0, 0)
    third_forfeits: int = 0
    timings: tuple[Timing, Timing] = field(default_factory=lambda: (Timing(), Timing()))

    def __add__(self, other: "Outcome") -> "Outcome":
        return Outcome(
            games=self.games + other.games,
            rounds=self.rounds + other.rounds,
            wins=self.wins + other.wins,
            margin=self.margin + other.margin,
            categories={
                name: self.categories.get(name, Lead()) + lead
                for name, lead in other.categories.items()
            },
            forfeits=(self.forfeits[0] + other.forfeits[0], self.forfeits[1] + other.forfeits[1]),
            third_forfeits=self.third_forfeits + other.third_forfeits,
            timings=(self.timings[0] + other.timings[0], self.timings[1] + other.timings[1]),
        )

    def less(self, luck: float) -> "Outcome":
        exact = Fraction(round(luck * 4096), 4096)  # Small denominators keep the sums quick.
        return replace(self, margin=Lead(self.margin.total - exact, self.margin.largest))

    def against_a_third(self, *, is_first: bool) -> "Outcome":
        """For one of the pair's games against a third bot. The second's points count in reverse."""
        (forfeits, thirds), timing = self.forfeits, self.timings[0]
        if is_first:
            return replace(
                self, forfeits=(forfeits, 0), third_forfeits=thirds, timings=(timing, Timing())
            )
        return replace(
            self,
            margin=-self.margin,
            categories={name: -lead for name, lead in self.categories.items()},
            forfeits=(0, forfeits),
            third_forfeits=thirds,
            timings=(Timing(), timing),
        )


def scores_of(state: RoundState | MatchState) -> list[RoundScore]:
    if isinstance(state, RoundState):
        return [tally(state)]
    return [*state.scores, *([] if state.round.is_over else [score_when_claimed(state)])]


def winners_of(state: RoundState | MatchState) -> tuple[int, ...]:
    """The sides that won a finished game."""
    if isinstance(state, MatchState):
        return () if state.winner is None else (state.winner,)
    rules, score = state.rules, tally(state)
    if score.outright_winner is not None:
        return (score.outright_winner,)
    return tuple(side for side in range(rules.sides) if margin_of(rules, score.points, side) >= 0)


def judge(
    game: Game,
    scores: Sequence[RoundScore],
    lone_side: int,
    *,
    is_first: bool,
    timings: tuple[Timing, Timing],
) -> Outcome:
    """The outcome of a game in which one entrant held `lone_side`, and the other the rest.

    `is_first` says whether the first of the pair held it.
    """
    rules, sign = game.state.rules, 1 if is_first else -1
    best = game.winners or _level_rivals(game)
    share = Fraction(1, len(best)) if lone_side in best else Fraction(0)
    wins = share if is_first else 1 - share
    leads: dict[str, list[Exact]] = defaultdict(list)
    for score in scores:
        for category in score.categories:
            leads[category.name].append(sign * _lead_over_mean_rival(category.points, lone_side))
    forfeits = (0, 0)
    if game.fault is not None:
        forfeits = (0, 1) if wins else (1, 0)
    return Outcome(
        games=1,
        rounds=len(scores),
        wins=wins,
        margin=Lead.over([sign * margin_of(rules, score.points, lone_side) for score in scores]),
        categories={name: Lead.over(rounds) for name, rounds in leads.items()},
        forfeits=forfeits,
        timings=timings,
    )


def _level_rivals(game: Game) -> tuple[int, ...]:
    """In a match that was given up and that nobody won, the best placed of the others tie."""
    match = game.state
    assert isinstance(match, MatchState)
    rivals = [side for side in range(match.rules.sides) if side != match.conceded]
    margins = {side: margin_of(match.rules, match.totals, side) for side in rivals}
    return tuple(side for side in rivals if margins[side] == max(margins.values()))


def _lead_over_mean_rival(points: Sequence[int], side: int) -> Fraction:
    return points[side] - Fraction(sum(points) - points[side], len(points) - 1)
