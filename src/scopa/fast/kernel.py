"""The compiled engine, for your own `numba.njit` code.

Make a `Game`, an `Rng` and a `Policy` in Python, and pass them to your compiled function as
arguments. Every function that is not marked "Python only" can be called from both.
"""

from scopa.fast._acting import (
    below,
    copy,
    deal_hidden,
    legal_moves,
    play,
    play_out,
    restore,
    uniform,
)
from scopa.fast._handles import Game, Policy, Rng, from_move, load, new_rng, to_move
from scopa.fast._policies import greedy
from scopa.fast._reading_cards import captures_of, card_of, face_up, hand, pile, table
from scopa.fast._reading_score import margin, outright_winner, points, scopas
from scopa.fast._reading_turn import dealer, is_over, last_capturer, side_of, stock_size, turn, wild

__all__ = [
    "Game",
    "Policy",
    "Rng",
    "below",
    "captures_of",
    "card_of",
    "copy",
    "deal_hidden",
    "dealer",
    "face_up",
    "from_move",
    "greedy",
    "hand",
    "is_over",
    "last_capturer",
    "legal_moves",
    "load",
    "margin",
    "new_rng",
    "outright_winner",
    "pile",
    "play",
    "play_out",
    "points",
    "restore",
    "scopas",
    "side_of",
    "stock_size",
    "table",
    "to_move",
    "turn",
    "uniform",
    "wild",
]
