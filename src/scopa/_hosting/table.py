"""Let seated bots play a game."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from scopa._game import MatchState, State, next_round, round_of
from scopa._hosting.bot import Bot, name_of, require_bot, take_turn, tell_round_end
from scopa._hosting.stall import require_progress


def named_bot(bot: Bot | str, argument: str, by_name: Callable[[str], Bot]) -> tuple[str, Bot]:
    """The name and the bot that a caller means, by a bot or by a name to look up."""
    if isinstance(bot, str):
        return bot, by_name(bot)
    return name_of(bot), require_bot(bot, argument)


def play_out(seats: Sequence[tuple[str, Bot]], state: State, rng: Random) -> State:
    """The finished game, played by a name and a bot at each seat."""
    end = state
    for reached in play_steps(seats, state, rng):
        end = reached
    return end


def play_steps(seats: Sequence[tuple[str, Bot]], state: State, rng: Random) -> Iterator[State]:
    """The state after each play and each new deal, to the end of the game."""
    while not state.is_over:
        if isinstance(state, MatchState) and state.round.is_over:
            require_progress(state)
            state = next_round(state)
            yield state
        name, bot = seats[round_of(state).turn]
        state = take_turn(bot, name, state, rng.getrandbits(53))
        yield state
        if round_of(state).is_over:
            for seat, (name, bot) in enumerate(seats):
                tell_round_end(bot, name, state, seat)
