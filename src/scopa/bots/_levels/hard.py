"""A bot that counts the cards, and weighs what each move leaves for the others."""

from random import Random

from scopa import Choice, Move, View, sample_state
from scopa._hosting import choice_first, moves_to_choose
from scopa.bots._evaluation import (
    LOOKAHEAD_WORK,
    Budget,
    Conventions,
    Lookahead,
    is_crowded,
    is_scopone,
)
from scopa.bots._levels.choosing import sensible_choice
from scopa.bots._levels.simple import greediest


def hard(view: View, rng: Random) -> Move | Choice:
    """Takes the move that gains most, less what the next player can expect from its table.

    At Scopone it plays by the maxims.
    """
    if choice := choice_first(sensible_choice, view, rng):
        return choice
    moves = moves_to_choose(view, rng)
    if len(moves) == 1:
        return moves[0]
    if is_crowded(view):
        return greediest(view, rng)
    if is_scopone(view.rules):
        values = Conventions(view).values(moves)
    else:
        values = Lookahead(view, Budget(LOOKAHEAD_WORK)).values(sample_state(view, rng), moves)
    return max(values, key=values.__getitem__) if values else greediest(view, rng)


hard.choose = sensible_choice  # type: ignore[attr-defined]
