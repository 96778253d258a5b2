"""Play each deal from every side. This is the work that is sent to other processes."""

from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from random import Random
from time import perf_counter

from scopa._cards import Move
from scopa._errors import ScopaError
from scopa._game import RoundScore, View, derive_seed, new_match, new_round, tally
from scopa._rules import Rules
from scopa.bots._seating import Bot, BotError, play_out


@dataclass(frozen=True)
class Pairing:
    bots: tuple[Bot, Bot]
    names: tuple[str, str]
    rules: Rules
    seed: int
    matches: bool


@dataclass
class Stopwatch:
    bot: Bot
    seconds: float = 0
    moves: int = 0

    def __call__(self, view: View, rng: Random) -> Move:
        started = perf_counter()
        move = self.bot(view, rng)
        self.seconds += perf_counter() - started
        self.moves += 1
        return move


@dataclass
class Outcome:
    """Sums over all the games of one deal, from the first bot's point of view."""

    games: int = 0
    rounds: int = 0
    wins: Fraction = Fraction(0)
    margin: int = 0
    categories: dict[str, Fraction] = field(default_factory=dict)
    timings: list[tuple[float, int]] = field(default_factory=list)


def play_deals(pairing: Pairing, numbers: range) -> list[Outcome]:
    try:
        return [_play_deal(pairing, number) for number in numbers]
    except BotError as error:
        with suppress(ScopaError):  # Rules that cannot be saved still leave error.view.
            error.add_note(
                f"To reproduce it, use Random({error.seed}) on this view:\n{error.saved}"
            )
        raise


def _play_deal(pairing: Pairing, number: int) -> Outcome:
    """One bot plays each side in turn against the other bot.

    With more than two sides, a margin against the best rival is negative even between equals. So
    the bots also swap roles, and the second bot's results count against the first.
    """
    rules, outcome = pairing.rules, Outcome()
    watches = [Stopwatch(bot) for bot in pairing.bots]
    players = list(zip(pairing.names, watches, strict=True))
    for lone in (0, 1) if rules.sides > 2 else (0,):
        for side in range(rules.sides):
            seats = [players[lone ^ (seat % rules.sides != side)] for seat in range(rules.players)]
            rng = Random(derive_seed(pairing.seed, "bots", number, lone, side))
            scores, winners = _play_game(
                pairing, seats, derive_seed(pairing.seed, "deal", number), rng
            )
            share = Fraction(side in winners, len(winners))
            outcome.games += 1
            outcome.wins += 1 - share if lone else share
            for score in scores:
                _count_round(outcome, score, side, -1 if lone else 1)
    outcome.timings = [(watch.seconds, watch.moves) for watch in watches]
    return outcome


def _play_game(
    pairing: Pairing, seats: list[tuple[str, Stopwatch]], seed: int, rng: Random
) -> tuple[tuple[RoundScore, ...], list[int | None]]:
    rules = pairing.rules
    if pairing.matches:
        match = play_out(seats, new_match(rules, seed=seed), rng)
        return match.scores, [match.winner]
    score = tally(play_out(seats, new_round(rules, seed=seed), rng))
    if score.outright_winner is not None:
        return (score,), [score.outright_winner]
    return (score,), [side for side in range(rules.sides) if rules.margin(score.points, side) >= 0]


def _count_round(outcome: Outcome, score: RoundScore, side: int, sign: int) -> None:
    outcome.rounds += 1
    outcome.margin += sign * score.rules.margin(score.points, side)
    for category in score.categories:
        own = category.points[side]
        lead = own - Fraction(sum(category.points) - own, score.rules.sides - 1)
        outcome.categories[category.name] = outcome.categories.get(category.name, 0) + sign * lead
