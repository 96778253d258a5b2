"""The bots that look no further than the move itself."""

from random import Random

from scopa._cards import Move, cards_in
from scopa._checks import require_type
from scopa._game import Public, View, is_scopa
from scopa._rules import Rules
from scopa._worth import worth_under
from scopa.bots._bot import moves_to_choose

KEPT = 0.4  # The share of its worth that a card has while it is still in the hand.


class Appraiser:
    """Prices moves by the worth of their cards. It remembers sums, so keep it for one decision."""

    def __init__(self, rules: Rules) -> None:
        worth = worth_under(rules)
        self.cards, self.scopa = worth.cards, worth.scopa
        self._sums = {0: 0.0}

    def total(self, mask: int) -> float:
        total = self._sums.get(mask)
        if total is None:
            total = self._sums[mask] = sum([self.cards[card.index] for card in cards_in(mask)])
        return total

    def gain(self, move: Move, state: Public) -> float:
        """What a capture wins, or what a card laid down puts at risk, as a loss."""
        taken = move.captures._mask
        if not taken:
            return -self.cards[move.card.index]
        gain = self.cards[move.card.index] + self.total(taken)
        if taken == state.table._mask:
            gain += self.scopa * is_scopa(state, move)
        return gain


def random(view: View, rng: Random) -> Move:
    """Plays any legal move."""
    moves = moves_to_choose(view, rng)
    return rng.choice(moves)


def easy(view: View, rng: Random) -> Move:
    """Plays at random two times in three."""
    at_random = require_type(rng, Random, "rng").random() < 2 / 3
    return (random if at_random else medium)(view, rng)


def medium(view: View, rng: Random) -> Move:
    """Takes the most valuable capture, or else lays down the least valuable card."""
    moves, appraiser = moves_to_choose(view, rng), Appraiser(view.rules)
    return max(moves, key=lambda move: appraiser.gain(move, view))
