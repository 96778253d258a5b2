"""Seat some bots and let them play."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from scopa import MatchState, RoundState, ScopaError
from scopa._core.checks import require_list, require_type
from scopa._core.game import State, round_of
from scopa._hosting import Bot, named_bot, play_out, round_steps
from scopa.bots._levels import get

T = TypeVar("T")


def play_round(
    bots: Sequence[Bot | str], state: RoundState, rng: Random | None = None
) -> RoundState:
    """Let bots play a round to its end.

    Args:
        bots: For each seat, a bot or the name of a reference bot.
        state: The round, at any point.
        rng: The source of the bots' randomness. By default, the operating system.

    Returns:
        The finished round.

    Raises:
        BotError: A bot raised an exception or gave an illegal move.

    Examples:
        >>> from scopa import bots
        >>> bots.play_round(["hard", "easy"], scopa.new_round(seed=1), random.Random(1)).is_over
        True
    """
    return _seat_and_play(bots, require_type(state, RoundState, "state"), rng)


def play_match(
    bots: Sequence[Bot | str], match: MatchState, rng: Random | None = None
) -> MatchState:
    """Let bots play a match to its end.

    Args:
        bots: For each seat, a bot or the name of a reference bot.
        match: The match, at any point.
        rng: The source of the bots' randomness. By default, the operating system.

    Returns:
        The finished match.

    Raises:
        BotError: A bot raised an exception or gave an illegal move.
        ScopaError: The match goes nowhere. Nobody has scored for 100 rounds, or 1,000 rounds have
            brought its target no nearer, or an end rule of your own has let 10,000 go by.

    Examples:
        >>> from scopa import bots
        >>> max(bots.play_match(["medium", "medium"], scopa.new_match()).totals) >= 11
        True
    """
    return _seat_and_play(bots, require_type(match, MatchState, "match"), rng)


def advance(game: State, players: Sequence[Bot | str | None], rng: Random | None = None) -> State:
    """Play the bots' moves and choices, until a person must act or the round or match ends.

    Args:
        game: A round or a match, at any point.
        players: For each seat, a bot, the name of a reference bot, or `None` for a person.
        rng: The source of the bots' randomness. By default, the operating system.

    Returns:
        The game at that point, which is the same game if no bot was to act. A finished round
            stays in place until `next_round`.

    Raises:
        BotError: A bot raised an exception or gave an illegal move.

    Examples:
        >>> from scopa import bots
        >>> match = scopa.new_match(variants.SCOPONE)
        >>> bots.advance(match, ["hard", "easy", None, "easy"]).round.turn
        2
    """
    seats = [
        None if player is None else named_bot(player, "each player", get)
        for player in _by_seat(players, "players", round_of(game, "game"))
    ]
    for reached in round_steps(seats, game, _or_fresh(rng)):
        game = reached
    return game


def _seat_and_play(bots: Sequence[Bot | str], state: State, rng: Random | None) -> State:
    seats = [named_bot(bot, "each bot", get) for bot in _by_seat(bots, "bots", round_of(state))]
    return play_out(seats, state, _or_fresh(rng))


def _by_seat(given: Sequence[T], name: str, state: RoundState) -> Sequence[T]:
    listed, seats = require_list(given, name), state.rules.players
    if len(listed) != seats:
        raise ScopaError(f"{name} goes by seat, so it needs {seats}, not {len(listed)}", field=name)
    return listed


def _or_fresh(rng: Random | None) -> Random:
    return Random() if rng is None else require_type(rng, Random, "rng")
