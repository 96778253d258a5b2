"""The luck of the cards, as a control variate: the chance term of AIVAT (Burch et al., 2018).

Each time hands are dealt from the stock, the network plays them out, and also many others that the
same stock might have given. The luck of that deal is how much better the real hands did. Its mean
is 0 whoever plays and however poor the network is, so taking it away favours nobody.
"""

from itertools import combinations, pairwise

import numpy as np

from scopa import Move, RoundState, replay
from scopa._compiled.jit import Doubles, assign, entry, inner, scratch
from scopa._compiled.kernel import is_over, pack_game, pack_move, shuffle, side_of, uniform
from scopa._core.cards import mask_of
from scopa.bots._master.clues import Position, advance
from scopa.bots._master.families import model_for
from scopa.bots._master.network import Model, Room, final_margin, list_moves, new_room, value_listed
from scopa.bots._master.solver import Solver

_REAL_TRIES, _OTHER_TRIES = 60, 300
_DOUBT = 0.12  # Each move's value gets up to this much noise, since nobody plays just as it does.
_SOLVED_HAND, _POSITIONS = 3, 10**8


@inner
def _play_deal(model: Model, position: Position, side: int, room: Room) -> float:
    """Play to the end of the deal. Give the margin that a side can then expect."""
    plan, game, top, margin = model.plan, position.game, position.game.top, 0.0
    while game.top == top:
        count, best, best_value = list_moves(plan, game, room), 0, -1e30
        value_listed(model, position, count, 1, room)
        for i in range(count):
            value = room.values[i] + _DOUBT * uniform(room.rng)
            if value > best_value:
                best, best_value = i, value
        if side_of(plan, game.turn) == side:
            margin = room.values[best]
        elif plan.sides == 2:
            margin = -room.values[best]
        advance(plan, position, room.moves[best])
        if is_over(game):
            return float(final_margin(model, game, side))
    return margin


@entry
def _try_deals(
    model: Model, before: Position, move: int, side: int, room: Room, margins: Doubles
) -> None:
    """Make the move that brings on a deal. The first tries keep the stock as it really lay."""
    position = scratch(Position)
    for i in range(len(margins)):
        assign(position, before)
        if i >= _REAL_TRIES:
            shuffle(position.game, position.game.top, room.rng)
        advance(model.plan, position, move)
        margins[i] = _play_deal(model, position, side, room)


def _played_out(model: Model, before: RoundState, move: Move, side: int) -> float:
    position, margins = Position.new(game=pack_game(before)), np.empty(_REAL_TRIES + _OTHER_TRIES)
    _try_deals(model, position, pack_move(move), side, new_room(model.plan), margins)
    return float(margins[:_REAL_TRIES].mean() - margins[_REAL_TRIES:].mean())


def _solved(model: Model, state: RoundState, side: int) -> float:
    """For the last deal between two players, which good bots play perfectly."""
    cards = state.hands[0] | state.hands[1]
    firsts = list(map(mask_of, combinations(cards, len(state.hands[0]))))
    hands = np.array([(first, first ^ mask_of(cards)) for first in firsts])
    margins = Solver(model, pack_game(state), _POSITIONS).best_values(hands)
    luck = float(margins[firsts.index(mask_of(state.hands[0]))] - margins.mean())
    return luck if state.turn == side else -luck


def luck_in_round(played: RoundState, side: int) -> float:
    model, total = model_for(played.rules), 0.0
    for before, after in pairwise(replay(played)):
        if after.history and len(after.stock) < len(before.stock):
            is_small = played.rules.players == 2 and len(after.hands[0]) <= _SOLVED_HAND
            if is_small and not after.stock:
                total += _solved(model, after, side)
            else:
                total += _played_out(model, before, after.history[-1].move, side)
    return total
