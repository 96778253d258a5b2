"""Seat some bots and let them play."""

from collections.abc import Sequence
from random import Random

from scopa._checks import require_list, require_type
from scopa._game import MatchState, RoundState, State
from scopa._hosting import Bot, named_bot, play_out
from scopa.bots._levels import get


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
    """Let bots play a match until a side has won.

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


def _seat_and_play(bots: Sequence[Bot | str], state: State, rng: Random | None) -> State:
    seats = [
        named_bot(bot, "each bot", get) for bot in require_list(bots, "bots", state.rules.players)
    ]
    rng = Random() if rng is None else require_type(rng, Random, "rng")
    return play_out(seats, state, rng)
