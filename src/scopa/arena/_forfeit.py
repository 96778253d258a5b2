"""What a bot's fault costs it. It loses the game, and does no better than by playing at random."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple

from scopa import MatchState, RoundScore, RoundState, RulesError, bots, concede, replay, tally
from scopa._core.game import all_rounds, count_with_the_rest, round_of
from scopa._core.rules import margin_of
from scopa._hosting import BotError, NotStarted, take_turn
from scopa.arena._outcome import Timing
from scopa.arena._seats import Seat, play_until_fault


class Forfeit(NamedTuple):
    state: RoundState | MatchState
    winners: tuple[int, ...]
    scores: list[RoundScore]  # Those of the rounds that it counts as.


def is_fault_of_set_up(fault: BotError) -> bool:
    """The bot cannot run here, or not under these rules. That says nothing of how it plays."""
    return isinstance(fault.__cause__, NotStarted | ImportError | RulesError)


def forfeit(
    stopped: RoundState | MatchState,
    fault: BotError,
    seats: Sequence[Seat],
    lone_side: int,
    rng: Random,
) -> Forfeit:
    """Settle a game in which one entrant held `lone_side`, and the other the rest."""
    rules = stopped.rules
    side = rules.side_of(_seat_of(fault))
    worst = min if side == lone_side else max
    scores = []
    for played in _rounds_of(_played_on_at_random(stopped, fault, seats, rng)):
        endings = [tally(played)]
        if played.move_count > stopped.move_count or not played.is_over:  # A claim may end it.
            # Or a bot that plays worse than at random would gain by leaving.
            left_at = next(s for s in replay(played) if s.move_count >= stopped.move_count)
            endings += [count_with_the_rest(left_at, heir) for heir in range(rules.sides)]
        scores.append(worst(endings, key=lambda end: margin_of(rules, end.points, lone_side)))
    rivals = tuple(other for other in range(rules.sides) if other != lone_side)
    winners = rivals if side == lone_side else (lone_side,)
    if isinstance(stopped, MatchState):
        stopped = _given_up(stopped, side, winners)
    return Forfeit(stopped, winners, scores)


def _played_on_at_random(
    state: RoundState | MatchState, first_fault: BotError, seats: Sequence[Seat], rng: Random
) -> RoundState | MatchState:
    """The end of the game, with `random` in place of each bot from its fault on.

    It draws the numbers that the bot would have, so this is just the game of a bot that turned to
    random play there.
    """
    stand_in = Seat("random", bots.get("random"), Timing())
    seats = [replace(seat, hears_results=False) for seat in seats]
    fault: BotError | None = first_fault
    while fault is not None:
        if is_fault_of_set_up(fault):
            raise fault
        failed = seats[_seat_of(fault)]
        seats = [
            stand_in if seat.bot is failed.bot and seat.timing is failed.timing else seat
            for seat in seats
        ]
        if not round_of(state).is_over:  # Otherwise the fault was in `on_round_end`.
            state = take_turn(stand_in, stand_in.name, state, fault.seed)  # type: ignore[type-var]
        state, fault = play_until_fault(seats, state, rng)
    return state


def _rounds_of(game: RoundState | MatchState) -> Sequence[RoundState]:
    return all_rounds(game) if isinstance(game, MatchState) else [game]


def _given_up(match: MatchState, side: int, winners: tuple[int, ...]) -> MatchState:
    if match.winner in winners:
        return match
    if match.is_over:  # The fault was in `on_round_end`, and a finished match cannot be conceded.
        *_, match, _ = replay(match)
    # With three sides, the best placed of all the others may be the same bot's.
    return concede(match, side, to=max(winners, key=partial(margin_of, match.rules, match.totals)))


def _seat_of(fault: BotError) -> int:
    assert fault.view.seat is not None
    return fault.view.seat
