"""A bot that counts the cards, and weighs what each move leaves for the others."""

from dataclasses import replace
from math import comb
from random import Random

from scopa._cards import CardSet, Move
from scopa._game import View, legal_moves, observe, play, sample_state
from scopa.bots._bot import moves_to_choose
from scopa.bots._simple import KEPT, Appraiser

# Tuned in the arena. First, how much of each player's expected next capture counts.
_RIVAL, _PARTNER, _SELF = 0.9, 0.15, 0.3
_LAID = 0.15  # The share of its worth that laying a card down gives up, replies aside.
_EMPTIED = 0.6  # An empty table must be played onto, which is worth this much of a further scopa.


def hard(view: View, rng: Random) -> Move:
    """Takes the move that gains most, less what the next player can expect from its table."""
    moves = moves_to_choose(view, rng)
    if len(moves) == 1:
        return moves[0]
    # The engine needs a whole state to play on, but only the public outcome is looked at.
    world, appraiser = sample_state(view, rng), Appraiser(view.rules)
    return max(moves, key=lambda m: _judge(view, m, observe(play(world, m), None), appraiser))


def _judge(view: View, move: Move, after: View, appraiser: Appraiser) -> float:
    rules, seat, side = view.rules, view.turn, view.turn % view.rules.sides
    value = appraiser.total((after.piles[side] - view.piles[side])._mask)
    value += appraiser.scopa * (after.scopas[side] - view.scopas[side])
    if after.is_over:
        return value
    value -= (KEPT if move.captures else _LAID) * appraiser.cards[move.card.index]

    def prospect(player: int) -> float:
        known = view.hand - {move.card} if player == seat else view.face_up[player]
        return _expected_gain(after, player, known or view.unseen, appraiser)

    # With several rivals, a gain for one of them costs less than the same gain for us earns.
    value -= _RIVAL / (rules.sides - 1) * prospect(after.turn)
    if rules.players > rules.sides:
        value += _PARTNER * prospect((seat + rules.sides) % rules.players)
    else:
        value += _SELF * prospect(seat)

    # The fewer plays remain, the likelier this capture is the last, and wins the leftovers.
    if move.captures and not view.stock_size and rules.last_play.leftovers == "last-capturer":
        value += appraiser.total(after.table._mask) / sum(after.hand_sizes)
    return value


def _expected_gain(view: View, seat: int, pool: CardSet, appraiser: Appraiser) -> float:
    """The mean gain of the best card in that seat's hand, if it is drawn from the pool."""
    best: dict[int, float] = {}
    for move in legal_moves(replace(view, seat=seat, turn=seat, hand=pool)):
        index, gain = move.card.index, 0.0
        if move.captures:
            gain = appraiser.gain(move, view) - KEPT * appraiser.cards[index]
            gain += _EMPTIED * appraiser.scopa * (move.captures == view.table)
        best[index] = max(gain, best.get(index, gain))
    size = min(view.hand_sizes[seat], len(best))
    if not size:
        return 0
    # The card with n worse ones below it is the best of comb(n, size - 1) hands.
    gains = enumerate(sorted(best.values()))
    return sum(gain * comb(n, size - 1) for n, gain in gains) / comb(len(best), size)
