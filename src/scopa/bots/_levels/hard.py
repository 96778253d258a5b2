"""A bot that counts the cards, and weighs what each move leaves for the others."""

from contextlib import suppress
from random import Random

from scopa._cards import Move
from scopa._game import View, play, sample_state
from scopa._hosting import moves_to_choose
from scopa.bots._evaluation import Budget, Lookahead, OverBudget, is_crowded
from scopa.bots._levels.simple import medium

_WORK = 30_000


def hard(view: View, rng: Random) -> Move:
    """Takes the move that gains most, less what the next player can expect from its table."""
    moves = moves_to_choose(view, rng)
    if len(moves) == 1:
        return moves[0]
    if is_crowded(view):
        return medium(view, rng)
    # The engine needs a whole state to play on, but only the public outcome is looked at.
    world, lookahead = sample_state(view, rng), Lookahead(view, Budget(_WORK))
    values: dict[Move, float] = {}
    with suppress(OverBudget):
        for move in lookahead.appraiser.shortlist(moves, view):
            after = play(world, move)
            values[move] = lookahead.value(world, move, after) + lookahead.follow_up(move, after)
    return max(values, key=values.__getitem__) if values else medium(view, rng)
