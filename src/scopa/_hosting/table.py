"""Let seated bots play a game."""

from collections.abc import Callable, Iterator, Sequence
from random import Random

from scopa import MatchState, RoundScore, next_round, tally
from scopa._core.game import State, count_with_the_rest, round_of
from scopa._core.rules import margin_of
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
    """The state after each play, choice and new deal, to the end of the game."""
    while not state.is_over:
        if isinstance(state, MatchState) and state.round.is_over:
            require_progress(state)
            state = next_round(state)
            yield state
        for reached in round_steps(seats, state, rng):
            state = reached
            yield state


def round_steps(
    seats: Sequence[tuple[str, Bot] | None], state: State, rng: Random
) -> Iterator[State]:
    """The state after each play and choice, until the round or match ends or a seat has no bot."""
    while not state.is_over and not round_of(state).is_over:
        if (player := seats[round_of(state).turn]) is None:
            return
        name, bot = player
        state = take_turn(bot, name, state, rng.getrandbits(53))
        yield state
        if round_of(state).is_over:
            for seat, player in enumerate(seats):
                if player is not None:
                    name, bot = player
                    tell_round_end(bot, name, state, seat)


def score_when_claimed(match: MatchState) -> RoundScore:
    """What the round that a claim cut short counts for, to the arena and to a learner.

    It is the count as it stood. After a false claim, the cards that are left go to whichever rival
    is worst for the claimer, so that nobody gains by ending a round while ahead.
    """
    if (side := match.conceded) is None:
        return tally(match)
    rivals = [other for other in range(match.rules.sides) if other != side]
    scores = [count_with_the_rest(match.round, rival) for rival in rivals]
    return min(scores, key=lambda score: margin_of(match.rules, score.points, side))
