"""Seat some bots and let them play."""

from collections.abc import Sequence
from random import Random

from scopa._checks import require_list, require_type
from scopa._game import MatchState, RoundState, State, next_round, round_of
from scopa.bots._bot import Bot, name_of, require_bot, take_turn


def play_round(bots: Sequence[Bot], state: RoundState, rng: Random | None = None) -> RoundState:
    """Let bots play a round to its end.

    Args:
        bots: One for each seat.
        state: The round, at any point.
        rng: The source of the bots' randomness. By default, the operating system.

    Raises:
        BotError: A bot raised an exception or gave an illegal move.

    Examples:
        >>> from scopa import bots
        >>> players = [bots.get("hard"), bots.get("easy")]
        >>> bots.play_round(players, scopa.new_round(seed=1), random.Random(1)).is_over
        True
    """
    return _seat_and_play(bots, require_type(state, RoundState, "state"), rng)


def play_match(bots: Sequence[Bot], match: MatchState, rng: Random | None = None) -> MatchState:
    """Let bots play a match until a side has won.

    Args:
        bots: One for each seat.
        match: The match, at any point.
        rng: The source of the bots' randomness. By default, the operating system.

    Raises:
        BotError: A bot raised an exception or gave an illegal move.

    Examples:
        >>> from scopa import bots
        >>> max(bots.play_match([bots.get("medium")] * 2, scopa.new_match()).totals) >= 11
        True
    """
    return _seat_and_play(bots, require_type(match, MatchState, "match"), rng)


def _seat_and_play(bots: Sequence[Bot], state: State, rng: Random | None) -> State:
    seated = [
        require_bot(bot, "each bot") for bot in require_list(bots, "bots", state.rules.players)
    ]
    rng = Random() if rng is None else require_type(rng, Random, "rng")
    return play_out([(name_of(bot), bot) for bot in seated], state, rng)


def play_out(seats: Sequence[tuple[str, Bot]], state: State, rng: Random) -> State:
    while not state.is_over:
        if round_of(state).is_over:
            state = next_round(state)  # type: ignore[assignment, arg-type, unused-ignore]
        name, bot = seats[round_of(state).turn]
        state = take_turn(bot, name, state, rng.getrandbits(53))
    return state
