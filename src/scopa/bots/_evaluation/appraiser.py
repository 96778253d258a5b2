"""The static evaluation: what moves and positions are worth, by their cards and with no search."""

from collections.abc import Sequence
from heapq import nlargest
from random import Random

from scopa import CardSet, Move, RoundScore, RoundState, Rules, View, sample_state
from scopa._core.cards import EMPTY, cards_in, mask_of
from scopa._core.game import Public, declared_points, facts_of, is_scopa, play, takes_itself
from scopa._core.plugins import ask_score, asks_for_facts
from scopa._core.rules import margin_of, needs_facts
from scopa._core.worth import OUTRIGHT, worth_under
from scopa.bots._evaluation.budget import SCORING_WORK, Budget

KEPT = 0.4  # The share of its worth that a card has while it is still in the hand.
POINT = 2  # A point of margin, on the scale of card worths.

SHORTLIST = 24
# Playing a move checks it by listing its card's moves again, so trying k of n moves costs k * n.
_MAX_CHECKS = 10_000


class Appraiser:
    """Prices moves by the worth of their cards. It remembers sums, so keep it for one decision."""

    def __init__(self, rules: Rules) -> None:
        worth = worth_under(rules)
        self.cards, self.scopa = worth.cards, worth.scopa
        self._by_facts = (
            [part for part in rules.scoring if asks_for_facts(part, "score")]
            if needs_facts(rules)
            else []
        )
        self._sums = {0: 0.0}

    def total(self, cards: CardSet) -> float:
        """The worth of some cards."""
        mask = mask_of(cards)
        total = self._sums.get(mask)
        if total is None:
            total = self._sums[mask] = sum([self.cards[card.index] for card in cards_in(mask)])
        return total

    def gain(self, move: Move, state: Public) -> float:
        """The cards and the scopa that a capture wins, or as a loss, what a card laid risks."""
        played, taken = self.cards[move.card.index], move.captures
        if taken is EMPTY:
            return played if state.table is EMPTY and takes_itself(state, move) else -played
        gain = played + self.total(taken)
        if mask_of(taken) == mask_of(state.table) and is_scopa(state, move):
            gain += self.scopa
        return gain

    def won(self, cards: CardSet, scopas: int) -> float:
        return self.total(cards) + self.scopa * scopas

    def progress(self, before: RoundState, after: RoundState) -> float:
        """All that a play has brought its side, the leftovers included."""
        side = before.turn % before.rules.sides
        cards, scopas = (
            after.piles[side] - before.piles[side],
            after.scopas[side] - before.scopas[side],
        )
        return self.won(cards, scopas) + POINT * (
            self.earned(after, side) - self.earned(before, side)
        )

    def margin(self, state: RoundState, side: int) -> float:
        """The margin that the cards won and held, and the points already made, promise a side.

        It is steady from one world to the next, but blind to which categories are still open.
        """
        rules, worths = state.rules, list(map(self.won, state.piles, state.scopas))
        for seat, hand in enumerate(state.hands):
            worths[seat % rules.sides] += KEPT * self.total(hand)
        own = worths.pop(side)
        margin = (own - sum(worths) / len(worths)) / POINT + self.earned(state, side)
        if state.declarations:
            margin += margin_of(rules, declared_points(state), side)
        return margin

    def earned(self, state: Public, side: int) -> int:
        """A side's margin so far from the parts that score plays, which card worths miss."""
        if not self._by_facts:
            return 0
        facts = facts_of(state)
        categories = [ask_score(part, state.piles, state.scopas, facts) for part in self._by_facts]
        score = RoundScore(rules=state.rules, categories=tuple(categories))
        if score.outright_winner is not None:
            return OUTRIGHT if score.outright_winner == side else -OUTRIGHT
        return margin_of(state.rules, score.points, side)

    def gains(
        self, moves: Sequence[Move], state: RoundState | View, budget: Budget | None = None
    ) -> list[float]:
        """Each move's `gain`, with the points that playing it earns."""
        gains = [self.gain(move, state) for move in moves]
        if self._by_facts:
            # The engine needs a whole state to play on, but only the public outcome is looked at.
            world = sample_state(state, Random(0)) if isinstance(state, View) else state
            side = state.turn % state.rules.sides
            before = self.earned(world, side)
            for place in _best_places(gains, _affordable(len(moves))):
                if budget is not None:
                    budget.spend(SCORING_WORK)
                gains[place] += POINT * (self.earned(play(world, moves[place]), side) - before)
        return gains

    def greediest(self, moves: Sequence[Move], state: RoundState | View) -> Move:
        """The move that `medium` makes."""
        gains = self.gains(moves, state)
        return moves[gains.index(max(gains))]

    def shortlist(self, moves: Sequence[Move], view: View) -> list[Move]:
        """The moves to think about: all of them, or if they are many, those that gain most."""
        if len(moves) <= SHORTLIST:
            return list(moves)
        places = _best_places(self.gains(moves, view), min(_affordable(len(moves)), SHORTLIST))
        return [moves[place] for place in places]


def _affordable(moves: int) -> int:
    """How many of so many moves are cheap to try."""
    return max(_MAX_CHECKS // max(moves, 1), 1)


def _best_places(gains: Sequence[float], size: int) -> list[int]:
    """Where the largest gains are, best first."""
    return nlargest(size, range(len(gains)), key=gains.__getitem__)
