"""Measure the luck of the cards in a round, so that a result can be given without it.

Each time hands are dealt from the stock, master's network plays them out, and also many others that
the same stock might have given. The luck of that deal is how much better the real hands did. Its
mean is 0 whoever plays and however poor the network is, so taking it away favours nobody. The first
deal is left alone, because playing it from every side already cancels its luck.
"""

from itertools import combinations, pairwise

import numba
import numpy as np

import scopa
from scopa import _kernel as kernel
from scopa._jit import assign, scratch
from scopa.bots._master.clues import Position, advance
from scopa.bots._master.families import model_for
from scopa.bots._master.network import final_margin, list_moves, new_room, value_listed
from scopa.bots._master.solver import Solver

REAL_TRIES, OTHER_TRIES = 60, 300
DOUBT = 0.12  # Each move's value gets up to this much noise, since nobody plays just as it does.


@numba.njit(_nrt=False)
def play_deal(model, position, side, room):
    """Play to the end of the deal. Give the margin that a side can then expect."""
    plan, game, top, margin = model.plan, position.game, position.game.top, 0.0
    while game.top == top:
        count, best, best_value = list_moves(plan, game, room), 0, -np.inf
        value_listed(model, position, count, 1, room)
        for i in range(count):
            value = room.values[i] + DOUBT * kernel.below(room.rng, 1000) / 1000
            if value > best_value:
                best, best_value = i, value
        if kernel.side_of(plan, game.turn) == side:
            margin = room.values[best]
        elif plan.sides == 2:
            margin = -room.values[best]
        advance(plan, position, room.moves[best])
        if kernel.is_over(game):
            return float(final_margin(model, game, side))
    return margin


@numba.njit(_nrt=False)
def try_deals(model, before, move, side, room, margins):
    """Make the move that brings on a deal. The first tries keep the stock as it really lay."""
    position = scratch(Position)
    for i in range(len(margins)):
        assign(position, before)
        if i >= REAL_TRIES:
            kernel.shuffle(position.game, position.game.top, room.rng)
        advance(model.plan, position, move)
        margins[i] = play_deal(model, position, side, room)


def played_out(before, move, side, seed):
    """A side's margins with the hands that this move brought, and with others."""
    model, position = model_for(before.rules), Position.new(game=kernel.pack_game(before))
    room, margins = new_room(model.plan), np.empty(REAL_TRIES + OTHER_TRIES)
    room.rng.state = seed
    try_deals(model, position, kernel.pack_move(move), side, room, margins)
    return margins[:REAL_TRIES], margins[REAL_TRIES:]


def solved(state, side):
    """The same for the last deal between two players, which good bots play perfectly."""
    model, game = model_for(state.rules), kernel.pack_game(state)
    room, both = new_room(model.plan), game.hands[0] | game.hands[1]
    real, margins = game.hands[0], {}
    for cards in combinations(state.hands[0] | state.hands[1], len(state.hands[0])):
        hand = sum(1 << card.index for card in cards)
        game.hands[:2] = hand, both ^ hand
        moves = room.moves[: find_moves(model.plan, game, room.moves)]
        best = Solver(model, game, 10**8).values(game.hands[None, :2], moves).max()
        margins[hand] = best if state.turn == side else -best
    return np.array([margins[real]]), np.array(list(margins.values()))


@numba.njit(_nrt=False)
def find_moves(plan, game, moves):
    return kernel.find_moves(plan, game, moves)


def luck(end, side, seed, worth=lambda margins, stock: margins):
    """A side's luck in a finished round. `worth` values margins, given the size of the stock."""
    total = 0.0
    for before, after in pairwise(scopa.replay(end)):
        if len(after.stock) < len(before.stock):
            if after.stock or end.rules.players > 2:
                real, others = played_out(before, after.history[-1].move, side, seed)
            else:
                real, others = solved(after, side)
            total += worth(real, len(after.stock)).mean() - worth(others, len(after.stock)).mean()
    return total


def luck_in_match(match, side, seed):
    """The same in chances of a match between two sides, where each round may be the last."""
    total, lead = 0.0, match.totals[side] - match.totals[1 - side]
    for end, score in zip(match.rounds[::-1], match.scores[::-1], strict=True):
        lead -= end.rules.margin(score.points, side)

        def chance(margins, stock, lead=lead):
            spread = 0.7 + stock / 30 if stock else 0.1  # Any rough curve will do.
            return 0.5 + 0.5 * np.tanh(0.5 * (lead + margins) / spread)

        total += luck(end, side, seed, chance)
    return total
