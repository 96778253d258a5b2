"""The bots that look no further than the move itself."""

from random import Random

from scopa import Choice, Move, View
from scopa._core.game import usual_choice
from scopa._hosting import choice_first, moves_to_choose
from scopa.bots._evaluation import Appraiser


def random(view: View, rng: Random) -> Move | Choice:
    """Plays any legal move."""
    return _usual_choice(view, rng) or rng.choice(moves_to_choose(view, rng))


def easy(view: View, rng: Random) -> Move | Choice:
    """Plays at random two times in three."""
    if choice := _usual_choice(view, rng):
        return choice
    return rng.choice(moves_to_choose(view, rng)) if rng.random() < 2 / 3 else greediest(view, rng)


def medium(view: View, rng: Random) -> Move | Choice:
    """Takes the most valuable capture, or else lays down the least valuable card."""
    return _usual_choice(view, rng) or greediest(view, rng)


def greediest(view: View, rng: Random) -> Move:
    moves = moves_to_choose(view, rng)
    return moves[0] if len(moves) == 1 else Appraiser(view.rules).greediest(moves, view)


def _usual_choice(view: View, rng: Random) -> Choice | None:
    return choice_first(lambda view, _: usual_choice(view), view, rng)
