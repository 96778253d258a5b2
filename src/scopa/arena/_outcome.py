"""What a game counts for."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction

from scopa._cards import ALL, union
from scopa._game import MatchState, RoundScore, RoundState, count, declared_points, round_of, tally
from scopa._rules import margin_of
from scopa.arena._played import Game
from scopa.bots._seating import BotError


@dataclass
class Timing:
    seconds: float = 0
    moves: int = 0

    def __add__(self, other: "Timing") -> "Timing":
        return Timing(self.seconds + other.seconds, self.moves + other.moves)


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """Sums over some games of a pair, from the point of view of the first of the two."""

    games: int = 0
    rounds: int = 0
    wins: Fraction = Fraction(0)
    margin: int = 0
    categories: dict[str, Fraction] = field(default_factory=dict)
    forfeits: tuple[int, int] = (0, 0)
    timings: tuple[Timing, Timing] = field(default_factory=lambda: (Timing(), Timing()))

    def __add__(self, other: "Outcome") -> "Outcome":
        return Outcome(
            games=self.games + other.games,
            rounds=self.rounds + other.rounds,
            wins=self.wins + other.wins,
            margin=self.margin + other.margin,
            categories={
                name: self.categories.get(name, 0) + lead for name, lead in other.categories.items()
            },
            forfeits=(self.forfeits[0] + other.forfeits[0], self.forfeits[1] + other.forfeits[1]),
            timings=(self.timings[0] + other.timings[0], self.timings[1] + other.timings[1]),
        )


def winners_of(
    state: RoundState | MatchState, fault: BotError | None, lone_side: int
) -> tuple[int, ...]:
    """The sides that won a game in which one entrant held `lone_side` and the other the rest."""
    rules = state.rules
    if fault is not None:
        rivals = tuple(side for side in range(rules.sides) if side != lone_side)
        return rivals if side_at_fault(fault) == lone_side else (lone_side,)
    if isinstance(state, MatchState):
        assert state.winner is not None
        return (state.winner,)
    score = tally(state)
    if score.outright_winner is not None:
        return (score.outright_winner,)
    return tuple(side for side in range(rules.sides) if margin_of(rules, score.points, side) >= 0)


def side_at_fault(fault: BotError) -> int:
    assert fault.view.seat is not None
    return fault.view.rules.side_of(fault.view.seat)


def judge(game: Game, lone_side: int, *, is_first: bool, timings: tuple[Timing, Timing]) -> Outcome:
    """A game's outcome. `is_first` says whether the first of the pair held the lone side."""
    rules, last_round = game.state.rules, round_of(game.state)
    scores = list(game.state.scores) if isinstance(game.state, MatchState) else []
    forfeits = (0, 0)
    if game.fault is not None:
        lone_is_at_fault = side_at_fault(game.fault) == lone_side
        forfeits = (1, 0) if lone_is_at_fault == is_first else (0, 1)
        if not last_round.is_over:
            worst = min if lone_is_at_fault else max
            endings = _forfeited_endings(last_round)
            scores.append(worst(endings, key=lambda end: margin_of(rules, end.points, lone_side)))
    scores = scores or [tally(last_round)]
    sign = 1 if is_first else -1
    share = Fraction(1, len(game.winners)) if lone_side in game.winners else Fraction(0)
    return Outcome(
        games=1,
        rounds=len(scores),
        wins=share if is_first else 1 - share,
        margin=sign * sum(margin_of(rules, score.points, lone_side) for score in scores),
        categories={name: sign * lead for name, lead in _leads(scores, lone_side).items()},
        forfeits=forfeits,
        timings=timings,
    )


def _forfeited_endings(state: RoundState) -> list[RoundScore]:
    """The round's score if each side in turn were given every card that is not yet captured.

    A forfeit counts as the worst of these, so that leaving a bad round improves no margin.
    """
    rest = ALL - union(state.piles)
    endings = []
    for heir in range(state.rules.sides):
        piles = tuple(
            pile | rest if side == heir else pile for side, pile in enumerate(state.piles)
        )
        endings.append(count(state.rules, piles, state.scopas, declared_points(state), state))
    return endings


def _leads(scores: list[RoundScore], side: int) -> dict[str, Fraction]:
    """By category, a side's points less the mean of its rivals'."""
    rivals = scores[0].rules.sides - 1
    scaled: Counter[str] = Counter()
    for score in scores:
        for category in score.categories:
            own = category.points[side]
            scaled[category.name] += rivals * own - (sum(category.points) - own)
    return {name: Fraction(lead, rivals) for name, lead in scaled.items()}
