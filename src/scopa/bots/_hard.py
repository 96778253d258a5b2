"""A bot that counts the cards, and weighs what each move leaves for the others."""

from collections.abc import Sequence
from contextlib import suppress
from math import comb
from random import Random

from scopa._cards import CardSet, Move
from scopa._game import RoundState, View, play, sample_state
from scopa.bots._appraiser import KEPT, POINT, Appraiser
from scopa.bots._bot import moves_to_choose
from scopa.bots._budget import Budget, OverBudget, is_crowded
from scopa.bots._simple import medium
from scopa.bots._suppose import suppose

# Tuned in the arena. First, how much of each player's expected next capture counts.
_RIVAL, _PARTNER, _SELF = 0.9, 0.15, 0.3
_LAID = 0.15  # The share of its worth that laying a card down gives up, replies aside.
_EMPTIED = 0.6  # An empty table must be played onto, which is worth this much of a further scopa.
_WORK = 30_000


def hard(view: View, rng: Random) -> Move:
    """Takes the move that gains most, less what the next player can expect from its table."""
    moves = moves_to_choose(view, rng)
    if len(moves) == 1:
        return moves[0]
    if is_crowded(view):
        return medium(view, rng)
    # The engine needs a whole state to play on, but only the public outcome is looked at.
    world, judge = sample_state(view, rng), Judge(view, Budget(_WORK))
    values: dict[Move, float] = {}
    with suppress(OverBudget):
        for move in judge.appraiser.shortlist(moves, view):
            after = play(world, move)
            values[move] = judge.value(world, move, after) + judge.follow_up(move, after)
    return max(values, key=values.__getitem__) if values else medium(view, rng)


class Judge:
    """Values moves in card worths, knowing only the cards that a view shows."""

    def __init__(self, view: View, budget: Budget) -> None:
        self.appraiser = Appraiser(view.rules)
        self._view, self._unseen, self._budget = view, view.unseen, budget

    def value(self, before: RoundState, move: Move, after: RoundState) -> float:
        """What a move wins, less what it offers the next player."""
        rules, appraiser = before.rules, self.appraiser
        side = before.turn % rules.sides
        value = appraiser.total(after.piles[side] - before.piles[side])
        value += appraiser.scopa * (after.scopas[side] - before.scopas[side])
        value += POINT * (appraiser.earned(after, side) - appraiser.earned(before, side))
        if after.is_over:
            return value
        value -= (KEPT if move.captures else _LAID) * appraiser.cards[move.card.index]

        # With several rivals, a gain for one of them costs less than the same gain for us earns.
        value -= _RIVAL / (rules.sides - 1) * self._prospect(after, after.turn, move)

        # The fewer plays remain, the likelier this capture is the last, and wins the leftovers.
        if move.captures and not before.stock and rules.last_play.leftovers == "last-capturer":
            value += appraiser.total(after.table) / sum(map(len, after.hands))
        return value

    def follow_up(self, move: Move, after: RoundState) -> float:
        """What the table that the view's seat leaves may offer its own side."""
        rules, seat = after.rules, self._view.turn
        if after.is_over:
            return 0
        if rules.players > rules.sides:
            return _PARTNER * self._prospect(after, (seat + rules.sides) % rules.players, move)
        return _SELF * self._prospect(after, seat, move, self._view.hand)

    def _prospect(
        self, after: RoundState, seat: int, played: Move, known: CardSet | None = None
    ) -> float:
        """The mean gain of the best card in a seat's hand, over the hands that it may hold."""
        gone = CardSet([played.card])
        pool = (known or self._view.face_up[seat]) - gone or self._unseen - gone
        size = min(len(after.hands[seat]), len(pool))
        if not size:
            return 0
        best = sorted(
            gain
            for state, moves in suppose(after, seat, pool)
            for gain in self._best_by_card(state, moves, plays_next=seat == after.turn)
        )
        # The card with n worse ones below it is the best of comb(n, size - 1) hands.
        return sum(gain * comb(n, size - 1) for n, gain in enumerate(best)) / comb(len(best), size)

    def _best_by_card(
        self, state: RoundState, moves: Sequence[Move], *, plays_next: bool
    ) -> list[float]:
        """For each card that these moves play, the most that it can capture."""
        appraiser = self.appraiser
        self._budget.spend(len(moves))
        captures = [move for move in moves if move.captures]
        if plays_next:  # What a later play earns depends on plays that are still to come.
            gains = appraiser.gains(captures, state, self._budget)
        else:
            gains = [appraiser.gain(move, state) for move in captures]
        best = {move.card.index: 0.0 for move in moves if not move.captures}
        for move, gain in zip(captures, gains, strict=True):
            index = move.card.index
            gain -= KEPT * appraiser.cards[index]
            if move.captures == state.table:
                gain += _EMPTIED * appraiser.scopa
            best[index] = max(gain, best.get(index, gain))
        return list(best.values())
