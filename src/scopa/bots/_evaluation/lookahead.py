"""Look one reply ahead, over all the cards that the next player may hold."""

from collections.abc import Sequence
from contextlib import suppress
from math import comb

from scopa import CardSet, Move, RoundState, View
from scopa._core.game import play
from scopa.bots._evaluation.appraiser import KEPT, Appraiser
from scopa.bots._evaluation.budget import Budget, OverBudget
from scopa.bots._evaluation.hypothetical import suppose

LOOKAHEAD_WORK = 30_000

# Tuned in the arena. First, how much of each player's expected next capture counts.
_RIVAL, _PARTNER, _SELF = 0.9, 0.15, 0.3
_LAID = 0.15  # The share of its worth that laying a card down gives up, replies aside.
_EMPTIED = 0.6  # An empty table must be played onto, which is worth this much of a further scopa.


class Lookahead:
    """Values moves in card worths, knowing only the cards that a view shows."""

    def __init__(self, view: View, budget: Budget) -> None:
        self.appraiser = Appraiser(view.rules)
        self._view, self._unseen, self._budget = view, view.unseen, budget

    def values(self, world: RoundState, moves: Sequence[Move]) -> dict[Move, float]:
        """The value and follow-up of the most promising moves, as far as the budget goes.

        The engine needs a whole state to play on, but only the public outcome is looked at.
        """
        values = {}
        with suppress(OverBudget):
            for move in self.appraiser.shortlist(moves, self._view):
                after = play(world, move)
                values[move] = self._value(world, move, after) + self._follow_up(move, after)
        return values

    def _value(self, before: RoundState, move: Move, after: RoundState) -> float:
        """What a move wins, less what it offers the next player."""
        rules, appraiser = before.rules, self.appraiser
        value = appraiser.progress(before, after)
        if after.is_over:
            return value
        value -= (KEPT if move.captures else _LAID) * appraiser.cards[move.card.index]

        # With several rivals, a gain for one of them costs less than the same gain for us earns.
        value -= _RIVAL / (rules.sides - 1) * self._best_reply(after, after.turn, move)

        # The fewer plays remain, the likelier this capture is the last, and wins the leftovers.
        if move.captures and not before.stock and rules.last_play.leftovers == "last-capturer":
            value += appraiser.total(after.table) / sum(map(len, after.hands))
        return value

    def _follow_up(self, move: Move, after: RoundState) -> float:
        """What the table that the view's seat leaves may offer its own side."""
        rules, seat = after.rules, self._view.turn
        if after.is_over:
            return 0
        if rules.players > rules.sides:
            return _PARTNER * self._best_reply(after, (seat + rules.sides) % rules.players, move)
        return _SELF * self._best_reply(after, seat, move)

    def _best_reply(self, after: RoundState, seat: int, played: Move) -> float:
        """The mean gain of the best card in a seat's hand, over the hands that it may hold."""
        pool = self._may_hold(after, seat, played)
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

    def _may_hold(self, after: RoundState, seat: int, played: Move) -> CardSet:
        """The seat's own cards if the view shows any, and otherwise all those that are unseen."""
        gone = CardSet([played.card])
        is_own_next_play = seat == self._view.turn and seat != after.turn
        shown = self._view.hand if is_own_next_play else self._view.face_up[seat]
        if shown - gone:
            return shown - gone
        return self._unseen - gone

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
