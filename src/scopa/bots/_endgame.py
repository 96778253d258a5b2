"""Solve the end of a two-player round exactly. Once the stock is gone, nothing is hidden."""

from math import inf
from random import Random

from scopa._cards import Move
from scopa._game import RoundState, View, legal_moves, play, sample_state, tally
from scopa.bots._stakes import Stakes

# This covers the whole last deal of up to four cards each. Longer hands take too long.
_MAX_CARDS = 8


def is_solvable(view: View) -> bool:
    return view.rules.players == 2 and not view.stock_size and sum(view.hand_sizes) <= _MAX_CARDS


def solve(view: View) -> dict[Move, float]:
    """Each move's value under best play by both."""
    state, stakes = sample_state(view, Random(0)), Stakes(view)
    return {move: _minimax(play(state, move), stakes, -inf, inf) for move in legal_moves(view)}


def _minimax(state: RoundState, stakes: Stakes, floor: float, ceiling: float) -> float:
    if state.is_over:
        score = tally(state)
        return stakes.value(score.points, score.outright_winner)
    ours = state.turn == stakes.side
    for move in reversed(legal_moves(state)):
        value = _minimax(play(state, move), stakes, floor, ceiling)
        floor, ceiling = (max(floor, value), ceiling) if ours else (floor, min(ceiling, value))
        if floor >= ceiling:
            break
    return floor if ours else ceiling
